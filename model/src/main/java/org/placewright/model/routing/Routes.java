package org.placewright.model.routing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.SwitchGraph;

/** Follows routes between nodes. A node with several adapters uses its first. All-to-all costs the pairs of switches times their distance. */
public final class Routes {
    private final Fabric fabric;
    private final Routing routing;
    private final Map<Island, Router> routers = new HashMap<>();

    public Routes(Fabric fabric, Routing routing) {
        this.fabric = fabric;
        this.routing = routing;
    }

    /** The switches on the way from one node to another. */
    public List<String> between(int from, int to) {
        Island island = islandWith(new int[] {from, to}).orElseThrow(() -> new Refusal("no switches join these nodes"));
        List<String> names = new ArrayList<>(List.of(island.graph().name(switchOf(island, from))));
        follow(
                island,
                switchOf(island, from),
                to,
                (at, next) -> names.add(island.graph().name(next)));
        return names;
    }

    /** How many routes take each hop when every node sends to every other; none if they share no fabric. */
    public Map<Hop, Long> allToAll(int[] nodes) {
        return islandWith(nodes).map(island -> allToAll(island, nodes)).orElse(Map.of());
    }

    private Map<Hop, Long> allToAll(Island island, int[] nodes) {
        SwitchGraph graph = island.graph();
        int[][] bySwitch = IntStream.of(nodes)
                .boxed()
                .collect(Collectors.groupingBy(node -> switchOf(island, node), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> own.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        int[] switches =
                Stream.of(bySwitch).mapToInt(own -> switchOf(island, own[0])).toArray();
        boolean together = router(island).routesBySwitch();
        long[][] routes = IntStream.range(0, graph.size())
                .mapToObj(at -> new long[graph.neighbours(at).length])
                .toArray(long[][]::new);
        for (int[] targets : bySwitch) {
            for (int target : together ? new int[] {targets[0]} : targets) {
                for (int source = 0; source < switches.length; source++) {
                    long count = (long) bySwitch[source].length * (together ? targets.length : 1);
                    follow(island, switches[source], target, (at, next) -> routes[at][graph.slotOf(at, next)] += count);
                }
            }
        }
        Map<Hop, Long> loads = new LinkedHashMap<>();
        for (int at = 0; at < graph.size(); at++) {
            for (int slot = 0; slot < routes[at].length; slot++) {
                if (routes[at][slot] > 0) {
                    loads.put(
                            new Hop(graph.name(at), graph.name(graph.neighbours(at)[slot]), graph.cables(at)[slot]),
                            routes[at][slot]);
                }
            }
        }
        return loads;
    }

    private interface Step {
        void take(int at, int next);
    }

    private void follow(Island island, int first, int node, Step step) {
        Router router = router(island);
        int last = switchOf(island, node);
        int at = first;
        for (int steps = 0; at != last; steps++) {
            if (steps == island.graph().size()) {
                throw new Refusal("by " + routing.label() + ", the route from "
                        + island.graph().name(first) + " to " + island.graph().name(last) + " runs in a circle");
            }
            int next = router.next(at, node, last);
            step.take(at, next);
            at = next;
        }
    }

    private Router router(Island island) {
        return routers.computeIfAbsent(island, routing::on);
    }

    private Optional<Island> islandWith(int[] nodes) {
        return IntStream.of(nodes)
                .limit(1)
                .flatMap(node -> IntStream.of(fabric.islandsOf(node)))
                .mapToObj(fabric.islands()::get)
                .filter(island -> IntStream.of(nodes).allMatch(node -> island.spotOf(node) >= 0))
                .findFirst();
    }

    private static int switchOf(Island island, int node) {
        return island.switchesOf(island.spotOf(node))[0];
    }
}
