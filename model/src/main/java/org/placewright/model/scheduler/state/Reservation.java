package org.placewright.model.scheduler.state;

import java.util.List;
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
 */
public record Reservation(
        String name, Reservation.Kind kind, List<String> nodes, long start, long end, List<String> users) {
    public enum Kind {
        RESERVATION,
        MAINTENANCE
    }

    public Reservation {
        Names.checked("reservation", name);
        if (end <= start || nodes.isEmpty()) {
            throw new Refusal("a reservation needs at least one node, and at least one second");
        }
        nodes = NaturalOrder.sortedDistinct(nodes);
        users = List.copyOf(users);
    }

    public Reservation renamed(List<Renaming> renamings) {
        List<String> renamed = nodes;
        for (Renaming renaming : renamings) {
            renamed = renaming.of(Selection.Space.NODE, renamed);
        }
        return new Reservation(name, kind, renamed, start, end, users);
    }

    public String label() {
        return (kind == Kind.MAINTENANCE ? "maintenance window " : "reservation ") + Words.quote(name);
    }

    public String period(TimeBase timeBase) {
        return timeBase.format(start) + " to " + timeBase.format(end);
    }

    boolean overlaps(long from, long until) {
        return from < end && start < until;
    }
}
