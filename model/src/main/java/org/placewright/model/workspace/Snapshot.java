package org.placewright.model.workspace;

import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.Usage;

/**
 * An immutable picture of a workspace, safe to read on any thread.
 *
 * @param trouble why the workspace could not be brought up to date, if it could not
 */
public record Snapshot(
        Design design,
        long revision,
        long clock,
        List<Job> jobs,
        Usage usage,
        Optional<String> undoStep,
        Optional<String> redoStep,
        Optional<String> trouble) {
    public Optional<Job> job(long id) {
        return jobs.stream().filter(job -> job.id() == id).findFirst();
    }

    public Cluster cluster() {
        return design.cluster();
    }
}
