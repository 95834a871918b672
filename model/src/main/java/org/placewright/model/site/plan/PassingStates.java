package org.placewright.model.site.plan;

import java.util.List;
import org.placewright.model.site.Reading;
import org.placewright.model.site.SlurmReservations;

/**
 * What was set on a running scheduler and would not outlast a reload of its files. Its nodes are reserved beforehand, so
 * that no job starts on them, and it is set again afterwards. The reservations also tell a later run what is left to do.
 */
interface PassingStates {
    List<Command> reserving(Reading site);

    List<Command> restoring(Reading site);

    static Command reservation(String name, List<String> nodes, String duration) {
        return Command.of(Command.Turn.BEFORE_FILES, SlurmReservations.creation(name, 0, duration, nodes));
    }

    static Command deletion(String reservation) {
        return Command.of(Command.Turn.AFTER_FILES, SlurmReservations.deletion(reservation));
    }
}
