package org.placewright.model.scheduler.state;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rules.SiteReservation;

/** The reservations, as the engine applies them. */
public final class ReservationCalendar {
    /** How far ahead a job is tried for a gap between the turns of a reservation that repeats. */
    private static final int TURNS_AHEAD = 8;

    private record Held(Reservation reservation, BitSet nodes) {}

    private final List<Held> reservations;
    private final List<Reservation> repeating;
    private final NavigableSet<Long> edges = new TreeSet<>();
    private final int nodeCount;

    public ReservationCalendar(List<Reservation> all, NodeTable nodes) {
        nodeCount = nodes.size();
        reservations = all.stream()
                .map(one -> new Held(one, nodes.named(one.nodes()).toBitSet()))
                .toList();
        repeating = all.stream().filter(Reservation::repeats).toList();
        all.forEach(one -> edges.addAll(List.of(one.start(), one.end())));
        edges.remove(Run.FOREVER);
    }

    public List<Reservation> all() {
        return reservations.stream().map(Held::reservation).toList();
    }

    /** Whether any of them has a say in where a job may lie that starts then. */
    boolean concerns(ResolvedRequest resolved, long start) {
        return !reservations.isEmpty() && (resolved.reservation().isPresent() || overlaps(resolved, start));
    }

    /** The later instants at which a reservation begins or ends. */
    public NavigableSet<Long> edgesAfter(long time) {
        NavigableSet<Long> all = repeating.isEmpty() ? edges : new TreeSet<>(edges);
        for (Reservation one : repeating) {
            long from = time;
            for (int turn = 0; turn < TURNS_AHEAD && from < Run.FOREVER; turn++) {
                all.addAll(List.of(one.startAt(from), one.endAt(from)));
                from = one.endAt(from);
            }
        }
        return all.isEmpty() ? all : all.tailSet(time, false);
    }

    /** How many of a licence the reservations hold that a job would run into. */
    public long licencesKeptFrom(ResolvedRequest resolved, long start, String licence) {
        return reservations.stream()
                .map(Held::reservation)
                .filter(one -> one.overlaps(start, resolved.deadline(start))
                        && !resolved.reservation().map(Reservation::name).equals(Optional.of(one.name())))
                .flatMap(one -> one.site().flatMap(site -> site.values().get(SiteReservation.LICENSES)).stream())
                .mapToLong(licences -> licences.amounts().getOrDefault(licence.toLowerCase(Locale.ROOT), 0L))
                .sum();
    }

    public Optional<Reservation> named(String name) {
        return all().stream()
                .filter(reservation -> reservation.name().equals(name))
                .findFirst();
    }

    /** The nodes that a job may not have if it starts then. */
    public BitSet closedTo(ResolvedRequest resolved, long start) {
        BitSet closed = new BitSet();
        if (reservations.isEmpty()) {
            return closed;
        }
        long end = resolved.deadline(start);
        if (resolved.reservation()
                .filter(own -> !own.isFlexible() && (start < own.startAt(start) || end > own.endAt(start)))
                .isPresent()) {
            closed.set(0, nodeCount);
        }
        inTheWay(resolved, start).forEach(held -> closed.or(held.nodes()));
        return closed;
    }

    public boolean overlaps(ResolvedRequest resolved, long start) {
        return inTheWay(resolved, start).findAny().isPresent();
    }

    /** Of those that a job would run into, the first that holds one of these nodes. */
    public Optional<Reservation> firstInTheWay(ResolvedRequest resolved, long start, int[] nodes) {
        return inTheWay(resolved, start)
                .filter(held -> IntStream.of(nodes).anyMatch(held.nodes()::get))
                .map(Held::reservation)
                .findFirst();
    }

    private Stream<Held> inTheWay(ResolvedRequest resolved, long start) {
        long end = resolved.deadline(start);
        return reservations.stream()
                .filter(held -> held.reservation().overlaps(start, end)
                        && held.nodes().intersects(resolved.requirements().nodes())
                        && resolved.reservation()
                                .map(own -> yields(own, held.reservation()))
                                .orElse(true));
    }

    private static boolean yields(Reservation own, Reservation other) {
        if (own.site().isEmpty() || other.site().isEmpty()) {
            return !own.equals(other);
        }
        return !own.name().equals(other.name())
                && own.site().get().yieldsTo(other.site().get());
    }
}
