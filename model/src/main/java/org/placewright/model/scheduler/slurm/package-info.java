/** A Slurm site's settings in the form that the stages use: its nodes' layouts, partitions, topologies and accounts. */
@NullMarked
package org.placewright.model.scheduler.slurm;

import org.jspecify.annotations.NullMarked;
