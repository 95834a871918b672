/** The settings of a cluster and of its queues. */
@NullMarked
package org.placewright.model.settings;

import org.jspecify.annotations.NullMarked;
