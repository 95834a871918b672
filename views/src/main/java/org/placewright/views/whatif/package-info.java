/** Comparing variants of a cluster on one workload. */
@NullMarked
package org.placewright.views.whatif;

import org.jspecify.annotations.NullMarked;
