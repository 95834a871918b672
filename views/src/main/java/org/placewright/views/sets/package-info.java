/** Placement sets. */
@NullMarked
package org.placewright.views.sets;

import org.jspecify.annotations.NullMarked;
