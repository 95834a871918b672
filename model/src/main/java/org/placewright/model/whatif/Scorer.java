package org.placewright.model.whatif;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.node.NodeTable;
import org.placewright.model.replay.JobStatistics;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Replay;
import org.placewright.model.replay.Trace;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.Routing;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.status.Activity;

/** Replays one variant, and keeps its figures by group. */
final class Scorer implements Replay.Observer {
    private static final int SLICES = 120;

    private record Score(JobStatistics statistics, DoubleSummaryStatistics shared) {}

    private final Map<Trial.Group, Score> scores = new HashMap<>();
    private final LinkSharing sharing;
    private final Activity activity;
    private final DoubleSummaryStatistics realWaits = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics replayedWaits = new DoubleSummaryStatistics();
    private final DoubleStream.Builder errors = DoubleStream.builder();

    private Scorer(LinkSharing sharing, Activity activity) {
        this.sharing = sharing;
        this.activity = activity;
    }

    static Trial run(Variant variant, Trace trace, Progress progress) {
        SchedulingContext context =
                SchedulingContext.of(Replay.prepared(variant.cluster(), trace, SettingValues.DEFAULTS));
        NodeTable nodes = variant.cluster().nodes();
        Routing routing = RoutingModel.defaultFor(context.fabric());
        long end = trace.jobs().stream()
                .mapToLong(job -> job.submitted() + Math.min(LoggedJobs.runSeconds(job), LoggedJobs.limitSeconds(job)))
                .max()
                .orElse(0);
        Scorer scorer = new Scorer(
                new LinkSharing(nodes, new Routes(context.fabric(), routing)),
                new Activity(trace.firstSubmission(), end, SLICES, nodes.cores(nodes.all())));
        Replay.Result result = Replay.run(context, trace, scorer, progress);
        Map<Trial.Group, Map<Figure, Double>> figures =
                new HashMap<>(Map.of(Trial.Group.ALL, Map.of(Figure.JOBS, 0.0)));
        scorer.scores.forEach((group, score) -> figures.put(
                group,
                Map.of(
                        Figure.JOBS, (double) score.statistics().jobs(),
                        Figure.WAIT, score.statistics().meanWaitSeconds(),
                        Figure.SLOWDOWN, score.statistics().meanBoundedSlowdown(),
                        Figure.UTILISATION, result.utilisation(score.statistics()),
                        Figure.HOPS, score.statistics().meanHops(),
                        Figure.SHARED_LINKS, score.shared().getAverage())));
        return new Trial(
                variant.name(),
                routing.label(),
                figures,
                scorer.activity,
                scorer.accuracy(),
                result.skips(),
                Stream.concat(result.notes().stream(), Replay.remarkOnQueues(variant.cluster(), trace).stream())
                        .toList());
    }

    @Override
    public void started(Job job) {
        sharing.started(job);
    }

    @Override
    public void ended(Job logged, Job job) {
        int cores = LoggedJobs.cores(logged);
        double shared = sharing.ended(job);
        int size = LoggedJobs.sizeClass(cores);
        for (Trial.Group group : List.of(
                Trial.Group.ALL,
                new Trial.Group(Trial.Kind.QUEUE, logged.queue().isEmpty() ? "(none)" : logged.queue(), 0),
                new Trial.Group(Trial.Kind.SIZE, Integer.toString(size), size))) {
            Score score =
                    scores.computeIfAbsent(group, any -> new Score(new JobStatistics(), new DoubleSummaryStatistics()));
            score.statistics().add(job, cores);
            if (job.run().orElseThrow().shares().size() > 1) {
                score.shared().accept(shared);
            }
        }
        activity.add(job);
        LoggedJobs.realWait(logged).ifPresent(realWait -> {
            double wait = (double) job.firstWait();
            realWaits.accept((double) realWait);
            replayedWaits.accept(wait);
            errors.add(Math.abs(wait - realWait));
        });
    }

    private Optional<Trial.Accuracy> accuracy() {
        double[] sorted = errors.build().sorted().toArray();
        return sorted.length == 0
                ? Optional.empty()
                : Optional.of(new Trial.Accuracy(
                        sorted.length,
                        realWaits.getAverage(),
                        replayedWaits.getAverage(),
                        sorted[sorted.length / 2],
                        DoubleStream.of(sorted).average().orElseThrow()));
    }
}
