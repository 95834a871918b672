package org.placewright.model.placement;

import java.util.BitSet;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;

/**
 * The fewest groups of a dragonfly first, since few cables join two groups, and among their nodes the fewest hops. It takes the
 * groups with most room until one holds the rest, and for that the tightest. It costs a sort of the groups, and then a {@link
 * GraphAllocator}.
 */
final class DragonflyAllocator implements LocationAllocator {
    private final int[] groupOf;
    private final int groups;
    private final GraphAllocator withinGroups;

    DragonflyAllocator(Island island, Shape.Dragonfly dragonfly) {
        groups = dragonfly.groups().length;
        int[] ofSwitch = new int[island.graph().size()];
        IntStream.range(0, groups)
                .forEach(group -> IntStream.of(dragonfly.groups()[group]).forEach(s -> ofSwitch[s] = group));
        groupOf = IntStream.range(0, island.locationCount())
                .map(location -> ofSwitch[island.switchesOf(location)[0]])
                .toArray();
        withinGroups = new GraphAllocator(island.metric());
    }

    @Override
    public int[] allocate(int[] min, int[] max, int total) {
        int[] room = new int[groups];
        BitSet chosen = new BitSet();
        for (int location = 0; location < max.length; location++) {
            room[groupOf[location]] += max[location];
            if (min[location] > 0) {
                chosen.set(groupOf[location]);
            }
        }
        int[] roomiestFirst = IntStream.range(0, groups)
                .filter(group -> !chosen.get(group))
                .boxed()
                .sorted(Comparator.comparingInt(group -> -room[group]))
                .mapToInt(Integer::intValue)
                .toArray();
        for (int missing = total - chosen.stream().map(group -> room[group]).sum(), next = 0; missing > 0; next++) {
            int taken = next;
            for (int at = next + 1; at < roomiestFirst.length && room[roomiestFirst[at]] >= missing; at++) {
                taken = room[roomiestFirst[at]] < room[roomiestFirst[taken]] ? at : taken;
            }
            chosen.set(roomiestFirst[taken]);
            missing -= room[roomiestFirst[taken]];
        }
        return withinGroups.allocate(
                min,
                IntStream.range(0, max.length)
                        .map(location -> chosen.get(groupOf[location]) ? max[location] : 0)
                        .toArray(),
                total);
    }
}
