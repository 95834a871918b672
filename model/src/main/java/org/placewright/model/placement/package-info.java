/** Choosing a job's nodes from those that are free. */
@NullMarked
package org.placewright.model.placement;

import org.jspecify.annotations.NullMarked;
