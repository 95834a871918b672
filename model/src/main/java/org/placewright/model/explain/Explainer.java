package org.placewright.model.explain;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.limit.HeldBackLimit;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.scheduler.state.ReservationCalendar;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.text.Words;

/** Explains a request by submitting it to a copy of the engine, so that the answer is the one that a real pass gives. */
public record Explainer(SchedulingContext context, EngineState state) {
    /** Above every real id, so that the trial job arrives last. */
    private static final long TRIAL = Long.MAX_VALUE - 1;

    /** For a cluster with no jobs of its own. A job that a request depends on is taken to be waiting somewhere. */
    public static Explainer ofIdle(Cluster cluster) {
        return new Explainer(
                SchedulingContext.of(cluster),
                SiteReservations.addTo(EngineState.IDLE, cluster.rules())
                        .withFinished(id -> List.of(Job.queued(id, Request.of(Chunk.cores(1)), 0))));
    }

    public Explanation explain(Submission submission) {
        Request request = submission.request();
        Engine engine = trial(request);
        Job job = engine.job(TRIAL);
        Explanation.Verdict verdict = verdictOf(job);
        List<NodeFilter> filters = filtersOf(job);
        List<Reason> reasons = verdict == Explanation.Verdict.NOW ? List.of() : reasons(engine.whyNot(TRIAL), filters);
        Optional<Run> run = job.run()
                .or(() -> Optional.ofNullable(
                        Forecast.runs(context, engine.state()).get(TRIAL)));
        return new Explanation(
                verdict,
                run.map(Run::nodes).orElse(List.of()),
                run.stream().mapToLong(Run::started).findFirst(),
                reasons,
                new Fixes(this, submission, verdict).all(),
                warnings(submission),
                filters);
    }

    /** For an unfinished job of the state. A real one that waits is never said to start now, since its scheduler has not started it. */
    public Explanation explain(Job job) {
        List<NodeFilter> filters = filtersOf(job);
        if (job.state().holdsNodes()) {
            return new Explanation(
                    Explanation.Verdict.NOW, job.nodes(), job.started(), List.of(), List.of(), List.of(), List.of());
        }
        Engine engine = new Engine(context, state, any -> {});
        engine.schedule();
        engine.explainWaiting();
        Job after = engine.job(job.id());
        Optional<Run> run = Optional.ofNullable(Forecast.runs(context, state).get(job.id()));
        if (after.state() == JobState.RUNNING && !job.isReal()) {
            return new Explanation(
                    Explanation.Verdict.NOW, after.nodes(), after.started(), List.of(), List.of(), List.of(), filters);
        }
        boolean isUnexplained = after.state() == JobState.RUNNING;
        Explanation.Verdict verdict = isUnexplained ? Explanation.Verdict.LATER : verdictOf(after);
        Explainer others = new Explainer(
                context,
                state.withJobs(state.jobs().stream()
                        .filter(other -> other.id() != job.id())
                        .toList()));
        return new Explanation(
                verdict,
                run.map(Run::nodes).orElse(List.of()),
                run.stream().mapToLong(Run::started).findFirst(),
                reasons(isUnexplained ? HeldBackLimit.reasonOf(job) : engine.whyNot(job.id()), filters),
                // For a real job that only has to wait, we could not say that a change would make its scheduler start
                // it.
                job.isReal() && verdict != Explanation.Verdict.NEVER
                        ? List.of()
                        : new Fixes(others, Submission.of(job.request()), verdict).all(),
                List.of(),
                filters);
    }

    public List<String> warnings(Submission submission) {
        return Stream.concat(submission.warnings().stream(), new Advice(this, submission.request()).all().stream())
                .distinct()
                .toList();
    }

    Explanation.Verdict verdict(Request request) {
        return isPossible(request) ? verdictOf(trial(request).job(TRIAL)) : Explanation.Verdict.NEVER;
    }

    boolean isPossible(Request request) {
        try {
            return !context.admission()
                    .resolve(
                            Job.queued(TRIAL, request, state.now()),
                            new ReservationCalendar(
                                    state.reservations(), context.cluster().nodes()),
                            state.now(),
                            true)
                    .isEmpty();
        } catch (UnsatisfiableRequest refusal) {
            return false;
        }
    }

    private Engine trial(Request request) {
        Engine engine = new Engine(context, state, job -> {});
        engine.submit(Job.queued(TRIAL, request, state.now()));
        engine.schedule();
        engine.explainWaiting();
        return engine;
    }

    private static Explanation.Verdict verdictOf(Job job) {
        return job.state() == JobState.RUNNING
                ? Explanation.Verdict.NOW
                : job.state() == JobState.BLOCKED ? Explanation.Verdict.NEVER : Explanation.Verdict.LATER;
    }

    private List<Reason> reasons(Reason deciding, List<NodeFilter> filters) {
        List<Reason> losses = filters.stream()
                .flatMap(filter -> filter.losses(context.cluster().nodes()).stream())
                .toList();
        return Stream.concat(
                        Stream.of(deciding),
                        losses.stream()
                                .filter(loss -> !loss.code().equals(deciding.code())
                                        || !loss.nodes().equals(deciding.nodes())))
                .distinct()
                .toList();
    }

    /** For the queue that it runs in, or else its first. A name that is not known leaves no filter. */
    public List<NodeFilter> filtersOf(Job job) {
        Request request = job.request();
        try {
            ResolvedQueue queue = context.admission()
                    .queuesOf(job.run().map(run -> request.inQueue(run.queue())).orElse(request))
                    .get(0);
            FreeResources present = new Engine(context, state, any -> {}).free();
            Optional<Reservation> reservation = request.option(JobOption.InReservation.class)
                    .flatMap(option -> state.reservations().stream()
                            .filter(one -> one.name().equals(option.name()))
                            .findFirst());
            FreeResources empty = context.idleResources();
            return request.chunks().stream()
                    .map(chunk -> untilNow(
                            NodeFilter.of(context.cluster(), request, chunk, queue, reservation, empty),
                            request,
                            chunk,
                            queue,
                            present,
                            empty))
                    .toList();
        } catch (UnsatisfiableRequest unknown) {
            return List.of();
        }
    }

    private NodeFilter untilNow(
            NodeFilter suitable,
            Request request,
            Chunk chunk,
            ResolvedQueue queue,
            FreeResources present,
            FreeResources empty) {
        NodeTable nodes = context.cluster().nodes();
        NodeFilter filter = suitable;
        for (Health health : List.of(Health.DOWN, Health.DRAINED)) {
            NodeSet well = filter.left().filter(node -> nodes.get(node).health() != health);
            filter = well.equals(filter.left())
                    ? filter
                    : filter.then(
                            "not " + Words.of(health),
                            well,
                            Reason.Code.UNAVAILABLE,
                            Words.of(health) + (health == Health.DRAINED ? " (offline)" : ""));
        }
        NodeSet connected = filter.left()
                .filter(node -> !context.cutOff().get(node)
                        || (request.chunks().size() == 1
                                && chunk.leastNodes() == 1
                                && empty.units(node, chunk, false) >= chunk.count()));
        filter = connected.equals(filter.left())
                ? filter
                : filter.then("on the fabric", connected, Reason.Code.UNAVAILABLE, "cut off from the fabric");
        boolean whole = request.needsWholeNodes() || queue.givesWholeNodes();
        return filter.then(
                whole ? "idle now" : "have room now",
                filter.left().filter(node -> present.units(node, chunk, whole) > 0),
                Reason.Code.BUSY,
                "busy");
    }
}
