package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Policy;

/** A pass in which at most the first waiting job has a reservation. It is at most linear in the waiting jobs. */
final class EasyPass extends Pass {
    /** What the first waiting job asks of each of its queues. */
    private List<Demand> first = List.of();

    private @Nullable Reservation reservation;

    EasyPass(Board board, Gates gates, Starter starter, long number) {
        super(board, gates, starter, number);
    }

    @Override
    boolean goesOn() {
        return first.isEmpty() || board.pool().freeCores() > 0;
    }

    @Override
    boolean holdsPromises() {
        return false;
    }

    @Override
    boolean rulesOut(long cores, long limitSeconds) {
        Set<Policy> policies = board.machine().policies();
        boolean claimsNothing = !policies.contains(Policy.FCFS) && !(first.isEmpty() && policies.contains(Policy.EASY));
        return claimsNothing
                && (cores > board.pool().freeCores()
                        || (reservation != null && reservation.rulesOut(cores, board.now() + limitSeconds)));
    }

    @Override
    long reservedAt() {
        return reservation == null ? 0 : reservation.time();
    }

    @Override
    boolean tryToStart(Waiting entry) {
        List<Demand> demands = gates.open(entry);
        entry.cause = Waiting.Cause.BEHIND;
        for (int i = 0; i < demands.size(); i++) {
            Optional<Grant> grant = isHeldBack(demands.get(i)) ? Optional.empty() : grant(entry, demands.get(i));
            if (grant.isPresent()) {
                starter.start(entry, demands.get(i), grant.get());
                return true;
            }
        }
        // A job in a reservation waits for nodes that nobody else may have anyway.
        if (!demands.isEmpty()
                && demands.get(0).window().isEmpty()
                && waitsIn(demands.get(0).lane())
                && first.isEmpty()) {
            first = demands;
        }
        return false;
    }

    private Optional<Grant> grant(Waiting entry, Demand demand) {
        entry.cause = Waiting.Cause.RESOURCES;
        if (entry.cores > board.pool().freeCores()) {
            return Optional.empty();
        }
        if (first.isEmpty()) {
            return board.allocateNow(demand, new BitSet());
        }
        reservation = reservation != null
                ? reservation
                : first.stream()
                        .map(option -> new Reservation(option, board))
                        .min(Comparator.comparingLong(Reservation::time))
                        .orElseThrow();
        entry.cause = Waiting.Cause.RESERVED;
        entry.reservedAt = reservation.time();
        return reservation.rulesOut(entry.cores, board.now() + entry.shortestLimit)
                ? Optional.empty()
                : reservation.backfill(demand);
    }
}
