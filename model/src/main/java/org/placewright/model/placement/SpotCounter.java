package org.placewright.model.placement;

import java.util.Arrays;
import java.util.BitSet;
import org.placewright.model.fabric.Island;

/** Counts the nodes of a bitmap at each spot of an island, with one masked word operation for each run of nodes. */
final class SpotCounter {
    private final int spotCount;
    private final int[] spots;
    private final int[] words;
    private final long[] masks;

    SpotCounter(Island island) {
        spotCount = island.spotCount();
        int[] spotOfRun = new int[island.nodes().length];
        int[] wordOfRun = new int[spotOfRun.length];
        long[] maskOfRun = new long[spotOfRun.length];
        int runs = 0;
        for (int spot = 0; spot < spotCount; spot++) {
            for (int node : island.nodesAt(spot)) {
                if (runs == 0 || spotOfRun[runs - 1] != spot || wordOfRun[runs - 1] != node >> 6) {
                    spotOfRun[runs] = spot;
                    wordOfRun[runs++] = node >> 6;
                }
                maskOfRun[runs - 1] |= 1L << node;
            }
        }
        spots = Arrays.copyOf(spotOfRun, runs);
        words = Arrays.copyOf(wordOfRun, runs);
        masks = Arrays.copyOf(maskOfRun, runs);
    }

    int[] count(BitSet nodes) {
        long[] bits = nodes.toLongArray();
        int[] count = new int[spotCount];
        for (int run = 0; run < spots.length; run++) {
            if (words[run] < bits.length) {
                count[spots[run]] += Long.bitCount(bits[words[run]] & masks[run]);
            }
        }
        return count;
    }
}
