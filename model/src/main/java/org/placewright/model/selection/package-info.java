/** Expressions that name nodes. */
@NullMarked
package org.placewright.model.selection;

import org.jspecify.annotations.NullMarked;
