package org.placewright.model.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.SiteFacts;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.Association;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/**
 * Changes to a waiting job's request that give it an earlier start. The job keeps its age, as when it is changed in place. Each
 * trial is a forecast on a new copy of the engine, and there are about a dozen.
 */
public final class SoonerStarts {
    private static final int MOST_OF_A_KIND = 3;
    private static final long LEAST_GAIN = 60;

    /** The change is worded as an order, as "ask for at most 2h". */
    public record Option(String change, long start) {}

    private record Change(String words, Request request) {}

    private final SchedulingContext context;
    private final EngineState state;
    private final Job job;
    private final Map<Long, Double> priority;
    private final long asItIs;

    private SoonerStarts(SchedulingContext context, EngineState state, Job job) {
        this.context = context;
        this.state = Forecast.toTheLimits(state);
        // Without its scheduler's id and estimate it is one job, and its forecast is the engine's own.
        this.job =
                job.withUnknownEnd().with(SiteFacts.NONE.withPriority(job.site().priority()));
        priority = priorityOf(this.job);
        asItIs = startOf(this.job);
    }

    /** The earliest start first. There is none for a job that the engine would start now as it is. */
    public static List<Option> of(SchedulingContext context, EngineState state, Job job) {
        if (job.state() != JobState.QUEUED) {
            return List.of();
        }
        SoonerStarts trials = new SoonerStarts(context, state, job);
        return trials.asItIs <= state.now() + LEAST_GAIN
                ? List.of()
                : Stream.of(
                                trials.gaining(trials.shorter()),
                                trials.gaining(trials.smaller()),
                                trials.eachOf(trials.otherQueues()),
                                trials.eachOf(trials.otherQos()),
                                trials.eachOf(trials.shared()))
                        .flatMap(List::stream)
                        .sorted(Comparator.comparingLong(Option::start))
                        .toList();
    }

    /** From the mildest change on, each that gains on those before it. */
    private List<Option> gaining(Stream<Change> changes) {
        List<Option> options = new ArrayList<>();
        long best = asItIs;
        for (Change change : changes.toList()) {
            long start = best <= state.now() + LEAST_GAIN ? best : startWith(change.request);
            if (start <= best - LEAST_GAIN) {
                options.add(new Option(change.words, start));
                best = start;
            }
        }
        return options;
    }

    private List<Option> eachOf(Stream<Change> changes) {
        Trials possible = new Trials(context, state);
        return changes.filter(change -> possible.isPossible(change.request))
                .limit(MOST_OF_A_KIND)
                .flatMap(change -> gaining(Stream.of(change)).stream())
                .toList();
    }

    private Stream<Change> shorter() {
        long minutes = job.request().limitSeconds().orElse(0) / 60;
        return LongStream.of(2, 4, 8)
                .map(part -> minutes / part * 60)
                .filter(seconds -> seconds > 0)
                .distinct()
                .mapToObj(seconds -> new Change(
                        "ask for at most " + Durations.format(seconds),
                        job.request().timed(OptionalLong.of(seconds), OptionalLong.empty())));
    }

    private Stream<Change> smaller() {
        Chunk chunk = job.request().chunks().get(0);
        return IntStream.of(2, 4)
                .map(part -> chunk.count() / part)
                .filter(count -> count > 0 && job.request().chunks().size() == 1)
                .distinct()
                .mapToObj(count -> {
                    Request less = job.request().resized(count);
                    return new Change(
                            "ask for " + Words.count(count, Words.of(chunk.unit())) + onNodes(less) + " in place of "
                                    + Words.number(chunk.count()) + onNodes(job.request()),
                            less);
                });
    }

    /** For tasks whose request also says on how many nodes they run. */
    private static String onNodes(Request request) {
        return request.option(JobOption.Sbatch.class)
                .filter(any -> request.chunks().get(0).unit() != Chunk.Unit.NODE)
                .map(own -> own.size().counts().get(SlurmSize.Count.MIN_NODES))
                .map(nodes -> " on " + Words.count(nodes, "node"))
                .orElse("");
    }

    private Stream<Change> otherQueues() {
        return context.cluster().queues().stream()
                .filter(queue -> !job.request().queues().contains(queue.name()) && !queue.is(Settings.SCARCE))
                .filter(queue -> !wastesDevices(queue))
                .map(queue ->
                        new Change("use queue " + queue.name(), unaccepted().inQueue(queue.name())));
    }

    /** A job without GPUs is not sent to the GPU nodes. */
    private boolean wastesDevices(Queue queue) {
        NodeTable nodes = context.cluster().nodes();
        return ResourceKind.devices().stream()
                .anyMatch(kind -> Chunk.total(job.request().chunks()).amount(kind) == 0
                        && nodes.having(spec -> spec.hardware().amount(kind) > 0)
                                .containsAll(context.cluster().members(queue)));
    }

    private Stream<Change> otherQos() {
        return context
                .slurm()
                .flatMap(site -> site.payer(
                                job.request(),
                                Words.list(job.queue()).stream().findFirst().orElse(""))
                        .association())
                .stream()
                .flatMap(own -> own.values().list(Association.QOS).stream())
                .filter(name -> !job.request().qos().equals(Optional.of(name)))
                .map(name -> new Change("use QOS " + name, unaccepted().with(new JobOption.Qos(name))));
    }

    private Stream<Change> shared() {
        return Stream.of(new Change(
                        "share its nodes with other jobs", job.request().with(Request.Flag.WHOLE_NODES, false)))
                .filter(any -> job.request().is(Request.Flag.WHOLE_NODES)
                        && job.request().option(JobOption.Sbatch.class).isEmpty());
    }

    /** That its scheduler took the job says nothing of another queue or QOS. */
    private Request unaccepted() {
        return job.request().with(Request.Flag.ACCEPTED, false);
    }

    private long startWith(Request request) {
        Job changed = job.with(request);
        return startOf(ListedPriorities.moved(changed, priority, priorityOf(changed)));
    }

    private Map<Long, Double> priorityOf(Job one) {
        Job alone = one.with(one.request().without(JobOption.Dependencies.class));
        return ListedPriorities.ours(new Engine(context, state.withJobs(List.of(alone)), any -> {}));
    }

    /** {@link Run#FOREVER} if the forecast does not reach it. */
    private long startOf(Job tried) {
        Engine engine = new Engine(
                context,
                state.withJobs(state.jobs().stream()
                        .map(other -> other.id() == tried.id() ? tried : other)
                        .toList()),
                any -> {});
        engine.splitListedArrays();
        engine.schedule();
        return engine.find(tried.id())
                .flatMap(Job::run)
                .or(() -> Forecast.runOf(tried, engine))
                .map(Run::started)
                .orElse(Run.FOREVER);
    }
}
