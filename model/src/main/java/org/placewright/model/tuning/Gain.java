package org.placewright.model.tuning;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The share by which a measure fell, over pairs of replays.
 *
 * @param low with {@code high}, the 95% interval of the mean, by the bootstrap
 * @param worst with {@code best}, the range of the single pairs without the tenth at either end
 * @param wins the pairs in which it fell at all
 */
public record Gain(double mean, double low, double high, double worst, double best, int wins, int pairs) {
    /** With fewer pairs, three wins in four happen by chance more than one time in twenty. */
    static final int LEAST_PAIRS = 16;

    private static final double LEAST_GAIN = 0.02;
    private static final int RESAMPLES = 2_000;

    static Gain of(double[] before, double[] after) {
        int pairs = before.length;
        Random random = new Random(1);
        double[] means = DoubleStream.generate(
                        () -> share(before, after, random.ints(pairs, 0, pairs).toArray()))
                .limit(RESAMPLES)
                .sorted()
                .toArray();
        double[] single = IntStream.range(0, pairs)
                .mapToDouble(at -> share(before, after, at))
                .sorted()
                .toArray();
        return new Gain(
                share(before, after, IntStream.range(0, pairs).toArray()),
                means[RESAMPLES / 40],
                means[RESAMPLES - 1 - RESAMPLES / 40],
                single[pairs / 10],
                single[pairs - 1 - pairs / 10],
                (int) DoubleStream.of(single).filter(gain -> gain > 0).count(),
                pairs);
    }

    /** More replays of the same few jobs narrow the interval without end, but they do not raise the share of wins. So both must hold. */
    public boolean isAboveNoise() {
        return pairs >= LEAST_PAIRS && mean >= LEAST_GAIN && low > 0 && 4 * wins >= 3 * pairs;
    }

    private static double share(double[] before, double[] after, int... pairs) {
        double was = IntStream.of(pairs).mapToDouble(at -> before[at]).sum();
        double now = IntStream.of(pairs).mapToDouble(at -> after[at]).sum();
        return was > 0 ? 1 - now / was : now > 0 ? -1 : 0;
    }
}
