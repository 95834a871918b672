package org.placewright.model.placement;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.CubeMetric;

/**
 * Placement by subcubes. It counts the free nodes of subcubes by folding one dimension at a time, and looks in the
 * smallest that hold the job. A job that fills a subcube along the first dimensions gets it, best fit first. Otherwise
 * the fullest few are each given to a {@link SubcubeAllocation}. Of equally good places the one farthest from the free nodes is taken.
 *
 * <p>Up to 8 dimensions all 3^D subcubes are counted. Above that, only those whose dimensions are consecutive in cyclic
 * order, which costs D times the number of switches.
 */
final class CubeAllocator implements LocationAllocator {
    private static final int MAX_EXHAUSTIVE = 8;
    private static final int CANDIDATES_PER_SIZE = 12;
    private static final long WORK_BUDGET = 100_000;

    /** The corners that agree with a base outside the spanned dimensions. */
    private record Subcube(int spanned, int base, int free) {}

    private final CubeMetric metric;
    private final int dimensions;
    private final int[] switchAt;

    CubeAllocator(CubeMetric metric) {
        this.metric = metric;
        dimensions = metric.cube().dimensions();
        switchAt = metric.cube().switchAt();
    }

    @Override
    public int[] allocate(int[] min, int[] max, int total) {
        if (LocationAllocator.sum(min) > 0) {
            return new GraphAllocator(metric).allocate(min, max, total);
        }
        int[][] aligned = new int[dimensions + 1][];
        aligned[0] = new int[max.length];
        int largest = 0;
        for (int corner = 0; corner < max.length; corner++) {
            aligned[0][corner] = max[switchAt[corner]];
            largest = Math.max(largest, aligned[0][corner]);
        }
        for (int d = 0; d < dimensions; d++) {
            aligned[d + 1] = fold(aligned[d], 0);
        }
        int order = 32 - Integer.numberOfLeadingZeros((total - 1) / largest);
        int block = tightestBlock(aligned, order, total);
        if (block >= 0 && (order == 0 || total == largest << order)) {
            return new SubcubeAllocation(aligned[0], (1 << order) - 1, block << order, total).byLocation(switchAt);
        }
        List<Subcube> candidates = new ArrayList<>();
        if (block >= 0) {
            candidates.add(new Subcube((1 << order) - 1, block << order, aligned[order][block]));
        }
        candidates.addAll(new SubcubeSearch(aligned[0], total).fullestOfSmallest());
        long affordable = WORK_BUDGET / ((long) Math.min(max.length, dimensions << order) * (total / largest + 1)) + 2;
        return cheapest(candidates.subList(0, (int) Math.min(candidates.size(), affordable)), aligned, total)
                .byLocation(switchAt);
    }

    private SubcubeAllocation cheapest(List<Subcube> candidates, int[][] aligned, int total) {
        long[] freeAbove = new long[dimensions];
        for (int d = 0; d < dimensions; d++) {
            for (int block = 1; block < aligned[d].length; block += 2) {
                freeAbove[d] += aligned[d][block];
            }
        }
        int free = aligned[dimensions][0];
        SubcubeAllocation best = null;
        for (Subcube candidate : candidates) {
            SubcubeAllocation next =
                    new SubcubeAllocation(aligned[0], candidate.spanned(), candidate.base(), total).improved();
            if (best == null
                    || next.pairwiseHops() < best.pairwiseHops()
                    || (next.pairwiseHops() == best.pairwiseHops()
                            && next.hopsTo(freeAbove, free) > best.hopsTo(freeAbove, free))) {
                best = next;
            }
        }
        return Objects.requireNonNull(best);
    }

    /**
     * The aligned subcube of {@code order} dimensions that holds the job with the fewest nodes to spare, or -1. A tie
     * goes to the one whose enclosing subcubes have the fewest free nodes.
     */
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
    private final class SubcubeSearch {
        private final List<List<Subcube>> byOrder = new ArrayList<>();
        private final int total;
        private int smallest = dimensions;

        SubcubeSearch(int[] freeAt, int total) {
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
            List<Subcube> fullest = byOrder.get(order);
            int needed = needed(fullest);
            for (int i = 0; i < counts.length; i++) {
                if (counts[i] >= needed) {
                    smallest = Math.min(smallest, order);
                    keep(fullest, new Subcube(spanned, base(i, spanned), counts[i]));
                    needed = needed(fullest);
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

        /** The fewest free nodes with which a subcube gets into this list. */
        private int needed(List<Subcube> fullest) {
            return fullest.size() < CANDIDATES_PER_SIZE
                    ? total
                    : fullest.get(fullest.size() - 1).free() + 1;
        }

        private static void keep(List<Subcube> fullestFirst, Subcube found) {
            int rank = fullestFirst.size();
            while (rank > 0 && fullestFirst.get(rank - 1).free() < found.free()) {
                rank--;
            }
            fullestFirst.add(rank, found);
            if (fullestFirst.size() > CANDIDATES_PER_SIZE) {
                fullestFirst.remove(CANDIDATES_PER_SIZE);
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
