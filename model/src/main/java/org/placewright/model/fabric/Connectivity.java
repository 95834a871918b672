package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;

/**
 * Which nodes can run a job together, given some outages. Traffic is taken to find any path that is left. In a scheduler's
 * topology a job must also lie below one switch. Linear in the fabric, and for a topology in the nodes times its levels.
 */
public final class Connectivity {
    private final BitSet cutOff = new BitSet();
    private final List<NodeSet> parts = new ArrayList<>();
    private boolean split;

    private Connectivity(Cluster cluster, Fabric fabric, List<Outage> outages, boolean deadAdapters) {
        Set<Outage.Part> out = outages.stream().map(Outage::part).collect(Collectors.toSet());
        NodeTable nodes = cluster.nodes();
        cutOff.or((deadAdapters ? nodes.inHealth(Health.NO_FABRIC) : NodeSet.EMPTY).toBitSet());
        cutOff.or(nodes.named(out.stream()
                        .filter(Outage.OfAdapter.class::isInstance)
                        .map(part -> ((Outage.OfAdapter) part).node())
                        .toList())
                .toBitSet());
        List<List<NodeSet>> byIsland =
                fabric.islands().stream().map(island -> partsOf(island, out)).toList();
        byIsland.forEach(parts::addAll);
        NodeSet reached = NodeSet.union(parts.stream());
        cutOff.or(nodes.all().minus(reached).toBitSet());
        for (int i = 0; i < byIsland.size(); i++) {
            NodeSet all = NodeSet.of(fabric.islands().get(i).nodes()).and(reached);
            split |= !all.isEmpty() && !byIsland.get(i).contains(all);
        }
    }

    /** With everything repaired. */
    public static Connectivity designed(Cluster cluster, Fabric fabric) {
        return new Connectivity(cluster, fabric, List.of(), false);
    }

    /** For starting a job: drained and failed parts are both out of use. */
    public static Connectivity usable(Cluster cluster, Fabric fabric) {
        return new Connectivity(cluster, fabric, cluster.outages(), true);
    }

    /** For a running job: only failed parts are out of use, since a drain lets it finish. */
    public static Connectivity working(Cluster cluster, Fabric fabric) {
        return new Connectivity(
                cluster,
                fabric,
                cluster.outages().stream().filter(Outage::isDown).toList(),
                true);
    }

    /** The nodes that reach no other. Callers must not change the set. */
    public BitSet cutOff() {
        return cutOff;
    }

    /** The groups of nodes that a job cannot span, where an island is split into several; otherwise empty. */
    public List<NodeSet> splitParts() {
        return split ? parts : List.of();
    }

    public boolean joins(NodeSet nodes) {
        return nodes.size() < 2
                || (nodes.stream().noneMatch(cutOff::get) && parts.stream().anyMatch(part -> part.containsAll(nodes)));
    }

    /** Those of some nodes that are cut off, or lie outside the part that has most of them. */
    public NodeSet outsideMainPart(NodeSet nodes) {
        NodeSet main =
                parts.stream().max(Comparator.comparingInt(nodes::shared)).orElse(NodeSet.EMPTY);
        return nodes.filter(node -> cutOff.get(node) || !main.contains(node));
    }

    private static List<NodeSet> partsOf(Island island, Set<Outage.Part> out) {
        SwitchGraph graph = island.graph();
        if (out.isEmpty() && !graph.isDeclared()) {
            return List.of(NodeSet.of(island.nodes()));
        }
        IntPredicate works = s -> !out.contains(new Outage.OfSwitch(graph.name(s)));
        BiPredicate<Integer, Integer> usable = (one, other) -> works.test(one)
                && works.test(other)
                && !out.contains(Outage.OfLink.between(graph.name(one), graph.name(other)));
        Optional<NodeSet[]> below = graph.nodesBelow(usable);
        if (below.isPresent()) {
            BitSet children = new BitSet();
            IntStream.range(0, graph.size())
                    .forEach(s -> Arrays.stream(graph.children(s))
                            .filter(child -> usable.test(s, child))
                            .forEach(children::set));
            return IntStream.range(0, graph.size())
                    .filter(s -> works.test(s) && !children.get(s))
                    .mapToObj(s -> below.get()[s])
                    .filter(part -> !part.isEmpty())
                    .distinct()
                    .toList();
        }
        UnionFind<Integer> joined =
                new UnionFind<>(IntStream.range(0, graph.size()).boxed().collect(Collectors.toSet()));
        IntStream.range(0, graph.size())
                .forEach(s -> Arrays.stream(graph.neighbours(s))
                        .filter(other -> usable.test(s, other))
                        .forEach(other -> joined.union(s, other)));
        return IntStream.range(0, graph.size())
                .filter(works)
                .boxed()
                .collect(Collectors.groupingBy(joined::find, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(switches -> NodeSet.of(switches.stream().flatMapToInt(s -> Arrays.stream(graph.nodes(s)))))
                .filter(part -> !part.isEmpty())
                .toList();
    }
}
