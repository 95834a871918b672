package org.placewright.app.support;

import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
public final class Draw {
    private final SplittableRandom random;

    public Draw(long seed) {
        random = new SplittableRandom(seed);
    }

    @SafeVarargs
    public final <T> T of(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** From 1. */
    public int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    public boolean oneIn(int times) {
        return random.nextInt(times) == 0;
    }

    public void sometimes(int oneIn, List<String> list, String item) {
        if (oneIn(oneIn)) {
            list.add(item);
        }
    }
}
