package org.placewright.model.scheduler.state;

import java.util.List;
import java.util.Optional;
import org.placewright.model.rules.SiteReservation;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/**
 * Nodes that are set aside for a time. In a reservation, jobs that name it may run there; in a maintenance window, none.
 *
 * @param users who may use a reservation; empty is anyone
 * @param site what the real scheduler lists, if it is one of its reservations. That then decides who may use it.
 */
public record Reservation(
        String name,
        Reservation.Kind kind,
        List<String> nodes,
        long start,
        long end,
        List<String> users,
        Optional<SiteReservation> site) {
    public enum Kind {
        RESERVATION,
        MAINTENANCE,
        /** Nodes that the real scheduler shows as reserved, by a reservation that was not read. */
        UNLISTED
    }

    public Reservation {
        Names.checked("reservation", name);
        if (end <= start || (nodes.isEmpty() && site.isEmpty())) {
            throw new Refusal("a reservation needs at least one node, and at least one second");
        }
        nodes = NaturalOrder.sortedDistinct(nodes);
        users = List.copyOf(users);
    }

    public Reservation(String name, Kind kind, List<String> nodes, long start, long end, List<String> users) {
        this(name, kind, nodes, start, end, users, Optional.empty());
    }

    /** Whether it is the real cluster's, and not the user's own. */
    public boolean isReal() {
        return site.isPresent() || kind == Kind.UNLISTED;
    }

    public boolean repeats() {
        return site.isPresent() && site.get().repeats();
    }

    /** For one that repeats, the start of its first turn that is not over at this time. */
    public long startAt(long time) {
        if (time < end || !repeats()) {
            return start;
        }
        long toRealTime = site.orElseThrow().start() - start;
        return site.orElseThrow().startOfTurn(time + toRealTime) - toRealTime;
    }

    public long endAt(long time) {
        return startAt(time) + (end - start);
    }

    /** Whether a job in it may run outside its time. */
    public boolean isFlexible() {
        return site.isPresent() && site.get().hasFlag("FLEX");
    }

    public Reservation renamed(List<Renaming> renamings) {
        List<String> renamed = nodes;
        for (Renaming renaming : renamings) {
            renamed = renaming.of(Selection.Space.NODE, renamed);
        }
        return new Reservation(name, kind, renamed, start, end, users, site);
    }

    public String label() {
        return switch (kind) {
            case RESERVATION -> "reservation " + Words.quote(name);
            case MAINTENANCE -> "maintenance window " + Words.quote(name);
            case UNLISTED -> "a reservation that was not read";
        };
    }

    public String period(TimeBase timeBase) {
        return kind == Kind.UNLISTED
                ? "whose end is not known"
                : timeBase.format(start) + " to " + timeBase.format(end) + (repeats() ? ", repeated" : "");
    }

    boolean overlaps(long from, long until) {
        return from < endAt(from) && startAt(from) < until;
    }
}
