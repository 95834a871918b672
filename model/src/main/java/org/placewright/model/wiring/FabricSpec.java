package org.placewright.model.wiring;

import java.util.List;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The few numbers from which a regular fabric is generated. */
public sealed interface FabricSpec {
    int MAX_SWITCHES = 1 << 18;

    int nodesPerSwitch();

    /** How many switches carry nodes. */
    int edgeSwitches();

    default int nodeCount() {
        long count = (long) nodesPerSwitch() * edgeSwitches();
        NodeTable.checkSize(count);
        return (int) count;
    }

    default void checkNames(long names) {
        if (names != nodeCount()) {
            throw new Refusal("this fabric has " + Words.count(nodeCount(), "node") + ", but the list holds "
                    + Words.count(names, "name"));
        }
    }

    enum Numbering {
        /** Neighbours' numbers differ by a power of two. */
        BINARY,
        /** Consecutive switches are neighbours. */
        GRAY
    }

    record SingleSwitch(int nodesPerSwitch) implements FabricSpec {
        public SingleSwitch {
            require("the number of nodes", nodesPerSwitch, 1, HostList.MAX_NAMES);
        }

        @Override
        public int edgeSwitches() {
            return 1;
        }
    }

    record Hypercube(int dimensions, int nodesPerSwitch, Numbering numbering) implements FabricSpec {
        public Hypercube {
            require("the number of dimensions", dimensions, 1, 17);
            requireNodes(nodesPerSwitch);
        }

        @Override
        public int edgeSwitches() {
            return 1 << dimensions;
        }
    }

    /** The fanout is the nodes of a leaf, then the children of each level. */
    record FatTree(List<Integer> fanout, double blocking) implements FabricSpec {
        public FatTree {
            fanout = List.copyOf(fanout);
            require("the number of levels", fanout.size(), 1, 8);
            requireNodes(fanout.get(0));
            long leaves = product("a fanout", fanout.subList(1, fanout.size()), 1);
            NodeTable.checkSize(leaves * fanout.get(0));
            if (!(blocking >= 0.25) || blocking > fanout.get(0)) {
                throw new Refusal(
                        "the blocking must be from 0.25 to " + fanout.get(0) + ", which leaves a leaf one uplink");
            }
            Wiring.checkLinkCount(leaves * Math.round(fanout.get(0) / blocking) * (fanout.size() - 1));
        }

        @Override
        public int nodesPerSwitch() {
            return fanout.get(0);
        }

        @Override
        public int edgeSwitches() {
            return product("a fanout", fanout.subList(1, fanout.size()), 1);
        }

        public int uplinks() {
            return (int) Math.round(nodesPerSwitch() / blocking);
        }
    }

    record Torus(List<Integer> size, int nodesPerSwitch) implements FabricSpec {
        public Torus {
            size = List.copyOf(size);
            require("the number of dimensions", size.size(), 1, 6);
            product("the size of a dimension", size, 2);
            requireNodes(nodesPerSwitch);
        }

        @Override
        public int edgeSwitches() {
            return product("the size of a dimension", size, 2);
        }
    }

    record Dragonfly(int groups, int switchesPerGroup, int nodesPerSwitch) implements FabricSpec {
        public Dragonfly {
            require("the number of groups", groups, 2, 512);
            require("the number of switches in a group", switchesPerGroup, 2, 64);
            requireNodes(nodesPerSwitch);
        }

        @Override
        public int edgeSwitches() {
            return groups * switchesPerGroup;
        }
    }

    private static void requireNodes(int nodesPerSwitch) {
        require("the number of nodes on a switch", nodesPerSwitch, 1, 4096);
    }

    private static int product(String what, List<Integer> factors, int least) {
        long product = 1;
        for (int factor : factors) {
            require(what, factor, least, MAX_SWITCHES);
            product *= factor;
            require("the number of switches", product, 1, MAX_SWITCHES);
        }
        return (int) product;
    }

    private static void require(String what, long value, int least, int most) {
        if (value < least || value > most) {
            throw new Refusal(
                    what + " must be from " + least + " to " + Words.number(most) + ", not " + Words.number(value));
        }
    }
}
