package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.slurm.SchedulerParameters;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * One pass of Slurm's main scheduler. It starts jobs in their order. One that lacks room closes its partition, and that partition's
 * nodes, to the jobs behind it. One that is at a limit, or would run into a reservation, is stepped over. Linear in the jobs that it
 * looks at.
 */
final class MainLoop {
    /** @param closesQueue false for a job that names all its nodes, and so closes only those */
    private record Closure(ResolvedRequest by, BitSet nodes, boolean closesQueue) {}

    private final WaitingJobs waiting;
    private final ClusterState state;
    private final SchedulerParameters parameters;
    private final StartAttempts attempts;
    private final List<Closure> closures = new ArrayList<>();
    private final BitSet closedQueues = new BitSet();
    private final Map<Integer, Integer> lookedAtIn = new HashMap<>();

    MainLoop(WaitingJobs waiting, ClusterState state, SchedulerParameters parameters, StartAttempts attempts) {
        this.waiting = waiting;
        this.state = state;
        this.parameters = parameters;
        this.attempts = attempts;
    }

    /** Returns whether it stopped at its depth, with jobs left that might have started. */
    boolean run(int depth) {
        long passedOver = waiting.newStamp();
        int looked = 0;
        for (WaitingJob job : waiting.pending()) {
            JobClass like = job.jobClass;
            attempts.addEffort(1);
            if (like.decidedAt != passedOver && !job.hasStarted) {
                if (!attempts.hasRoom() || (waiting.waitOnlyIn(closedQueues) && !attempts.hasVictims())) {
                    return false;
                }
                like.decidedAt = tries(job) ? like.decidedAt : passedOver;
            }
            looked += like.isInLine ? 1 : 0;
            if (looked > depth) {
                return true;
            }
        }
        return false;
    }

    /** Returns whether it started. If not, the others of its class would not either. */
    private boolean tries(WaitingJob job) {
        JobClass like = job.jobClass;
        like.isInLine = true;
        if (like.options().stream().allMatch(this::isClosed)) {
            return false;
        }
        List<ResolvedRequest> allowed = attempts.allowed(like);
        like.isInLine = !allowed.isEmpty()
                || like.delayedBy(like.options().get(0), state)
                        .filter(Limit::leavesInLine)
                        .isPresent();
        if (allowed.isEmpty() && like.isInLine && parameters.stopsAtLimits()) {
            close(like.options().get(0));
        }
        for (ResolvedRequest option : allowed) {
            if (isClosed(option)
                    || (parameters.partitionDepth() > 0
                            && lookedAtIn.merge(option.queue().index(), 1, Integer::sum)
                                    > parameters.partitionDepth())) {
                continue;
            }
            // Only the backfill scheduler starts a heterogeneous job.
            Optional<Backfill.Start> start = option.requirements().demands().size() > 1 || !attempts.mayFit(option)
                    ? Optional.empty()
                    : attempts.find(option, closedTo(option));
            StartAttempts.Result result = start.isPresent() ? attempts.start(job, start.get()) : null;
            if (result == StartAttempts.Result.STARTED) {
                return true;
            }
            if (result == StartAttempts.Result.AT_A_LIMIT
                    ? parameters.stopsAtLimits()
                    : !runsIntoReservation(option) && attempts.mayKeepNodes(job, option, parameters)) {
                close(option);
            }
        }
        return false;
    }

    /** Whether too few of its nodes are unreserved for it, however many jobs end. */
    private boolean runsIntoReservation(ResolvedRequest option) {
        BitSet closed = state.calendar().closedTo(option, state.now());
        if (closed.isEmpty()) {
            return false;
        }
        BitSet left = (BitSet) option.requirements().nodes().clone();
        left.andNot(closed);
        return closed.intersects(option.requirements().required())
                || left.cardinality()
                        < state.allocator().capacity(option.requirements()).nodes();
    }

    private void close(ResolvedRequest option) {
        BitSet named = option.requirements().required();
        boolean namesAll = !named.isEmpty()
                && named.cardinality()
                        >= state.allocator().capacity(option.requirements()).nodes();
        boolean closesQueue = !namesAll && option.reservation().isEmpty();
        closures.add(new Closure(
                option,
                namesAll
                        ? named
                        : closesQueue
                                ? option.queue().nodes().toBitSet()
                                : option.requirements().nodes(),
                closesQueue));
        if (closesQueue) {
            closedQueues.set(option.queue().index());
        }
    }

    private boolean isClosed(ResolvedRequest option) {
        return closedQueues.get(option.queue().index())
                && (attempts.victims().isEmpty()
                        || closures.stream()
                                .anyMatch(closure -> closure.closesQueue
                                        && closure.by.queue().index()
                                                == option.queue().index()
                                        && binds(closure, option)));
    }

    private BitSet closedTo(ResolvedRequest option) {
        BitSet closed = new BitSet();
        closures.stream().filter(closure -> binds(closure, option)).forEach(closure -> closed.or(closure.nodes));
        return closed;
    }

    /** A job goes before any that it could preempt. */
    private boolean binds(Closure closure, ResolvedRequest option) {
        return attempts.victims()
                .filter(rules -> rules.allows(option, closure.by))
                .isEmpty();
    }
}
