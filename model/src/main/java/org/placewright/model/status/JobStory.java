package org.placewright.model.status;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.explain.SoonerStarts;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobFacts;
import org.placewright.model.job.JobState;
import org.placewright.model.job.WaitCause;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.WaitingLine;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.scheduler.limit.AccountingLimit;
import org.placewright.model.scheduler.order.PriorityParts;
import org.placewright.model.scheduler.slurm.Cap;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/**
 * Why a job waits, from its scheduler's reason to its likely start. It costs two copies of the engine and a forecast.
 *
 * @param reason in plain words, as the end of a sentence
 * @param binds sentences with the figures of what holds it up
 * @param jobsAhead how many stand before it and could take its nodes
 * @param ahead the first few of those
 * @param start a sentence with its estimated start and what that assumes, or with why there is none
 */
public record JobStory(
        JobStory.Place own,
        WaitCause cause,
        String reason,
        List<String> binds,
        long jobsAhead,
        List<JobStory.Place> ahead,
        String start,
        Explanation explanation) {
    private static final int MOST_AHEAD = 5;

    /** A job in line. The priority is its scheduler's where that lists one, and the parts are always our own figures. */
    public record Place(Job job, OptionalLong priority, Optional<PriorityParts> parts, int queuePriority) {
        /** Why it stands before another, in a few words. */
        public String leadOver(Place other) {
            if (queuePriority > other.queuePriority) {
                return "its queue goes first";
            }
            long lead = priority.orElse(0) - other.priority.orElse(0);
            if (lead <= 0) {
                return job.id() < other.job.id() ? "it came first" : "its user has used less";
            }
            return Words.count(lead, "point") + " more"
                    + parts.flatMap(mine -> other.parts.flatMap(theirs -> Stream.of(PriorityParts.Factor.values())
                                    .filter(factor -> 2 * (mine.of(factor) - theirs.of(factor)) >= (double) lead)
                                    .max(Comparator.comparingDouble(factor -> mine.of(factor) - theirs.of(factor)))))
                            .map(factor -> ", mostly for "
                                    + (factor == PriorityParts.Factor.QOS
                                            ? factor.title()
                                            : factor.title().toLowerCase(Locale.ROOT)))
                            .orElse("");
        }
    }

    /** For a waiting job of the explainer's state. */
    public static JobStory of(Explainer explainer, Job job, WaitCause cause) {
        Explanation explanation = explainer.explain(job);
        return of(explainer, job, cause, explanation, start(job, cause, explanation, explainer.state()));
    }

    /** What can be told before the forecast is made, which takes most of the time in a long queue. */
    public static JobStory beforeTheForecast(Explainer explainer, Job job, WaitCause cause) {
        Explainer.Outline outline = explainer.outlineOf(job);
        Explanation explanation = new Explanation(
                Explanation.Verdict.LATER,
                List.of(),
                OptionalLong.empty(),
                List.of(),
                List.of(),
                List.of(),
                outline.caveats(),
                outline.filters());
        return of(explainer, job, cause, explanation, "The forecast is still being made.");
    }

    private static JobStory of(Explainer explainer, Job job, WaitCause cause, Explanation explanation, String start) {
        Cluster cluster = explainer.context().cluster();
        EngineState state = explainer.state();

        // The line and the limits are read before the pass, which may start jobs that a real scheduler has not.
        Engine engine = new Engine(explainer.context(), state, any -> {});
        WaitingLine line = engine.line();
        Function<Job, Place> placed = one -> new Place(
                one,
                one.site().priority().isPresent() ? one.site().priority() : engine.priorityOf(one.id()),
                line.priorityOf(one),
                Words.list(one.queue()).stream()
                        .flatMap(name -> cluster.queue(name).stream())
                        .mapToInt(queue -> queue.get(Settings.PRIORITY))
                        .max()
                        .orElse(0));
        List<Job> before = cause.isReady() && line.ids().contains(job.id()) ? engine.jobsAhead(job.id()) : List.of();
        Place own = placed.apply(job);
        List<Place> ahead = before.stream().limit(MOST_AHEAD).map(placed).toList();
        Optional<String> limit = line.limitOn(job).flatMap(JobStory::inPlainWords);

        Optional<Reason> deciding = explanation.reasons().stream().findFirst();
        // Who is ahead is told apart, so the reason is taken without that.
        Optional<String> ours =
                deciding.map(found -> found.message().replaceFirst("; [\\d,]+ jobs? (is|are) ahead of it.*", ""));
        String reason = !job.reason().isEmpty()
                ? job.reason()
                : job.isReal() ? "its scheduler gives no reason" : ours.orElse("it starts at the next pass");
        List<String> binds = new ArrayList<>();
        limit.or(() -> ours.filter(words -> !reason.startsWith(words) && job.state() != JobState.HELD)
                        .map(Words::capitalised))
                .ifPresent(words -> binds.add(ended(words)));
        if (limit.isEmpty()
                && Set.of(WaitCause.RESOURCES, WaitCause.PRIORITY, WaitCause.RESERVATION, WaitCause.UNAVAILABLE)
                        .contains(cause)
                && explanation.filters().size() == 1) {
            binds.addAll(room(job, explanation.filters().get(0), Availability.of(cluster.nodes(), state)));
        }
        return new JobStory(
                own,
                cause,
                reason,
                binds,
                before.stream().mapToLong(Job::tasksInArray).sum(),
                ahead,
                start,
                explanation);
    }

    /** Empty for the rarer limits, which the engine's own words serve. */
    private static Optional<String> inPlainWords(AccountingLimit.Binding binding) {
        Cap cap = binding.cap();
        Cap.Scope scope = cap.scope();
        String who = !scope.user().isEmpty()
                ? "User " + scope.user()
                : !scope.account().isEmpty() ? "Account " + scope.account() : "QOS " + scope.qos();
        String source = " (" + cap.key() + " of " + cap.owner() + ")";
        if (cap.measure() == Cap.Measure.RUNNING_JOBS) {
            return Optional.of(who + " runs " + Words.number(binding.used()) + " of its "
                    + Words.count(cap.limit(), "job") + source);
        }
        String unit = switch (cap.tres()) {
            case "cpu" -> "cores";
            case "mem" -> "of memory";
            case "node" -> "nodes";
            default -> cap.tres().replaceFirst("^gres/gpu$", "GPUs").replaceFirst("^gres/gpu:(.*)", "$1 GPUs");
        };
        return Optional.of(who + " uses " + cap.amount(binding.used()) + " of its " + cap.amount(cap.limit()) + " "
                        + unit + ", and the job needs " + cap.amount(binding.needed()) + " more" + source)
                .filter(any -> cap.measure() == Cap.Measure.TRES);
    }

    private static List<String> room(Job job, NodeFilter filter, Availability availability) {
        List<NodeFilter.Step> steps = filter.steps();
        NodeSet suitable = steps.get(Math.max(0, steps.size() - 2)).left();
        List<ResourceKind> kinds = ResourceKind.DECLARED.stream()
                .filter(kind -> job.totals().amount(kind).orElse(0) > 0)
                .toList();
        int leastNodes = job.request().chunks().get(0).leastNodes();
        return kinds.isEmpty()
                ? List.of()
                : List.of(
                        job.request().needsWholeNodes()
                                ? "It needs " + Words.count(leastNodes, "whole node") + "."
                                : "It needs "
                                        + kinds.stream()
                                                .map(kind -> kind.describe(
                                                        job.totals().amount(kind)))
                                                .collect(Collectors.joining(", "))
                                        + (leastNodes > 1 ? " on " + Words.count(leastNodes, "node") : "") + ".",
                        "Of the " + Words.count(suitable.size(), "node") + " that it could use, "
                                + Words.number(filter.left().size())
                                + (filter.left().size() == 1 ? " has" : " have") + " room now. Free on all of them: "
                                + kinds.stream()
                                        .map(kind -> kind.describe(
                                                availability.of(kind, suitable).free()))
                                        .collect(Collectors.joining(", "))
                                + ".");
    }

    private static String start(Job job, WaitCause cause, Explanation explanation, EngineState state) {
        if (cause == WaitCause.HELD) {
            return "It will not start until it is released.";
        }
        if (cause == WaitCause.IMPOSSIBLE || explanation.verdict() == Explanation.Verdict.NEVER) {
            return "As things are, it will never start.";
        }
        if (explanation.start().isEmpty()) {
            return "No start can be estimated yet.";
        }
        return (job.tasksInArray() > 1 ? "Its first task" : "It") + " should start "
                + when(explanation.start().getAsLong(), state)
                + (explanation.nodes().isEmpty()
                        ? ", by its scheduler's own estimate, which takes every job to run to its time limit."
                        : ", if every job runs to its time limit and none of a higher priority arrives.");
    }

    private static String when(long time, EngineState state) {
        return time <= state.now()
                ? "now"
                : "at " + state.timeBase().brief(time) + ", in " + Durations.rough((double) (time - state.now()));
    }

    private static String ended(String words) {
        return words.matches("(?s).*[.?]") ? words : words + ".";
    }

    public Job job() {
        return own.job;
    }

    /** Sentences on the changes that would help, each tried on the engine. It may cost a dozen forecasts. */
    public List<String> changes(Explainer explainer) {
        EngineState state = explainer.state();
        return !explanation.fixes().isEmpty() || !cause.isReady()
                ? explanation.fixes().stream()
                        .map(fix -> ended(Words.capitalised(fix)))
                        .toList()
                : SoonerStarts.of(explainer.context(), state, job()).stream()
                        // The start that was told may be the scheduler's own estimate, and earlier than ours.
                        .filter(option -> option.start() < explanation.start().orElse(Long.MAX_VALUE))
                        .map(option -> Words.capitalised(option.change()) + ", and it should start "
                                + when(option.start(), state) + ".")
                        .toList();
    }

    /** A few sentences for the user's ticket. They name no other user and no other job. */
    public String reply(List<String> changes) {
        String name = JobFacts.name(job());
        List<String> text = new ArrayList<>(
                List.of(ended("Your job " + job().label() + (name.isEmpty() ? "" : " (" + name + ")") + " is waiting"
                        + (job().queue().isEmpty() ? "" : " in queue " + job().queue()) + ": " + reason)));
        text.addAll(binds);
        if (jobsAhead > 0) {
            text.add(Words.count(jobsAhead, "job", "is", "are") + " ahead of it.");
        }
        text.add(start);
        if (explanation.start().isPresent() && cause.isReady()) {
            text.add("Jobs often end early, so it may start sooner.");
        }
        return String.join(" ", text)
                + (changes.isEmpty()
                        ? ""
                        : "\n\nWhat would help:"
                                + changes.stream()
                                        .map(change -> "\n- " + change)
                                        .collect(Collectors.joining()));
    }
}
