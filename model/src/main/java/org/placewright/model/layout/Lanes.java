package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.fabric.Branch;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Rails;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;

/** The rails of a map: which switches serve just one, and which nodes have a wrong cable on one. */
public final class Lanes {
    static final Lanes NONE = new Lanes(List.of());

    /** A switch serves one rail if this share of its cables from below do. */
    private static final double OF_ONE_RAIL = 0.8;

    private final List<String> labels = new ArrayList<>();
    private final Map<String, Integer> railOfSwitch = new HashMap<>();
    private final Set<String> leaves = new HashSet<>();
    private final Map<Integer, BitSet> railsOfNode = new HashMap<>();
    private final Map<Integer, BitSet> faultsOfNode = new HashMap<>();

    Lanes(List<Island> islands) {
        for (Island island : islands) {
            if (island.shape() instanceof Shape.Tiered tiered && island.rails().exist()) {
                Rails rails = island.rails();
                IntStream.range(labels.size(), rails.count()).forEach(rail -> labels.add(rails.label(rail)));
                add(island, tiered.root());
                island.railFaults()
                        .forEach(fault -> faultsOfNode
                                .computeIfAbsent(fault.node(), any -> new BitSet())
                                .set(fault.rail()));
            }
        }
    }

    private void add(Island island, Branch branch) {
        SwitchGraph graph = island.graph();
        branch.children().forEach(child -> add(island, child));
        Set<Integer> below = branch.children().stream()
                .flatMapToInt(child -> IntStream.of(child.switches()))
                .boxed()
                .collect(Collectors.toSet());
        for (int s : branch.switches()) {
            int own = island.rails().railOf(s);
            if (own >= 0) {
                leaves.add(graph.name(s));
                railOfSwitch.put(graph.name(s), own);
                IntStream.of(graph.nodes(s))
                        .forEach(node -> railsOfNode
                                .computeIfAbsent(node, any -> new BitSet())
                                .set(own));
                continue;
            }
            Map<Integer, Integer> cables = new HashMap<>();
            IntStream.range(0, graph.neighbours(s).length)
                    .filter(slot -> below.contains(graph.neighbours(s)[slot]))
                    .forEach(slot -> cables.merge(
                            railOf(graph.name(graph.neighbours(s)[slot])), graph.cables(s)[slot], Integer::sum));
            int all = cables.values().stream().mapToInt(Integer::intValue).sum();
            cables.forEach((rail, count) -> {
                if (rail >= 0 && count >= OF_ONE_RAIL * all) {
                    railOfSwitch.put(graph.name(s), rail);
                }
            });
        }
    }

    /** One for each rail. There are none on a map without rails. */
    public List<String> labels() {
        return Collections.unmodifiableList(labels);
    }

    /** It is -1 for a switch that serves several rails, or none. */
    public int railOf(String switchName) {
        return railOfSwitch.getOrDefault(switchName, -1);
    }

    public boolean isLeaf(String switchName) {
        return leaves.contains(switchName);
    }

    public boolean isOn(int node, int rail) {
        return railsOfNode.containsKey(node) && railsOfNode.get(node).get(rail);
    }

    /** With the rail -1, on any. */
    public boolean hasFault(int node, int rail) {
        return faultsOfNode.containsKey(node)
                && (rail < 0 || faultsOfNode.get(node).get(rail));
    }
}
