/** The faults that the checks find. */
@NullMarked
package org.placewright.views.problems;

import org.jspecify.annotations.NullMarked;
