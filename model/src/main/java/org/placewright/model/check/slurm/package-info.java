/** What makes Slurm refuse a configuration, or take it otherwise than it was meant. The rules follow the source of its releases. */
@NullMarked
package org.placewright.model.check.slurm;

import org.jspecify.annotations.NullMarked;
