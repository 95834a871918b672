/** Painting the map on any surface, so that the window, PNG and SVG show the same picture. */
@NullMarked
package org.placewright.model.picture;

import org.jspecify.annotations.NullMarked;
