/** The map: its camera, tools and gestures, and the canvas that it is painted on. */
@NullMarked
package org.placewright.views.map;

import org.jspecify.annotations.NullMarked;
