package org.placewright.model.routing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.text.NaturalOrder;

/** The load on the links if each of some groups of nodes, such as running jobs, sends all to all within itself. */
public final class Traffic {
    /** Parallel cables are taken to share their routes evenly. */
    public record Load(Hop hop, long routes, List<String> users) {
        public double routesPerCable() {
            return (double) routes / hop.cables();
        }
    }

    /** Of all the routes on the links that a group uses, the share that is others', and whose they are. */
    public record Exposure(double outsideShare, List<String> sharers) {}

    private final Map<String, Map<Hop, Long>> own = new LinkedHashMap<>();
    private final Map<Hop, Long> totals = new LinkedHashMap<>();
    private final Map<Hop, List<String>> users = new HashMap<>();

    public Traffic(Routes routes, Map<String, int[]> groups) {
        groups.forEach((name, nodes) -> own.put(name, routes.allToAll(nodes)));
        own.forEach((name, loads) -> loads.forEach((hop, count) -> {
            totals.merge(hop, count, Long::sum);
            users.computeIfAbsent(hop, any -> new ArrayList<>()).add(name);
        }));
    }

    /** Between all the nodes of each connected fabric. */
    public static Traffic ofAllPairs(Routes routes, Fabric fabric) {
        Map<String, int[]> groups = new LinkedHashMap<>();
        fabric.islands().forEach(island -> groups.put(island.graph().name(0), island.nodes()));
        return new Traffic(routes, groups);
    }

    /** The hops in use, the busiest first. */
    public List<Load> loads() {
        return totals.entrySet().stream()
                .map(total -> new Load(total.getKey(), total.getValue(), usersOf(total.getKey())))
                .sorted(Comparator.comparingDouble(load -> -load.routesPerCable()))
                .toList();
    }

    /** Both directions of the link between two switches, where in use. */
    public List<Load> loadsBetween(String one, String other) {
        return totals.entrySet().stream()
                .filter(total ->
                        Set.of(total.getKey().from(), total.getKey().to()).equals(Set.of(one, other)))
                .map(total -> new Load(total.getKey(), total.getValue(), usersOf(total.getKey())))
                .toList();
    }

    public Exposure exposureOf(String group) {
        Map<Hop, Long> loads = own.getOrDefault(group, Map.of());
        long all = loads.keySet().stream()
                .mapToLong(hop -> totals.getOrDefault(hop, 0L))
                .sum();
        long inside = loads.values().stream().mapToLong(Long::longValue).sum();
        return new Exposure(
                all == 0 ? 0 : (double) (all - inside) / all,
                NaturalOrder.sortedDistinct(loads.keySet().stream()
                        .flatMap(hop -> usersOf(hop).stream())
                        .filter(user -> !user.equals(group))
                        .toList()));
    }

    private List<String> usersOf(Hop hop) {
        return users.getOrDefault(hop, List.of());
    }
}
