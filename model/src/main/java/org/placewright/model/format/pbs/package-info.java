/** PBS and Torque, which share the forms of qmgr, pbsnodes and qstat. */
@NullMarked
package org.placewright.model.format.pbs;

import org.jspecify.annotations.NullMarked;
