/** The Review and apply page. */
@NullMarked
package org.placewright.views.apply;

import org.jspecify.annotations.NullMarked;
