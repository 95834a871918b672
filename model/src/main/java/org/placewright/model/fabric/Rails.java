package org.placewright.model.fabric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.text.Words;

/**
 * The rails of a fabric, and its units. A unit is a group of nodes that share their leaves, one on each rail. Rails count from 0
 * here, and from 1 for people.
 */
public final class Rails {
    public static final Rails NONE = new Rails(List.of(), List.of(""));

    /**
     * Nodes that share their leaves.
     *
     * @param leaves in the order of their rails
     * @param rails the rail of each leaf
     * @param nodes with any host that has a cable on one of its leaves and is in no other unit
     */
    public record Unit(String name, int[] leaves, int[] rails, int[] nodes) {}

    private final List<Unit> units;
    private final List<String> adapters;
    private final Map<Integer, Unit> ofLeaf = new HashMap<>();
    private final Map<Integer, Unit> ofNode = new HashMap<>();

    /** There is a name of an adapter for each rail, which is empty if it is not known. */
    Rails(List<Unit> units, List<String> adapters) {
        this.units = List.copyOf(units);
        this.adapters = List.copyOf(adapters);
        for (Unit unit : units) {
            IntStream.of(unit.leaves).forEach(leaf -> ofLeaf.put(leaf, unit));
            IntStream.of(unit.nodes).forEach(node -> ofNode.put(node, unit));
        }
    }

    public boolean exist() {
        return !units.isEmpty();
    }

    /** It is 1 for a fabric without rails. */
    public int count() {
        return adapters.size();
    }

    public List<Unit> units() {
        return units;
    }

    String adapter(int rail) {
        return rail < adapters.size() ? adapters.get(rail) : "";
    }

    /** As "rail 1 (mlx5_0)". */
    public String label(int rail) {
        return "rail " + (rail + 1) + (adapter(rail).isEmpty() ? "" : " (" + adapter(rail) + ")");
    }

    public Optional<Unit> unitWithLeaf(int leaf) {
        return Optional.ofNullable(ofLeaf.get(leaf));
    }

    public Optional<Unit> unitOf(int node) {
        return Optional.ofNullable(ofNode.get(node));
    }

    /** It is -1 for a switch that is no leaf of a unit. */
    public int railOf(int leaf) {
        Unit unit = ofLeaf.get(leaf);
        for (int at = 0; unit != null && at < unit.leaves.length; at++) {
            if (unit.leaves[at] == leaf) {
                return unit.rails[at];
            }
        }
        return -1;
    }

    public String summary() {
        return Words.count(count(), "rail") + ", " + Words.count(units.size(), "unit");
    }
}
