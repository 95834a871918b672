package org.placewright.model.site;

import java.util.List;
import org.placewright.model.text.HostList;

/** The commands for a reservation in which no user's job starts, and which ends none that runs. */
public final class SlurmReservations {
    private SlurmReservations() {}

    /** The duration is in minutes, or UNLIMITED. */
    public static List<String> creation(String name, long delaySeconds, String duration, List<String> nodes) {
        return List.of(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=" + name,
                "StartTime=now" + (delaySeconds == 0 ? "" : "+" + delaySeconds),
                "Duration=" + duration,
                "Nodes=" + HostList.foldTrailing(nodes),
                "Users=root",
                "Flags=MAINT,IGNORE_JOBS");
    }

    public static List<String> deletion(String name) {
        return List.of("scontrol", "delete", "ReservationName=" + name);
    }
}
