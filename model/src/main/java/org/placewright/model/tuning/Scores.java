package org.placewright.model.tuning;

import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.LongStream;
import org.placewright.model.replay.JobStatistics;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Replay;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.SchedulingContext;

/**
 * What came of one replay.
 *
 * @param groups empty unless they were asked for
 */
record Scores(
        Map<Measure, Double> measures,
        double utilisation,
        int mostWaiting,
        Map<JobGroup, JobStatistics> groups,
        SkippedLines skips,
        List<String> notes) {
    double of(Measure measure) {
        return measures.getOrDefault(measure, 0.0);
    }

    static double mean(List<Scores> replays, Measure measure) {
        return replays.stream()
                .mapToDouble(scores -> scores.of(measure))
                .average()
                .orElse(0);
    }

    /** A job is wide with so many cores or more. */
    static Scores ofReplay(
            SchedulingContext context, Trace workload, int wideCores, boolean byGroup, Progress progress) {
        Map<JobGroup, JobStatistics> groups = new HashMap<>();
        LongSummaryStatistics waits = new LongSummaryStatistics();
        LongStream.Builder edges = LongStream.builder();
        LongSummaryStatistics wide = new LongSummaryStatistics();
        Replay.Result result = Replay.run(
                context,
                workload,
                (logged, job) -> {
                    int cores = LoggedJobs.cores(logged);
                    waits.accept(job.firstWait());
                    edges.add(2 * job.submitted() + 1).add(2 * (job.submitted() + job.firstWait()));
                    if (cores >= wideCores) {
                        wide.accept(job.firstWait());
                    }
                    if (byGroup) {
                        JobGroup.of(logged)
                                .forEach(group -> groups.computeIfAbsent(group, any -> new JobStatistics())
                                        .add(job, cores));
                    }
                },
                progress);
        JobStatistics all = result.all();
        return new Scores(
                Map.of(
                        Measure.WAIT,
                        all.meanWaitSeconds(),
                        Measure.SLOWDOWN,
                        all.meanBoundedSlowdown(),
                        Measure.HOPS,
                        all.meanHops(),
                        Measure.WIDE_WAIT,
                        wide.getAverage(),
                        Measure.LONGEST_WIDE_WAIT,
                        (double) Math.max(0, wide.getMax()),
                        Measure.LONGEST_WAIT,
                        (double) Math.max(0, waits.getMax()),
                        Measure.NEVER_STARTED,
                        (double) (workload.jobs().size() - all.jobs())),
                result.utilisation(all),
                mostWaiting(edges.build()),
                groups,
                result.skips(),
                result.notes());
    }

    /** From twice the time of each start, and one more than twice that of each arrival. */
    private static int mostWaiting(LongStream edges) {
        int waiting = 0;
        int most = 0;
        for (long edge : edges.sorted().toArray()) {
            waiting += edge % 2 == 0 ? -1 : 1;
            most = Math.max(most, waiting);
        }
        return most;
    }
}
