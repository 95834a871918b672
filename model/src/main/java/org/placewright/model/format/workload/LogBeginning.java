package org.placewright.model.format.workload;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.replay.Trace;

/**
 * Finds the jobs that ran when a log begins. {@code sacct -S} lists every job that had not ended by a time, so the log is whole from its
 * first end on. It was cut from a busy cluster's history if some job had waited long and started before that end, since what it
 * waited for is then not in the log.
 */
final class LogBeginning {
    private static final long LONG_WAIT = 15 * 60;

    private record Early(long line, JobTimes times, List<String> nodes) {}

    private final PriorityQueue<Early> latestFirst =
            new PriorityQueue<>(Comparator.comparingLong(early -> -early.times.started()));
    private long firstEnd = Long.MAX_VALUE;

    void add(long line, JobTimes times, Supplier<List<String>> nodes) {
        firstEnd = Math.min(firstEnd, times.ended());
        if (times.started() < firstEnd) {
            latestFirst.add(new Early(line, times, nodes.get()));
        }
        while (!latestFirst.isEmpty() && latestFirst.element().times.started() >= firstEnd) {
            latestFirst.remove();
        }
    }

    /** None for a log that may begin on an idle cluster, or that does not name those jobs' nodes. */
    Optional<Trace.Beginning> found() {
        return latestFirst.stream()
                        .noneMatch(early ->
                                early.times.started() - early.times.submitted() > LONG_WAIT && !early.nodes.isEmpty())
                ? Optional.empty()
                : Optional.of(new Trace.Beginning(
                        firstEnd - 1, latestFirst.stream().collect(Collectors.toMap(Early::line, Early::nodes))));
    }
}
