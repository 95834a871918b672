package org.placewright.model.tuning;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Estimates what each choice adds to the logarithm of each measure, by Bayesian linear regression. Replays are compared only with others of
 * the same workload, which takes out most of the noise. For p choices, learning a replay costs p squared, and a fit p cubed.
 */
final class EffectModel {

    /** The noise of one replay, until it is measured. It counts as so many replays. */
    private static final double PRIOR_NOISE = 0.08;

    private static final int PRIOR_REPLAYS = 8;

    /** Effects by a choice's place, and a way to draw others for the goal that the replays make as likely. */
    record Fit(Map<Measure, double[]> effects, Function<Random, double[]> drawForGoal) {}

    private final double[] spreads;
    private final int size;
    private final Measure goal;
    private final double[][] products;
    private final Map<Measure, double[]> sums = new EnumMap<>(Measure.class);
    private double squaresOfGoal;
    private double freedom;

    /** The spreads say by about what share each choice is expected to change a measure. Where replays are noisier than usual, so are the effects taken to be larger. */
    EffectModel(double[] spreads, Measure goal) {
        this.spreads = spreads;
        size = spreads.length;
        this.goal = goal;
        products = new double[size][size];
        Stream.of(Measure.values()).forEach(measure -> sums.put(measure, new double[size]));
    }

    /** Replays of one workload, each with the places of its choices. */
    void learn(List<int[]> chosen, List<Scores> scores) {
        double[] usual = new double[size];
        chosen.forEach(places -> IntStream.of(places).forEach(place -> usual[place] -= 1.0 / chosen.size()));
        for (int at = 0; at < chosen.size(); at++) {
            double[] row = usual.clone();
            IntStream.of(chosen.get(at)).forEach(place -> row[place]++);
            for (int place = 0; place < size; place++) {
                addScaled(products[place], row, row[place]);
            }
            Scores own = scores.get(at);
            sums.forEach((measure, sum) -> {
                double excess = measure.logarithm(own.of(measure))
                        - scores.stream()
                                .mapToDouble(other -> measure.logarithm(other.of(measure)))
                                .average()
                                .orElseThrow();
                addScaled(sum, row, excess);
                squaresOfGoal += measure == goal ? excess * excess : 0;
            });
        }
        freedom += chosen.size() - 1;
    }

    /** Makes all that was learnt so far count by this factor. */
    void forget(double factor) {
        Stream.concat(Stream.of(products), sums.values().stream())
                .forEach(row -> Arrays.setAll(row, at -> factor * row[at]));
        squaresOfGoal *= factor;
        freedom *= factor;
    }

    Fit fit() {
        double[][] lower = cholesky();
        Map<Measure, double[]> effects = new EnumMap<>(Measure.class);
        sums.forEach((measure, sum) -> effects.put(measure, backward(lower, forward(lower, sum))));
        double[] ofGoal = Objects.requireNonNull(effects.get(goal));
        double[] sum = Objects.requireNonNull(sums.get(goal));
        double explained = IntStream.range(0, size)
                .mapToDouble(place -> ofGoal[place] * sum[place])
                .sum();
        double variance = (Math.max(0, squaresOfGoal - explained) + PRIOR_REPLAYS * PRIOR_NOISE * PRIOR_NOISE)
                / (freedom + PRIOR_REPLAYS);
        double noise = Math.sqrt(variance);
        return new Fit(effects, random -> {
            double[] drawn = ofGoal.clone();
            addScaled(
                    drawn,
                    backward(
                            lower,
                            DoubleStream.generate(random::nextGaussian)
                                    .limit(size)
                                    .toArray()),
                    noise);
            return drawn;
        });
    }

    /** The lower factor of the products with the prior added to their diagonal. */
    private double[][] cholesky() {
        double[][] lower = new double[size][size];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column <= row; column++) {
                double rest = products[row][column]
                        + (row == column ? PRIOR_NOISE * PRIOR_NOISE / (spreads[row] * spreads[row]) : 0);
                for (int at = 0; at < column; at++) {
                    rest -= lower[row][at] * lower[column][at];
                }
                lower[row][column] = row == column ? Math.sqrt(rest) : rest / lower[column][column];
            }
        }
        return lower;
    }

    private static double[] forward(double[][] lower, double[] right) {
        double[] solved = right.clone();
        for (int row = 0; row < solved.length; row++) {
            for (int at = 0; at < row; at++) {
                solved[row] -= lower[row][at] * solved[at];
            }
            solved[row] /= lower[row][row];
        }
        return solved;
    }

    private static double[] backward(double[][] lower, double[] right) {
        double[] solved = right.clone();
        for (int row = solved.length - 1; row >= 0; row--) {
            for (int at = row + 1; at < solved.length; at++) {
                solved[row] -= lower[at][row] * solved[at];
            }
            solved[row] /= lower[row][row];
        }
        return solved;
    }

    private static void addScaled(double[] sum, double[] values, double factor) {
        for (int at = 0; at < sum.length; at++) {
            sum[at] += factor * values[at];
        }
    }
}
