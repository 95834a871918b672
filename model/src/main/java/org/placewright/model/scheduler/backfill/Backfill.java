package org.placewright.model.scheduler.backfill;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.RunningJob;

/** Decides, for each waiting job of one pass in turn, whether it starts now without delaying a job whose start is protected. */
public interface Backfill {
    interface Factory {
        /**
         * The stage for one pass.
         *
         * @param promises the starts that earlier passes have promised, by job id, which this pass keeps up to date
         * @param freedEarly whether anything has come free before its time since the last pass
         */
        Backfill forPass(ClusterState state, Map<Long, Booking> promises, boolean freedEarly);
    }

    sealed interface Decision {}

    /** The victims are the running jobs that it preempts. */
    record Start(ResolvedRequest request, Allocation allocation, List<RunningJob> victims) implements Decision {
        public Start(ResolvedRequest request, Allocation allocation) {
            this(request, allocation, List.of());
        }
    }

    enum Cause {
        /** Too little is free. */
        RESOURCES,
        /** It would delay another job. */
        PROTECTED_START,
        /** It was not tried. */
        BEHIND
    }

    /**
     * The job goes on waiting.
     *
     * @param protectedStart when the job that it may not delay is to start, or 0 if there are several
     * @param holdsForLikeJobs whether deciding it changed nothing, so that the next job of its class would get the same
     */
    record Wait(Cause cause, long protectedStart, boolean holdsForLikeJobs) implements Decision {
        public static final Wait BEHIND = new Wait(Cause.BEHIND, 0, true);
    }

    /** Whether a further job could start, or needs a look. */
    boolean goesOn();

    /** The decision for all jobs of at least this size and length in this mask of queues, if none of them can start or keep another waiting. */
    default Optional<Wait> waitOfAll(long cores, long limitSeconds, long queues) {
        return Optional.empty();
    }

    /** The options are the job's queues that no limit closes now. A start must be carried out before the next call. */
    Decision decide(long id, List<ResolvedRequest> options);
}
