/** Finds the qmgr statements and the lines of sched_config that make a server of PBS or Torque mean a design. */
@NullMarked
package org.placewright.model.format.pbsplan;

import org.jspecify.annotations.NullMarked;
