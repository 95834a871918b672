/** Whether a request could ever run, in which queues, and on which nodes. */
@NullMarked
package org.placewright.model.scheduler.admission;

import org.jspecify.annotations.NullMarked;
