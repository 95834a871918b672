/** Slurm's own choice of nodes: what each node offers a job, and which of them the topology picks. */
@NullMarked
package org.placewright.model.scheduler.select;

import org.jspecify.annotations.NullMarked;
