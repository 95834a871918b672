/** Nodes, their hardware and state, and sets of them. */
@NullMarked
package org.placewright.model.node;

import org.jspecify.annotations.NullMarked;
