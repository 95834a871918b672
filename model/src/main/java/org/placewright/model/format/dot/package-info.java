/** The fabric as a Graphviz graph. */
@NullMarked
package org.placewright.model.format.dot;

import org.jspecify.annotations.NullMarked;
