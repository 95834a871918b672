package org.placewright.model.placement;

/**
 * A job's nodes in and around one subcube. The subcube is filled half by half, and then nodes move to other corners for as long
 * as that saves hops. Only the subcube and the corners next to it are looked at, and a distance is a sum over the dimensions,
 * so the cost does not grow with the rest of the hypercube.
 */
final class SubcubeAllocation {

    private final int[] freeAt;
    private final int total;

    /** For each dimension, how many of the job's nodes have its bit set. */
    private final long[] upper;

    private final int[] corners;
    private final int[] taken;
    private int size;

    /**
     * The subcube is the corners that agree with {@code base} outside the spanned dimensions. It must have {@code
     * total} free nodes.
     */
    SubcubeAllocation(int[] freeAt, int spanned, int base, int total) {
        this.freeAt = freeAt;
        this.total = total;
        upper = new long[Integer.numberOfTrailingZeros(freeAt.length)];
        int order = Integer.bitCount(spanned);
        corners = new int[(upper.length - order + 1) << order];
        taken = new int[corners.length];
        fill(spanned, base);
        for (int rest = ~spanned & (freeAt.length - 1); rest != 0; rest &= rest - 1) {
            add(spanned, base ^ Integer.lowestOneBit(rest), 0);
        }
    }

    /** Splits along the dimension that leaves most on one side, takes that side, and goes on with what is missing. */
    private void fill(int wholeSpan, int wholeBase) {
        int spanned = wholeSpan;
        int base = wholeBase;
        int missing = total;
        while (spanned != 0) {
            int all = freeIn(spanned, base);
            int bestBit = 0;
            int bestBase = 0;
            int fullest = -1;
            for (int rest = spanned; rest != 0; rest &= rest - 1) {
                int bit = Integer.lowestOneBit(rest);
                int lower = freeIn(spanned ^ bit, base);
                if (Math.max(lower, all - lower) >= fullest) {
                    fullest = Math.max(lower, all - lower);
                    bestBit = bit;
                    bestBase = lower == fullest ? base : base | bit;
                }
            }
            spanned ^= bestBit;
            if (fullest < missing) {
                add(spanned, bestBase, Integer.MAX_VALUE);
                missing -= fullest;
                base = bestBase ^ bestBit;
            } else {
                add(spanned, bestBase ^ bestBit, 0);
                base = bestBase;
            }
        }
        add(0, base, missing);
    }

    private int freeIn(int spanned, int base) {
        int free = freeAt[base];
        for (int offset = spanned; offset != 0; offset = (offset - 1) & spanned) {
            free += freeAt[base | offset];
        }
        return free;
    }

    /** Lists the corners of a subcube that have room, and takes up to so many nodes at each. */
    private void add(int spanned, int base, int each) {
        int offset = 0;
        do {
            if (freeAt[base | offset] > 0) {
                corners[size] = base | offset;
                change(size++, Math.min(each, freeAt[base | offset]));
            }
            offset = (offset - spanned) & spanned;
        } while (offset != 0);
    }

    private void change(int at, int nodes) {
        taken[at] += nodes;
        for (int bits = nodes == 0 ? 0 : corners[at]; bits != 0; bits &= bits - 1) {
            upper[Integer.numberOfTrailingZeros(bits)] += nodes;
        }
    }

    /** Each step tries the few most outlying corners in use against every corner with room. */
    SubcubeAllocation improved() {
        long[] distance = new long[size];
        int steps = 0;
        while (steps < LocalSearch.MAX_STEPS && moveOnce(distance)) {
            steps++;
        }
        return this;
    }

    private boolean moveOnce(long[] distance) {
        for (int at = 0; at < size; at++) {
            distance[at] = distance(corners[at]);
        }
        long bestSaving = 0;
        int source = -1;
        int target = -1;
        for (int from : LocalSearch.farthestInUse(distance, at -> taken[at] > 0)) {
            for (int to = 0; to < size; to++) {
                long moved = movable(from, to);
                long saving =
                        moved * (distance[from] - distance[to] + moved * Integer.bitCount(corners[from] ^ corners[to]));
                if (saving > bestSaving) {
                    bestSaving = saving;
                    source = from;
                    target = to;
                }
            }
        }
        if (source >= 0) {
            int moved = movable(source, target);
            change(source, -moved);
            change(target, moved);
        }
        return source >= 0;
    }

    private int movable(int from, int to) {
        return Math.min(taken[from], freeAt[corners[to]] - taken[to]);
    }

    /** The total hops from a corner to the job's nodes, relative to corner 0. Only differences are used. */
    private long distance(int corner) {
        long distance = 0;
        for (int bits = corner; bits != 0; bits &= bits - 1) {
            distance += total - 2 * upper[Integer.numberOfTrailingZeros(bits)];
        }
        return distance;
    }

    long pairwiseHops() {
        long hops = 0;
        for (long above : upper) {
            hops += above * (total - above);
        }
        return hops;
    }

    /** The hops from the job's nodes to some others, given how many of those are in the upper half of each dimension. */
    long hopsTo(long[] upperHalves, long nodes) {
        long hops = 0;
        for (int d = 0; d < upper.length; d++) {
            hops += upper[d] * (nodes - upperHalves[d]) + (total - upper[d]) * upperHalves[d];
        }
        return hops;
    }

    int[] byLocation(int[] switchAt) {
        int[] counts = new int[switchAt.length];
        for (int at = 0; at < size; at++) {
            counts[switchAt[corners[at]]] = taken[at];
        }
        return counts;
    }
}
