package org.placewright.model.scheduler.backfill;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * The bookings of recent passes. While no job ends before its limit, planning anew finds nearly the same, so a booking is used again
 * for a few minutes, unless a job has started on its nodes since. That saves most of the work of a forecast.
 */
public final class EarlierBookings {
    private static final long LONGEST_KEPT = 300;

    /** Without a slot, the job had no start within the window. */
    record Booking(ResolvedRequest request, Optional<Timetable.Slot> slot, long starts) {}

    private final Map<Long, Booking> byJob = new HashMap<>();

    /** For each node, how many jobs had started in all when the last one started there. */
    private final long[] lastStart;

    private long starts;
    private long since;

    public EarlierBookings(int nodes) {
        lastStart = new long[nodes];
    }

    /** Is called before each pass. One for a user's command plans anew, as the copy of the engine that explained it did. */
    public void expire(long now, boolean freedEarly, boolean isCommand) {
        if (freedEarly || now >= since + (isCommand ? 1 : LONGEST_KEPT)) {
            byJob.clear();
            since = now;
        }
    }

    public void started(int[] nodes) {
        starts++;
        for (int node : nodes) {
            lastStart[node] = starts;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    Optional<Booking> of(long job, ResolvedRequest request) {
        return Optional.ofNullable(byJob.get(job))
                .filter(booking -> booking.request == request
                        && booking.slot.stream()
                                .flatMapToInt(slot -> IntStream.of(slot.listed()))
                                .allMatch(node -> lastStart[node] <= booking.starts));
    }

    void add(long job, ResolvedRequest request, Optional<Timetable.Slot> slot) {
        byJob.put(job, new Booking(request, slot, starts));
    }
}
