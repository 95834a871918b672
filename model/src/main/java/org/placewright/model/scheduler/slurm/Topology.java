package org.placewright.model.scheduler.slurm;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.BlockRule;

/** The topology by which Slurm chooses a partition's nodes. */
public sealed interface Topology {
    Topology FLAT = new Flat();

    /** Its leaves, blocks or rings. */
    List<BitSet> units();

    record Flat() implements Topology {
        @Override
        public List<BitSet> units() {
            return List.of();
        }
    }

    /**
     * Switches by their index, children before parents.
     *
     * @param parent one of each switch's parents, or -1
     * @param level 0 for a leaf
     * @param below all the nodes below each
     * @param leafOf each node's first leaf, or -1
     * @param isOptional whether only a job that asks for few switches is placed by it
     */
    record Tree(int[] parent, int[] level, BitSet[] below, int[] leafOf, boolean isOptional) implements Topology {
        @Override
        public List<BitSet> units() {
            return IntStream.range(0, level.length)
                    .filter(at -> level[at] == 0)
                    .mapToObj(at -> below[at])
                    .toList();
        }

        /** The links between two leaves, or -1 if no switch is above both. */
        public int distance(int one, int other) {
            int links = 0;
            for (int a = one, b = other; a != b; links++) {
                if (level[a] <= level[b]) {
                    a = parent[a];
                } else {
                    b = parent[b];
                }
                if (a < 0 || b < 0) {
                    return -1;
                }
            }
            return links;
        }
    }

    /**
     * Blocks in the order in which Slurm joins them into groups.
     *
     * @param sizes in nodes, rising; the first is that of one block
     * @param blockOf each node's block, or -1
     */
    record Blocks(List<BitSet> units, List<Integer> sizes, int[] blockOf) implements Topology {
        public BlockRule rule() {
            return new BlockRule(units.stream().map(NodeSet::of).toList(), sizes);
        }
    }

    /** A job lies within one of them. */
    record Rings(List<BitSet> units) implements Topology {}
}
