package org.placewright.model.routing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.SwitchGraph;

/** Chooses among the neighbours that are nearer to the destination. It searches the graph once for each destination switch in turn. */
final class ShortestRouter implements Router {
    private final SwitchGraph graph;
    private final RoutingModel model;
    private final Map<Integer, Integer> numberOfNode = new HashMap<>();
    /** For each switch, what a destination's number is divided by to leave the digit of its level. */
    private final int[] divisor;

    private int[] distance = {};
    private int[] @Nullable [] nearerTo = {};
    private int searchedFrom = -1;

    ShortestRouter(Island island, RoutingModel model) {
        graph = island.graph();
        this.model = model;
        IntStream.range(0, graph.size())
                .flatMap(at -> IntStream.of(graph.nodes(at)))
                .forEach(node -> numberOfNode.putIfAbsent(node, numberOfNode.size()));
        divisor = new int[graph.size()];
        Arrays.fill(divisor, 1);
        if (model == RoutingModel.FAT_TREE) {
            int[] level = graph.distancesFrom(IntStream.range(0, graph.size())
                    .filter(at -> graph.nodes(at).length > 0)
                    .toArray());
            IntStream.range(0, graph.size())
                    .boxed()
                    .sorted(Comparator.comparingInt(at -> level[at]))
                    .forEach(at -> {
                        int[] above = IntStream.of(graph.neighbours(at))
                                .filter(other -> level[other] > level[at])
                                .toArray();
                        IntStream.of(above)
                                .forEach(other -> divisor[other] = (int) Math.max(
                                        divisor[other],
                                        Math.min(Integer.MAX_VALUE, (long) divisor[at] * above.length)));
                    });
        }
    }

    @Override
    public int next(int at, int node, int last) {
        if (searchedFrom != last) {
            distance = graph.distancesFrom(last);
            nearerTo = new int[graph.size()][];
            searchedFrom = last;
        }
        int[] nearer = nearerTo[at];
        if (nearer == null) {
            nearer = new int[graph.neighbours(at).length];
            int count = 0;
            for (int other : graph.neighbours(at)) {
                if (distance[other] < distance[at]) {
                    nearer[count++] = other;
                }
            }
            nearer = Arrays.copyOf(nearer, count);
            nearerTo[at] = nearer;
        }
        return nearer[routesBySwitch() ? 0 : numberOfNode.getOrDefault(node, 0) / divisor[at] % nearer.length];
    }

    @Override
    public boolean routesBySwitch() {
        return model == RoutingModel.DIMENSION_ORDER;
    }
}
