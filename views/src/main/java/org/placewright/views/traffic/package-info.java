/** Routes and link loads, for the map and the inspector. */
@NullMarked
package org.placewright.views.traffic;

import org.jspecify.annotations.NullMarked;
