package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Branch;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Switch;

/**
 * The lines of topology.conf. A tree that came from a scheduler is written as it came. Any other fabric becomes the tree
 * that keeps near nodes together, with a root for each connected fabric and each node under one leaf.
 */
final class TopologyWriter {
    /** A switch of the file: one of the island's, or one that stands for several. Children are what lies below it. */
    private record Group(String name, int own, List<Group> children) {}

    private static final int ADDED = -1;
    private static final int LONGEST_NAME = 64;

    private final Cluster cluster;
    private final LegalNames nodeNames;
    private final LegalNames switchNames;
    private final ExportNotes notes;
    private final List<String> lines = new ArrayList<>();

    TopologyWriter(Cluster cluster, LegalNames nodeNames, ExportNotes notes) {
        this.cluster = cluster;
        this.nodeNames = nodeNames;
        this.notes = notes;
        switchNames = new LegalNames(cluster.wiring().names(), SlurmWriter.NAME.atMost(LONGEST_NAME));
    }

    List<String> lines() {
        Fabric fabric = Fabric.of(cluster);
        if (!fabric.hasSwitches()) {
            notes.add("the cluster has no switch, so topology.conf puts every node under one");
        }
        for (Island island : fabric.islands()) {
            SwitchGraph graph = island.graph();
            Optional<int[]> declaredOrder = graph.childrenFirst();
            if (declaredOrder.isPresent()) {
                writeAsDeclared(graph, declaredOrder.get());
                IntStream.range(0, graph.size())
                        .mapToObj(graph::get)
                        .filter(sw -> !sw.attachments()
                                .equals(Switch.of(sw.name(), sw.nodeNames()).attachments()))
                        .forEach(sw -> notes.add(
                                "the topology of switches is a tree, not the cabling, so the nodes' ports, speeds and adapters are left out",
                                sw.name()));
            } else {
                notes.add(
                        graph.isDeclared()
                                ? "the topology has a cycle, which Slurm refuses, so it is written as the nearest tree"
                                : "the topology of switches is a tree, not the cabling: ports, speeds, parallel links and further adapters are left out, and switches that serve the same nodes are written as one");
                write(tree(island), island, new BitSet());
                if (island.rails().exist()) {
                    notes.add("each unit of the rails is written as one leaf");
                }
            }
        }
        fabric.networks().stream()
                .skip(1)
                .forEach(network -> notes.add(
                        "only the network that decides placement is written, and a further one for the nodes that are not on it",
                        network.name()));
        if (lines.isEmpty()) {
            // Since 25.11 Slurm does not start with a tree that has no switch.
            notes.add("no node is on a switch, so topology.conf puts every node under one");
            writeSwitch("all", IntStream.range(0, cluster.nodes().size()).toArray(), List.of());
        } else if (!fabric.nodesOnNoSwitch().isEmpty()) {
            notes.add(
                    "nodes on no switch are not in topology.conf, and Slurm will log that the switches lack access to them",
                    HostList.brief(cluster.nodes().names(fabric.nodesOnNoSwitch())));
        }
        cluster.wiring().switches().stream()
                .filter(sw -> !sw.nodeNames().stream().allMatch(cluster.nodes()::has))
                .forEach(sw -> notes.add(
                        "names of nodes that are not defined are left out", "switch " + Words.quote(sw.name())));
        switchNames.report("switch", notes);
        return lines;
    }

    private void writeAsDeclared(SwitchGraph graph, int[] childrenFirst) {
        boolean[] written = new boolean[graph.size()];
        for (int s : childrenFirst) {
            List<String> children = Arrays.stream(graph.children(s))
                    .filter(child -> written[child])
                    .mapToObj(child -> switchNames.of(graph.name(child)))
                    .toList();
            written[s] = writeSwitch(switchNames.of(graph.name(s)), graph.nodes(s), children);
        }
    }

    /** The name under which a group was written; empty if no node lies below it. */
    private Optional<String> write(Group group, Island island, BitSet placed) {
        List<String> children = group.children().stream()
                .flatMap(child -> write(child, island, placed).stream())
                .toList();
        boolean isUnit = island.rails().unitWithLeaf(group.own()).isPresent();
        int[] nodes = group.own() == ADDED
                ? new int[0]
                : Arrays.stream(isUnit ? island.nodesAt(group.own()) : island.nodesUnder(group.own()))
                        .filter(node -> !placed.get(node))
                        .toArray();
        Arrays.stream(nodes).forEach(placed::set);
        if (group.own() == ADDED && children.size() <= 1) {
            return children.stream().findFirst();
        }
        String name = group.own() == ADDED || isUnit ? switchNames.newName(group.name()) : switchNames.of(group.name());
        return writeSwitch(name, nodes, children) ? Optional.of(name) : Optional.empty();
    }

    private boolean writeSwitch(String name, int[] nodes, List<String> children) {
        List<String> below = new ArrayList<>(children);
        if (nodes.length > 0) {
            String leaf = children.isEmpty() ? name : switchNames.newName(name + "-nodes");
            lines.add("SwitchName=" + leaf + " Nodes="
                    + SlurmWriter.hosts(cluster.nodes().names(NodeSet.of(nodes)), nodeNames));
            below.add(leaf);
            if (!children.isEmpty()) {
                notes.add("a switch cannot have both nodes and switches, so the nodes get a leaf of their own", leaf);
            }
        }
        if (!children.isEmpty()) {
            lines.add("SwitchName=" + name + " Switches=" + HostList.foldTrailing(below));
        }
        if (below.isEmpty()) {
            notes.add("switches with no node of their own or below them are left out", name);
        }
        return !below.isEmpty();
    }

    private static Group tree(Island island) {
        SwitchGraph graph = island.graph();
        Shape shape = island.shape();
        if (shape instanceof Shape.Tiered tiered) {
            return branch(tiered.root(), island);
        }
        if (shape instanceof Shape.Hypercube cube) {
            return nested("cube", cube.switchAt(), Collections.nCopies(cube.dimensions(), 2), graph);
        }
        if (shape instanceof Shape.Torus torus) {
            return nested("torus", torus.switchAt(), torus.size(), graph);
        }
        if (shape instanceof Shape.Dragonfly dragonfly) {
            int[][] groups = dragonfly.groups();
            return nested(
                    "group",
                    Stream.of(groups).flatMapToInt(Arrays::stream).toArray(),
                    List.of(groups[0].length, groups.length),
                    graph);
        }
        return nested("top", IntStream.range(0, graph.size()).toArray(), List.of(graph.size()), graph);
    }

    private static Group branch(Branch branch, Island island) {
        SwitchGraph graph = island.graph();
        List<Group> children = new ArrayList<>(
                branch.children().stream().map(child -> branch(child, island)).toList());
        int[] tops = branch.switches();
        if (tops.length == 1 || island.rails().unitWithLeaf(tops[0]).isPresent()) {
            return new Group(island.nameOf(tops[0]), tops[0], children);
        }
        Arrays.stream(tops)
                .filter(s -> graph.nodes(s).length > 0)
                .forEach(s -> children.add(new Group(graph.name(s), s, List.of())));
        return new Group(graph.name(tops[0]) + "-tier", ADDED, children);
    }

    /** Groups consecutive switches, so many at each level. */
    private static Group nested(String stem, int[] switches, List<Integer> widths, SwitchGraph graph) {
        List<Group> groups = Arrays.stream(switches)
                .mapToObj(s -> new Group(graph.name(s), s, List.of()))
                .toList();
        for (int level = 0; level < widths.size(); level++) {
            List<Group> larger = new ArrayList<>();
            for (int first = 0; first < groups.size(); first += widths.get(level)) {
                larger.add(new Group(
                        stem + (level + 1) + "-" + (larger.size() + 1),
                        ADDED,
                        groups.subList(first, first + widths.get(level))));
            }
            groups = larger;
        }
        return groups.get(0);
    }
}
