/** The page that answers whether the cluster is all right. */
@NullMarked
package org.placewright.views.overview;

import org.jspecify.annotations.NullMarked;
