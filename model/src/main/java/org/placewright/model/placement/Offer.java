package org.placewright.model.placement;

import java.util.BitSet;

/**
 * The nodes that could take part of a job now.
 *
 * @param nodes those with room for at least one unit
 * @param cutOff nodes that cannot reach the fabric, and so serve only a job that fits on one
 * @param units how many units the job has
 * @param room how many units each node can take
 */
public record Offer(BitSet nodes, BitSet cutOff, int units, Room room) {
    /** How much each offered node has to give. */
    public interface Room {
        /** Whether every node takes exactly one unit, and none is a tighter fit than another. */
        boolean isUniform();

        int units(int node);

        /** Its free cores. Of two nodes that would do, the one with fewer is taken. */
        int spareCores(int node);
    }

    private static final Room WHOLE_NODES = new Room() {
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

    public static Offer ofWholeNodes(BitSet nodes, BitSet cutOff, int count) {
        return new Offer(nodes, cutOff, count, WHOLE_NODES);
    }

    /** The offered nodes that can take part in a job on several. */
    BitSet connected() {
        BitSet connected = (BitSet) nodes.clone();
        connected.andNot(cutOff);
        return connected;
    }
}
