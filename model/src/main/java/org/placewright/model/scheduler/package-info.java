/** The embedded scheduler: admission, queue policies, the clock, and replay of traces. */
@NullMarked
package org.placewright.model.scheduler;

import org.jspecify.annotations.NullMarked;
