package org.placewright.model.tuning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GainTest {
    /** Of 200 judgements of pairs whose replays each vary by a tenth, as schedules do. */
    private static long accepted(double trueGain, int pairs) {
        Random random = new Random(1);
        Function<Double, double[]> replays =
                mean -> DoubleStream.generate(() -> mean * Math.exp(0.1 * random.nextGaussian()))
                        .limit(pairs)
                        .toArray();
        return IntStream.range(0, 200)
                .filter(any ->
                        Gain.of(replays.apply(1.0), replays.apply(1 - trueGain)).isAboveNoise())
                .count();
    }

    @Test
    void noiseIsSeldomTakenForAGainAndALargeGainIsSeldomMissed() {
        assertThat(accepted(0, Gain.LEAST_PAIRS)).isLessThan(10);
        assertThat(accepted(0, 48)).isZero();
        assertThat(accepted(0.2, Gain.LEAST_PAIRS)).isGreaterThan(190);
        assertThat(accepted(0.5, Gain.LEAST_PAIRS - 1)).isZero();
    }
}
