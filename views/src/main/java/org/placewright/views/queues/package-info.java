/** Defining queues, and seeing how they overlap. */
@NullMarked
package org.placewright.views.queues;

import org.jspecify.annotations.NullMarked;
