/** Workloads, and running them through the engine. */
@NullMarked
package org.placewright.model.replay;

import org.jspecify.annotations.NullMarked;
