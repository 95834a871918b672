package org.placewright.model.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.NodeTable;
import org.placewright.model.cluster.Words;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.job.Wish;

/** Explains a request by submitting it to a copy of the engine, so that the answer is the one that a real pass gives. */
public record Explainer(Machine machine, EngineState state) {
    /** Above every real id, so that the trial job arrives last. */
    private static final long TRIAL = Long.MAX_VALUE - 1;

    /** For a cluster with no jobs of its own. A job that a request depends on is taken to be waiting somewhere. */
    public static Explainer ofIdle(Cluster cluster) {
        return new Explainer(
                Machine.of(cluster),
                new EngineState(
                        0,
                        List.of(),
                        List.of(),
                        Ledger.EMPTY,
                        id -> List.of(Job.queued(id, Request.of(Chunk.cores(1)), 0))));
    }

    public Explanation explain(Submission submission) {
        Request request = submission.request();
        Engine engine = trial(request);
        Job job = engine.job(TRIAL);
        Explanation.Verdict verdict = verdictOf(job);
        List<Funnel> funnels = funnelsOf(job);
        List<Reason> reasons = verdict == Explanation.Verdict.NOW ? List.of() : reasons(engine.whyNot(TRIAL), funnels);
        Optional<Run> run = job.run()
                .or(() -> Optional.ofNullable(
                        Forecast.runs(machine, engine.state()).get(TRIAL)));
        return new Explanation(
                verdict,
                run.map(Run::nodes).orElse(List.of()),
                run.stream().mapToLong(Run::started).findFirst(),
                reasons,
                new Fixes(this, submission, verdict).all(),
                warnings(submission),
                funnels);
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
            return !machine.admission()
                    .judge(
                            Job.queued(TRIAL, request, state.now()),
                            new Calendar(state.windows(), machine.cluster().nodes()),
                            state.now(),
                            true)
                    .isEmpty();
        } catch (Never never) {
            return false;
        }
    }

    private Engine trial(Request request) {
        Engine engine = new Engine(machine, state, job -> {});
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

    private List<Reason> reasons(Reason deciding, List<Funnel> funnels) {
        List<Reason> losses = funnels.stream()
                .flatMap(funnel -> funnel.losses(machine.cluster().nodes()).stream())
                .toList();
        return Stream.concat(
                        Stream.of(deciding),
                        losses.stream()
                                .filter(loss -> loss.code() != deciding.code()
                                        || !loss.nodes().equals(deciding.nodes())))
                .distinct()
                .toList();
    }

    /** For the queue that it runs in, or else its first. A name that is not known leaves no funnel. */
    public List<Funnel> funnelsOf(Job job) {
        Request request = job.request();
        try {
            Lane lane = machine.admission()
                    .lanesOf(job.run().map(run -> request.inQueue(run.queue())).orElse(request))
                    .get(0);
            Board board = new Engine(machine, state, any -> {}).board();
            Optional<Window> window = request.wish(Wish.InReservation.class)
                    .flatMap(wish -> board.calendar().named(wish.name()));
            Pool empty = machine.emptyPool();
            return request.chunks().stream()
                    .map(chunk -> untilNow(
                            Funnel.of(machine.cluster(), request, chunk, lane, window, empty),
                            request,
                            chunk,
                            lane,
                            board.pool(),
                            empty))
                    .toList();
        } catch (Never unknown) {
            return List.of();
        }
    }

    private Funnel untilNow(Funnel suitable, Request request, Chunk chunk, Lane lane, Pool present, Pool empty) {
        NodeTable nodes = machine.cluster().nodes();
        Funnel funnel = suitable;
        for (Health health : List.of(Health.DOWN, Health.DRAINED)) {
            NodeSet well = funnel.left().filter(node -> nodes.get(node).health() != health);
            funnel = well.equals(funnel.left())
                    ? funnel
                    : funnel.then(
                            "not " + Words.of(health),
                            well,
                            Reason.Code.UNAVAILABLE,
                            Words.of(health) + (health == Health.DRAINED ? " (offline)" : ""));
        }
        NodeSet connected = funnel.left()
                .filter(node -> !machine.cutOff().get(node)
                        || (request.chunks().size() == 1
                                && chunk.leastNodes() == 1
                                && empty.units(node, chunk, false) >= chunk.count()));
        funnel = connected.equals(funnel.left())
                ? funnel
                : funnel.then("on the fabric", connected, Reason.Code.UNAVAILABLE, "cut off from the fabric");
        boolean whole = request.needsWholeNodes() || lane.scheduling().givesWholeNodes();
        return funnel.then(
                whole ? "idle now" : "have room now",
                funnel.left().filter(node -> present.units(node, chunk, whole) > 0),
                Reason.Code.BUSY,
                "busy");
    }
}
