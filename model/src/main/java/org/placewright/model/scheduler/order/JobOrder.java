package org.placewright.model.scheduler.order;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.state.ClusterState;

/** The order in which a pass visits the waiting jobs. Queue priority always comes first, and arrival last. */
public interface JobOrder {
    /** Adds nothing between those two. */
    JobOrder ARRIVAL = state -> Optional.empty();

    /** A rank for one job of each class, lowest first, as things stand before a pass; or none if all rank alike. */
    Optional<ToDoubleFunction<Job>> ranks(ClusterState state);

    /** Hears of each job that gives up its nodes, for whatever cause. */
    default void ended(Job job, ClusterState state) {}
}
