/** Finding the faults in a cluster, and the differences between two. */
@NullMarked
package org.placewright.model.check;

import org.jspecify.annotations.NullMarked;
