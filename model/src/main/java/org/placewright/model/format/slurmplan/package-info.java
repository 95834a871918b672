/** Finds the least change to a site's own Slurm files that makes them mean a design. */
@NullMarked
package org.placewright.model.format.slurmplan;

import org.jspecify.annotations.NullMarked;
