/** The embedded scheduler: its clock, and the pass that runs the stages of a {@link SchedulerConfig}. */
@NullMarked
package org.placewright.model.scheduler;

import org.jspecify.annotations.NullMarked;
