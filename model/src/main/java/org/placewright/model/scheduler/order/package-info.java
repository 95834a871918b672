/** The order stage: which waiting job a pass visits first. */
@NullMarked
package org.placewright.model.scheduler.order;

import org.jspecify.annotations.NullMarked;
