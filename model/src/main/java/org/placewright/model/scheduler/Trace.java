package org.placewright.model.scheduler;

import java.util.Comparator;
import java.util.List;

/** A recorded workload in order of submission, and how many of its records were no job. */
public record Trace(List<Trace.Entry> entries, int unusable) {
    /** A job of so many cores, on any nodes. */
    public record Entry(long number, long submitted, int cores, long estimateSeconds, long runSeconds) {}

    public Trace {
        entries = entries.stream()
                .sorted(Comparator.comparingLong(Entry::submitted))
                .toList();
    }
}
