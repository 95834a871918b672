package org.placewright.model.scheduler.backfill;

import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** The resources that are set aside for a request from some time on. */
public record Booking(ResolvedRequest request, long start, Allocation allocation) {
    long end() {
        return request.deadline(start);
    }
}
