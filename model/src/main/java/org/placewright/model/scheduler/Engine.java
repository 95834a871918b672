package org.placewright.model.scheduler;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobRenaming;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.backfill.Booking;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.RunningJob;
import org.placewright.model.scheduler.state.UsageLedger;
import org.placewright.model.selection.Renaming;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.HostList;

/**
 * The embedded scheduler: the clock, and each job's way from its submission to its end. It is deterministic, and its clock moves
 * only when told. Every change to a job goes to the listener. A {@link SchedulingPass} decides which jobs start.
 */
public final class Engine {
    private static final Reason HELD = Reason.of(Reason.Code.HELD, "it is held until someone releases it");

    private final JobTable jobs;
    private final UsageLedger ledger;
    private final WaitingJobs waiting = new WaitingJobs();
    private final SchedulingPass pass = new SchedulingPass(waiting);
    private List<UnlistedUse> unlisted;
    private SchedulingContext context;
    private ClusterState state;
    private boolean freedEarly;
    private boolean mayHaveMetADependency;

    /** Takes over the jobs of a state. It starts none; {@link #schedule} does. Running jobs that have lost a node end or requeue. */
    public Engine(SchedulingContext context, EngineState start, Consumer<Job> listener) {
        this.context = context;
        jobs = new JobTable(start, listener);
        ledger = new UsageLedger(start.usage());
        unlisted = start.unlisted();
        state = context.idleState(start.reservations(), unlisted, jobs, ledger, start.timeBase(), start.now());
        start.jobs().forEach(this::takeOver);
        start.jobs().forEach(this::restorePromise);
    }

    /**
     * Goes on with an edited cluster or other reservations, and makes new promises at the next pass. It costs the running jobs
     * and the classes of waiting jobs; a waiting job is admitted again only if the edit changes something for its class.
     */
    public void reconfigure(SchedulingContext edited, List<Reservation> reservations, List<Renaming> renamings) {
        Set<Long> affected = new HashSet<>(state.running().ids());
        context = edited;
        unlisted = JobRenaming.applyAll(renamings, unlisted);
        state = edited.idleState(reservations, unlisted, jobs, ledger, state.timeBase(), now());
        waiting.promises().clear();
        for (Job job : renamings.isEmpty() ? List.<Job>of() : jobs.all()) {
            Job renamed = JobRenaming.applyAll(renamings, job);
            if (!renamed.equals(job)) {
                affected.add(jobs.update(renamed).id());
            }
        }
        readmit(affected);
        readmit(waiting.inClasses(
                like -> !like.adopt(Eligibility.of(like.example, context, state, like.key.isBlocked()))));
    }

    public long now() {
        return state.now();
    }

    public SchedulingContext context() {
        return context;
    }

    public EngineState state() {
        return new EngineState(state.timeBase(), now(), jobs(), reservations(), unlisted, usage(), jobs.finished());
    }

    public List<Reservation> reservations() {
        return state.calendar().all();
    }

    public PastUsage usage() {
        return ledger.snapshot();
    }

    /** Every job that has not finished, by id. */
    public List<Job> jobs() {
        return jobs.all();
    }

    public Job job(long id) {
        return jobs.get(id);
    }

    /** Callers must not change it. */
    public FreeResources free() {
        return state.free();
    }

    /** Takes in a new job. */
    public void submit(Job job) {
        jobs.add(job);
        admit(job, Eligibility.of(job, context, state, true));
    }

    /** Takes in a job without dependencies, or says why it could not start even on the idle cluster in its present health. */
    public Optional<Reason> submitIfEligible(Job job) {
        Eligibility eligibility = Eligibility.of(job, context, state, true);
        if (eligibility.obstacle().isEmpty()) {
            jobs.add(job);
            admit(job, eligibility);
        }
        return eligibility.obstacle();
    }

    public void cancel(Set<Long> ids) {
        waiting.remove(ids);
        freedEarly = true;
        for (Job job : jobs.among(ids)) {
            state.running().find(job.id()).ifPresent(this::deallocate);
            jobs.update(job.finished(JobState.CANCELLED, now(), ""));
        }
    }

    /** Of these jobs, those that are queued. */
    public void hold(Set<Long> ids) {
        List<Job> queued = jobs.among(ids).stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .toList();
        waiting.remove(queued.stream().map(Job::id).collect(Collectors.toSet()));
        freedEarly = true;
        queued.forEach(job -> setAside(job, JobState.HELD, HELD));
    }

    /** Of these jobs, those that are held. */
    public void release(Set<Long> ids) {
        jobs.among(ids).stream()
                .filter(job -> job.state() == JobState.HELD)
                .forEach(job -> requeue(job, JobEvent.Kind.RELEASED, ""));
    }

    /** When the next thing happens by itself, or {@link Run#FOREVER}. */
    public long nextEvent() {
        long next = Math.min(
                state.running().nextToEnd().map(RunningJob::end).orElse(Run.FOREVER), waiting.nextWakeUp(now()));
        NavigableSet<Long> edges = state.calendar().edgesAfter(now());
        return edges.isEmpty() ? next : Math.min(next, edges.first());
    }

    /** Moves the clock, with a pass at each instant at which something happens. */
    public void advanceTo(long time) {
        if (advanceWithoutLastPass(time)) {
            schedule();
        }
    }

    /** As {@link #advanceTo}, with jobs that arrive at that instant. */
    public void advanceTo(long time, List<Job> arrivals) {
        advanceWithoutLastPass(time);
        arrivals.forEach(this::submit);
        schedule();
    }

    /** As {@link #advanceTo}, but leaves the pass at the final instant to the caller, who has arrivals to add first. */
    public boolean advanceWithoutLastPass(long time) {
        for (long next = nextEvent(); next <= time && next < Run.FOREVER; next = nextEvent()) {
            state.setNow(next);
            while (state.running()
                    .nextToEnd()
                    .filter(running -> running.end() <= now())
                    .isPresent()) {
                finish(state.running().nextToEnd().orElseThrow());
            }
            if (next == time) {
                return true;
            }
            schedule();
        }
        state.setNow(time);
        return false;
    }

    /** One scheduling pass, and a further one whenever a start may have met another job's dependency. */
    public void schedule() {
        do {
            Cancellation.check();
            mayHaveMetADependency = false;
            blockWhatCanNoLongerRun();
            pass.run(context.config(), state, freedEarly, this::start);
            freedEarly = false;
        } while (mayHaveMetADependency);
    }

    /** Gives each waiting job the reason and the promise that the latest pass found. Before any pass, restored jobs keep theirs. */
    public void explainWaiting() {
        int position = 0;
        WaitReasons reasons = reasons();
        for (WaitingJob entry :
                pass.number() == 0 ? List.<WaitingJob>of() : waiting.pending().entries()) {
            explain(
                    jobs.get(entry.id),
                    reasons.of(entry, position++),
                    Optional.ofNullable(waiting.promises().get(entry.id))
                            .map(promise -> run(promise.request(), promise.start(), promise.allocation(), 0)));
        }
    }

    /** Why a job that has not started waits, or never will start. */
    public Reason whyNot(long id) {
        return waiting.find(id)
                .map(entry -> entry.jobClass
                        .eligibility
                        .obstacle()
                        .orElseGet(() -> reasons().of(entry, 0)))
                .orElse(HELD);
    }

    private WaitReasons reasons() {
        return new WaitReasons(state, waiting.promises(), pass.number());
    }

    private void readmit(Set<Long> ids) {
        waiting.remove(ids);
        jobs.among(ids).forEach(this::takeOver);
    }

    private void takeOver(Job job) {
        if (!job.state().holdsNodes()) {
            admit(job, Eligibility.of(job, context, state, job.state() == JobState.BLOCKED));
            return;
        }
        Run run = job.run().orElseThrow();
        Optional<String> loss = context.loss(run.nodes());
        if (loss.isEmpty()) {
            state.running()
                    .add(RunningJob.of(job, Allocation.of(run, context.cluster().nodes())));
            return;
        }
        context.config().order().ended(job, state);
        if (job.request().is(Request.Flag.REQUEUE)) {
            requeue(job, JobEvent.Kind.REQUEUED, loss.get() + "; it had " + HostList.brief(run.nodes()));
        } else {
            jobs.update(job.finished(JobState.FAILED, now(), loss.get()));
        }
    }

    private void requeue(Job job, JobEvent.Kind event, String detail) {
        Job queued = jobs.update(job.waiting(JobState.QUEUED, new JobEvent(now(), event, detail)));
        admit(queued, Eligibility.of(queued, context, state, false));
    }

    private void admit(Job job, Eligibility eligibility) {
        if (eligibility instanceof Eligibility.Refused refused) {
            if (job.state() != JobState.HELD) {
                waiting.add(setAside(job, JobState.BLOCKED, refused.reason()), eligibility);
            }
        } else if (job.state() == JobState.HELD
                || (job.request().is(Request.Flag.HELD) && !job.has(JobEvent.Kind.RELEASED))) {
            setAside(
                    job,
                    JobState.HELD,
                    !job.isReal() || job.reason().isEmpty() ? HELD : Reason.of(Reason.Code.HELD, job.reason()));
        } else {
            Job queued = job.state() == JobState.QUEUED
                    ? job
                    : jobs.update(job.waiting(JobState.QUEUED, new JobEvent(now(), JobEvent.Kind.UNBLOCKED, "")));
            waiting.add(queued, eligibility);
            eligibility.obstacle().ifPresent(why -> explain(queued, why, Optional.empty()));
        }
    }

    private void restorePromise(Job job) {
        job.promise()
                .ifPresent(promise -> waiting.find(job.id()).stream()
                        .flatMap(entry -> entry.jobClass.options().stream())
                        .filter(option -> option.queue().definition().name().equals(promise.queue()))
                        .findFirst()
                        .ifPresent(option -> waiting.promises()
                                .put(
                                        job.id(),
                                        new Booking(
                                                option,
                                                promise.started(),
                                                Allocation.of(
                                                        promise,
                                                        context.cluster().nodes())))));
    }

    private void blockWhatCanNoLongerRun() {
        Set<Long> refused = waiting.inClassesAtRisk(
                like -> Eligibility.of(like.example, context, state, false) instanceof Eligibility.Refused);
        if (!refused.isEmpty()) {
            freedEarly = true;
            readmit(refused);
        }
    }

    /** As held or as blocked. */
    private Job setAside(Job job, JobState aside, Reason why) {
        JobEvent event = aside == JobState.HELD
                ? new JobEvent(now(), JobEvent.Kind.HELD, "")
                : new JobEvent(now(), JobEvent.Kind.BLOCKED, why.message());
        return explain(job.state() == aside ? job : jobs.update(job.waiting(aside, event)), why, Optional.empty());
    }

    private Job explain(Job job, Reason why, Optional<Run> promise) {
        String reason = job.lastRequeue().isEmpty() ? why.message() : why.message() + "; " + job.lastRequeue();
        return reason.equals(job.reason()) && promise.equals(job.promise())
                ? job
                : jobs.update(
                        job.waitingFor(reason, promise).with(job.site().withEstimatedStart(OptionalLong.empty())));
    }

    private void start(Backfill.Start start, long id) {
        Job job = jobs.get(id)
                .running(run(
                        start.request(),
                        now(),
                        start.allocation(),
                        context.allocator().hops(start.allocation())));
        waiting.forget(id);
        state.running().add(RunningJob.of(job, start.allocation()));
        jobs.update(job);
        mayHaveMetADependency |= jobs.hasDependants(job);
    }

    private Run run(ResolvedRequest request, long start, Allocation allocation, double hops) {
        NodeTable nodes = context.cluster().nodes();
        return new Run(
                request.queue().definition().name(),
                start,
                request.deadline(start),
                allocation.shares(nodes),
                allocation.spare().isEmpty() ? List.of() : nodes.names(allocation.spare()),
                hops);
    }

    private void finish(RunningJob running) {
        deallocate(running);
        jobs.update(
                running.overruns()
                        ? running.job().finished(JobState.TIMEOUT, now(), "it reached its time limit")
                        : running.job().finished(JobState.COMPLETED, now(), ""));
    }

    private void deallocate(RunningJob running) {
        state.running().remove(running);
        freedEarly |= now() < running.deadline();
        context.config().order().ended(running.job(), state);
    }
}
