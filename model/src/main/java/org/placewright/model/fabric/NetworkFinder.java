package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Switch;

/**
 * Sorts connected fabrics into networks. Like fabrics that group the same nodes in the same way are the rails of one. Others that
 * share nodes are of different networks. The result does not depend on the order of the switches. It costs the cables, and the
 * networks for each fabric.
 */
final class NetworkFinder {
    /** Fabrics with up to this share of their nodes in common have only a few servers or wrong cables in common. */
    private static final double FEW_NODES = 0.2;

    private static final int SAMPLED_NODES = 4;

    /** A network while fabrics are added to it. Its name is empty unless a switch gave one. */
    private record Draft(String name, List<Island> islands, BitSet nodes, Set<String> adapters) {
        Draft(String name) {
            this(name, new ArrayList<>(), new BitSet(), new HashSet<>());
        }

        boolean hasRoomFor(Island island) {
            return IntStream.of(island.nodes()).filter(nodes::get).count() <= FEW_NODES * island.nodes().length;
        }
    }

    private NetworkFinder() {}

    /** The one that should decide placement comes first. The function analyses some fabrics as the rails of one. */
    static List<Network> of(List<Island> fabrics, Function<List<Island>, Optional<Island>> asRails) {
        boolean shareNodes = fabrics.size() > 1
                && fabrics.stream().mapToLong(island -> island.nodes().length).sum()
                        > new Network("", fabrics).nodes().size();
        if (!shareNodes && fabrics.stream().allMatch(island -> givenName(island).isEmpty())) {
            return List.of(new Network("fabric", fabrics));
        }
        List<Island> islands = withRailsJoined(fabrics, asRails);
        List<Draft> drafts = new ArrayList<>();
        for (Island island : islands.stream()
                .sorted(Comparator.<Island, Boolean>comparing(
                                one -> givenName(one).isEmpty())
                        .thenComparingDouble(one -> -bandwidth(one)))
                .toList()) {
            Draft draft = draftFor(island, drafts);
            draft.islands.add(island);
            IntStream.of(island.nodes()).forEach(draft.nodes::set);
            draft.adapters.addAll(adapters(island));
        }
        Map<Island, Integer> place =
                IntStream.range(0, islands.size()).boxed().collect(Collectors.toMap(islands::get, at -> at));
        Set<String> taken = drafts.stream().map(Draft::name).collect(Collectors.toCollection(HashSet::new));
        List<Network> networks = new ArrayList<>();
        for (Draft draft : drafts) {
            String name = draft.name.isEmpty() ? Names.unused(madeUpName(draft), taken::contains) : draft.name;
            taken.add(name);
            networks.add(new Network(
                    name,
                    draft.islands.stream()
                            .sorted(Comparator.comparing(island -> place.getOrDefault(island, 0)))
                            .toList()));
        }
        return bestFirst(networks);
    }

    /** Of those that join over half as many nodes as any does, the one with the most bandwidth to its nodes. */
    private static List<Network> bestFirst(List<Network> networks) {
        int most = networks.stream()
                .mapToInt(network -> network.mainIsland().nodes().length)
                .max()
                .orElse(0);
        return networks.stream()
                .sorted(Comparator.<Network, Boolean>comparing(
                                network -> 2 * network.mainIsland().nodes().length <= most)
                        .thenComparingDouble(network -> -bandwidth(network.mainIsland()))
                        .thenComparingInt(
                                network -> -network.mainIsland().graph().linkCount())
                        .thenComparing(Network::name, NaturalOrder.NAMES))
                .toList();
    }

    private static Draft draftFor(Island island, List<Draft> drafts) {
        String name = givenName(island);
        Set<String> adapters = adapters(island);
        return drafts.stream()
                .filter(draft -> name.isEmpty() ? draft.hasRoomFor(island) : draft.name.equals(name))
                .min(Comparator.comparing(draft -> Collections.disjoint(draft.adapters, adapters)))
                .orElseGet(() -> {
                    drafts.add(new Draft(name));
                    return drafts.get(drafts.size() - 1);
                });
    }

    /** The letters that its switches begin with, or else its adapters, if those are few. */
    private static String madeUpName(Draft draft) {
        String start = draft.islands.stream()
                .flatMap(NetworkFinder::switches)
                .map(Switch::name)
                .reduce(Names::commonStart)
                .orElseThrow()
                .replaceFirst("\\P{L}.*", "");
        String adapters = HostList.fold(draft.adapters);
        return start.length() > 1 ? start : !adapters.isEmpty() && adapters.length() <= 24 ? adapters : "fabric";
    }

    private static List<Island> withRailsJoined(
            List<Island> fabrics, Function<List<Island>, Optional<Island>> asRails) {
        List<List<Island>> groups = new ArrayList<>();
        Map<Integer, List<List<Island>>> groupsOfNode = new HashMap<>();
        for (Island fabric : fabrics) {
            Optional<List<Island>> like = IntStream.range(0, Math.min(SAMPLED_NODES, fabric.nodes().length))
                    .mapToObj(at ->
                            fabric.nodes()[at * fabric.nodes().length / Math.min(SAMPLED_NODES, fabric.nodes().length)])
                    .flatMap(node -> groupsOfNode.getOrDefault(node, List.of()).stream())
                    .filter(group -> areAlike(group.get(0), fabric))
                    .findFirst();
            like.ifPresentOrElse(group -> group.add(fabric), () -> {
                List<Island> group = new ArrayList<>(List.of(fabric));
                groups.add(group);
                IntStream.of(fabric.nodes())
                        .forEach(node -> groupsOfNode
                                .computeIfAbsent(node, any -> new ArrayList<>())
                                .add(group));
            });
        }
        // Two like fabrics may as well be for computing and for storage, unless they are named alike.
        return groups.stream()
                .flatMap(group -> Optional.of(group)
                        .filter(any -> group.size() > 2
                                || (group.size() == 2 && stems(group.get(0)).equals(stems(group.get(1)))))
                        .flatMap(asRails)
                        .map(Stream::of)
                        .orElseGet(group::stream))
                .toList();
    }

    private static boolean areAlike(Island one, Island other) {
        int shared = NodeSet.of(one.nodes()).shared(NodeSet.of(other.nodes()));
        // One of a few leaves may be off.
        double slack = stems(one).equals(stems(other)) ? 0.5 : FEW_NODES;
        return Stream.of(one, other)
                        .allMatch(island -> island.shape() instanceof Shape.Tiered
                                && shared >= (1 - slack) * island.nodes().length
                                && island.graph().size()
                                        <= (1 + slack)
                                                * Math.min(
                                                        one.graph().size(),
                                                        other.graph().size())
                                && (island.graph().size() == 1
                                        || !island.graph().isDeclared())
                                && (island.graph().size() > 1
                                        || cables(island)
                                                .anyMatch(cable -> cable.port().isKnown()
                                                        || !cable.adapter().isEmpty())))
                && (givenName(one).equals(givenName(other))
                        || givenName(one).isEmpty()
                        || givenName(other).isEmpty())
                && RailFinder.commonest(cables(one).map(Attachment::speed))
                        .equals(RailFinder.commonest(cables(other).map(Attachment::speed)));
    }

    private static Set<String> stems(Island island) {
        return switches(island).map(sw -> Names.withoutDigits(sw.name())).collect(Collectors.toSet());
    }

    private static String givenName(Island island) {
        return RailFinder.commonest(switches(island).map(Switch::network).filter(name -> !name.isEmpty()))
                .orElse("");
    }

    private static Set<String> adapters(Island island) {
        return cables(island)
                .map(Attachment::adapter)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
    }

    /** A cable of unknown speed counts as a common one, of 100 Gb/s. */
    private static double bandwidth(Island island) {
        return cables(island)
                .mapToDouble(cable -> cable.speed().isKnown() ? cable.speed().gigabits() : 100)
                .sum();
    }

    private static Stream<Attachment> cables(Island island) {
        return switches(island).flatMap(sw -> sw.attachments().stream());
    }

    private static Stream<Switch> switches(Island island) {
        return IntStream.range(0, island.graph().size()).mapToObj(island.graph()::get);
    }
}
