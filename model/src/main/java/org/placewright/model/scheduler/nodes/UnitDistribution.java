package org.placewright.model.scheduler.nodes;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Shares a number of units out over nodes with so much room each. Every node gets at least one. */
final class UnitDistribution {
    private UnitDistribution() {}

    /** Fills the nodes, and leaves what is over free on the roomiest. */
    static int[] tightly(int[] room, int count) {
        int[] units = room.clone();
        long surplus = -count;
        for (int some : room) {
            surplus += some;
        }
        while (surplus > 0) {
            int roomiest = 0;
            for (int i = 1; i < units.length; i++) {
                roomiest = units[i] >= units[roomiest] ? i : roomiest;
            }
            int spared = (int) Math.min(surplus, units[roomiest] - 1);
            if (spared == 0) {
                break;
            }
            units[roomiest] -= spared;
            surplus -= spared;
        }
        return units;
    }

    /** As equally as their room allows, the tightest first. Costs a sort. */
    static int[] evenly(int[] room, int count) {
        int[] units = new int[room.length];
        int left = count;
        int nodes = room.length;
        for (int i : IntStream.range(0, room.length)
                .boxed()
                .sorted(Comparator.comparingInt(at -> room[at]))
                .toList()) {
            units[i] = Math.max(1, Math.min(room[i], left / nodes--));
            left -= units[i];
        }
        return units;
    }
}
