/** Slurm's slurm.conf, topology.conf and gres.conf. */
@NullMarked
package org.placewright.model.format.slurm;

import org.jspecify.annotations.NullMarked;
