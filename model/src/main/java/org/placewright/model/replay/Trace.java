package org.placewright.model.replay;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;

/**
 * The {@link LoggedJobs} of a workload in order of submission, and the records of its file that are not in it.
 *
 * @param details those that its file has room for
 */
public record Trace(List<Job> jobs, SkippedLines skips, Set<LogDetail> details, Optional<Trace.Beginning> beginning) {
    /**
     * For a log that was cut from a busy cluster's history: the time from which it has all the jobs.
     *
     * @param nodes those of each job that ran then, by its id
     */
    public record Beginning(long time, Map<Long, List<String>> nodes) {}

    public Trace {
        jobs = Collections.unmodifiableList(PackedJobs.bySubmission(jobs));
    }

    /** A made-up workload lacks nothing. */
    public Trace(List<Job> jobs, SkippedLines skips) {
        this(jobs, skips, Set.of(LogDetail.values()), Optional.empty());
    }

    public static Trace none() {
        return new Trace(List.of(), new SkippedLines(""));
    }

    public boolean namesAQueueOf(Cluster cluster) {
        Set<String> names = cluster.queues().stream().map(Queue::name).collect(Collectors.toSet());
        return !names.isEmpty() && jobs.stream().anyMatch(job -> names.contains(job.queue()));
    }

    public long firstSubmission() {
        return jobs.isEmpty() ? 0 : jobs.get(0).submitted();
    }

    public long lastSubmission() {
        return jobs.isEmpty() ? 0 : jobs.get(jobs.size() - 1).submitted();
    }

    public List<String> lacking() {
        return Stream.of(LogDetail.values())
                .filter(detail -> !details.contains(detail))
                .map(LogDetail::label)
                .toList();
    }
}
