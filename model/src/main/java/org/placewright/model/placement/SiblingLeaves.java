package org.placewright.model.placement;

import java.util.Arrays;

/**
 * The leaves under one switch. A link's cost is concave in the nodes below it, so filling the largest leaves first is
 * optimal; the remainder goes to the smallest leaf that holds it. Costs a sort of the leaves, and one step an entry.
 */
final class SiblingLeaves extends CostTable {
    private final int[] spots;
    private final int[] room;

    SiblingLeaves(int[] leaves, int[] most, PlacementCost tariff) {
        super(Math.min(tariff.total(), roomIn(leaves, most)));
        long[] largestFirst = new long[leaves.length];
        for (int i = 0; i < leaves.length; i++) {
            largestFirst[i] = (long) -most[leaves[i]] << 32 | leaves[i];
        }
        Arrays.sort(largestFirst);
        spots = new int[leaves.length];
        room = new int[leaves.length];
        for (int i = 0; i < leaves.length; i++) {
            spots[i] = (int) largestFirst[i];
            room[i] = most[spots[i]];
        }
        long[] leftOver = new long[room[0] + 1];
        int tightest = room.length - 1;
        for (int rest = 1; rest < leftOver.length; rest++) {
            while (room[tightest] < rest) {
                tightest--;
            }
            leftOver[rest] = tariff.leftOver(room[tightest] - rest);
        }
        int full = 0;
        int filling = 0;
        for (int held = 1; held < cost.length; held++) {
            cost[held] = cost[full] + tariff.link(held - full) + leftOver[held - full];
            if (held - full == room[filling]) {
                full = held;
                filling++;
            }
        }
    }

    private static int roomIn(int[] leaves, int[] most) {
        int room = 0;
        for (int leaf : leaves) {
            room += most[leaf];
        }
        return room;
    }

    @Override
    void take(int held, int[] counts) {
        int rest = held;
        int leaf = 0;
        while (rest > 0 && rest >= room[leaf]) {
            counts[spots[leaf]] = room[leaf];
            rest -= room[leaf++];
        }
        if (rest > 0) {
            int tightest = leaf;
            for (int other = leaf + 1; other < room.length && room[other] >= rest; other++) {
                tightest = room[other] < room[tightest] ? other : tightest;
            }
            counts[spots[tightest]] = rest;
        }
    }
}
