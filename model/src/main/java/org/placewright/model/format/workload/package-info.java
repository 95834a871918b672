/** Workloads: traces in the Standard Workload Format, and lists of allocations and releases. */
@NullMarked
package org.placewright.model.format.workload;

import org.jspecify.annotations.NullMarked;
