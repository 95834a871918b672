/** The node selection stage: which of the free nodes a request gets, and how much of each. */
@NullMarked
package org.placewright.model.scheduler.nodes;

import org.jspecify.annotations.NullMarked;
