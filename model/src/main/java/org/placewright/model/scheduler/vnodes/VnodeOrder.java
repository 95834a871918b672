package org.placewright.model.scheduler.vnodes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Hosts;
import org.placewright.model.node.NodeSet;
import org.placewright.model.scheduler.pbs.PbsSite;
import org.placewright.model.scheduler.pbs.ResourceDefinition;
import org.placewright.model.scheduler.pbs.SchedConfig;

/** The order of {@code node_sort_key}. Among equals PBS takes the order in which vnodes were created, for which that of their names stands. */
public final class VnodeOrder {
    private interface Figure {
        long of(int node, Ledger ledger);
    }

    private final List<Figure> figures = new ArrayList<>();
    private final int[] priorities;
    private final boolean dependsOnUse;
    private final Map<NodeSet, int[]> fixed = new HashMap<>();

    private final IdentityHashMap<int[], int[][]> fixedHosts = new IdentityHashMap<>();

    public VnodeOrder(PbsSite site) {
        priorities = site.vnodes().priorities();
        List<SchedConfig.SortKey> keys = site.config().nodeSortKeys();
        dependsOnUse = keys.stream().anyMatch(key -> key.figure() != SchedConfig.Figure.TOTAL);
        for (SchedConfig.SortKey key : keys) {
            int sign = key.isHighFirst() ? -1 : 1;
            if (key.name().equals("sort_priority") && IntStream.of(priorities).anyMatch(priority -> priority != 0)) {
                figures.add((node, ledger) -> (long) sign * priorities[node]);
            }
            site.definitions()
                    .find(key.name())
                    .filter(ResourceDefinition::isAmount)
                    .map(site.vnodes()::stock)
                    .ifPresent(stock -> figures.add((node, ledger) -> sign
                            * switch (key.figure()) {
                                case TOTAL -> stock.totals()[node];
                                case UNUSED -> ledger.left(node, stock);
                                case ASSIGNED -> stock.totals()[node] - ledger.left(node, stock);
                            }));
        }
    }

    boolean dependsOnUse() {
        return dependsOnUse;
    }

    int priority(int node) {
        return priorities[node];
    }

    /** Callers must not change the array. */
    int[] sorted(NodeSet nodes, Ledger ledger) {
        return dependsOnUse ? sort(nodes, ledger) : fixed.computeIfAbsent(nodes, same -> sort(same, ledger));
    }

    /** The vnodes of each host, from what {@link #sorted} gave. A host stands where its first vnode does. */
    int[][] byHost(int[] sorted, Hosts hosts) {
        Function<int[], int[][]> grouped = nodes -> {
            Map<Integer, IntStream.Builder> byId = new LinkedHashMap<>();
            for (int node : nodes) {
                byId.computeIfAbsent(hosts.idOf(node), any -> IntStream.builder())
                        .add(node);
            }
            return byId.values().stream().map(host -> host.build().toArray()).toArray(int[][]::new);
        };
        return dependsOnUse ? grouped.apply(sorted) : fixedHosts.computeIfAbsent(sorted, grouped);
    }

    private int[] sort(NodeSet nodes, Ledger ledger) {
        return figures.isEmpty()
                ? nodes.toArray()
                : nodes.stream()
                        .boxed()
                        .sorted((one, other) -> compare(one, other, ledger))
                        .mapToInt(Integer::intValue)
                        .toArray();
    }

    int compare(int one, int other, Ledger ledger) {
        for (Figure figure : figures) {
            int order = Long.compare(figure.of(one, ledger), figure.of(other, ledger));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(one, other);
    }
}
