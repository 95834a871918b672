package org.placewright.model.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The min-plus convolution of several tables. */
final class CombinedTables extends CostTable {
    private final List<CostTable> parts;

    /** For each part, and each number held by the parts up to it, how many of those it holds. */
    private final int[][] shares;

    /** When only the entry for the whole job is wanted, entries that cannot beat a known solution are dropped. */
    CombinedTables(List<CostTable> parts, int total, boolean wholeJobOnly) {
        super(mostHeld(parts, total));
        this.parts = parts;
        shares = new int[parts.size()][];
        long[] ceiling = new long[cost.length];
        Arrays.fill(ceiling, IMPOSSIBLE - 1);
        if (wholeJobOnly) {
            lowerCeilings(ceiling);
        }
        long[] best = {0};
        int[] useful = new int[cost.length];
        for (int p = 0; p < parts.size(); p++) {
            long[] part = parts.get(p).cost;
            int usefulCount = 0;
            for (int held = 0; held < part.length; held++) {
                if (part[held] <= ceiling[held]) {
                    useful[usefulCount++] = held;
                }
            }
            long[] next = new long[Math.min(cost.length, best.length + part.length - 1)];
            Arrays.fill(next, IMPOSSIBLE);
            shares[p] = new int[next.length];
            // Downwards, so that of equal solutions the one in the earlier parts is found first and kept.
            for (int before = best.length - 1; before >= 0; before--) {
                for (int i = 0;
                        best[before] <= ceiling[before] && i < usefulCount && before + useful[i] < next.length;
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

    private static int mostHeld(List<CostTable> parts, int total) {
        long held = 0;
        for (CostTable part : parts) {
            held += part.cost.length - 1;
        }
        return (int) Math.min(total, held);
    }

    /** Holding j may cost no more than a known solution, less what the other nodes cost at the best rate on offer. */
    private void lowerCeilings(long[] ceiling) {
        long known = greedyCost();
        int total = ceiling.length - 1;
        long[] cheapest = new long[ceiling.length];
        Arrays.fill(cheapest, IMPOSSIBLE);
        for (CostTable part : parts) {
            for (int held = 1; held < part.cost.length; held++) {
                cheapest[held] = Math.min(cheapest[held], part.cost[held]);
            }
        }
        long rate = IMPOSSIBLE;
        for (int rest = 0; rest <= total && known < IMPOSSIBLE; rest++) {
            rate = cheapest[rest] < IMPOSSIBLE ? Math.min(rate, cheapest[rest] / rest) : rate;
            ceiling[total - rest] = known - (rate == IMPOSSIBLE ? 0 : rate * rest);
        }
    }

    /** Fills the largest parts in turn, trying at each step to finish in any one other. */
    private long greedyCost() {
        if (parts.stream().anyMatch(part -> part.cost[0] > 0)) {
            return IMPOSSIBLE;
        }
        List<long[]> largestFirst = parts.stream()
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
    void take(int held, int[] counts) {
        int rest = held;
        for (int p = parts.size() - 1; p >= 0; p--) {
            int share = shares[p][rest];
            if (share > 0) {
                parts.get(p).take(share, counts);
            }
            rest -= share;
        }
    }
}
