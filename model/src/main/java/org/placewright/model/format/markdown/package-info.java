/** Pages for a cluster's users. */
@NullMarked
package org.placewright.model.format.markdown;

import org.jspecify.annotations.NullMarked;
