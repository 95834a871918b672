package org.placewright.model.tuning;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.slurm.SlurmSite;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.whatif.Assignment;

/**
 * Searches a site's settings on two thirds of its log, and judges the result on the rest.
 *
 * @param pinned the settings to leave as they are, in which a star stands for any text
 */
public record Tuner(Goal goal, Budget budget, List<String> pinned, long seed) {
    /** The share of the budget at which the search ends. The rest is for judging. */
    private static final double SEARCH_ENDS = 0.82;

    /** Where replays are slow it ends sooner, to leave time for the fewest that can judge it. But the first ones are slow in any case. */
    private static final double EARLIEST_END = 0.6;

    /** The wide jobs are about this share of all. */
    private static final double WIDE_SHARE = 0.05;

    /** Refuses a pin that names no setting of the cluster. */
    public Tuner checkedFor(Cluster cluster) {
        pinned.forEach(pin -> Dimensions.matcher(pin, cluster));
        return this;
    }

    /** It blocks until the budget is spent, and interrupting its thread cancels it. */
    public Tuning run(Cluster design, Trace log, Progress progress) {
        Cluster cluster = asItsSchedulerPlaces(design);
        LogPart.Split split = LogPart.split(log, seed);
        int wideCores = wideCores(log);
        try (Replayer replayer = new Replayer(cluster, log, wideCores, budget, progress)) {
            Scores usual = replayer.run(List.of(new Replayer.Task(List.of(), split.searched(), -1, false)))
                    .get(0);
            List<Dimension> dimensions = Dimensions.of(
                    cluster,
                    new LogProfile(log, split.searched().workloadSeconds(), wideCores, usual.mostWaiting()),
                    pinned);
            Judge judge = new Judge(goal, split.unseen(), replayer);
            SettingSearch search = new SettingSearch(dimensions, goal, split.searched(), replayer, seed);
            int tried = dimensions.isEmpty()
                    ? 0
                    : search.explore(() ->
                            Math.max(EARLIEST_END, Math.min(SEARCH_ENDS, 1 - replayer.costOf(2 * Gain.LEAST_PAIRS))));
            boolean hasLearnt = tried
                    >= dimensions.stream()
                            .mapToInt(one -> one.choices().size() - 1)
                            .sum();
            Judge.Judgement found = hasLearnt ? conclude(search, judge) : judge.judge(List.of());
            progress.at(1);
            return new Tuning(
                    goal,
                    dimensions.isEmpty()
                            ? Tuning.Verdict.NOTHING_TO_SEARCH
                            : hasLearnt ? found.verdict() : Tuning.Verdict.TOO_LITTLE_TIME,
                    design,
                    found.before(),
                    found.after(),
                    found.gain(),
                    found.worsened(),
                    found.changes(),
                    found.groups(),
                    Dimensions.names(dimensions),
                    new Tuning.Basis(
                            split.searched().size(),
                            split.unseen().size(),
                            split.unseen().workloadSeconds(),
                            found.workloads(),
                            replayer.done(),
                            wideCores),
                    Stream.concat(found.notes().stream(), Dimensions.remarks(cluster, log).stream())
                            .toList());
        }
    }

    /** PBS and Torque take the first nodes that fit, where a cluster that names no placement would be replayed with compact. */
    private static Cluster asItsSchedulerPlaces(Cluster design) {
        return PbsSite.of(design).isPresent()
                        && !SlurmSite.isOne(design)
                        && design.settings().get(Settings.PLACEMENT).isEmpty()
                ? design.withSettings(design.settings().with(Settings.PLACEMENT, Optional.of(Placement.FIRST_FIT)))
                : design;
    }

    /** A result that costs too much gets one more cautious try. One that is only noise gets none, since tries would find luck. */
    private static Judge.Judgement conclude(SettingSearch search, Judge judge) {
        List<List<Assignment>> best = search.conclude(List.of());
        Judge.Judgement first = judge.judge(best);
        if (first.verdict() != Tuning.Verdict.TOO_COSTLY) {
            return first;
        }
        return Optional.of(search.conclude(first.worsened()))
                .filter(other -> !other.isEmpty() && !other.equals(best))
                .map(judge::judge)
                .filter(second -> second.verdict() == Tuning.Verdict.BETTER)
                .orElse(first);
    }

    /** If most jobs have the size at that share, only larger ones are wide, unless there are none. */
    private static int wideCores(Trace log) {
        int[] sizes = log.jobs().stream().mapToInt(LoggedJobs::cores).sorted().toArray();
        int least = sizes[(int) ((1 - WIDE_SHARE) * sizes.length)];
        return least > sizes[sizes.length / 2]
                ? least
                : IntStream.of(sizes).filter(size -> size > least).findFirst().orElse(least);
    }
}
