package org.placewright.model.scheduler.condor;

import java.util.stream.Stream;
import org.placewright.model.classad.Ad;

/** How HTCondor runs a job. */
public enum Universe {
    VANILLA(5),
    SCHEDULER(7),
    GRID(9),
    JAVA(10),
    PARALLEL(11),
    LOCAL(12),
    VM(13);

    private final int number;

    Universe(int number) {
        this.number = number;
    }

    public static Universe of(Ad job) {
        return of(job.value("JobUniverse").whole().orElse(0));
    }

    public static Universe of(long number) {
        return Stream.of(values())
                .filter(universe -> universe.number == number)
                .findFirst()
                .orElse(VANILLA);
    }

    /** As JobUniverse has it. */
    public int number() {
        return number;
    }

    /** The others run on the submit host, or are handed to another system. */
    public boolean takesSlots() {
        return this != SCHEDULER && this != GRID && this != LOCAL;
    }
}
