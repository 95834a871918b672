package org.placewright.model.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The min-plus convolution of several tables. */
final class CombinedTables extends CostTable {
    private final List<CostTable> tables;

    /** {@code shares[p][n]} is how many nodes table p takes when tables 0 to p take n in all. */
    private final int[][] shares;

    /** When only the entry for the whole job is wanted, entries that cannot beat a known solution are dropped. */
    CombinedTables(List<CostTable> tables, int total, boolean wholeJobOnly) {
        super(mostHeld(tables, total));
        this.tables = tables;
        shares = new int[tables.size()][];
        long[] upperBound = new long[cost.length];
        Arrays.fill(upperBound, IMPOSSIBLE - 1);
        if (wholeJobOnly) {
            tightenBounds(upperBound);
        }
        long[] best = {0};
        int[] useful = new int[cost.length];
        for (int p = 0; p < tables.size(); p++) {
            long[] part = tables.get(p).cost;
            int usefulCount = 0;
            for (int held = 0; held < part.length; held++) {
                if (part[held] <= upperBound[held]) {
                    useful[usefulCount++] = held;
                }
            }
            long[] next = new long[Math.min(cost.length, best.length + part.length - 1)];
            Arrays.fill(next, IMPOSSIBLE);
            shares[p] = new int[next.length];
            // Downwards, so that of equal solutions the one in the earlier parts is found first and kept.
            for (int before = best.length - 1; before >= 0; before--) {
                for (int i = 0;
                        best[before] <= upperBound[before] && i < usefulCount && before + useful[i] < next.length;
                        i++) {
                    int held = before + useful[i];
                    if (best[before] + part[useful[i]] < next[held]) {
                        next[held] = best[before] + part[useful[i]];
                        shares[p][held] = useful[i];
                    }
                }
            }
            best = next;
        }
        System.arraycopy(best, 0, cost, 0, cost.length);
    }

    private static int mostHeld(List<CostTable> tables, int total) {
        long held = 0;
        for (CostTable part : tables) {
            held += part.cost.length - 1;
        }
        return (int) Math.min(total, held);
    }

    /** Bounds the cost of j nodes by the greedy solution's cost, less the lowest possible cost of the other nodes. */
    private void tightenBounds(long[] upperBound) {
        long known = greedyCost();
        int total = upperBound.length - 1;
        long[] cheapest = new long[upperBound.length];
        Arrays.fill(cheapest, IMPOSSIBLE);
        for (CostTable part : tables) {
            for (int held = 1; held < part.cost.length; held++) {
                cheapest[held] = Math.min(cheapest[held], part.cost[held]);
            }
        }
        long rate = IMPOSSIBLE;
        for (int rest = 0; rest <= total && known < IMPOSSIBLE; rest++) {
            rate = cheapest[rest] < IMPOSSIBLE ? Math.min(rate, cheapest[rest] / rest) : rate;
            upperBound[total - rest] = known - (rate == IMPOSSIBLE ? 0 : rate * rest);
        }
    }

    /** Fills the largest parts in turn, trying at each step to finish in any one other. */
    private long greedyCost() {
        if (tables.stream().anyMatch(part -> part.cost[0] > 0)) {
            return IMPOSSIBLE;
        }
        List<long[]> largestFirst = tables.stream()
                .map(part -> part.cost)
                .sorted(Comparator.comparingInt(part -> -part.length))
                .toList();
        long best = IMPOSSIBLE;
        long spent = 0;
        int rest = cost.length - 1;
        for (int p = 0; p < largestFirst.size() && rest > 0; p++) {
            for (int last = p; last < largestFirst.size() && largestFirst.get(last).length > rest; last++) {
                best = Math.min(best, spent + largestFirst.get(last)[rest]);
            }
            long[] part = largestFirst.get(p);
            spent += part[part.length - 1];
            rest -= part.length - 1;
        }
        return best;
    }

    @Override
    void fillCounts(int held, int[] counts) {
        int rest = held;
        for (int p = tables.size() - 1; p >= 0; p--) {
            int share = shares[p][rest];
            if (share > 0) {
                tables.get(p).fillCounts(share, counts);
            }
            rest -= share;
        }
    }
}
