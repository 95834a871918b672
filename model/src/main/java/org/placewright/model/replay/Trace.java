package org.placewright.model.replay;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;

/** The {@link LoggedJobs} of a workload in order of submission, and the records of its file that are not in it. */
public record Trace(List<Job> jobs, SkippedLines skips) {
    public Trace {
        jobs = Collections.unmodifiableList(PackedJobs.bySubmission(jobs));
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
}
