/** What a PBS or Torque server makes of its own settings and of a job's request. */
@NullMarked
package org.placewright.model.scheduler.pbs;

import org.jspecify.annotations.NullMarked;
