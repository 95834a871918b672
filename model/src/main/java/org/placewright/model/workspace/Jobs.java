package org.placewright.model.workspace;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Forecast;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.site.Reading;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.store.JobStore;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A workspace's jobs, reservations and clock. Every change is saved before its method returns, so an id is never handed out early. */
public final class Jobs {
    static final int FINISHED_IN_THE_PAST = 1_000;

    private final Stores stores;

    Jobs(Stores stores) {
        this.stores = stores;
    }

    /** Stores a job, or the jobs of an array, and runs a pass. One that can never run is stored as blocked. */
    public List<Job> submit(Submission submission) {
        return stores.writeSimulation(simulation -> simulation.submit(submission, ""));
    }

    /** For a job that a real scheduler has accepted under an id of its own. */
    public Job record(Request request, String externalId) {
        return stores.writeSimulation(simulation -> simulation.submit(Submission.of(request), externalId))
                .get(0);
    }

    /** Its first job arrives now. It replaces the jobs that were still to come, and so an empty one ends a workload. */
    public int feed(Trace trace) {
        return stores.writeSimulation(simulation -> {
            simulation.feed(trace);
            return trace.jobs().size();
        });
    }

    /** For a new workspace: the jobs of the real cluster, with the clock at the time of the reading. */
    public int mergeRealJobs(Reading reading) {
        return stores.writeSimulation(simulation -> {
            simulation.mergeRealJobs(reading, List.of(), () -> {});
            return reading.jobs().size();
        });
    }

    /**
     * Goes from event to event for so many seconds, or with {@link Run#FOREVER} until nothing is due, but stops early when it is
     * told to. Returns how far it went.
     */
    long advanceWhile(long seconds, BooleanSupplier mayGoOn) {
        if (seconds >= Run.FOREVER && stores.readSimulation(Simulation::nextEvent) >= Run.FOREVER) {
            return 0;
        }
        return stores.writeSimulation(simulation -> {
            long start = simulation.clock();
            long target = Math.min(Run.FOREVER, start + seconds);
            do {
                long next = Math.min(simulation.nextEvent(), target);
                if (next >= Run.FOREVER) {
                    break;
                }
                simulation.advance(next - simulation.clock());
            } while (simulation.clock() < target && mayGoOn.getAsBoolean());
            return simulation.clock() - start;
        });
    }

    /** How many jobs of a workload have yet to arrive. */
    public long toCome() {
        return stores.readSimulation(Simulation::toCome);
    }

    public List<QueueStatus> queues() {
        return stores.readSimulation(simulation -> QueueStatus.of(
                simulation.context().cluster(), simulation.context().fabric(), simulation.state()));
    }

    /** Reads stored jobs, and loads no engine. */
    <T> T readStore(Function<JobStore, T> read) {
        return stores.readSimulation(simulation -> read.apply(simulation.store()));
    }

    long firstSubmission() {
        return stores.readSimulation(simulation -> simulation.store().firstSubmission(simulation.clock()));
    }

    public Job submit(Request request) {
        return submit(Submission.of(request)).get(0);
    }

    /** Returns a line that says what was done. */
    public String act(JobAction action, String reference) {
        int count = stores.writeSimulation(simulation -> simulation.act(action, reference));
        return Words.capitalised(action.done()) + " " + (count == 1 ? "job " : Words.count(count, "job") + " of array ")
                + reference;
    }

    /** On those of the jobs that the action still applies to, as one step. Returns a line that says what was done. */
    public String act(JobAction action, Set<Long> ids) {
        int count = stores.writeSimulation(simulation -> simulation.act(
                action,
                simulation.state().jobs().stream()
                        .filter(job -> ids.contains(job.id()) && action.appliesTo(job))
                        .map(Job::id)
                        .collect(Collectors.toSet())));
        return Words.capitalised(action.done()) + " " + Words.count(count, "job");
    }

    /** Returns the new time. */
    public long advance(long seconds) {
        return advance(seconds, Progress.NONE);
    }

    /** If it is stopped, nothing is changed. */
    public long advance(long seconds, Progress progress) {
        return stores.writeSimulation(simulation -> {
            simulation.advance(seconds, progress);
            return simulation.clock();
        });
    }

    public long advanceToNextEvent() {
        return stores.writeSimulation(simulation -> {
            if (simulation.nextEvent() >= Run.FOREVER) {
                throw new Refusal("nothing is due to happen, so there is nothing to step to");
            }
            simulation.advanceToNextEvent();
            return simulation.clock();
        });
    }

    /** Returns the running jobs that may reach into the reservation, and are left to finish. */
    public List<Job> reserve(Reservation reservation) {
        return stores.writeSimulation(simulation -> {
            List<Reservation> others = simulation.state().reservations().stream()
                    .filter(other -> other.end() > simulation.clock())
                    .toList();
            if (others.stream().anyMatch(other -> other.name().equals(reservation.name()))) {
                throw new Refusal("there is already a reservation named " + Words.quote(reservation.name()));
            }
            simulation.setReservations(
                    Stream.concat(others.stream(), Stream.of(reservation)).toList());
            Set<String> nodes = new HashSet<>(reservation.nodes());
            return simulation.state().jobs().stream()
                    .filter(job -> job.run()
                                    .filter(run -> run.deadline() > reservation.start()
                                            && run.nodes().stream().anyMatch(nodes::contains))
                                    .isPresent()
                            && job.request()
                                    .option(JobOption.InReservation.class)
                                    .isEmpty())
                    .toList();
        });
    }

    public Reservation unreserve(String name) {
        return stores.writeSimulation(simulation -> {
            List<Reservation> all = simulation.state().reservations();
            Reservation reservation = all.stream()
                    .filter(one -> one.name().equals(name))
                    .findFirst()
                    .orElseThrow(() -> Names.unknown(
                            "reservation",
                            name,
                            all.stream().map(Reservation::name).toList()));
            simulation.setReservations(
                    all.stream().filter(other -> !other.equals(reservation)).toList());
            return reservation;
        });
    }

    /** The reservations and maintenance windows that are not over. */
    public List<Reservation> reservations() {
        return stores.readSimulation(simulation -> simulation.state().reservations().stream()
                .filter(reservation -> reservation.end() > simulation.clock())
                .toList());
    }

    /** For this thread alone, since it looks finished jobs up in the file. */
    public EngineState state() {
        return stores.readSimulation(Simulation::state);
    }

    /** For any thread. It knows the finished jobs in view, and those that an unfinished job or one of the requests depends on. */
    EngineState detachedState(List<Job> inView, List<Request> requests) {
        return stores.readSimulation(simulation -> simulation.detachedState(inView, requests));
    }

    /** By id. */
    public List<Job> unfinished() {
        return state().jobs();
    }

    /** The unfinished job that has this id at the real scheduler, or else with us. */
    public Job unfinished(String id) {
        return unfinished().stream()
                .filter(job -> job.externalId().equals(id.strip()))
                .findFirst()
                .orElseGet(() -> {
                    Job job = named(id).get(0);
                    if (job.state().isFinished()) {
                        throw new Refusal("job " + id + " has already ended, as " + Words.of(job.state()));
                    }
                    return job;
                });
    }

    /** Asks questions of a copy of the engine, which change nothing. */
    public <T> T ask(Function<Explainer, T> question) {
        return question.apply(
                stores.readSimulation(simulation -> new Explainer(simulation.context(), simulation.state())));
    }

    /** The estimated runs of waiting jobs, by id. */
    public Map<Long, Run> forecast() {
        return unfinished().isEmpty()
                ? Map.of()
                : ask(explainer -> Forecast.runs(explainer.context(), explainer.state()));
    }

    /** The unfinished jobs and the latest finished ones, by id. */
    public List<Job> inView() {
        return stores.readSimulation(Simulation::jobsInView);
    }

    /** Every job that matches, finished ones too, by id. */
    public List<Job> search(JobFilter filter) {
        return readStore(store -> store.search(filter.test(), Integer.MAX_VALUE));
    }

    public List<Job> all() {
        return search(JobFilter.parse(""));
    }

    public List<Job> named(String reference) {
        return stores.readSimulation(simulation -> simulation.store().named(reference));
    }
}
