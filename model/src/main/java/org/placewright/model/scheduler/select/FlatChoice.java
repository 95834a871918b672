package org.placewright.model.scheduler.select;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Slurm's ways to choose nodes without a topology. The usual one takes runs of nodes that follow each other by name: the lightest,
 * and among those the smallest that holds the job, or else the largest. It costs the candidates, and the runs for each run taken.
 */
final class FlatChoice {
    private record Run(int[] places, long weight, boolean hasTaken, Choice.Supply supply) {}

    private FlatChoice() {}

    static void inRuns(Choice choice, boolean isContiguous) {
        List<Run> runs = runs(choice, isContiguous);
        if (isContiguous && runs.stream().filter(Run::hasTaken).count() > 1) {
            return;
        }
        boolean hasRequired = choice.taken().length > 0;
        runs.removeIf(run ->
                run.supply.nodes == 0 || (isContiguous && (!run.supply.suffices() || run.hasTaken != hasRequired)));
        while (choice.wantsMore() && !runs.isEmpty()) {
            int best = 0;
            for (int at = 1; at < runs.size(); at++) {
                best = isBetter(runs.get(at), runs.get(best)) ? at : best;
            }
            takeFrom(runs.remove(best), choice);
            if (isContiguous) {
                return;
            }
        }
    }

    /** One after another: the lightest first, and among equals in this order. */
    static void inOrder(Choice choice, Comparator<Integer> amongEquals) {
        choice.takeFrom(IntStream.range(0, choice.candidates.size)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(at -> choice.candidates.weights[at])
                        .thenComparing(amongEquals))
                .mapToInt(Integer::intValue)
                .toArray());
    }

    private static List<Run> runs(Choice choice, boolean ignoresWeights) {
        Candidates all = choice.candidates;
        List<Run> runs = new ArrayList<>();
        for (int from = 0, to; from < all.size; from = to) {
            boolean hasTaken = choice.has(from);
            for (to = from + 1;
                    to < all.size
                            && all.nodes[to] == all.nodes[to - 1] + 1
                            && (ignoresWeights || all.weights[to] == all.weights[from]);
                    to++) {
                hasTaken |= choice.has(to);
            }
            int[] places = new int[to - from];
            for (int at = 0; at < places.length; at++) {
                places[at] = from + at;
            }
            runs.add(new Run(places, all.weights[from], hasTaken, choice.supplyOf(places)));
        }
        return runs;
    }

    private static boolean isBetter(Run run, Run best) {
        if (run.hasTaken && !best.hasTaken) {
            return true;
        }
        if (run.weight != best.weight) {
            return run.weight < best.weight;
        }
        return run.supply.suffices()
                ? !best.supply.suffices() || run.supply.cpus < best.supply.cpus
                : !best.supply.suffices() && run.supply.cpus > best.supply.cpus;
    }

    private static void takeFrom(Run run, Choice choice) {
        int[] cpus = choice.candidates.cpus;
        if (run.hasTaken) {
            // Upwards from the first node that the job names, and then downwards.
            int first = IntStream.of(run.places).filter(choice::has).findFirst().orElseThrow();
            choice.takeFrom(IntStream.concat(
                            IntStream.of(run.places).filter(at -> at > first),
                            IntStream.range(run.places[0], first).map(at -> first - 1 - at + run.places[0]))
                    .toArray());
            return;
        }
        int tightest = -1;
        for (int at = 0; at < run.places.length && choice.missingNodes() <= 1; at++) {
            int place = run.places[at];
            if (cpus[place] >= choice.missingCpus()
                    && (tightest < 0 || cpus[place] < cpus[tightest])
                    && choice.supplyOf(new int[] {place}).suffices()) {
                tightest = place;
            }
        }
        for (int place : tightest < 0 ? run.places : new int[] {tightest}) {
            if (choice.wantsMore() && !(choice.isLastNode() && cpus[place] < choice.missingCpus())) {
                choice.take(place);
            }
        }
    }
}
