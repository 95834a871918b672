package org.placewright.model.placement;

import java.util.BitSet;

/**
 * How many units a job needs, and the nodes that could take some of them now.
 *
 * @param nodes those with room for at least one unit
 * @param cutOff nodes that cannot reach the fabric, and so serve only a job that fits on one
 * @param units how many units the job has
 * @param capacity how many units each node can take
 */
public record PlacementRequest(BitSet nodes, BitSet cutOff, int units, Capacity capacity) {
    /** How much of the job each node can take. */
    public interface Capacity {
        /** Whether every node takes exactly one unit, and none is a tighter fit than another. */
        boolean isUniform();

        int units(int node);

        /** Its free cores. Of two nodes that would do, the one with fewer is taken. */
        int spareCores(int node);
    }

    private static final Capacity WHOLE_NODES = new Capacity() {
        @Override
        public boolean isUniform() {
            return true;
        }

        @Override
        public int units(int node) {
            return 1;
        }

        @Override
        public int spareCores(int node) {
            return 0;
        }
    };

    public static PlacementRequest ofWholeNodes(BitSet nodes, BitSet cutOff, int count) {
        return new PlacementRequest(nodes, cutOff, count, WHOLE_NODES);
    }

    /** The offered nodes that can take part in a job on several. */
    BitSet connected() {
        BitSet connected = (BitSet) nodes.clone();
        connected.andNot(cutOff);
        return connected;
    }
}
