package org.placewright.model.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeSet;

/**
 * Where Slurm's block topology lets a job lie. For N nodes, the outer size is the least of the sizes that is at least N, or else
 * everything, and the inner size is the largest below N, or else the first. The job must lie in one aligned group of the outer
 * size, on at most N / inner groups of the inner size, rounded up. Each question is linear in the number of blocks, but for a sort.
 *
 * @param blocks in the order in which Slurm joins them into groups
 * @param sizes in nodes, rising; the first is that of one block
 */
public record BlockRule(List<NodeSet> blocks, List<Integer> sizes) {
    private static final int MOST_SIZES = 16;

    public boolean allows(NodeSet nodes) {
        return !regions(nodes.size(), nodes, NodeSet.EMPTY).isEmpty();
    }

    /**
     * For each outer group that has room, free nodes of which any {@code count} obey the rule. They include the required ones.
     * The group with the fewest free nodes comes first, as in Slurm.
     */
    public List<NodeSet> regions(int count, NodeSet free, NodeSet required) {
        int base = sizes.get(0);
        int inner = sizes.stream().filter(size -> size < count).reduce(base, Math::max);
        int blocksInOuter = sizes.stream()
                .filter(size -> size >= count)
                .findFirst()
                .map(size -> size / base)
                .orElse(blocks.size());
        return groups(blocks.stream().map(free::and).toList(), blocksInOuter).stream()
                .sorted(Comparator.comparingInt(
                        outer -> outer.stream().mapToInt(NodeSet::size).sum()))
                .map(outer -> NodeSet.union(groups(outer, inner / base).stream()
                        .map(group -> NodeSet.union(group.stream()))
                        .sorted(Comparator.comparing((NodeSet group) -> !group.intersects(required))
                                .thenComparingInt(group -> -group.size()))
                        .limit((count + inner - 1) / inner)))
                .filter(region -> region.size() >= count && region.containsAll(required))
                .toList();
    }

    private static List<List<NodeSet>> groups(List<NodeSet> blocks, int size) {
        return IntStream.iterate(0, from -> from < blocks.size(), from -> from + size)
                .mapToObj(from -> blocks.subList(from, Math.min(blocks.size(), from + size)))
                .toList();
    }

    /** The most of these nodes, up to a limit, that one job could have. A smaller job need not fit. */
    public int largestJob(NodeSet free, int most) {
        int base = sizes.get(0);
        int[] counts = blocks.stream().mapToInt(free::shared).toArray();
        int largest = 0;
        for (int level = 0; level <= sizes.size(); level++) {
            int inner = sizes.get(Math.max(0, level - 1));
            int blocksInOuter = level < sizes.size()
                    ? sizes.get(level) / base
                    : blocksAboveLargestSize(counts.length, inner / base);
            int limit = level < sizes.size() ? Math.min(most, sizes.get(level)) : most;
            for (int from = 0; from < (level < sizes.size() ? counts.length : blocksInOuter); from += blocksInOuter) {
                int[] groups = new int[(blocksInOuter * base + inner - 1) / inner];
                for (int at = from; at < Math.min(counts.length, from + blocksInOuter); at++) {
                    groups[(at - from) * base / inner] += counts[at];
                }
                Arrays.sort(groups);
                for (int taken = 1, sum = 0; taken <= groups.length; taken++) {
                    sum += groups[groups.length - taken];
                    // A job may have so many groups only if it is too large for one fewer.
                    largest = Math.min(sum, limit) > (taken - 1) * inner && (level == 0 || Math.min(sum, limit) > inner)
                            ? Math.max(largest, Math.min(sum, limit))
                            : largest;
                }
            }
        }
        return largest;
    }

    /** The same for a job whose segments of this size each lie in one block. */
    public int largestJobInSegments(NodeSet free, int segment) {
        return blocks.stream()
                .mapToInt(block -> free.shared(block) / segment * segment)
                .sum();
    }

    /** From the smallest block on they double until one holds every node, so that no job is too large for them. */
    public static List<Integer> usualSizes(IntSummaryStatistics blockSizes) {
        int smallest = blockSizes.getCount() == 0 ? 1 : Math.max(1, blockSizes.getMin());
        return IntStream.iterate(smallest, size -> size == smallest || size / 2 < blockSizes.getSum(), size -> 2 * size)
                .limit(MOST_SIZES)
                .boxed()
                .toList();
    }

    /** For a job above the largest size, Slurm looks for room only in groups of that size that lack no block. */
    public static int blocksAboveLargestSize(int blocks, int blocksInInner) {
        return blocks / blocksInInner * blocksInInner;
    }

    public static boolean arePowerOfTwoSteps(List<Integer> sizes) {
        return IntStream.range(1, sizes.size())
                .allMatch(i -> sizes.get(i) > sizes.get(i - 1)
                        && sizes.get(i) % sizes.get(i - 1) == 0
                        && Integer.bitCount(sizes.get(i) / sizes.get(i - 1)) == 1);
    }
}
