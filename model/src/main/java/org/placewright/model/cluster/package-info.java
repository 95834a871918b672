/** The cluster as immutable values, and the ways of naming sets of its nodes. */
@NullMarked
package org.placewright.model.cluster;

import org.jspecify.annotations.NullMarked;
