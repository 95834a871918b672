package org.placewright.model.scheduler.backfill;

import java.util.BitSet;
import java.util.List;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Policy;

/** Within one pass, a job that waits closes the first-come-first-served queues that share nodes with its own. */
final class StrictOrder {
    private final List<ResolvedQueue> queues;
    private final BitSet closed = new BitSet();
    private final BitSet withWaitingJob = new BitSet();
    private int open;

    StrictOrder(List<ResolvedQueue> queues) {
        this.queues = queues;
        open = queues.size();
    }

    boolean anyQueueIsOpen() {
        return open > 0;
    }

    boolean isClosed(ResolvedQueue queue) {
        return closed.get(queue.index());
    }

    /** Returns whether that is news. A job in a greedy queue closes nothing. */
    boolean noteWaitingJobIn(ResolvedQueue queue) {
        if (withWaitingJob.get(queue.index()) || queue.policy() == Policy.GREEDY) {
            return false;
        }
        withWaitingJob.set(queue.index());
        for (ResolvedQueue other : queues) {
            if (other.policy() == Policy.FCFS
                    && !isClosed(other)
                    && other.nodes().intersects(queue.nodes())) {
                closed.set(other.index());
                open--;
            }
        }
        return true;
    }
}
