package org.placewright.model.placement;

import java.util.BitSet;
import java.util.function.IntPredicate;

/** Finds the fewest nodes that hold a job, and which nodes can be among them. Linear in the nodes, by counting sort. */
final class FewestNodes {
    private final PlacementRequest request;
    private final int[] nodes;
    private final int[] units;
    private int size;
    private int fewest;
    private int requiredAbove = Integer.MAX_VALUE;
    private int eligibleFrom;
    private boolean equal;

    FewestNodes(BitSet islandNodes, BitSet offered, PlacementRequest request) {
        BitSet here = (BitSet) offered.clone();
        here.and(islandNodes);
        this.request = request;
        nodes = new int[here.cardinality()];
        units = new int[nodes.length];
        int largest = 0;
        for (int node = here.nextSetBit(0); node >= 0; node = here.nextSetBit(node + 1)) {
            nodes[size] = node;
            units[size] = request.capacity().units(node);
            largest = Math.max(largest, units[size++]);
        }
        int[] nodesWith = new int[largest + 1];
        for (int i = 0; i < size; i++) {
            nodesWith[units[i]]++;
        }
        equal = nodesWith[largest] == size;
        countFewest(nodesWith);
    }

    private void countFewest(int[] nodesWith) {
        long missing = request.units();
        int taken = 0;
        for (int capacity = nodesWith.length - 1; capacity > 0; capacity--) {
            int needed = (int) ((missing + capacity - 1) / capacity);
            if (needed <= nodesWith[capacity]) {
                fewest = taken + needed;
                eligibleFrom = (request.units() + fewest - 1) / fewest;
                if (eligibleFrom > capacity) {
                    requiredAbove = capacity;
                    eligibleFrom = (int) ((missing + needed - 1) / needed);
                }
                return;
            }
            taken += nodesWith[capacity];
            missing -= (long) capacity * nodesWith[capacity];
        }
    }

    boolean suffice() {
        return fewest > 0;
    }

    int fewest() {
        return fewest;
    }

    int size() {
        return size;
    }

    /** Whether every offered node takes the same number of units. */
    boolean areEqual() {
        return equal;
    }

    /** The nodes that must be taken. Any eligible nodes then complete the job. */
    BitSet required() {
        return where(i -> units[i] > requiredAbove);
    }

    BitSet eligible() {
        return where(i -> units[i] >= eligibleFrom);
    }

    /** Of the nodes that hold the whole job, those with the fewest free cores. */
    BitSet tightestSingles() {
        BitSet tightest = new BitSet();
        int fewestCores = Integer.MAX_VALUE;
        for (int i = 0; i < size; i++) {
            int cores = units[i] >= request.units() ? request.capacity().spareCores(nodes[i]) : Integer.MAX_VALUE;
            if (cores < fewestCores) {
                fewestCores = cores;
                tightest.clear();
            }
            if (cores == fewestCores) {
                tightest.set(nodes[i]);
            }
        }
        return tightest;
    }

    private BitSet where(IntPredicate test) {
        BitSet found = new BitSet();
        for (int i = 0; i < size; i++) {
            if (test.test(i)) {
                found.set(nodes[i]);
            }
        }
        return found;
    }
}
