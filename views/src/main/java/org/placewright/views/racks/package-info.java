/** Racks, and what stands in them. */
@NullMarked
package org.placewright.views.racks;

import org.jspecify.annotations.NullMarked;
