package org.placewright.model.scheduler;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.TopJobs;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.QueueOrder;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/**
 * One cycle of the scheduler of PBS or Torque, where its settings make that more than starting whatever fits. It takes the jobs in the
 * site's {@link QueueOrder}. Under strict ordering the first few that cannot start become {@link TopJobs}, or stop those behind them.
 */
final class PbsPass implements Pass {
    private static final int EFFORT_OF_A_PASS = 100;
    private static final int EFFORT_OF_A_PLACEMENT = 20;

    /** What the top jobs of the queues without a depth of their own are counted under. */
    private static final String SERVER = "";

    private final WaitingJobs waiting;
    private final ClusterState state;
    private final Starter starter;
    private final QueueOrder order;
    private long effort;

    private PbsPass(WaitingJobs waiting, ClusterState state, Starter starter, QueueOrder order) {
        this.waiting = waiting;
        this.state = state;
        this.starter = starter;
        this.order = order;
    }

    /** Empty where a {@link SchedulingPass} does the same. */
    static Optional<Pass.Factory> of(PbsSite site) {
        return site.order().isInForce() && !site.order().isPlain()
                ? Optional.of((waiting, state, starter) -> new PbsPass(waiting, state, starter, site.order()))
                : Optional.empty();
    }

    @Override
    public void run(Occasion occasion, boolean freedEarly) {
        long number = waiting.beginPass();
        waiting.sort();
        effort += EFFORT_OF_A_PASS;
        TopJobs calendar = new TopJobs(state, order.fuzziness());
        Map<String, Integer> topJobs = new HashMap<>();
        Set<String> stopped = new HashSet<>();
        Map<JobClass, Backfill.Wait> failed = new HashMap<>();
        int started = 0;
        for (WaitingJob job : state.free().freeCores() > 0 ? inOrder() : List.<WaitingJob>of()) {
            JobClass like = job.jobClass;
            QueueOrder.Standing queue = order.of(queueOf(like));
            if (stopped.contains(queueOf(like))) {
                continue;
            }
            if (!failed.containsKey(like) && tries(job, calendar)) {
                started++;
                continue;
            }
            job.decision = failed.computeIfAbsent(
                    like, any -> new Backfill.Wait(Backfill.Cause.PROTECTED_START, calendar.onlyStart(), true));
            job.pass = number;
            // A job in a reservation waits for nodes that no other may have anyway.
            if (like.options().get(0).reservation().isPresent()) {
                continue;
            }
            if (topJobs.merge(queue.hasOwnDepth() ? queueOf(like) : SERVER, 1, Integer::sum) <= queue.depth()) {
                calendar.add(like.example.request(), like.options().get(0));
            }
            if (queue.stop() == QueueOrder.Stop.ALL) {
                break;
            }
            if (queue.stop() == QueueOrder.Stop.QUEUE) {
                stopped.add(queueOf(like));
            }
        }
        effort += EFFORT_OF_A_PLACEMENT * calendar.effort();
        waiting.pending().removeStarted(started);
    }

    private boolean tries(WaitingJob job, TopJobs calendar) {
        for (ResolvedRequest option : job.jobClass.allowedNow(state)) {
            Optional<Allocation> allocation = calendar.start(job.jobClass.example.request(), option);
            if (allocation.isPresent()) {
                job.hasStarted = starter.start(new Backfill.Start(option, allocation.get()), job.id);
                return job.hasStarted;
            }
        }
        return false;
    }

    /** Without the jobs that the scheduler does not look at, such as those that wait for another job or for their time. */
    private List<WaitingJob> inOrder() {
        Map<JobClass, Optional<double[]>> keys = new HashMap<>();
        List<WaitingJob> jobs = waiting.pending().entries();
        effort += jobs.size();
        jobs.removeIf(
                job -> keys.computeIfAbsent(job.jobClass, this::sortValues).isEmpty());
        Comparator<WaitingJob> byTier = Comparator.comparingInt(job -> -job.jobClass.priority);
        jobs.sort(byTier.thenComparing(
                job -> Objects.requireNonNull(keys.get(job.jobClass)).orElseThrow(), Arrays::compare));
        if (order.takesTurns()) {
            Map<String, Integer> counts = new HashMap<>();
            Map<WaitingJob, Integer> rounds = new HashMap<>();
            jobs.forEach(job -> rounds.put(job, counts.merge(queueOf(job.jobClass), 1, Integer::sum)));
            jobs.sort(byTier.thenComparingInt(job -> rounds.getOrDefault(job, 0))
                    .thenComparingInt(job -> order.of(queueOf(job.jobClass)).turn()));
        }
        return jobs;
    }

    private Optional<double[]> sortValues(JobClass like) {
        boolean isInLine = like.delayedBy(like.options().get(0), state)
                .map(Limit::leavesInLine)
                .orElse(true);
        return isInLine ? Optional.of(order.sortValues(like.example.request(), queueOf(like))) : Optional.empty();
    }

    private static String queueOf(JobClass like) {
        return like.options().get(0).queue().definition().name();
    }

    @Override
    public long effort() {
        return effort;
    }
}
