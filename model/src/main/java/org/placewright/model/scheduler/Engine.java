package org.placewright.model.scheduler;

import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Policy;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.job.Wish;

/**
 * The embedded scheduler. It is deterministic, and its clock moves only when told. Every change to a job goes to the listener.
 * A pass visits the waiting jobs by queue priority, then by fair share if that is on, and then by arrival.
 */
public final class Engine {
    /** So many waiting jobs get a reason that takes a trial placement to find. */
    private static final int CLOSELY_EXPLAINED = 200;

    /** Further back a job is only said to be behind, so that one start does not change the reasons of thousands. */
    private static final int EXPLAINED = 1_000;

    private static final Reason HELD = Reason.of(Reason.Code.HELD, "it is held until someone releases it");

    private final Machine machine;
    private final EngineState initial;
    private final Consumer<Job> listener;
    private final Board board;
    private final Backlog backlog = new Backlog();
    private final NavigableMap<Long, Job> jobs = new TreeMap<>();
    private final Set<Long> perishable = new TreeSet<>();
    private final Gates gates;
    private final boolean plans;
    private Ledger ledger;
    private long passes;

    private boolean freedEarly;
    private boolean mayUnlock;

    /** Takes over the jobs of a state. It starts none; {@link #schedule} does. Running jobs that have lost a node end or requeue. */
    public Engine(Machine machine, EngineState state, Consumer<Job> listener) {
        this.machine = machine;
        this.listener = listener;
        initial = state;
        ledger = state.ledger();
        board = new Board(machine, state.windows(), state.now());
        gates = new Gates(jobs, state.finished(), board);
        plans = machine.policies().contains(Policy.CONSERVATIVE);
        state.jobs().forEach(job -> jobs.put(job.id(), job));
        state.jobs().forEach(gates::watchFor);
        state.jobs().forEach(job -> {
            if (job.state() == JobState.RUNNING) {
                resume(job);
            } else {
                admit(job, job.state() == JobState.BLOCKED);
            }
        });
    }

    public long now() {
        return board.now();
    }

    public EngineState state() {
        return new EngineState(now(), jobs(), initial.windows(), ledger, initial.finished());
    }

    public Ledger ledger() {
        return ledger;
    }

    /** Every job that has not finished, by id. */
    public List<Job> jobs() {
        return List.copyOf(jobs.values());
    }

    /** Takes in a new job. */
    public void submit(Job job) {
        changed(job);
        gates.watchFor(job);
        admit(job, true);
    }

    /** Why a job could not start even once the cluster is idle, with its nodes in their present health. */
    Optional<Reason> obstacle(Job job) {
        try {
            return Backlog.obstacle(machine.admission()
                    .judge(job, board.calendar(), now(), true)
                    .get(0));
        } catch (Never never) {
            return Optional.of(never.why());
        }
    }

    public void cancel(Set<Long> ids) {
        backlog.remove(ids);
        freedEarly = true;
        for (Job job : among(ids)) {
            board.find(job.id()).ifPresent(this::vacate);
            changed(job.finished(JobState.CANCELLED, now(), ""));
        }
    }

    /** Of these jobs, those that are queued. */
    public void hold(Set<Long> ids) {
        List<Job> queued = among(ids).stream()
                .filter(job -> job.state() == JobState.QUEUED)
                .toList();
        backlog.remove(queued.stream().map(Job::id).collect(Collectors.toSet()));
        freedEarly = true;
        queued.forEach(job -> setAside(job, JobState.HELD, JobEvent.Kind.HELD, HELD));
    }

    /** Of these jobs, those that are held. */
    public void release(Set<Long> ids) {
        List<Job> held =
                among(ids).stream().filter(job -> job.state() == JobState.HELD).toList();
        backlog.remove(held.stream().map(Job::id).collect(Collectors.toSet()));
        held.forEach(job ->
                admit(changed(job.waiting(JobState.QUEUED, new JobEvent(now(), JobEvent.Kind.RELEASED, ""))), false));
    }

    /** When the next thing happens by itself, or {@link Run#FOREVER}. */
    public long nextEvent() {
        long next = Math.min(board.nextToEnd().map(Active::end).orElse(Run.FOREVER), backlog.nextAlarm(now(), plans));
        NavigableSet<Long> edges = board.calendar().edgesAfter(now());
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
    boolean advanceWithoutLastPass(long time) {
        for (long next = nextEvent(); next <= time && next < Run.FOREVER; next = nextEvent()) {
            board.setNow(next);
            while (board.nextToEnd().filter(active -> active.end() <= now()).isPresent()) {
                finish(board.nextToEnd().orElseThrow());
            }
            if (next == time) {
                return true;
            }
            schedule();
        }
        board.setNow(time);
        return false;
    }

    /** One scheduling pass, and a further one whenever a start may have met another job's dependency. */
    public void schedule() {
        do {
            mayUnlock = false;
            blockTheHopeless();
            machine.cluster()
                    .profile()
                    .site()
                    .fairShareSeconds()
                    .ifPresent(halfLife -> backlog.orderBy(user -> usage(user, halfLife)));
            passes++;
            backlog.offerTo(
                    plans
                            ? new PlannedPass(board, gates, this::start, passes, backlog.ready(), freedEarly)
                            : new EasyPass(board, gates, this::start, passes));
            freedEarly = false;
        } while (mayUnlock);
    }

    /** Gives each waiting job the reason and the promise that the latest pass found. Before any pass, restored jobs keep theirs. */
    public void explainWaiting() {
        int rank = 0;
        WaitReasons reasons = new WaitReasons(board, gates, passes);
        for (Waiting entry : passes == 0 ? List.<Waiting>of() : backlog.ready()) {
            Job job = Objects.requireNonNull(jobs.get(entry.id));
            Optional<Run> promise = Optional.ofNullable(entry.promise)
                    .map(booking -> run(booking.demand(), booking.start(), booking.grant(), 0));
            update(
                    job,
                    rank < EXPLAINED || entry.gated
                            ? reasons.of(job, entry, rank < CLOSELY_EXPLAINED)
                            : WaitReasons.BEHIND,
                    promise);
            rank++;
        }
    }

    /** Why a job that has not started waits, or never will start. */
    Reason whyNot(long id) {
        return backlog.whySetAside(id)
                .orElseGet(() -> new WaitReasons(board, gates, passes)
                        .of(
                                Objects.requireNonNull(jobs.get(id)),
                                backlog.find(id).orElseThrow(),
                                true));
    }

    Job job(long id) {
        return Objects.requireNonNull(jobs.get(id));
    }

    Board board() {
        return board;
    }

    private List<Job> among(Set<Long> ids) {
        return ids.stream().sorted().map(jobs::get).filter(Objects::nonNull).toList();
    }

    private void admit(Job job, boolean arriving) {
        List<Demand> demands;
        try {
            demands = judge(job, arriving);
        } catch (Never never) {
            if (job.state() != JobState.HELD) {
                setAside(job, JobState.BLOCKED, JobEvent.Kind.BLOCKED, never.why());
            } else {
                backlog.setAside(job.id(), HELD);
            }
            return;
        }
        if (job.state() == JobState.HELD || (job.request().is(Request.Flag.HELD) && !job.has(JobEvent.Kind.RELEASED))) {
            setAside(
                    job,
                    JobState.HELD,
                    JobEvent.Kind.HELD,
                    job.externalId().isEmpty() || job.reason().isEmpty()
                            ? HELD
                            : Reason.of(Reason.Code.HELD, job.reason()));
            return;
        }
        Job queued = job.state() == JobState.QUEUED
                ? job
                : changed(job.waiting(JobState.QUEUED, new JobEvent(now(), JobEvent.Kind.UNBLOCKED, "")));
        backlog.add(queued, demands);
        backlog.whySetAside(job.id()).ifPresent(why -> update(queued, why, Optional.empty()));
        if (job.request().wish(Wish.After.class).isPresent()
                || demands.get(0).window().isPresent()) {
            perishable.add(job.id());
        }
        job.promise()
                .ifPresent(promise -> backlog.find(job.id())
                        .ifPresent(entry -> entry.demands.stream()
                                .filter(demand -> demand.lane().queue().name().equals(promise.queue()))
                                .findFirst()
                                .ifPresent(demand -> entry.promise = new Timeline.Booking(
                                        demand,
                                        promise.started(),
                                        Grant.of(promise, machine.cluster().nodes())))));
    }

    private List<Demand> judge(Job job, boolean arriving) {
        gates.broken(job).ifPresent(why -> {
            throw new Never(why);
        });
        return machine.admission().judge(job, board.calendar(), now(), arriving);
    }

    /** A dependency can break, and a reservation run out, while a job waits. */
    private void blockTheHopeless() {
        perishable.removeIf(id -> !jobs.containsKey(id) || job(id).state() != JobState.QUEUED);
        for (long id : perishable) {
            try {
                judge(job(id), false);
            } catch (Never never) {
                backlog.remove(Set.of(id));
                freedEarly = true;
                setAside(job(id), JobState.BLOCKED, JobEvent.Kind.BLOCKED, never.why());
            }
        }
    }

    private void setAside(Job job, JobState state, JobEvent.Kind event, Reason why) {
        backlog.setAside(job.id(), why);
        update(
                job.state() == state
                        ? job
                        : changed(job.waiting(
                                state, new JobEvent(now(), event, state == JobState.BLOCKED ? why.message() : ""))),
                why,
                Optional.empty());
    }

    private void update(Job job, Reason why, Optional<Run> promise) {
        String reason = job.lastRequeue().isEmpty() ? why.message() : why.message() + "; " + job.lastRequeue();
        if (!reason.equals(job.reason()) || !promise.equals(job.promise())) {
            changed(job.waitingFor(reason, promise));
        }
    }

    private void resume(Job job) {
        Run run = job.run().orElseThrow();
        Optional<String> loss = machine.loss(run.nodes());
        if (loss.isEmpty()) {
            board.occupy(Active.of(job, Grant.of(run, machine.cluster().nodes())));
            return;
        }
        charge(job);
        if (job.request().is(Request.Flag.REQUEUE)) {
            admit(
                    changed(job.waiting(
                            JobState.QUEUED,
                            new JobEvent(
                                    now(),
                                    JobEvent.Kind.REQUEUED,
                                    loss.get() + "; it had " + HostList.brief(run.nodes())))),
                    false);
        } else {
            changed(job.finished(JobState.FAILED, now(), loss.get()));
        }
    }

    private void start(Waiting entry, Demand demand, Grant grant) {
        Job job = job(entry.id)
                .running(run(demand, now(), grant, machine.allocator().hops(grant)));
        backlog.forget(entry.id);
        board.occupy(Active.of(job, grant));
        changed(job);
        mayUnlock |= gates.isWatched(job);
    }

    private Run run(Demand demand, long start, Grant grant, double hops) {
        return new Run(
                demand.lane().queue().name(),
                start,
                demand.deadline(start),
                grant.shares(machine.cluster().nodes()),
                grant.spare().isEmpty() ? List.of() : machine.cluster().nodes().names(grant.spare()),
                hops);
    }

    private void finish(Active active) {
        vacate(active);
        changed(
                active.overruns()
                        ? active.job().finished(JobState.TIMEOUT, now(), "it reached its time limit")
                        : active.job().finished(JobState.COMPLETED, now(), ""));
    }

    private void vacate(Active active) {
        board.vacate(active);
        freedEarly |= now() < active.deadline();
        charge(active.job());
    }

    private void charge(Job job) {
        machine.cluster()
                .profile()
                .site()
                .fairShareSeconds()
                .ifPresent(halfLife ->
                        ledger = ledger.charged(job.request().user(), coreSeconds(job, 0), now(), halfLife));
    }

    /** A job counts from its first second, so that one which has just started already puts its user behind. */
    private double usage(String user, long halfLife) {
        return ledger.usage(user, now(), halfLife)
                + (double) board.byDeadline().stream()
                        .map(Active::job)
                        .filter(job -> job.request().user().equals(user))
                        .mapToLong(job -> coreSeconds(job, 1))
                        .sum();
    }

    private long coreSeconds(Job job, long extraSeconds) {
        Run run = job.run().orElseThrow();
        return (now() - run.started() + extraSeconds)
                * run.shares().stream().mapToLong(Share::cores).sum();
    }

    private Job changed(Job job) {
        if (job.state().isFinished()) {
            jobs.remove(job.id());
        } else {
            jobs.put(job.id(), job);
        }
        gates.changed(job);
        listener.accept(job);
        return job;
    }
}
