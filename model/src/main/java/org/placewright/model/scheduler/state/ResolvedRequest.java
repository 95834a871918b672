package org.placewright.model.scheduler.state;

import java.util.Optional;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.nodes.PlacementWait;

/**
 * A job's request, resolved against one queue.
 *
 * @param limitSeconds its time limit, or {@link Run#FOREVER}
 * @param repair what it waits for, if it fits only with parts that are now out of use
 * @param reservation the reservation that it runs in
 * @param charge what it counts as on a Slurm site
 */
public record ResolvedRequest(
        ResolvedQueue queue,
        NodeRequirements requirements,
        long limitSeconds,
        Optional<Reason> repair,
        PlacementWait placementWait,
        Optional<Reservation> reservation,
        Optional<Charge> charge) {
    /** The limit of a job in a reservation that states none. */
    public static final long UNTIL_THE_RESERVATION_ENDS = 0;

    public long deadline(long start) {
        // Slurm starts a job that is too long for its reservation, and ends it with that.
        if (reservation.isPresent()
                && reservation.get().site().isPresent()
                && !reservation.get().isFlexible()) {
            return Math.max(start + 1, Math.min(reservation.get().endAt(start), start + limitSeconds));
        }
        return limitSeconds == UNTIL_THE_RESERVATION_ENDS
                ? Math.max(start + 1, reservation.orElseThrow().end())
                : Math.min(Run.FOREVER, start + limitSeconds);
    }

    public ResolvedRequest withoutPlacementWait() {
        return new ResolvedRequest(queue, requirements, limitSeconds, repair, PlacementWait.NONE, reservation, charge);
    }

    public ResolvedRequest withLimit(long seconds) {
        return new ResolvedRequest(queue, requirements, seconds, repair, placementWait, reservation, charge);
    }
}
