package org.placewright.model.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.placewright.model.whatif.Assignment;
import org.placewright.model.whatif.SettingKey;

/**
 * Finds one choice for each dimension by Thompson sampling. Each candidate is the best one under effects that are drawn from an
 * {@link EffectModel}, so the replays go where a gain is likely or unknown. No workload is used twice, so a schedule that was lucky once
 * gains nothing.
 */
final class SettingSearch {
    private static final int CANDIDATES_OF_A_WORKLOAD = 8;

    /** A replay counts by its number to this power. Later ones are nearer to the best settings, where a choice may act otherwise. */
    private static final double FORGETTING = 0.7;

    /** The share of a candidate's changes that are left out at random. One that always came with a useful one would share its credit. */
    private static final double LEFT_OUT = 0.12;

    /**
     * How the best candidate under some effects is found.
     *
     * @param priceOfAChange what a change must gain to be worth its place in the configuration, as a share of the goal
     * @param priceOfExcess a little above its aim, another measure costs as much as the goal gains. From halfway to its limit it costs so many times more.
     * @param starts from how many candidates to descend. One change may pay only together with another that makes up for its cost.
     */
    private record Descent(double priceOfAChange, double priceOfExcess, int starts) {}

    /** Its prices are low, so that a choice is not given up for a few unlucky replays. */
    private static final Descent WHILE_SEARCHING = new Descent(0.004, 0.5, 12);

    private static final Descent AT_THE_END = new Descent(0.008, 20, 500);

    private final List<Dimension> dimensions;
    private final Goal goal;
    private final LogPart part;
    private final Replayer replayer;
    private final Random random;
    private final EffectModel model;

    /** The place in the model of each dimension's first change. */
    private final int[] firstPlace;

    private int workloads;

    SettingSearch(List<Dimension> dimensions, Goal goal, LogPart part, Replayer replayer, long seed) {
        this.dimensions = dimensions;
        this.goal = goal;
        this.part = part;
        this.replayer = replayer;
        random = new Random(seed);
        firstPlace = new int[dimensions.size() + 1];
        for (int at = 0; at < dimensions.size(); at++) {
            firstPlace[at + 1] = firstPlace[at] + dimensions.get(at).choices().size() - 1;
        }
        model = new EffectModel(
                dimensions.stream()
                        .flatMapToDouble(one -> one.choices().stream().skip(1).mapToDouble(any -> one.spread()))
                        .toArray(),
                goal.measure());
    }

    /** Tries candidates until a share of the budget is spent. Returns how many were replayed. */
    int explore(DoubleSupplier until) {
        int tried = 0;
        while (replayer.spent() < until.getAsDouble()) {
            EffectModel.Fit fit = model.fit();
            List<int[]> candidates = new ArrayList<>();
            List<Replayer.Task> tasks = new ArrayList<>();
            while (tasks.size() < replayer.batchSize()) {
                for (int at = 0; at < CANDIDATES_OF_A_WORKLOAD; at++) {
                    // The site's own settings tie every workload to the others.
                    int[] candidate = at == 0 ? new int[dimensions.size()] : draw(fit);
                    candidates.add(candidate);
                    tasks.add(task(candidate, workloads));
                }
                workloads++;
            }
            List<Scores> scores = replayer.runUntil(tasks, until.getAsDouble()).orElse(List.of());
            model.forget(Math.pow((tried + 1.0) / (tried + scores.size() + 1.0), FORGETTING));
            for (int from = 0; from < scores.size(); from += CANDIDATES_OF_A_WORKLOAD) {
                int to = from + CANDIDATES_OF_A_WORKLOAD;
                model.learn(
                        candidates.subList(from, to).stream().map(this::places).toList(), scores.subList(from, to));
            }
            tried += scores.size();
        }
        return tried;
    }

    /** The changes that are best by all that is known, each of one dimension, among those under which some measures do not grow at all. */
    List<List<Assignment>> conclude(List<Measure> held) {
        EffectModel.Fit fit = model.fit();

        return changes(best(fit, Objects.requireNonNull(fit.effects().get(goal.measure())), AT_THE_END, held));
    }

    private int[] draw(EffectModel.Fit fit) {
        return IntStream.of(best(fit, fit.drawForGoal().apply(random), WHILE_SEARCHING, List.of()))
                .map(choice -> random.nextDouble() < LEFT_OUT ? 0 : choice)
                .toArray();
    }

    /** By changing one dimension at a time for as long as that helps, from the site's own settings and from random ones. */
    private int[] best(EffectModel.Fit fit, double[] ofGoal, Descent descent, List<Measure> held) {
        List<Measure> guards = goal.guards();
        ToDoubleFunction<int[]> cost = candidate -> {
            int[] places = places(candidate);
            double excess = 0;
            for (Measure guard : guards) {
                double growth =
                        Math.expm1(sum(Objects.requireNonNull(fit.effects().get(guard)), places));
                excess += Math.max(0, growth - guard.aim())
                        + descent.priceOfExcess
                                * Math.max(0, growth - (held.contains(guard) ? 0 : (guard.aim() + guard.limit()) / 2));
            }
            return sum(ofGoal, places) + descent.priceOfAChange * places.length + excess;
        };
        List<int[]> found = new ArrayList<>();
        for (int start = 0; start < descent.starts; start++) {
            int[] candidate = start == 0
                    ? new int[dimensions.size()]
                    : dimensions.stream()
                            .mapToInt(one -> random.nextInt(one.choices().size()))
                            .toArray();
            double lowest = cost.applyAsDouble(candidate);
            for (double before = Double.POSITIVE_INFINITY; lowest < before; ) {
                before = lowest;
                for (int at = 0; at < candidate.length; at++) {
                    for (int choice = 0; choice < dimensions.get(at).choices().size(); choice++) {
                        int kept = candidate[at];
                        candidate[at] = choice;
                        double own = cost.applyAsDouble(candidate);
                        candidate[at] = own < lowest ? choice : kept;
                        lowest = Math.min(lowest, own);
                    }
                }
            }
            found.add(candidate);
        }
        return Collections.min(found, Comparator.comparingDouble(cost));
    }

    private static double sum(double[] effects, int[] places) {
        double sum = 0;
        for (int place : places) {
            sum += effects[place];
        }
        return sum;
    }

    private int[] places(int[] candidate) {
        int[] places = new int[candidate.length];
        int count = 0;
        for (int at = 0; at < candidate.length; at++) {
            if (candidate[at] > 0) {
                places[count++] = firstPlace[at] + candidate[at] - 1;
            }
        }
        return Arrays.copyOf(places, count);
    }

    /** Where two dimensions set one setting, the later one holds. */
    private List<List<Assignment>> changes(int[] candidate) {
        Set<SettingKey> taken = new HashSet<>();
        List<List<Assignment>> changes = new ArrayList<>();
        for (int at = candidate.length - 1; at >= 0; at--) {
            changes.add(
                    0,
                    dimensions.get(at).choices().get(candidate[at]).stream()
                            .filter(one -> taken.add(one.key()))
                            .toList());
        }
        changes.removeIf(List::isEmpty);
        return changes;
    }

    private Replayer.Task task(int[] candidate, int workload) {
        return new Replayer.Task(
                changes(candidate).stream().flatMap(List::stream).toList(), part, workload, false);
    }
}
