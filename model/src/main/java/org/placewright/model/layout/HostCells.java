package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;

/** Puts the vnodes of each host into one cell. A vnode that no cable names is drawn where its host is cabled. */
final class HostCells {
    /** The nodes of a box in the order of their cells. There are no cells of hosts if each node has its own. */
    record Grouped(int[] nodes, List<HostCell> hosts) {
        int cells() {
            return hosts.isEmpty() ? nodes.length : hosts.size();
        }
    }

    private final NodeTable table;
    private final Hosts hosts;
    private final NodeSet uncabled;

    HostCells(Cluster cluster, Fabric fabric) {
        table = cluster.nodes();
        hosts = Hosts.of(table);
        uncabled = fabric.hasSwitches() ? fabric.nodesOnNoSwitch() : table.all();
    }

    /** The nodes that no switch's box has. */
    NodeSet onNoSwitch() {
        return hosts.hasVnodes()
                ? uncabled.filter(node -> IntStream.of(hosts.vnodesBeside(node)).allMatch(uncabled::contains))
                : uncabled;
    }

    String hostOf(int node) {
        return hosts.hasVnodes() ? hosts.nameOf(node) : table.get(node).name();
    }

    Grouped group(int[] nodes) {
        if (!hosts.hasVnodes() || IntStream.of(nodes).allMatch(node -> hosts.vnodesBeside(node).length == 1)) {
            return new Grouped(nodes, List.of());
        }
        NodeSet given = NodeSet.of(nodes);
        List<Integer> all = new ArrayList<>();
        List<HostCell> cells = new ArrayList<>();
        IntStream.of(nodes).map(hosts::idOf).distinct().forEach(host -> {
            List<Integer> vnodes = IntStream.of(hosts.vnodesBeside(host))
                    .filter(node -> given.contains(node) || uncabled.contains(node))
                    .boxed()
                    .sorted(Comparator.comparing(node -> !standsForItsHost(node)))
                    .toList();
            cells.add(new HostCell(
                    hosts.nameOf(host), all.size(), all.size() + vnodes.size(), standsForItsHost(vnodes.get(0))));
            all.addAll(vnodes);
        });
        return new Grouped(all.stream().mapToInt(Integer::intValue).toArray(), cells);
    }

    private boolean standsForItsHost(int node) {
        Node vnode = table.get(node);
        return vnode.hardware().cores() == 0 && (vnode.name() + ".").startsWith(hosts.nameOf(node) + ".");
    }
}
