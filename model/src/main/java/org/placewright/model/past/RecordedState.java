package org.placewright.model.past;

import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;

/** A real node's state from a time on. */
public record RecordedState(String node, long time, Condition condition) {

    /** Whether it has been taken out of use, or has failed. A node that does not exist yet, or that the scheduler hides, has not. */
    static boolean isOut(Condition condition) {
        return !condition.health().takesJobs()
                && !condition.flags().contains(Condition.Flag.FUTURE)
                && !condition.flags().contains(Condition.Flag.UNLISTED);
    }

    /** Whether it only fails to answer, and the scheduler has not set it down. */
    static boolean isOnlySilent(Condition condition) {
        return condition.health() == Health.DOWN
                && condition.reason().isEmpty()
                && condition.flags().contains(Condition.Flag.NOT_RESPONDING);
    }
}
