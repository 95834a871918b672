package org.placewright.model.workspace;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.explain.Explainer;
import org.placewright.model.format.merge.UserRenames;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFilter;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.site.Reading;
import org.placewright.model.status.QueueStatus;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A workspace's jobs, reservations and clock. Every change is saved before its method returns, so an id is never handed out early. */
public final class Jobs {
    /** Runs work on the simulation inside a transaction. */
    interface Access {
        <T> T read(Function<Simulation, T> work);

        <T> T write(Function<Simulation, T> work);
    }

    static final int FINISHED_IN_THE_PAST = 1_000;

    private final Access access;

    private List<Job> found = List.of();
    private long searches;

    Jobs(Access access) {
        this.access = access;
    }

    /** Stores a job, or the jobs of an array, and runs a pass. One that can never run is stored as blocked. */
    public List<Job> submit(Submission submission) {
        return access.write(simulation -> simulation.submit(submission, ""));
    }

    /** For a job that a real scheduler has accepted under an id of its own. */
    public Job record(Request request, String externalId) {
        return access.write(simulation -> simulation.submit(Submission.of(request), externalId))
                .get(0);
    }

    /** Its first job arrives now. It replaces the jobs that were still to come, and so an empty one ends a workload. */
    public int feed(Trace trace) {
        return access.write(simulation -> {
            simulation.feed(trace);
            return trace.entries().size();
        });
    }

    /** For a new workspace: the jobs of the real cluster, with the clock at the time of the reading. */
    public int adopt(Reading reading) {
        return access.write(simulation -> {
            simulation.adopt(
                    simulation.context(),
                    reading,
                    new UserRenames(List.of(), simulation.context().cluster()));
            return reading.jobs().size();
        });
    }

    /** Goes from event to event for so much real time. */
    public void race(Duration work) {
        long end = System.nanoTime() + work.toNanos();
        if (access.read(Simulation::nextEvent) < Run.FOREVER) {
            access.write(simulation -> {
                while (simulation.nextEvent() < Run.FOREVER && System.nanoTime() - end < 0) {
                    simulation.advance(simulation.nextEvent() - simulation.clock());
                }
                return simulation.clock();
            });
        }
    }

    /** How many jobs of a workload have yet to arrive. */
    public long toCome() {
        return access.read(Simulation::toCome);
    }

    public List<QueueStatus> queues() {
        return access.read(simulation -> QueueStatus.of(
                simulation.context().cluster(), simulation.context().fabric(), simulation.state()));
    }

    /** The unfinished jobs of an earlier time, and the latest that had finished. */
    public List<Job> asOf(long time) {
        return access.read(simulation -> simulation.store().asOf(time, FINISHED_IN_THE_PAST));
    }

    long firstSubmission() {
        return access.read(simulation -> simulation.store().firstSubmission(simulation.clock()));
    }

    public Job submit(Request request) {
        return submit(Submission.of(request)).get(0);
    }

    /** Returns a line that says what was done. */
    public String act(JobAction action, String reference) {
        int count = access.write(simulation -> simulation.act(action, reference));
        return Words.capitalised(action.done()) + " " + (count == 1 ? "job " : Words.count(count, "job") + " of array ")
                + reference;
    }

    /** Returns the new time. */
    public long advance(long seconds) {
        return access.write(simulation -> {
            simulation.advance(seconds);
            return simulation.clock();
        });
    }

    public long advanceToNextEvent() {
        return access.write(simulation -> {
            if (simulation.nextEvent() >= Run.FOREVER) {
                throw new Refusal("nothing is due to happen, so there is nothing to step to");
            }
            simulation.advance(simulation.nextEvent() - simulation.clock());
            return simulation.clock();
        });
    }

    /** Returns the running jobs that may reach into the window, and are left to finish. */
    public List<Job> reserve(Reservation reservation) {
        return access.write(simulation -> {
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
        return access.write(simulation -> {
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
        return access.read(simulation -> simulation.state().reservations().stream()
                .filter(reservation -> reservation.end() > simulation.clock())
                .toList());
    }

    /** Asks questions of a copy of the engine, which change nothing. */
    public <T> T ask(Function<Explainer, T> question) {
        return access.read(simulation -> question.apply(new Explainer(simulation.context(), simulation.state())));
    }

    /** The estimated runs of waiting jobs, by id. */
    public Map<Long, Run> forecast() {
        return access.read(Simulation::forecast);
    }

    /** The unfinished jobs, the latest finished ones, and those that the last search brought into view, by id. */
    public List<Job> inView() {
        List<Job> recent = access.read(Simulation::jobsInView);
        if (found.isEmpty()) {
            return recent;
        }
        Set<Long> ids = recent.stream().map(Job::id).collect(Collectors.toSet());
        return Stream.concat(recent.stream(), found.stream().filter(job -> !ids.contains(job.id())))
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }

    /** Every job that matches, finished ones too, by id. */
    public List<Job> search(JobFilter filter) {
        return access.read(simulation -> simulation.store().search(filter.test(), Integer.MAX_VALUE));
    }

    public List<Job> all() {
        return search(JobFilter.parse(""));
    }

    public List<Job> named(String reference) {
        return access.read(simulation -> simulation.named(reference));
    }

    /** Adds the newest finished jobs that match to those in view, in place of the last search's. Returns how many. */
    public int bringIntoView(JobFilter filter) {
        found = filter.text().isEmpty()
                ? List.of()
                : access.read(simulation -> simulation
                        .store()
                        .search(filter.test().and(job -> job.state().isFinished()), Simulation.FINISHED_IN_VIEW));
        searches++;
        return found.size();
    }

    long searches() {
        return searches;
    }
}
