/** JavaFX's charts, filled from the model's plots. */
@NullMarked
package org.placewright.views.charts;

import org.jspecify.annotations.NullMarked;
