package org.placewright.model.site.plan;

import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.site.Reading;

/** The real cluster as it has just been read, with its jobs as the engine takes them. */
public record Running(Reading reading, Cluster cluster, EngineState state) {
    Stream<Job> jobs() {
        return state.jobs().stream().filter(job -> !job.state().isFinished());
    }
}
