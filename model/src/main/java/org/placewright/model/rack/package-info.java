/** Racks, and where things stand in them. */
@NullMarked
package org.placewright.model.rack;

import org.jspecify.annotations.NullMarked;
