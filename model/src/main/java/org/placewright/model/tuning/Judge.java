package org.placewright.model.tuning;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.replay.JobStatistics;
import org.placewright.model.text.Refusal;
import org.placewright.model.whatif.Assignment;

/** Replays the site's settings and a candidate in pairs, on workloads of jobs that the search did not see. */
final class Judge {
    private static final int MOST_PAIRS = 96;
    private static final int LEAST_PAIRS_OF_A_CHANGE = 4;

    /** Of what is left of the budget. The rest measures each change. */
    private static final double SHARE_FOR_THE_VERDICT = 0.5;

    record Judgement(
            Tuning.Verdict verdict,
            Tuning.Figures before,
            Tuning.Figures after,
            Optional<Gain> gain,
            List<Measure> worsened,
            List<Tuning.Change> changes,
            List<Tuning.GroupEffect> groups,
            int workloads,
            List<String> notes) {}

    private final Goal goal;
    private final LogPart unseen;
    private final Replayer replayer;

    Judge(Goal goal, LogPart unseen, Replayer replayer) {
        this.goal = goal;
        this.unseen = unseen;
        this.replayer = replayer;
    }

    Judgement judge(List<List<Assignment>> changes) {
        double until = replayer.spent() + SHARE_FOR_THE_VERDICT * (1 - replayer.spent());
        List<List<Scores>> pairs = changes.isEmpty()
                ? replay(List.of(List.of()), true, 1, Gain.LEAST_PAIRS, until)
                : replay(List.of(List.of(), allBut(changes, -1)), true, Gain.LEAST_PAIRS, MOST_PAIRS, until);
        List<Scores> before = pairs.get(0);
        List<Scores> after = pairs.get(pairs.size() - 1);
        if (before.stream().allMatch(scores -> scores.groups().isEmpty())) {
            throw new Refusal(
                    before.get(0).skips().commonest().map(cause -> cause + "; ").orElse("")
                            + "no job of the log can run on this cluster");
        }
        Optional<Gain> gain = Optional.of(gain(before, after)).filter(any -> !changes.isEmpty());
        List<Measure> worsened = goal.guards().stream()
                .filter(measure ->
                        !measure.isWithin(measure.limit(), Scores.mean(before, measure), Scores.mean(after, measure)))
                .toList();
        List<String> notes = Stream.concat(before.get(0).notes().stream(), before.get(0).skips().messages().stream())
                .toList();
        if (gain.filter(Gain::isAboveNoise).isEmpty() || !worsened.isEmpty()) {
            return new Judgement(
                    gain.filter(Gain::isAboveNoise).isEmpty() ? Tuning.Verdict.NOISE : Tuning.Verdict.TOO_COSTLY,
                    figures(before),
                    figures(before),
                    gain,
                    worsened,
                    List.of(),
                    List.of(),
                    before.size(),
                    notes);
        }
        return new Judgement(
                Tuning.Verdict.BETTER,
                figures(before),
                figures(after),
                gain,
                worsened,
                effects(changes, before, after),
                groups(before, after),
                before.size(),
                notes);
    }

    /** The largest first, and without those that made no difference to any replay. */
    private List<Tuning.Change> effects(List<List<Assignment>> changes, List<Scores> before, List<Scores> after) {
        List<List<Scores>> without = changes.size() == 1
                ? List.of(before)
                : replay(
                        IntStream.range(0, changes.size())
                                .mapToObj(at -> allBut(changes, at))
                                .toList(),
                        false,
                        LEAST_PAIRS_OF_A_CHANGE,
                        after.size(),
                        1);
        List<Integer> needed = IntStream.range(0, changes.size())
                .filter(at -> !areAlike(without.get(at), after))
                .boxed()
                .toList();
        // Two changes may each stand in for the other.
        boolean suffice = needed.size() < changes.size()
                && areAlike(
                        replay(
                                        List.of(needed.stream()
                                                .map(changes::get)
                                                .flatMap(List::stream)
                                                .toList()),
                                        false,
                                        LEAST_PAIRS_OF_A_CHANGE,
                                        LEAST_PAIRS_OF_A_CHANGE,
                                        1)
                                .get(0),
                        after);
        return IntStream.range(0, changes.size())
                .filter(at -> !suffice || needed.contains(at))
                .mapToObj(at -> new Tuning.Change(
                        changes.get(at),
                        gain(without.get(at), after.subList(0, without.get(at).size()))))
                .sorted(Comparator.comparingDouble(change -> -change.effect().mean()))
                .toList();
    }

    private static boolean areAlike(List<Scores> few, List<Scores> all) {
        return IntStream.range(0, few.size())
                .allMatch(at -> few.get(at).measures().equals(all.get(at).measures()));
    }

    /** For each variant, its replays of the same first few workloads. */
    private List<List<Scores>> replay(
            List<List<Assignment>> variants, boolean byGroup, int least, int most, double until) {
        List<List<Scores>> results =
                variants.stream().<List<Scores>>map(any -> new ArrayList<>()).toList();
        for (int done = 0;
                done < least || (done < most && replayer.spent() + replayer.costOf(replayer.batchSize()) < until);
                done = results.get(0).size()) {
            int next =
                    Math.min(done < least ? least : most, done + Math.max(1, replayer.batchSize() / variants.size()));
            List<Scores> scores = replayer.run(IntStream.range(done, next)
                    .boxed()
                    .flatMap(workload ->
                            variants.stream().map(variant -> new Replayer.Task(variant, unseen, workload, byGroup)))
                    .toList());
            IntStream.range(0, scores.size())
                    .forEach(at -> results.get(at % variants.size()).add(scores.get(at)));
        }
        return results;
    }

    private Gain gain(List<Scores> before, List<Scores> after) {
        return Gain.of(
                before.stream().mapToDouble(scores -> scores.of(goal.measure())).toArray(),
                after.stream().mapToDouble(scores -> scores.of(goal.measure())).toArray());
    }

    private Tuning.Figures figures(List<Scores> replays) {
        BitSet skipped = new BitSet();
        replays.forEach(scores -> scores.skips().lines().values().forEach(skipped::or));
        return new Tuning.Figures(
                unseen.size() - skipped.cardinality(),
                skipped.cardinality(),
                replays.stream().mapToDouble(Scores::utilisation).average().orElse(0),
                Stream.of(Measure.values())
                        .collect(Collectors.toMap(measure -> measure, measure -> Scores.mean(replays, measure))));
    }

    private List<Tuning.GroupEffect> groups(List<Scores> before, List<Scores> after) {
        Map<JobGroup, Long> counts = unseen.jobs()
                .flatMap(JobGroup::of)
                .collect(Collectors.groupingBy(group -> group, Collectors.counting()));
        return counts.keySet().stream()
                .sorted(JobGroup.ORDER)
                .map(group -> new Tuning.GroupEffect(
                        group,
                        counts.getOrDefault(group, 0L).intValue(),
                        mean(before, group, JobStatistics::meanWaitSeconds),
                        mean(after, group, JobStatistics::meanWaitSeconds),
                        mean(before, group, JobStatistics::meanBoundedSlowdown),
                        mean(after, group, JobStatistics::meanBoundedSlowdown)))
                .filter(effect -> !Double.isNaN(effect.waitBefore() + effect.waitAfter()))
                .toList();
    }

    /** Over the group's jobs in all the replays; NaN if none ran. */
    private static double mean(List<Scores> replays, JobGroup group, ToDoubleFunction<JobStatistics> figure) {
        List<JobStatistics> parts = replays.stream()
                .flatMap(scores -> Stream.ofNullable(scores.groups().get(group)))
                .toList();
        return parts.stream()
                        .mapToDouble(part -> figure.applyAsDouble(part) * (double) part.jobs())
                        .sum()
                / (double) parts.stream().mapToLong(JobStatistics::jobs).sum();
    }

    private static List<Assignment> allBut(List<List<Assignment>> changes, int left) {
        return IntStream.range(0, changes.size())
                .filter(at -> at != left)
                .mapToObj(changes::get)
                .flatMap(List::stream)
                .toList();
    }
}
