package org.placewright.model.fabric;

import java.util.List;
import java.util.stream.Collectors;
import org.placewright.model.text.Words;

/** What one connected fabric turned out to be. Switches are numbered as in its {@link SwitchGraph}. */
public sealed interface Shape {
    FabricKind kind();

    /** The shape in a few words. */
    String summary();

    /**
     * A single switch, a tree or a fat tree. It is exact when the hops between any two nodes are the steps between
     * their branches. With rails, each unit is a branch.
     */
    record Tiered(FabricKind kind, Branch root, boolean exact, Tiers tiers, Rails rails) implements Shape {
        /** The worst leaf's bandwidth down over its bandwidth up. */
        public double blocking() {
            return tiers.worstLeaf().map(Tiers.Leaf::blocking).orElse(0.0);
        }

        public int levels() {
            return root.level() + 1;
        }

        @Override
        public String summary() {
            double usual = tiers.usualBlocking();
            String blocking = blocking() > 1.25 * usual
                    ? Words.decimal(usual, 2) + ", at worst 1:" + Words.decimal(blocking(), 2)
                    : Words.decimal(blocking(), 2);
            return switch (kind) {
                        case SINGLE_SWITCH -> rails.exist() ? "a switch for each rail" : "single switch";
                        case FAT_TREE -> "fat tree, " + levels() + " levels, blocking 1:" + blocking;
                        default -> "tree, " + levels() + " levels";
                    }
                    + (rails.exist() ? ", " + rails.summary() : "");
        }

        Tiered with(FabricKind value) {
            return new Tiered(value, root, exact, tiers, rails);
        }

        /** For a fabric with some cables that its branches do not have. */
        Tiered inexact(Branch branches) {
            return new Tiered(kind, branches, false, tiers, rails);
        }
    }

    /** Bit d of a corner is its coordinate in dimension d + 1. */
    record Hypercube(int dimensions, int[] cornerOf, int[] switchAt) implements Shape {
        @Override
        public FabricKind kind() {
            return FabricKind.HYPERCUBE;
        }

        @Override
        public String summary() {
            return dimensions + "-dimensional hypercube";
        }
    }

    /** Positions count along the first dimension fastest. */
    record Torus(List<Integer> size, int[] switchAt) implements Shape {
        @Override
        public FabricKind kind() {
            return FabricKind.TORUS;
        }

        @Override
        public String summary() {
            return size.stream().map(String::valueOf).collect(Collectors.joining(" x ")) + " torus";
        }
    }

    record Dragonfly(int[][] groups) implements Shape {
        @Override
        public FabricKind kind() {
            return FabricKind.DRAGONFLY;
        }

        @Override
        public String summary() {
            return "dragonfly, " + groups.length + " groups of " + groups[0].length + " switches";
        }
    }

    record Irregular() implements Shape {
        @Override
        public FabricKind kind() {
            return FabricKind.IRREGULAR;
        }

        @Override
        public String summary() {
            return "irregular";
        }
    }
}
