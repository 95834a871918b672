package org.placewright.model.scheduler.state;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.placewright.model.node.NodeTable;

/** The reservations, as the engine applies them. */
public final class ReservationCalendar {
    private final Map<Reservation, BitSet> reservations = new LinkedHashMap<>();
    private final NavigableSet<Long> edges = new TreeSet<>();
    private final int nodeCount;

    public ReservationCalendar(List<Reservation> all, NodeTable nodes) {
        nodeCount = nodes.size();
        for (Reservation reservation : all) {
            reservations.put(reservation, nodes.named(reservation.nodes()).toBitSet());
            edges.addAll(List.of(reservation.start(), reservation.end()));
        }
    }

    public List<Reservation> all() {
        return List.copyOf(reservations.keySet());
    }

    boolean isEmpty() {
        return reservations.isEmpty();
    }

    /** The later instants at which a reservation begins or ends. */
    public NavigableSet<Long> edgesAfter(long time) {
        return edges.isEmpty() ? edges : edges.tailSet(time, false);
    }

    public Optional<Reservation> named(String name) {
        return reservations.keySet().stream()
                .filter(reservation -> reservation.name().equals(name))
                .findFirst();
    }

    /** The nodes that a job may not have if it starts then. */
    BitSet closedTo(ResolvedRequest resolved, long start) {
        BitSet closed = new BitSet();
        if (reservations.isEmpty()) {
            return closed;
        }
        long end = resolved.deadline(start);
        if (resolved.reservation()
                .filter(own -> start < own.start() || end > own.end())
                .isPresent()) {
            closed.set(0, nodeCount);
        }
        overlapping(resolved, start)
                .forEach(reservation -> closed.or(Objects.requireNonNull(reservations.get(reservation))));
        return closed;
    }

    public Stream<Reservation> overlapping(ResolvedRequest resolved, long start) {
        return reservations.keySet().stream()
                .filter(reservation -> reservation.overlaps(start, resolved.deadline(start))
                        && !resolved.reservation().equals(Optional.of(reservation))
                        && Objects.requireNonNull(reservations.get(reservation))
                                .intersects(resolved.requirements().nodes()));
    }
}
