package org.placewright.model.explain;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.limit.HeldBackLimit;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.SiteReservations;
import org.placewright.model.text.Words;

/** Explains a request by submitting it to a copy of the engine, so that the answer is the one that a real pass gives. */
public record Explainer(SchedulingContext context, EngineState state) {
    private static final int JOBS_NAMED = 5;

    /** For a cluster with no jobs of its own. A job that a request depends on is taken to be waiting somewhere. */
    public static Explainer ofIdle(Cluster cluster) {
        return new Explainer(
                SchedulingContext.of(cluster),
                SiteReservations.addTo(EngineState.IDLE, cluster.rules())
                        .withFinished(id -> List.of(Job.queued(id, Request.of(Chunk.cores(1)), 0))));
    }

    public Explanation explain(Submission given) {
        Submission submission = given.with(Dependency.onOurIds(given.request(), state::jobs));
        Trials trials = new Trials(context, state);
        Engine engine = trials.of(submission.request());
        Job job = engine.job(Trials.ID);
        Explanation.Verdict verdict = Explanation.Verdict.of(job);
        List<NodeFilter> filters = new Funnel(context, state, trials.present()).filtersOf(job);
        List<Reason> reasons = verdict == Explanation.Verdict.NOW ? List.of() : reasons(whyNot(engine, job), filters);
        List<String> fixes = new Fixes(trials, submission, verdict).all();
        List<String> warnings = warnings(submission, trials);
        Optional<Run> run = job.state() == JobState.QUEUED ? trials.forecast(submission.request()) : job.run();
        return new Explanation(
                verdict,
                run.map(Run::nodes).orElse(List.of()),
                run.stream().mapToLong(Run::started).findFirst(),
                reasons,
                fixes,
                warnings,
                Caveats.of(context, state, job, verdict),
                filters);
    }

    /** For an unfinished job of the state. A real one that waits is never said to start now, since its scheduler has not started it. */
    public Explanation explain(Job job) {
        if (job.state().holdsNodes()) {
            return new Explanation(
                    Explanation.Verdict.NOW,
                    job.nodes(),
                    job.started(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of(),
                    List.of());
        }
        Engine engine = new Engine(context, Forecast.toTheLimits(state), any -> {});
        List<NodeFilter> filters = new Funnel(context, state, engine.free()).filtersOf(job);
        engine.schedule();
        Job after = engine.job(job.id());
        if (after.state() == JobState.RUNNING && !job.isReal()) {
            return new Explanation(
                    Explanation.Verdict.NOW,
                    after.nodes(),
                    after.started(),
                    List.of(),
                    List.of(),
                    List.of(),
                    Caveats.of(context, state, after, Explanation.Verdict.NOW),
                    filters);
        }

        boolean isUnexplained = after.state() == JobState.RUNNING;
        Explanation.Verdict verdict = isUnexplained ? Explanation.Verdict.LATER : Explanation.Verdict.of(after);
        Reason why = isUnexplained ? HeldBackLimit.reasonOf(job) : whyNot(engine, after);
        Optional<Run> run = Forecast.runOf(job, engine);
        // For a real job that only has to wait, we could not say that a change would make its scheduler start it.
        List<String> fixes = job.isReal() && verdict != Explanation.Verdict.NEVER
                ? List.of()
                : new Fixes(
                                new Trials(
                                        context,
                                        state.withJobs(state.jobs().stream()
                                                .filter(other -> other.id() != job.id())
                                                .toList())),
                                Submission.of(job.request()),
                                verdict)
                        .all();
        return new Explanation(
                verdict,
                run.map(Run::nodes).orElse(List.of()),
                run.stream().mapToLong(Run::started).findFirst(),
                reasons(why, filters),
                fixes,
                List.of(),
                Caveats.of(context, state, job, verdict),
                filters);
    }

    /** For a job that is submitted without an explanation, so they include what had to be assumed. */
    public List<String> warnings(Submission submission) {
        return Stream.concat(
                        warnings(submission, new Trials(context, state)).stream(),
                        new MissingFacts(context.cluster(), state, submission.request())
                                .all()
                                .map(Caveat::message))
                .toList();
    }

    /** What can be said of a waiting job without running the engine. */
    public record Outline(List<NodeFilter> filters, List<Caveat> caveats) {}

    public Outline outlineOf(Job job) {
        return new Outline(
                Funnel.of(context, state).filtersOf(job), Caveats.of(context, state, job, Explanation.Verdict.of(job)));
    }

    private static List<String> warnings(Submission submission, Trials trials) {
        return Stream.of(
                        submission.warnings(),
                        new Advice(trials, submission.request()).all(),
                        OtherJobs.warnings(trials, submission))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** On a Slurm site, a job that waits for its turn is told whose turn comes first. */
    private Reason whyNot(Engine engine, Job job) {
        Reason why = engine.whyNot(job.id());
        List<Job> ahead = context.slurm().isPresent()
                        && Set.<Reason.Kind>of(Reason.Code.BUSY, Reason.Code.BEHIND, Reason.Code.RESERVED)
                                .contains(why.code())
                ? engine.jobsAhead(job.id())
                : List.of();
        if (ahead.isEmpty()) {
            return why;
        }
        OptionalLong priority = engine.priorityOf(job.id());
        return new Reason(
                why.code(),
                why.message() + "; " + Words.count(ahead.size(), "job", "is", "are") + " ahead of it"
                        + (priority.isPresent() ? ", at its priority of " + Words.number(priority.getAsLong()) : "")
                        + (ahead.size() == 1 ? ": job " : ": jobs ")
                        + Words.some(ahead.stream().map(Job::label).toList(), JOBS_NAMED),
                why.nodes());
    }

    private List<Reason> reasons(Reason deciding, List<NodeFilter> filters) {
        Stream<Reason> losses = filters.stream()
                .flatMap(filter -> filter.losses(context.cluster().nodes()).stream())
                .filter(loss ->
                        !loss.code().equals(deciding.code()) || !loss.nodes().equals(deciding.nodes()));
        return Stream.concat(Stream.of(deciding), losses).distinct().toList();
    }
}
