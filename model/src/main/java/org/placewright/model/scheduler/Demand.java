package org.placewright.model.scheduler;

import java.util.Optional;
import org.placewright.model.job.Run;

/**
 * A job's request, resolved against one queue.
 *
 * @param limitSeconds its time limit, or {@link Run#FOREVER}
 * @param repair what it waits for, if it fits only with parts that are now out of use
 * @param window the reservation that it runs in
 */
record Demand(
        Lane lane,
        Footprint footprint,
        long limitSeconds,
        Optional<Reason> repair,
        Patience patience,
        Optional<Window> window) {
    /** The limit of a job in a reservation that states none. */
    static final long UNTIL_THE_WINDOW_ENDS = 0;

    long deadline(long start) {
        return limitSeconds == UNTIL_THE_WINDOW_ENDS
                ? Math.max(start + 1, window.orElseThrow().end())
                : Math.min(Run.FOREVER, start + limitSeconds);
    }

    Demand withoutPatience() {
        return new Demand(lane, footprint, limitSeconds, repair, Patience.NONE, window);
    }
}
