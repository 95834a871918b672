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
 * Tests whether some locations are contiguous in a fabric's shape. On a hypercube or torus they must be connected to
 * each other. In a tree or dragonfly, each branch or group that they touch must contain them all or be covered whole.
 * Each test is linear in the locations and their links.
 */
public final class Contiguity {
    private final Island island;
    private final List<List<Integer>> groupsOfLocation = new ArrayList<>();
    private final List<Integer> groupSizes = new ArrayList<>();

    public Contiguity(Island island) {
        this.island = island;
        IntStream.range(0, island.graph().size()).forEach(location -> groupsOfLocation.add(new ArrayList<>()));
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
                switches.filter(location -> island.nodesAt(location).length > 0).toArray();
        IntStream.of(occupied)
                .forEach(location -> groupsOfLocation.get(location).add(groupSizes.size()));
        groupSizes.add(occupied.length);
    }

    /** Always true where nodes have several adapters, since the shape does not describe those nodes' locations. */
    public boolean isContiguous(int[] locations) {
        if (locations.length < 2 || island.locationCount() > island.graph().size()) {
            return true;
        }
        if (island.shape() instanceof Shape.Hypercube || island.shape() instanceof Shape.Torus) {
            return areConnected(locations);
        }
        Map<Integer, Integer> chosenInGroup = new HashMap<>();
        IntStream.of(locations)
                .forEach(location ->
                        groupsOfLocation.get(location).forEach(group -> chosenInGroup.merge(group, 1, Integer::sum)));
        return chosenInGroup.entrySet().stream()
                .allMatch(group -> group.getValue() == locations.length
                        || group.getValue().equals(groupSizes.get(group.getKey())));
    }

    /** A path may pass through switches without nodes, and over missing cables, which have a check of their own. */
    private boolean areConnected(int[] locations) {
        SwitchGraph graph = island.graph();
        BitSet wanted = new BitSet();
        IntStream.of(locations).skip(1).forEach(wanted::set);
        BitSet seen = new BitSet();
        Deque<Integer> open = new ArrayDeque<>(List.of(locations[0]));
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
