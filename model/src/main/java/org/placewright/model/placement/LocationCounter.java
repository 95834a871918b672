package org.placewright.model.placement;

import java.util.Arrays;
import java.util.BitSet;
import org.placewright.model.fabric.Island;

/** Counts the nodes of a bitmap at each location of an island, with one masked word operation for each run of nodes. */
final class LocationCounter {
    private final int locationCount;
    private final int[] locations;
    private final int[] words;
    private final long[] masks;

    LocationCounter(Island island) {
        locationCount = island.locationCount();
        int[] locationOfRun = new int[island.nodes().length];
        int[] wordOfRun = new int[locationOfRun.length];
        long[] maskOfRun = new long[locationOfRun.length];
        int runs = 0;
        for (int location = 0; location < locationCount; location++) {
            for (int node : island.nodesAt(location)) {
                if (runs == 0 || locationOfRun[runs - 1] != location || wordOfRun[runs - 1] != node >> 6) {
                    locationOfRun[runs] = location;
                    wordOfRun[runs++] = node >> 6;
                }
                maskOfRun[runs - 1] |= 1L << node;
            }
        }
        locations = Arrays.copyOf(locationOfRun, runs);
        words = Arrays.copyOf(wordOfRun, runs);
        masks = Arrays.copyOf(maskOfRun, runs);
    }

    int[] count(BitSet nodes) {
        long[] bits = nodes.toLongArray();
        int[] count = new int[locationCount];
        for (int run = 0; run < locations.length; run++) {
            if (words[run] < bits.length) {
                count[locations[run]] += Long.bitCount(bits[words[run]] & masks[run]);
            }
        }
        return count;
    }
}
