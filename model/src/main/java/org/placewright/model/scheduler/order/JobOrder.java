package org.placewright.model.scheduler.order;

import java.util.Optional;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** The order in which a pass visits the waiting jobs. Queue priority always comes first, and arrival last. */
public interface JobOrder {
    /** Adds nothing between those two. */
    JobOrder ARRIVAL = state -> Optional.empty();

    /** How the jobs rank as things stand; or nothing if all rank alike. */
    Optional<Ranks> ranks(ClusterState state);

    interface Ranks {
        /** For the jobs of one class, which are like this one and have this as their first option. */
        OfClass ofClass(Job example, ResolvedRequest option);

        /** As {@link #ofClass}, for an order that can keep a part of what it worked out for the class the last time. */
        default OfClass again(Job example, ResolvedRequest option, OfClass last) {
            return ofClass(example, option);
        }

        /** The time from which they must be worked out again. Unless a stage says otherwise, that is at every pass. */
        default long expires() {
            return Long.MIN_VALUE;
        }
    }

    interface OfClass {
        /**
         * The lowest goes first.
         *
         * @param since when the job became eligible
         * @param listedPriority what a real scheduler gave it, or 0
         */
        double rank(long since, long listedPriority);
    }

    /** Hears of each job that gives up its nodes, for whatever cause. */
    default void ended(Job job, ClusterState state) {}
}
