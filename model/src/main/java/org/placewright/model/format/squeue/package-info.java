/** Slurm's listings of jobs: what squeue and scontrol print, as text or as JSON. */
@NullMarked
package org.placewright.model.format.squeue;

import org.jspecify.annotations.NullMarked;
