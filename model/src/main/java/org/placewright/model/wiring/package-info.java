/** Switches, links and cables, as they are given. */
@NullMarked
package org.placewright.model.wiring;

import org.jspecify.annotations.NullMarked;
