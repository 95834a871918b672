/** Draining, failing and resuming, reservations, and what is out of use. */
@NullMarked
package org.placewright.views.health;

import org.jspecify.annotations.NullMarked;
