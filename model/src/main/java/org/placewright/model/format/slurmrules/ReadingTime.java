package org.placewright.model.format.slurmrules;

import java.io.File;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.placewright.model.format.io.Place;
import org.placewright.model.rules.SiteReservation;

/**
 * When output was printed. That is when its file was saved, unless the reservations in it say otherwise, as they do once a file
 * has been copied: Slurm lists none that is over, and says of each whether it has begun.
 */
final class ReadingTime {
    private final List<Long> mentioned = new ArrayList<>();
    private long saved = Long.MIN_VALUE;
    private long earliest = 0;
    private long latest = Long.MAX_VALUE;

    /** Output that is in no file has just been printed. */
    void savedAs(Place place) {
        long modified = new File(place.file()).lastModified() / 1000;
        saved = Math.max(saved, modified > 0 ? modified : Instant.now().getEpochSecond());
    }

    /** A time at or shortly before which the output says it was printed. */
    void mentions(long time) {
        mentioned.add(time);
    }

    void lists(SiteReservation reservation, String state) {
        if (state.equals("ACTIVE")) {
            earliest = Math.max(earliest, reservation.start());
        }
        // Slurm keeps one that is over for as long as its jobs run on, and calls it inactive.
        boolean isToCome = state.equals("INACTIVE") && mentioned.stream().noneMatch(time -> time >= reservation.end());
        if (!state.equals("INACTIVE") || isToCome) {
            latest = Math.min(latest, (isToCome ? reservation.start() : reservation.end()) - 1);
        }
    }

    long get() {
        if (earliest > latest || (earliest <= saved && saved <= latest)) {
            return Math.max(saved, earliest);
        }
        return mentioned.stream()
                .filter(time -> earliest <= time && time <= latest)
                .max(Long::compare)
                .orElse(earliest > 0 || latest == Long.MAX_VALUE ? earliest : latest);
    }
}
