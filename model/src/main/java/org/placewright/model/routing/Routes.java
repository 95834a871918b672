package org.placewright.model.routing;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.text.Refusal;

/**
 * Follows routes between nodes. Two nodes use their nearest adapters. All to all, a node uses its first adapter, or with rails each rail alike. The routes to one destination form a tree,
 * so all-to-all costs the destinations times the switches that their routes pass.
 */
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
        RouteTree tree = new RouteTree(island, new long[0][]);
        int[] toTheEnd = island.graph().distancesFrom(island.switchesOfNode(to));
        int first = nearest(island.switchesOfNode(from), toTheEnd);
        int last = nearest(island.switchesOfNode(to), island.graph().distancesFrom(first));
        tree.start(last);
        tree.walk(first, to, last);
        return IntStream.iterate(first, at -> at >= 0, at -> at == last ? -1 : tree.next[at])
                .mapToObj(island.graph()::name)
                .toList();
    }

    /** How many routes take each hop when every node sends to every other; none if they share no fabric. */
    public Map<Hop, Long> allToAll(int[] nodes) {
        return islandWith(nodes).map(island -> onEachRail(island, nodes)).orElse(Map.of());
    }

    private static int nearest(int[] switches, int[] distance) {
        return IntStream.of(switches)
                .filter(s -> distance[s] >= 0)
                .boxed()
                .min(Comparator.comparingInt(s -> distance[s]))
                .orElseThrow(() -> new Refusal("these nodes share no rail, and no switches join their rails"));
    }

    private Map<Hop, Long> onEachRail(Island island, int[] nodes) {
        Map<Integer, Map<Integer, List<Integer>>> byRail = new TreeMap<>();
        for (int node : nodes) {
            BitSet used = new BitSet();
            for (int s : island.switchesOfNode(node)) {
                int rail = Math.max(0, island.rails().railOf(s));
                if (!used.get(rail)) {
                    used.set(rail);
                    byRail.computeIfAbsent(rail, any -> new TreeMap<>())
                            .computeIfAbsent(s, any -> new ArrayList<>())
                            .add(node);
                }
            }
        }
        Map<Hop, Long> loads = new LinkedHashMap<>();
        for (Map<Integer, List<Integer>> onSwitch : byRail.values()) {
            if (island.rails().exist()) {
                // No switch need join two rails, and a host outside the units may be on any of them.
                int[] distance = island.graph()
                        .distancesFrom(Collections.max(
                                        onSwitch.entrySet(),
                                        Comparator.comparingInt(
                                                one -> one.getValue().size()))
                                .getKey());
                onSwitch.keySet().removeIf(s -> distance[s] < 0);
            }
            allToAll(island, onSwitch).forEach((hop, routes) -> loads.merge(hop, routes, Long::sum));
        }
        return loads;
    }

    private Map<Hop, Long> allToAll(Island island, Map<Integer, List<Integer>> onSwitch) {
        SwitchGraph graph = island.graph();
        int[][] bySwitch = onSwitch.values().stream()
                .map(own -> own.stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        int[] switches = onSwitch.keySet().stream().mapToInt(Integer::intValue).toArray();
        boolean together = router(island).routesBySwitch();
        long[][] routes = IntStream.range(0, graph.size())
                .mapToObj(at -> new long[graph.neighbours(at).length])
                .toArray(long[][]::new);
        RouteTree tree = new RouteTree(island, routes);
        int[] senders = Stream.of(bySwitch).mapToInt(own -> own.length).toArray();
        for (int at = 0; at < switches.length; at++) {
            int[] targets = bySwitch[at];
            for (int target : together ? new int[] {targets[0]} : targets) {
                tree.load(switches, senders, target, switches[at], together ? targets.length : 1);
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

    /** The routes to one destination at a time. Each switch is asked for its next hop once. */
    private final class RouteTree {
        private final Island island;
        private final Router router;
        private final long[][] routes;
        private final int[] next;
        private final int[] reachedIn;
        private final long[] passing;
        /** The switches reached so far, each after the one that it forwards to. */
        private final int[] order;

        private int reached;
        private int round;

        RouteTree(Island island, long[][] routes) {
            this.island = island;
            this.routes = routes;
            router = router(island);
            next = new int[island.graph().size()];
            reachedIn = new int[next.length];
            passing = new long[next.length];
            order = new int[next.length];
        }

        void load(int[] sources, int[] senders, int node, int last, int times) {
            start(last);
            for (int source = 0; source < sources.length; source++) {
                walk(sources[source], node, last);
                passing[sources[source]] += (long) senders[source] * times;
            }
            for (int i = reached - 1; i >= 0; i--) {
                int at = order[i];
                routes[at][island.graph().slotOf(at, next[at])] += passing[at];
                passing[next[at]] += passing[at];
            }
        }

        void start(int last) {
            reachedIn[last] = ++round;
            reached = 0;
        }

        void walk(int first, int node, int last) {
            int length = 0;
            for (int at = first; reachedIn[at] != round; at = next[at]) {
                if (++length > next.length) {
                    throw new Refusal("by " + routing.label() + ", the route from "
                            + island.graph().name(first) + " to "
                            + island.graph().name(last) + " runs in a circle");
                }
                next[at] = router.next(at, node, last);
            }
            reached += length;
            for (int at = first, i = 1; i <= length; at = next[at], i++) {
                reachedIn[at] = round;
                passing[at] = 0;
                order[reached - i] = at;
            }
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
                .filter(island -> IntStream.of(nodes).allMatch(node -> island.locationOf(node) >= 0))
                .findFirst();
    }
}
