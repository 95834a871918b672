/** What the stages share: queues, reservations, jobs that wait or run, and reasons. */
@NullMarked
package org.placewright.model.scheduler.state;

import org.jspecify.annotations.NullMarked;
