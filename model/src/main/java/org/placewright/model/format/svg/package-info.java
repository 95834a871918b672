/** The map as SVG. */
@NullMarked
package org.placewright.model.format.svg;

import org.jspecify.annotations.NullMarked;
