package org.placewright.model.scheduler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.slurm.Preemption;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.RunningJob;

/** Starts, preempts, resumes and ends jobs, and keeps what the next pass must know of that. */
final class Runs {
    /** The jobs and arrays with dependants that have ended since the last pass. */
    final Set<Long> ended = new HashSet<>();

    /** Preempted during a pass, and to join the waiting jobs after it. */
    final List<Job> requeued = new ArrayList<>();

    boolean freedEarly;
    boolean mayHaveMetADependency;

    private final JobTable jobs;
    private final WaitingJobs waiting;
    private SchedulingContext context;
    private ClusterState state;

    Runs(JobTable jobs, WaitingJobs waiting, SchedulingContext context, ClusterState state) {
        this.jobs = jobs;
        this.waiting = waiting;
        this.context = context;
        this.state = state;
    }

    /** After an edit of the cluster. */
    void moveTo(SchedulingContext edited, ClusterState idle) {
        context = edited;
        state = idle;
    }

    boolean start(Backfill.Start start, long id) {
        Job waited = jobs.get(id);
        start.victims().forEach(victim -> preempt(victim, "preempted by job " + waited.label()));
        if (!start.victims().isEmpty() && !state.free().covers(start.allocation())) {
            return false;
        }
        Job job = waited.running(run(
                start.request(),
                state.now(),
                start.allocation(),
                context.allocator().hops(start.allocation())));
        waiting.forget(id);
        allocate(job, start.allocation());
        mayHaveMetADependency |= jobs.hasDependants(job);
        return true;
    }

    private void allocate(Job job, Allocation allocation) {
        state.accounts().ifPresent(use -> use.settle(job, state.now()));
        state.running().add(RunningJob.of(job, allocation));
        jobs.update(job);
    }

    private void preempt(RunningJob victim, String why) {
        Job job = victim.job();
        if (job.lastEvent().kind() == JobEvent.Kind.PREEMPTED) {
            return;
        }
        SlurmSite site = context.slurm().orElseThrow();
        Preemption.Party party = site.party(job.request(), job.queue());
        Preemption rules = site.preemption().orElseThrow();
        deallocate(victim);
        if (rules.modeOf(party) == Preemption.Mode.SUSPEND) {
            allocate(job.suspended(state.now(), why), victim.allocation().withoutCores());
        } else if (rules.graceSeconds(party) > 0) {
            allocate(job.preempted(state.now(), state.now() + rules.graceSeconds(party), why), victim.allocation());
        } else {
            endPreempted(job.preempted(state.now(), victim.deadline(), why));
        }
    }

    /** Slurm cancels a job that may not be requeued. */
    private void endPreempted(Job job) {
        String why = job.lastEvent().detail();
        boolean requeues = job.request().is(Request.Flag.REQUEUE)
                && context.slurm()
                        .flatMap(site ->
                                site.preemption().map(rules -> rules.modeOf(site.party(job.request(), job.queue()))))
                        .equals(Optional.of(Preemption.Mode.REQUEUE));
        if (requeues) {
            requeued.add(
                    jobs.update(job.waiting(JobState.QUEUED, new JobEvent(state.now(), JobEvent.Kind.REQUEUED, why))));
        } else {
            end(job.finished(JobState.CANCELLED, state.now(), why));
        }
    }

    /** A suspended job goes on where it was as soon as its cores are free again, with the time that it had left. */
    void resume(RunningJob suspended) {
        JobEvent event = suspended.job().lastEvent();
        Run before = event.lost().orElseThrow();
        Allocation whole = Allocation.of(before, context.nodes());
        if (IntStream.range(0, whole.nodes().length)
                .allMatch(at -> whole.cores()[at] <= state.free().freeCores(whole.nodes()[at]))) {
            deallocate(suspended);
            allocate(
                    suspended
                            .job()
                            .running(new Run(
                                    before.queue(),
                                    state.now(),
                                    Math.min(Run.FOREVER, before.deadline() + state.now() - event.time()),
                                    before.shares(),
                                    before.spare(),
                                    before.hops())),
                    whole);
        }
    }

    Run run(ResolvedRequest request, long start, Allocation allocation, double hops) {
        NodeTable nodes = context.nodes();
        return new Run(
                request.queue().definition().name(),
                start,
                request.deadline(start),
                allocation.shares(nodes),
                allocation.spare().isEmpty() ? List.of() : nodes.names(allocation.spare()),
                hops);
    }

    void finish(RunningJob running) {
        Job job = running.job();
        deallocate(running);
        if (job.lastEvent().kind() == JobEvent.Kind.PREEMPTED && running.end() == running.deadline()) {
            endPreempted(job);
        } else {
            end(
                    running.overruns()
                            ? job.finished(JobState.TIMEOUT, state.now(), "it reached its time limit")
                            : job.finished(JobState.COMPLETED, state.now(), ""));
        }
    }

    void end(Job job) {
        jobs.update(job);
        if (jobs.hasDependants(job)) {
            ended.add(job.id());
            job.element().ifPresent(element -> ended.add(element.array()));
        }
    }

    void deallocate(RunningJob running) {
        state.accounts().ifPresent(use -> use.settle(running.job(), state.now()));
        state.running().remove(running);
        freedEarly |= state.now() < running.deadline();
        context.config().order().ended(running.job(), state);
    }
}
