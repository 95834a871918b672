package org.placewright.model.workspace;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.explain.Forecast;
import org.placewright.model.format.io.PrivateFiles;
import org.placewright.model.format.merge.UserRenames;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.PastUsage;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;
import org.placewright.model.site.Reading;
import org.placewright.model.store.ArrivalStore;
import org.placewright.model.store.Database;
import org.placewright.model.store.JobStore;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The engine of a workspace, kept in step with the stored jobs. Calls that touch the store belong inside a transaction. */
final class Simulation {
    /** So many finished jobs stay in view; the store keeps them all. */
    static final int FINISHED_IN_VIEW = 5_000;

    private static final int MOST_UNSAVED = 10_000;
    private static final Pattern JOB = Pattern.compile("(\\d{1,18})(?:_(\\d{1,9})|\\[(\\d{0,9})])?");

    private final Path file;
    private final JobStore store;
    private final Map<Long, Job> unsaved = new LinkedHashMap<>();
    private final Deque<Job> finished;
    private final ArrivalStore arrivals;
    private final Deque<Trace.Entry> due = new ArrayDeque<>();
    private Engine engine;
    private PastUsage savedUsage;
    private long lastArrived;
    private Trace.@Nullable Entry lastTaken;
    private @Nullable Map<Long, Run> forecast;

    Simulation(Database database, SchedulingContext context, long clock) {
        file = database.path();
        store = new JobStore(database);
        arrivals = new ArrivalStore(database);
        due.addAll(arrivals.next());
        finished = new ArrayDeque<>(store.lastFinished(FINISHED_IN_VIEW));
        EngineState state = store.state(clock);
        savedUsage = state.usage();
        engine = new Engine(context, state, this::changed);
    }

    JobStore store() {
        return store;
    }

    SchedulingContext context() {
        return engine.context();
    }

    EngineState state() {
        return engine.state();
    }

    long clock() {
        return engine.now();
    }

    long nextEvent() {
        return Math.min(
                engine.nextEvent(), due.isEmpty() ? Run.FOREVER : due.element().submitted());
    }

    long toCome() {
        return arrivals.count();
    }

    /** Its first job arrives now, and the rest replace any that were still to come. */
    void feed(Trace trace) {
        PrivateFiles.restrict(file);
        arrivals.replace(trace, clock());
        due.clear();
        due.addAll(arrivals.next());
        advance(0);
    }

    /** Takes over a real cluster's jobs at their own time. Nothing starts until the engine is next asked to act. */
    void adopt(SchedulingContext now, Reading reading, UserRenames renames) {
        PrivateFiles.restrict(file);
        storeJobs();
        EngineState before = state();
        EngineState after = new Adoption(context(), now, store, this::changed).of(before, reading, renames);
        store.putReservations(after.reservations());
        arrivals.delay(after.now() - before.now());
        due.clear();
        due.addAll(arrivals.next());
        engine = new Engine(now, after, this::changed);
        storeJobs();
        finished.clear();
        finished.addAll(store.lastFinished(FINISHED_IN_VIEW));
        forecast = null;
    }

    List<Job> jobsInView() {
        return Stream.concat(finished.stream(), engine.jobs().stream())
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }

    /** Worked out again only after a job has changed. */
    Map<Long, Run> forecast() {
        if (forecast == null) {
            forecast = Forecast.runs(context(), state());
        }
        return forecast;
    }

    /** Carries the jobs over to an edited cluster, on which blocked ones may now run and running ones may have lost a node. */
    void moveTo(SchedulingContext edited, List<Renaming> renamings) {
        List<Reservation> reservations = engine.reservations().stream()
                .map(one -> one.renamed(renamings))
                .toList();
        if (!renamings.isEmpty()) {
            store.putReservations(reservations);
            renameQueuesOfArrivals(renamings);
        }
        reconfigure(edited, reservations, renamings);
    }

    private void renameQueuesOfArrivals(List<Renaming> renamings) {
        dropArrived();
        renamings.stream()
                .filter(renaming -> renaming.space() == Selection.Space.QUEUE)
                .forEach(renaming -> renaming.names().forEach(arrivals::renameQueue));
        due.clear();
        due.addAll(arrivals.next());
    }

    void setReservations(List<Reservation> reservations) {
        List<Reservation> sorted = reservations.stream()
                .sorted(Comparator.comparingLong(Reservation::start).thenComparing(Reservation::name))
                .toList();
        store.putReservations(sorted);
        reconfigure(context(), sorted, List.of());
    }

    /** One job, or those of an array. Each names its queue, so that it stays there if the default changes. */
    List<Job> submit(Submission submission, String externalId) {
        Request request = inItsQueue(submission.request());
        long first = store.nextId();
        int count = Math.max(1, submission.indexes().size());
        for (int i = 0; i < count; i++) {
            Optional<Job.Element> element = submission.indexes().isEmpty()
                    ? Optional.empty()
                    : Optional.of(new Job.Element(first, submission.indexes().get(i), submission.mostRunning()));
            engine.submit(Job.queued(first + i, request, element, clock()).knownAs(externalId));
        }
        engine.schedule();
        engine.explainWaiting();
        return LongStream.range(first, first + count)
                .mapToObj(id -> Objects.requireNonNull(unsaved.get(id)))
                .toList();
    }

    private Request inItsQueue(Request asked) {
        Cluster cluster = context().cluster();
        return asked.queues().isEmpty() && !cluster.queues().isEmpty()
                ? asked.inQueues(
                        cluster.defaultQueue().map(Queue::name).stream().toList())
                : asked;
    }

    /** The jobs that an id names: one job, a whole array, or one element as {@code 7_3} or {@code 7[3]}. */
    List<Job> named(String reference) {
        Matcher parts = JOB.matcher(reference.strip());
        if (!parts.matches()) {
            throw new Refusal(Words.quote(reference) + " is not a job's id, such as 7, or 7_3 for one job of an array");
        }
        Optional<Integer> index = Stream.of(parts.group(2), parts.group(3))
                .filter(text -> text != null && !text.isEmpty())
                .map(Integer::valueOf)
                .findFirst();
        List<Job> jobs = store.withId(Long.parseLong(parts.group(1))).stream()
                .filter(job ->
                        index.isEmpty() || job.element().map(Job.Element::index).equals(index))
                .toList();
        if (jobs.isEmpty()) {
            throw new Refusal("there is no job " + reference);
        }
        return jobs;
    }

    /** Returns how many jobs it acted on. */
    int act(JobAction action, String reference) {
        List<Job> jobs = named(reference);
        Set<Long> ids = jobs.stream().filter(action::appliesTo).map(Job::id).collect(Collectors.toSet());
        if (ids.isEmpty()) {
            JobState state = jobs.get(0).state();
            throw new Refusal("job " + reference
                    + (state.isFinished()
                            ? " has already ended, as " + Words.of(state)
                            : " is " + Words.of(state) + ", and cannot be " + action.done()));
        }
        switch (action) {
            case CANCEL -> engine.cancel(ids);
            case HOLD -> engine.hold(ids);
            case RELEASE -> engine.release(ids);
        }
        engine.schedule();
        return ids.size();
    }

    void advance(long seconds) {
        long target = clock() + seconds;
        while (!due.isEmpty() && due.element().submitted() <= target) {
            arrive(due.element().submitted());
        }
        engine.advanceTo(target);
    }

    private void arrive(long instant) {
        long first = Math.max(store.nextId(), lastArrived + 1);
        List<Job> jobs = new ArrayList<>();
        while (!due.isEmpty() && due.element().submitted() == instant) {
            Trace.Entry entry = due.remove();
            lastArrived = first + jobs.size();
            jobs.add(Job.queued(lastArrived, inItsQueue(entry.request(context().cluster())), instant));
            lastTaken = entry;
            if (due.isEmpty()) {
                dropArrived();
                due.addAll(arrivals.next());
            }
        }
        engine.advanceTo(instant, jobs);
        if (unsaved.size() > MOST_UNSAVED) {
            storeJobs();
        }
    }

    private void dropArrived() {
        if (lastTaken != null) {
            arrivals.removeUpTo(lastTaken);
            lastTaken = null;
        }
    }

    private void storeJobs() {
        dropArrived();
        unsaved.values().forEach(store::put);
        unsaved.clear();
    }

    void save() {
        engine.explainWaiting();
        storeJobs();
        if (!engine.usage().equals(savedUsage)) {
            savedUsage = engine.usage();
            store.putUsage(savedUsage);
        }
    }

    private void reconfigure(SchedulingContext edited, List<Reservation> reservations, List<Renaming> renamings) {
        engine.reconfigure(edited, reservations, renamings);
        engine.schedule();
        forecast = null;
    }

    private void changed(Job job) {
        unsaved.put(job.id(), job);
        forecast = null;
        if (job.state().isFinished()) {
            finished.add(job);
            if (finished.size() > FINISHED_IN_VIEW) {
                finished.remove();
            }
        }
    }
}
