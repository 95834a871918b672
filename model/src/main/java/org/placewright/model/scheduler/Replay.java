package org.placewright.model.scheduler;

import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Placement;
import org.placewright.model.cluster.Policy;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Scheduling;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;

/** Runs a trace through the engine on the whole cluster, with one pass after all the events of each instant. */
public final class Replay {
    private static final double SHORTEST_RUN_FOR_SLOWDOWN = 10;

    public record Result(
            int jobs,
            int skipped,
            double meanWaitSeconds,
            double meanBoundedSlowdown,
            double utilisation,
            double meanHops) {}

    /** Hears of each job as it ends, with the trace's entry for it. */
    public interface Observer {
        void ended(Trace.Entry entry, Job job);
    }

    private final Trace trace;
    private final Observer observer;
    private int jobs;
    private int multiNodeJobs;
    private double waits;
    private double slowdowns;
    private double coreSeconds;
    private double hops;
    private long firstSubmit = Long.MAX_VALUE;
    private long lastEnd;

    private Replay(Trace trace, Observer observer) {
        this.trace = trace;
        this.observer = observer;
    }

    /** A trace names none of the cluster's queues, so what is not chosen here comes from the default queue. */
    public static Result run(
            Cluster cluster, Trace trace, Optional<Policy> policy, Optional<Placement> placement, Observer observer) {
        Scheduling usual = usualScheduling(cluster);
        Scheduling chosen = usual.withPolicy(policy.or(usual::policy))
                .withPlacement(placement.or(usual::placement))
                .withWholeNodes(false);
        NodeSet all = cluster.nodes().all();
        return new Replay(trace, observer)
                .play(
                        cluster.withQueues(List.of())
                                .withProfile(cluster.profile().withScheduling(chosen)),
                        cluster.nodes().cores(all));
    }

    static Scheduling usualScheduling(Cluster cluster) {
        return cluster.defaultQueue()
                .map(Queue::scheduling)
                .orElse(Scheduling.UNSET)
                .orElse(cluster.profile().scheduling());
    }

    private Result play(Cluster cluster, long cores) {
        List<Trace.Entry> entries = trace.entries();
        Engine engine = new Engine(Machine.of(cluster), EngineState.IDLE, this::record);
        int next = 0;
        while (next < entries.size()) {
            long instant = entries.get(next).submitted();
            engine.advanceWithoutLastPass(instant);
            while (next < entries.size() && entries.get(next).submitted() == instant) {
                Trace.Entry entry = entries.get(next);
                Request request =
                        Request.of(Chunk.cores(entry.cores())).timed(entry.estimateSeconds(), entry.runSeconds());
                Job job = Job.queued(next, request, instant);
                if (engine.canRun(job)) {
                    engine.submit(job);
                }
                next++;
            }
            engine.schedule();
        }
        engine.advanceTo(Run.FOREVER - 1);
        return new Result(
                jobs,
                trace.unusable() + entries.size() - jobs,
                mean(waits, jobs),
                mean(slowdowns, jobs),
                jobs == 0 ? 0 : coreSeconds / cores / (double) (lastEnd - firstSubmit),
                mean(hops, multiNodeJobs));
    }

    private void record(Job job) {
        if (!job.state().isFinished()) {
            return;
        }
        Trace.Entry entry = trace.entries().get((int) job.id());
        Run run = job.run().orElseThrow();
        double wait = (double) (run.started() - job.submitted());
        double length = (double) (job.ended().orElseThrow() - run.started());
        jobs++;
        waits += wait;
        slowdowns += Math.max(1, (wait + length) / Math.max(length, SHORTEST_RUN_FOR_SLOWDOWN));
        coreSeconds += length * entry.cores();
        hops += run.hops();
        multiNodeJobs += run.shares().size() > 1 ? 1 : 0;
        firstSubmit = Math.min(firstSubmit, job.submitted());
        lastEnd = job.ended().orElseThrow();
        observer.ended(entry, job);
    }

    private static double mean(double sum, int count) {
        return count == 0 ? 0 : sum / count;
    }
}
