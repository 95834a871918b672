package org.placewright.model.audit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.placewright.model.job.Job;
import org.placewright.model.replay.LoggedJobs;

/**
 * Where a run on several nodes lay.
 *
 * @param fewestLeaves on the empty cluster
 * @param hops empty if no fabric joins its nodes
 * @param better a place with fewer hops that was free when it started
 * @param compactHops had every run been placed by compact; empty if there would have been no room at its start
 */
public record Spread(
        Job run,
        List<String> nodes,
        List<String> leaves,
        int fewestLeaves,
        OptionalDouble hops,
        Optional<Spread.Place> better,
        OptionalDouble compactHops) {
    public record Place(List<String> nodes, List<String> leaves, double hops) {}

    /** The job's id, without the server's name that PBS adds. */
    public String label() {
        return run.externalId().split("\\.", 2)[0];
    }

    /** The hops that it had too many, times the core time for which it had them. */
    double excess() {
        return better.map(place -> hops.orElse(0) - place.hops).orElse(0.0)
                * LoggedJobs.cores(run)
                * (double) LoggedJobs.runSeconds(run);
    }
}
