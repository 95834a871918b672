package org.placewright.app.slurm;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Draw {
    private final SplittableRandom random;

    Draw(long seed) {
        random = new SplittableRandom(seed);
    }

    @SafeVarargs
    final <T> T of(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** From 1. */
    int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    void sometimes(int oneIn, List<String> list, String item) {
        if (oneIn(oneIn)) {
            list.add(item);
        }
    }
}
