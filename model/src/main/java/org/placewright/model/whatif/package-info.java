/** Replays of one workload under several variants of a cluster, side by side. */
@NullMarked
package org.placewright.model.whatif;

import org.jspecify.annotations.NullMarked;
