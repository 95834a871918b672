package org.placewright.model.placement;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.Branch;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;

/**
 * Whether some spots lie together as a fabric's shape groups them. On a hypercube or torus they must be connected among
 * themselves. In a tree or dragonfly they must not leave a branch or group without holding all of it. Each test is linear
 * in the spots and their links.
 */
public final class Cohesion {
    private final Island island;
    private final List<List<Integer>> groupsOfSpot = new ArrayList<>();
    private final List<Integer> groupSizes = new ArrayList<>();

    public Cohesion(Island island) {
        this.island = island;
        IntStream.range(0, island.graph().size()).forEach(spot -> groupsOfSpot.add(new ArrayList<>()));
        if (island.shape() instanceof Shape.Tiered tiered) {
            addBranches(tiered.root());
        } else if (island.shape() instanceof Shape.Dragonfly dragonfly) {
            Stream.of(dragonfly.groups()).forEach(group -> addGroup(IntStream.of(group)));
        }
    }

    private void addBranches(Branch branch) {
        if (!branch.children().isEmpty()) {
            addGroup(branch.allSwitches());
            branch.children().forEach(this::addBranches);
        }
    }

    private void addGroup(IntStream switches) {
        int[] occupied =
                switches.filter(spot -> island.nodesAt(spot).length > 0).toArray();
        IntStream.of(occupied).forEach(spot -> groupsOfSpot.get(spot).add(groupSizes.size()));
        groupSizes.add(occupied.length);
    }

    /** Where nodes have several adapters the shape says too little, and any spots pass. */
    public boolean holds(int[] spots) {
        if (spots.length < 2 || island.spotCount() > island.graph().size()) {
            return true;
        }
        if (island.shape() instanceof Shape.Hypercube || island.shape() instanceof Shape.Torus) {
            return areConnected(spots);
        }
        Map<Integer, Integer> held = new HashMap<>();
        IntStream.of(spots)
                .forEach(spot -> groupsOfSpot.get(spot).forEach(group -> held.merge(group, 1, Integer::sum)));
        return held.entrySet().stream()
                .allMatch(group ->
                        group.getValue() == spots.length || group.getValue().equals(groupSizes.get(group.getKey())));
    }

    /** The way may lead over empty switches, and over missing cables, which are reported as such. */
    private boolean areConnected(int[] spots) {
        SwitchGraph graph = island.graph();
        BitSet wanted = new BitSet();
        IntStream.of(spots).skip(1).forEach(wanted::set);
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(spots[0]));
        while (!open.isEmpty() && !wanted.isEmpty()) {
            for (int other : island.neighboursAsDesigned(open.remove())) {
                if (!seen.get(other) && (wanted.get(other) || graph.nodes(other).length == 0)) {
                    seen.set(other);
                    wanted.clear(other);
                    open.add(other);
                }
            }
        }
        return wanted.isEmpty();
    }
}
