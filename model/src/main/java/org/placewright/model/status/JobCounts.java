package org.placewright.model.status;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;

/** Some jobs, counted. An array counts with all its tasks, however its scheduler lists it. */
public final class JobCounts {
    private final Map<WaitCause, Long> byCause = new EnumMap<>(WaitCause.class);
    private long running;
    private long suspended;
    private Optional<Job> longestWaiting = Optional.empty();
    private Optional<Job> nextInLine = Optional.empty();

    void add(Job job, Optional<WaitCause> cause) {
        running += job.state() == JobState.RUNNING ? 1 : 0;
        suspended += job.state() == JobState.SUSPENDED ? 1 : 0;
        cause.ifPresent(own -> {
            byCause.merge(own, job.tasksInArray(), Long::sum);
            if (own.isReady()
                    && job.knownSubmission().isPresent()
                    && longestWaiting
                            .map(other -> job.eligibleSince() < other.eligibleSince())
                            .orElse(true)) {
                longestWaiting = Optional.of(job);
            }
            if (own == WaitCause.RESOURCES
                    && nextInLine
                            .map(other -> job.site().priority().orElse(0)
                                    > other.site().priority().orElse(0))
                            .orElse(true)) {
                nextInLine = Optional.of(job);
            }
        });
    }

    public long running() {
        return running;
    }

    public long suspended() {
        return suspended;
    }

    public long waiting() {
        return byCause.values().stream().mapToLong(Long::longValue).sum();
    }

    public long waiting(WaitCause cause) {
        return byCause.getOrDefault(cause, 0L);
    }

    /** Those that some job has, the commonest first. */
    public List<WaitCause> causes() {
        return byCause.keySet().stream()
                .sorted(Comparator.comparingLong(cause -> -waiting(cause)))
                .toList();
    }

    /** Of the jobs that are {@linkplain WaitCause#isReady ready}. */
    public Optional<Job> longestWaiting() {
        return longestWaiting;
    }

    /** The first of those that wait only for resources. */
    Optional<Job> firstLackingResources() {
        return nextInLine;
    }
}
