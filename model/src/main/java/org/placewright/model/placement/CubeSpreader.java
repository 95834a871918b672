package org.placewright.model.placement;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.CubeMetric;

/**
 * Placement by subcubes. It counts the free nodes of subcubes by folding one dimension at a time, and looks in the
 * smallest that hold the job. A job that fills a subcube along the first dimensions gets it, best fit first. Otherwise
 * the fullest few are filled half by half, and improved by {@link Descent}.
 *
 * <p>Up to 8 dimensions all 3^D subcubes are counted. Above that, only those whose dimensions are consecutive in cyclic
 * order, which costs D times the number of switches.
 */
final class CubeSpreader implements Spreader {
    private static final int MAX_EXHAUSTIVE = 8;
    private static final int CANDIDATES_A_SIZE = 12;
    private static final long WORK_BUDGET = 1_000_000;

    /** The corners that agree with a base outside the spanned dimensions. */
    private record Subcube(int spanned, int base, int free) {}

    private final CubeMetric metric;
    private final int dimensions;
    private final int[] switchAt;

    CubeSpreader(CubeMetric metric) {
        this.metric = metric;
        dimensions = metric.cube().dimensions();
        switchAt = metric.cube().switchAt();
    }

    @Override
    public int[] spread(int[] least, int[] most, int total) {
        if (Spreader.sum(least) > 0) {
            return new GraphSpreader(metric).spread(least, most, total);
        }
        int[][] aligned = new int[dimensions + 1][];
        aligned[0] = new int[most.length];
        int largest = 0;
        for (int corner = 0; corner < most.length; corner++) {
            aligned[0][corner] = most[switchAt[corner]];
            largest = Math.max(largest, aligned[0][corner]);
        }
        for (int d = 0; d < dimensions; d++) {
            aligned[d + 1] = fold(aligned[d], 0);
        }
        int order = 32 - Integer.numberOfLeadingZeros((total - 1) / largest);
        int block = tightestBlock(aligned, order, total);
        if (block >= 0 && (order == 0 || total == largest << order)) {
            return fill(new Subcube((1 << order) - 1, block << order, total), aligned[0], total);
        }
        List<Subcube> candidates = new ArrayList<>();
        if (block >= 0) {
            candidates.add(new Subcube((1 << order) - 1, block << order, aligned[order][block]));
        }
        candidates.addAll(new Census(aligned[0], total).fullestOfSmallest());
        long affordable = WORK_BUDGET / ((long) most.length * (total / largest + 1)) + 2;
        return cheapest(
                candidates.subList(0, (int) Math.min(candidates.size(), affordable)), aligned[0], least, most, total);
    }

    private int[] cheapest(List<Subcube> candidates, int[] freeAt, int[] least, int[] most, int total) {
        List<int[]> choices = new ArrayList<>();
        for (Subcube candidate : candidates) {
            int[] take = fill(candidate, freeAt, total);
            Descent.improve(metric, least, most, take, Descent.distances(metric, take));
            choices.add(take);
        }
        return new Remoteness(metric, most).best(choices);
    }

    /** The aligned block of an order that holds the job with least to spare, and then in the fullest surroundings; or -1. */
    private int tightestBlock(int[][] aligned, int order, int total) {
        int best = -1;
        for (int block = 0; block < aligned[order].length; block++) {
            if (aligned[order][block] >= total) {
                int difference = best < 0 ? -1 : 0;
                for (int up = 0; difference == 0 && order + up < dimensions; up++) {
                    difference = aligned[order + up][block >> up] - aligned[order + up][best >> up];
                }
                best = difference < 0 ? block : best;
            }
        }
        return best;
    }

    /** Splits along the dimension that leaves most on one side, takes that side, and goes on with what is missing. */
    private int[] fill(Subcube start, int[] freeAt, int total) {
        int[] take = new int[freeAt.length];
        int spanned = start.spanned();
        int base = start.base();
        int missing = total;
        while (spanned != 0 && missing > 0) {
            int bestBit = 0;
            int bestBase = 0;
            int fullest = -1;
            for (int rest = spanned; rest != 0; rest &= rest - 1) {
                int bit = Integer.lowestOneBit(rest);
                for (int half : new int[] {base | bit, base}) {
                    int free = freeIn(spanned ^ bit, half, freeAt);
                    if (free >= fullest) {
                        fullest = free;
                        bestBit = bit;
                        bestBase = half;
                    }
                }
            }
            spanned ^= bestBit;
            base = bestBase;
            if (fullest < missing) {
                takeAll(spanned, base, freeAt, take);
                missing -= fullest;
                base ^= bestBit;
            }
        }
        take[switchAt[base]] = missing;
        return take;
    }

    private static int freeIn(int spanned, int base, int[] freeAt) {
        int free = freeAt[base];
        for (int offset = spanned; offset != 0; offset = (offset - 1) & spanned) {
            free += freeAt[base | offset];
        }
        return free;
    }

    private void takeAll(int spanned, int base, int[] freeAt, int[] take) {
        take[switchAt[base]] = freeAt[base];
        for (int offset = spanned; offset != 0; offset = (offset - 1) & spanned) {
            take[switchAt[base | offset]] = freeAt[base | offset];
        }
    }

    /** Adds together the entries whose indexes differ only in one bit, and drops that bit. */
    private static int[] fold(int[] counts, int position) {
        int[] folded = new int[counts.length / 2];
        int low = (1 << position) - 1;
        for (int i = 0; i < folded.length; i++) {
            int at = ((i & ~low) << 1) | (i & low);
            folded[i] = counts[at] + counts[at | (1 << position)];
        }
        return folded;
    }

    /** The fullest subcubes of each order that hold the job. */
    private final class Census {
        private final List<List<Subcube>> byOrder = new ArrayList<>();
        private final int total;
        private int smallest = dimensions;

        Census(int[] freeAt, int total) {
            this.total = total;
            IntStream.rangeClosed(0, dimensions + 1).forEach(order -> byOrder.add(new ArrayList<>()));
            for (int d = 0; d < dimensions; d++) {
                visit(freeAt, 0, d);
            }
        }

        List<Subcube> fullestOfSmallest() {
            return Stream.concat(byOrder.get(smallest).stream(), byOrder.get(smallest + 1).stream())
                    .toList();
        }

        private void visit(int[] before, int spannedBefore, int dimension) {
            int spanned = spannedBefore | (1 << dimension);
            int order = Integer.bitCount(spanned);
            int[] counts = fold(before, Integer.bitCount(~spannedBefore & ((1 << dimension) - 1)));
            List<Subcube> kept = byOrder.get(order);
            for (int i = 0; i < counts.length; i++) {
                if (counts[i] >= total
                        && (kept.size() < CANDIDATES_A_SIZE
                                || counts[i] > kept.get(kept.size() - 1).free())) {
                    smallest = Math.min(smallest, order);
                    kept.add(new Subcube(spanned, base(i, spanned), counts[i]));
                    kept.sort(Comparator.comparingInt(subcube -> -subcube.free()));
                    kept.subList(Math.min(kept.size(), CANDIDATES_A_SIZE), kept.size())
                            .clear();
                }
            }
            if (dimensions > MAX_EXHAUSTIVE) {
                if (order <= smallest && order < dimensions) {
                    visit(counts, spanned, (dimension + 1) % dimensions);
                }
                return;
            }
            for (int next = dimension + 1; next < dimensions && order <= smallest; next++) {
                visit(counts, spanned, next);
            }
        }

        /** Puts the bits of an index back in the dimensions that are not spanned. */
        private int base(int index, int spanned) {
            int base = 0;
            int rest = index;
            for (int d = 0; d < dimensions; d++) {
                if ((spanned >> d & 1) == 0) {
                    base |= (rest & 1) << d;
                    rest >>= 1;
                }
            }
            return base;
        }
    }
}
