package org.placewright.model.workspace;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.merge.UserRenames;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobRenaming;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.selection.Renaming;
import org.placewright.model.site.Reading;
import org.placewright.model.store.ArrivalStore;
import org.placewright.model.store.Database;
import org.placewright.model.store.JobStore;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;

/** The simulation store: a workspace's engine, kept in step with the stored jobs. Calls that touch the store belong inside a transaction. */
final class Simulation {
    /** So many finished jobs stay in view; the store keeps them all. */
    static final int FINISHED_IN_VIEW = 5_000;

    private static final int STEPS_SHOWN = 100;
    private static final int MOST_UNSAVED = 10_000;

    private final Path file;
    private final Supplier<SchedulingContext> currentContext;
    private final Supplier<Cluster> currentCluster;
    private final JobStore store;
    private final Arrivals arrivals;
    private final Map<Long, Job> unsaved = new LinkedHashMap<>();
    private TimeBase timeBase;
    private long clock;

    /** While there is no engine: the state that the next one starts from, if it has been read. */
    private @Nullable EngineState stateWithoutEngine;

    private @Nullable SchedulingContext context;
    private @Nullable Engine engine;
    private @Nullable Deque<Job> finished;
    private Map<Long, List<Job>> finishedDependencies = new HashMap<>();
    private PastUsage savedUsage = PastUsage.EMPTY;
    private long changes;
    private boolean hasWritten;

    /** Reads nothing yet. The unfinished jobs, the finished ones and the workload are each read when first needed. */
    Simulation(
            Database database,
            Supplier<SchedulingContext> currentContext,
            Supplier<Cluster> currentCluster,
            TimeBase timeBase,
            long clock) {
        this.currentCluster = currentCluster;
        this.currentContext = currentContext;
        this.timeBase = timeBase;
        this.clock = clock;
        file = database.path();
        store = new JobStore(database);
        arrivals = new Arrivals(new ArrivalStore(database));
    }

    JobStore store() {
        return store;
    }

    SchedulingContext context() {
        context = context != null ? context : currentContext.get();
        return context;
    }

    /** Its finished jobs are looked up in the file, so it is for the workspace's thread alone. */
    EngineState state() {
        return SiteReservations.addTo(storedState(), currentCluster.get().rules());
    }

    /** It may lack the site's reservations, and so needs no design. */
    private EngineState storedState() {
        return engine == null ? stateWithoutEngine() : engine.state();
    }

    /** The state for any thread. It knows the finished jobs in view, and those that the unfinished jobs or these requests depend on. */
    EngineState detachedState(List<Job> inView, List<Request> requests) {
        EngineState state = state();
        Map<Long, List<Job>> known = new HashMap<>();
        Stream.concat(state.jobs().stream().map(Job::request), requests.stream())
                .flatMap(request -> request.option(JobOption.Dependencies.class).stream())
                .flatMap(after -> after.dependencies().stream())
                .forEach(dependency -> known.computeIfAbsent(
                        dependency.id(),
                        id -> Objects.requireNonNullElseGet(
                                finishedDependencies.get(id),
                                () -> state.finished().apply(id))));
        finishedDependencies = new HashMap<>(known);
        LongFunction<List<Job>> others = EngineState.finishedAmong(inView);
        return state.withFinished(id -> Objects.requireNonNullElseGet(known.get(id), () -> others.apply(id)));
    }

    TimeBase timeBase() {
        return timeBase;
    }

    long clock() {
        return engine == null ? clock : engine.now();
    }

    long nextEvent() {
        return Math.min(engine().nextEvent(), arrivals.nextTime());
    }

    long toCome() {
        return arrivals.count();
    }

    /** Its first job arrives now, and the rest replace any that were still to come. */
    void feed(Trace trace) {
        PrivateFiles.restrict(file);
        arrivals.replace(trace, clock());
        advance(0);
    }

    /**
     * Takes over a real cluster's jobs at their own time. Nothing starts until the engine is next asked to act.
     *
     * @param edit makes the cluster of the reading the current one
     */
    void mergeRealJobs(Reading reading, List<Renaming> renamings, Runnable edit) {
        PrivateFiles.restrict(file);
        SchedulingContext old = context();
        storeJobs();
        EngineState before = state();
        edit.run();
        context = null;
        SchedulingContext now = context();
        EngineState after = new RealJobsMerge(old, now, store, this::changed)
                .of(before, reading, new UserRenames(renamings, now.cluster()));
        putReservations(after.reservations());
        store.putUnlistedUse(after.unlisted());
        arrivals.delay(after.now() - before.now());
        timeBase = after.timeBase();
        engine = new Engine(now, after, this::changed);
        storeJobs();
        finished = null;
    }

    /** The unfinished jobs and the latest finished ones, by id. */
    List<Job> jobsInView() {
        List<Job> unfinished = storedState().jobs();
        if (finished == null) {
            finished = new ArrayDeque<>(store.lastFinished(FINISHED_IN_VIEW));
            unsaved.values().stream().filter(job -> job.state().isFinished()).forEach(finished::add);
        }
        return Stream.concat(finished.stream(), unfinished.stream())
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }

    /**
     * Carries the jobs over an edit, after which blocked ones may run and running ones may have lost a node. If it
     * changes only tags that no job asks for, or there is no job, nothing is loaded.
     *
     * @param edit makes the edited cluster the current one
     */
    void followEdit(List<Renaming> renamings, Runnable edit) {
        hasWritten |= arrivals.renameQueues(renamings);
        if (renamings.isEmpty() || (unsaved.isEmpty() && !store.hasUnfinishedWork())) {
            Cluster before = currentCluster.get();
            edit.run();
            followEdit(before, currentCluster.get());
            return;
        }
        List<Reservation> reservations = engine().reservations().stream()
                .map(one -> one.renamed(renamings))
                .toList();
        putReservations(reservations);
        store.putUnlistedUse(JobRenaming.applyAll(renamings, state().unlisted()));
        edit.run();
        context = null;
        reconfigure(context(), reservations, renamings);
    }

    private void followEdit(Cluster before, Cluster after) {
        context = null;
        if (unsaved.isEmpty()
                && (!store.hasUnfinishedWork()
                        || (engine == null
                                && ChangedTags.between(before, after)
                                        .filter(tags -> tags.stream().noneMatch(store::mayBeAskedFor))
                                        .isPresent()))) {
            dropEngine();
        } else if (engine == null) {
            // Taking the jobs over on the edited cluster admits each of them once, and not twice.
            stateWithoutEngine = stateWithoutEngine().withoutPromises();
            engine().schedule();
        } else {
            reconfigure(context(), engine.reservations(), List.of());
        }
    }

    /** For an edit that has affected no job. The jobs stay in memory, and the next engine gets the current cluster. */
    void dropEngine() {
        context = null;
        if (engine != null) {
            stateWithoutEngine = engine.state();
            clock = engine.now();
            engine = null;
        }
    }

    void setReservations(List<Reservation> reservations) {
        List<Reservation> sorted = reservations.stream()
                .sorted(Comparator.comparingLong(Reservation::start).thenComparing(Reservation::name))
                .toList();
        engine();
        putReservations(sorted);
        reconfigure(context(), sorted, List.of());
    }

    /** One job, or those of an array. */
    List<Job> submit(Submission submission, String externalId) {
        Submission resolved = submission.with(Arrivals.inItsQueue(
                Dependency.onOurIds(submission.request(), engine()::jobs),
                context().cluster()));
        long first = store.nextId();
        int count = Math.max(1, submission.indexes().size());
        for (int i = 0; i < count; i++) {
            Optional<Job.ArrayElement> element = submission.indexes().isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            new Job.ArrayElement(first, submission.indexes().get(i), submission.mostRunning()));
            engine().submit(Job.queued(first + i, resolved.requestOf(i), element, clock())
                    .knownAs(externalId));
        }
        engine().schedule();
        engine().explainWaiting();
        return LongStream.range(first, first + count)
                .mapToObj(id -> Objects.requireNonNull(unsaved.get(id)))
                .toList();
    }

    /** Returns how many jobs it acted on. */
    int act(JobAction action, String reference) {
        List<Job> jobs = store.named(reference);
        Set<Long> ids = jobs.stream().filter(action::appliesTo).map(Job::id).collect(Collectors.toSet());
        if (ids.isEmpty()) {
            JobState state = jobs.get(0).state();
            throw new Refusal("job " + reference
                    + (state.isFinished()
                            ? " has already ended, as " + Words.of(state)
                            : " is " + Words.of(state) + ", and cannot be " + action.done()));
        }
        return act(action, ids);
    }

    /** The action must apply to each of the jobs. */
    int act(JobAction action, Set<Long> ids) {
        switch (action) {
            case CANCEL -> engine().cancel(ids);
            case HOLD -> engine().hold(ids);
            case RELEASE -> engine().release(ids);
        }
        engine().schedule();
        return ids.size();
    }

    void advance(long seconds, Progress progress) {
        long start = clock();
        for (int step = 1; step <= STEPS_SHOWN; step++) {
            advance(start + seconds / STEPS_SHOWN * step + (step == STEPS_SHOWN ? seconds % STEPS_SHOWN : 0) - clock());
            progress.at((double) step / STEPS_SHOWN);
        }
    }

    void advance(long seconds) {
        long target = clock() + seconds;
        engine().splitListedArrays();

        while (arrivals.nextTime() <= target && arrivals.nextTime() < Run.FOREVER) {
            arrive(arrivals.nextTime());
        }
        engine().advanceTo(target);
    }

    /** A pass that starts nothing is no event. */
    void advanceToNextEvent() {
        long before = changes;
        for (boolean isOnlyAPass = true; isOnlyAPass && changes == before && nextEvent() < Run.FOREVER; ) {
            isOnlyAPass = nextEvent() < Math.min(engine().nextEventButPasses(), arrivals.nextTime());
            advance(nextEvent() - clock());
        }
    }

    private void arrive(long instant) {
        engine().advanceTo(instant, arrivals.take(store.nextId(), context()));
        if (unsaved.size() > MOST_UNSAVED) {
            storeJobs();
        }
    }

    /** Says whether anything was written since the last save. */
    boolean save() {
        if (engine != null) {
            engine.explainWaiting();
            if (!engine.usage().equals(savedUsage)) {
                savedUsage = engine.usage();
                store.putUsage(savedUsage);
                hasWritten = true;
            }
        }
        storeJobs();
        boolean wrote = hasWritten;
        hasWritten = false;
        return wrote;
    }

    private void storeJobs() {
        arrivals.removeTaken();
        hasWritten |= !unsaved.isEmpty();
        store.put(unsaved);
        unsaved.clear();
    }

    private void putReservations(List<Reservation> reservations) {
        store.putReservations(SiteReservations.withoutListed(reservations));
        hasWritten = true;
    }

    private EngineState stateWithoutEngine() {
        if (stateWithoutEngine == null) {
            stateWithoutEngine = store.state(timeBase, clock);
            savedUsage = stateWithoutEngine.usage();
        }
        return stateWithoutEngine;
    }

    private Engine engine() {
        if (engine == null) {
            engine = new Engine(
                    context(),
                    SiteReservations.addTo(
                            stateWithoutEngine(), currentCluster.get().rules()),
                    this::changed);
            stateWithoutEngine = null;
        }
        return engine;
    }

    private void reconfigure(SchedulingContext edited, List<Reservation> reservations, List<Renaming> renamings) {
        engine().reconfigure(
                        edited,
                        SiteReservations.beside(reservations, edited.cluster().rules(), timeBase, clock()),
                        renamings);
        engine().schedule();
    }

    private void changed(Job job) {
        changes++;
        unsaved.put(job.id(), job);
        if (job.state().isFinished()) {
            finishedDependencies.remove(job.id());
            job.element().ifPresent(element -> finishedDependencies.remove(element.array()));
            if (finished != null) {
                finished.add(job);
                if (finished.size() > FINISHED_IN_VIEW) {
                    finished.remove();
                }
            }
        }
    }
}
