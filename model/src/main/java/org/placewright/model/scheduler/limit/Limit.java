package org.placewright.model.scheduler.limit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * One rule on whether a job may start, whatever is free. A new one is a record here and a line in {@code SchedulerConfig}; its
 * reason then reaches {@code explain}, the console and the JSON.
 *
 * <p>The engine asks about one job of each class of like jobs, so an answer may rest only on what they share, which is in
 * {@code JobClass.Key}. A limit keeps no counts of its own: it reads them from the {@link ClusterState}.
 */
public interface Limit {
    /** Why a queue would never run this request. The job is blocked if all its queues refuse it. */
    default Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        return Optional.empty();
    }

    /** The same, for a rule that needs to know what the request comes to in the queue. */
    default Optional<Reason> refusalOf(Request request, ResolvedRequest option) {
        return Optional.empty();
    }

    /** Why its scheduler would not take a job, or a whole array, that is submitted now. It then stays blocked. */
    default Optional<String> refusalOnArrival(Job job, List<ResolvedQueue> queues, ClusterState state) {
        return Optional.empty();
    }

    /** Whether it can ever keep this job waiting in this queue. Only then are the methods below asked. */
    default boolean mayDelay(Job job, Queue queue) {
        return false;
    }

    /** Why the job may not start in this queue now. It then keeps no other job waiting. */
    default Optional<Reason> delay(Job job, ResolvedRequest option, ClusterState state) {
        return Optional.empty();
    }

    /** Whether there is a {@link #delay}. A limit whose reason is costly to put in words answers this by itself. */
    default boolean delays(Job job, ResolvedRequest option, ClusterState state) {
        return delay(job, option, state).isPresent();
    }

    /** As {@link #delay}, once it is known what the job would get. Only Slurm's passes ask. */
    default Optional<Reason> delayOn(Allocation allocation, Job job, ResolvedRequest option, ClusterState state) {
        return Optional.empty();
    }

    /** Whether a job that it delays still has a place in Slurm's or PBS's line, as one at a limit has and one before its begin time has not. */
    default boolean leavesInLine() {
        return false;
    }

    /** When the delay ends though no job starts or ends, if it does. */
    default OptionalLong endOfDelay(Job job) {
        return OptionalLong.empty();
    }

    /** A limit that a waiting job may come to break for good. It is asked on arrival, and whenever that may have happened. */
    interface Breakable extends Limit {
        Optional<Reason> breach(Job job, ClusterState state);
    }
}
