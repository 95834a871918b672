package org.placewright.model.cluster;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.PassthroughSettings;

/** The machines that a cluster's nodes lie on. Only PBS has several nodes, which it calls vnodes, on one host. */
public final class Hosts {
    private static final String KEY = "resources_available.host";

    private final NodeTable nodes;

    /** For each node, those of its host. It is empty if no node names a host. */
    private final int[][] together;

    private Hosts(NodeTable nodes, int[][] together) {
        this.nodes = nodes;
        this.together = together;
    }

    public static Hosts of(NodeTable nodes) {
        if (nodes.having(spec ->
                        spec.passthrough().of(PassthroughSettings.Dialect.PBS).containsKey(KEY))
                .isEmpty()) {
            return new Hosts(nodes, new int[0][]);
        }
        Map<String, IntStream.Builder> byName = new HashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            byName.computeIfAbsent(nameOf(nodes.get(node)), any -> IntStream.builder())
                    .add(node);
        }
        int[][] together = new int[nodes.size()][];
        for (IntStream.Builder host : byName.values()) {
            int[] vnodes = host.build().toArray();
            IntStream.of(vnodes).forEach(node -> together[node] = vnodes);
        }
        return new Hosts(nodes, byName.size() == nodes.size() ? new int[0][] : together);
    }

    public static String nameOf(Node node) {
        return node.spec()
                .passthrough()
                .of(PassthroughSettings.Dialect.PBS)
                .getOrDefault(KEY, node.name())
                .replace(PassthroughSettings.NODE_NAME, node.name());
    }

    public String nameOf(int node) {
        return nameOf(nodes.get(node));
    }

    /** Whether any host has more than one vnode. */
    public boolean hasVnodes() {
        return together.length > 0;
    }

    /** All those of its host, and so itself, in ascending order. Callers must not change the array. */
    public int[] vnodesBeside(int node) {
        return hasVnodes() ? together[node] : new int[] {node};
    }

    /** A number that is the same for all the vnodes of a host: the first of them. */
    public int idOf(int node) {
        return hasVnodes() ? together[node][0] : node;
    }

    /** How many hosts these nodes lie on. */
    public int count(NodeSet among) {
        return hasVnodes() ? NodeSet.of(among.stream().map(this::idOf)).size() : among.size();
    }
}
