package org.placewright.model.scheduler;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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
import org.placewright.model.job.ListedArray;
import org.placewright.model.job.Run;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.order.MultifactorOrder;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.JobTable;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.RunningJob;
import org.placewright.model.scheduler.state.UsageLedger;
import org.placewright.model.selection.Renaming;
import org.placewright.model.text.Cancellation;

/**
 * The embedded scheduler: the clock, and each job's way from its submission to its end. It is deterministic, and its clock moves
 * only when told. Every change to a job goes to the listener. A {@link Pass} decides which jobs start.
 */
public final class Engine {
    private final JobTable jobs;
    private final UsageLedger ledger;
    private final WaitingJobs waiting = new WaitingJobs();

    private final Runs runs;

    private Intake intake;
    private Pass pass;
    private List<UnlistedUse> unlisted;
    private SchedulingContext context;
    private ClusterState state;
    private boolean hasListedArrays;

    /** Takes over the jobs of a state. It starts none; {@link #schedule} does. Running jobs that have lost a node end or requeue. */
    public Engine(SchedulingContext context, EngineState start, Consumer<Job> listener) {
        this.context = context;
        jobs = new JobTable(start, listener);
        ledger = new UsageLedger(start.usage());
        unlisted = start.unlisted();
        state = context.idleState(start.reservations(), unlisted, jobs, ledger, start.timeBase(), start.now());
        runs = new Runs(jobs, waiting, context, state);
        intake = new Intake(jobs, waiting, runs, context, state);
        pass = newPass();
        hasListedArrays = start.jobs().stream().anyMatch(job -> job.externalId().contains("_["));
        start.jobs().forEach(intake::takeOver);
        start.jobs().forEach(intake::restorePromise);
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
        runs.moveTo(context, state);
        intake = new Intake(jobs, waiting, runs, context, state);
        pass = newPass();
        waiting.promises().clear();
        for (Job job : renamings.isEmpty() ? List.<Job>of() : jobs.all()) {
            Job renamed = JobRenaming.applyAll(renamings, job);
            if (!renamed.equals(job)) {
                affected.add(jobs.update(renamed).id());
            }
        }
        affected.addAll(waiting.inClasses(
                like -> !like.adopt(Eligibility.of(like.example, context, state, like.key.isBlocked()))));
        intake.readmit(affected);
    }

    private Pass newPass() {
        waiting.orderBy(context.config().order(), state);
        return context.config().passes().of(waiting, state, runs::start);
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

    public Optional<Job> find(long id) {
        return jobs.find(id);
    }

    /** In place of the listener so far. */
    public void listen(Consumer<Job> listener) {
        jobs.listen(listener);
    }

    public Job job(long id) {
        return jobs.get(id);
    }

    public boolean hasRunningJobs() {
        return state.running().nextToEnd().isPresent();
    }

    /** Callers must not change it. */
    public FreeResources free() {
        return state.free();
    }

    /** Takes in a new job. */
    public void submit(Job job) {
        Job taken = Eligibility.refusalOnArrival(job, context, state)
                .map(refused -> job.with(job.request().with(refused)))
                .orElseGet(() -> context.admission().arrived(job, jobs));
        jobs.add(taken);
        intake.admit(taken, intake.eligibilityOf(taken, true));
    }

    /** Tells the tasks apart of each array that a real scheduler lists as one job, so that they all get to run. Says whether there was any. */
    public boolean splitListedArrays() {
        if (!hasListedArrays) {
            return false;
        }
        hasListedArrays = false;
        List<List<Job>> arrays = jobs.all().stream()
                .map(ListedArray::tasksOf)
                .filter(tasks ->
                        tasks.size() > 1 && jobs.find(tasks.get(0).id()).isEmpty())
                .toList();
        waiting.remove(
                arrays.stream().map(tasks -> tasks.get(tasks.size() - 1).id()).collect(Collectors.toSet()));
        arrays.stream().flatMap(List::stream).forEach(task -> {
            jobs.add(task);
            intake.takeOver(task);
        });
        return !arrays.isEmpty();
    }

    /** Takes back a job that was only tried, as if it had never come. It must not have preempted any. */
    public void withdraw(long id) {
        waiting.remove(Set.of(id));
        state.running().find(id).ifPresent(state.running()::remove);
        jobs.update(jobs.get(id).finished(JobState.CANCELLED, now(), ""));
    }

    /** Takes in a job without dependencies, or says why it could not start even on the idle cluster in its present health. */
    public Optional<Reason> submitIfEligible(Job job) {
        Eligibility eligibility = Eligibility.of(job, context, state, true);
        if (eligibility.obstacle().isEmpty()) {
            jobs.add(job);
            intake.admit(job, eligibility);
        }
        return eligibility.obstacle();
    }

    public void cancel(Set<Long> ids) {
        waiting.remove(ids);
        runs.freedEarly = true;
        for (Job job : jobs.among(ids)) {
            state.running().find(job.id()).ifPresent(runs::deallocate);
            runs.end(job.finished(JobState.CANCELLED, now(), ""));
        }
    }

    /** Of these jobs, those that are queued. */
    public void hold(Set<Long> ids) {
        List<Job> queued = jobs.among(ids).stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .toList();
        waiting.remove(queued.stream().map(Job::id).collect(Collectors.toSet()));
        runs.freedEarly = true;
        queued.forEach(job -> intake.setAside(job, JobState.HELD, Intake.HELD));
    }

    /** Of these jobs, those that are held. */
    public void release(Set<Long> ids) {
        jobs.among(ids).stream()
                .filter(job -> job.state() == JobState.HELD)
                .forEach(job -> intake.requeue(job, JobEvent.Kind.RELEASED, ""));
    }

    /** When the next thing happens by itself, or {@link Run#FOREVER}. */
    public long nextEvent() {
        return Math.min(nextEventButPasses(), pass.nextRun());
    }

    /** Without the passes that a policy makes at its own intervals. */
    public long nextEventButPasses() {
        long next = Math.min(
                state.running().nextToEnd().map(RunningJob::end).orElse(Run.FOREVER), waiting.nextWakeUp(now()));
        NavigableSet<Long> edges = state.calendar().edgesAfter(now());
        return edges.isEmpty() ? next : Math.min(next, edges.first());
    }

    /** Moves the clock, with a pass at each instant at which something happens. */
    public void advanceTo(long time) {
        if (advanceWithoutLastPass(time)) {
            scheduleAtEvent();
        }
    }

    /** As {@link #advanceTo}, with jobs that arrive at that instant. */
    public void advanceTo(long time, List<Job> arrivals) {
        advanceWithoutLastPass(time);
        arrivals.forEach(this::submit);
        scheduleAtEvent();
    }

    /** As {@link #advanceTo}, but leaves the pass at the final instant to the caller, who has arrivals to add first. */
    public boolean advanceWithoutLastPass(long time) {
        for (long next = nextEvent(); next <= time && next < Run.FOREVER; next = nextEvent()) {
            state.setNow(next);
            while (state.running()
                    .nextToEnd()
                    .filter(running -> running.end() <= now())
                    .isPresent()) {
                runs.finish(state.running().nextToEnd().orElseThrow());
            }
            if (next == time) {
                return true;
            }
            scheduleAtEvent();
        }
        state.setNow(time);
        return false;
    }

    /** Starts what can start, without waiting for a policy's intervals. */
    public void schedule() {
        schedule(Pass.Occasion.COMMAND);
    }

    /** The pass that the policy makes when something has just happened. */
    public void scheduleAtEvent() {
        schedule(Pass.Occasion.EVENT);
    }

    /** One pass, and a further one whenever a start may have met another job's dependency. */
    private void schedule(Pass.Occasion occasion) {
        do {
            Cancellation.check();
            runs.mayHaveMetADependency = false;
            state.running().resumable().forEach(runs::resume);
            intake.blockWhatCanNoLongerRun();
            pass.run(occasion, runs.freedEarly);
            runs.freedEarly = false;
            runs.requeued.forEach(job -> intake.admit(job, Eligibility.of(job, context, state, false)));
            runs.requeued.clear();
        } while (runs.mayHaveMetADependency);
    }

    /** A measure of the work of the passes since the cluster last changed. */
    public long effort() {
        return pass.effort();
    }

    /** The eligible jobs that a pass looks at before this one and that could take its nodes, in their order. */
    public List<Job> jobsAhead(long id) {
        return reasons().ahead(waiting, id).stream()
                .map(other -> jobs.get(other.id))
                .toList();
    }

    /** An eligible job's priority at the latest pass, if the site has Slurm's multifactor one. */
    public OptionalLong priorityOf(long id) {
        return waiting
                .find(id)
                .filter(job -> context.config().order() instanceof MultifactorOrder && job.rank < 0)
                .stream()
                .mapToLong(job -> (long) -job.rank)
                .findFirst();
    }

    /** Each user association's fair-share factor now, by its id. There are none unless the site has the multifactor priority. */
    public Map<String, Double> fairShares() {
        return context.config().order() instanceof MultifactorOrder order ? order.fairShares(state) : Map.of();
    }

    /** Whether a limit that the engine models would keep this job from starting now. The job is not taken in. */
    public boolean isAtALimit(Job job) {
        Eligibility eligibility = Eligibility.of(job, context, state, false);
        return eligibility instanceof Eligibility.Refused
                || (eligibility instanceof Eligibility.Eligible eligible
                        && new JobClass(JobClass.Key.of(job), job, eligibility).isAtALimit(eligible.options(), state));
    }

    /** Gives each waiting job the reason and the promise that the latest pass found. Before any pass, restored jobs keep theirs. */
    public void explainWaiting() {
        int position = 0;
        WaitReasons reasons = reasons();
        for (WaitingJob entry : waiting.latestPass() == 0
                ? List.<WaitingJob>of()
                : waiting.pending().entries()) {
            Job job = jobs.get(entry.id);
            // Far back in the line, a real scheduler's own reason says as much as ours would.
            if (position++ >= WaitReasons.EXPLAINED
                    && !job.site().reason().isEmpty()
                    && !waiting.promises().containsKey(entry.id)) {
                continue;
            }
            intake.explain(
                    job,
                    reasons.of(entry, position - 1),
                    Optional.ofNullable(waiting.promises().get(entry.id))
                            .map(promise -> runs.run(promise.request(), promise.start(), promise.allocation(), 0)));
        }
    }

    /** Why a job that has not started waits, or never will start. */
    public Reason whyNot(long id) {
        return waiting.find(id)
                .map(entry -> entry.jobClass
                        .eligibility
                        .obstacle()
                        .orElseGet(() -> reasons().of(waiting.pending().refreshed(entry), 0)))
                .orElse(Intake.HELD);
    }

    public WaitingLine line() {
        return new WaitingLine(waiting, state, context.config().order(), reasons());
    }

    private WaitReasons reasons() {
        return new WaitReasons(state, waiting.promises(), waiting.latestPass(), new HashMap<>());
    }
}
