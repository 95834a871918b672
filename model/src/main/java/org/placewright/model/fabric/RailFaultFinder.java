package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.node.NodeTable;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;

/** Holds each node's cables against those that most nodes of its unit have. Linear in the cables, times the rails. */
final class RailFaultFinder {
    /** A cable that most nodes of a unit have. Its adapter is empty if they do not agree on one. */
    private record Usual(String leaf, int rail, String adapter, Speed speed) {}

    private final SwitchGraph graph;
    private final Rails rails;
    private final NodeTable nodes;
    private final Map<String, List<RailFault.Cable>> cablesOfNode = new HashMap<>();
    private final List<RailFault> faults = new ArrayList<>();

    private RailFaultFinder(SwitchGraph graph, Rails rails) {
        this.graph = graph;
        this.rails = rails;
        nodes = graph.table();
        for (int s = 0; s < graph.size(); s++) {
            for (Attachment cable : graph.get(s).attachments()) {
                cablesOfNode
                        .computeIfAbsent(cable.node(), any -> new ArrayList<>())
                        .add(new RailFault.Cable(graph.name(s), cable));
            }
        }
    }

    static List<RailFault> of(SwitchGraph graph, Rails rails) {
        if (!rails.exist()) {
            return List.of();
        }
        RailFaultFinder finder = new RailFaultFinder(graph, rails);
        for (Rails.Unit unit : rails.units()) {
            int[] members = finder.members(unit);
            List<Usual> usual = finder.usualCables(unit, members);
            IntStream.of(members).forEach(node -> finder.compare(node, usual));
        }
        return List.copyOf(finder.faults);
    }

    /** A node with few cables is some other host on a spare port, unless it is named like the unit's own. */
    private int[] members(Rails.Unit unit) {
        IntPredicate hasMost = node -> 2 * cablesOf(node).size() > unit.leaves().length;
        Set<String> stems =
                IntStream.of(unit.nodes()).filter(hasMost).mapToObj(this::stem).collect(Collectors.toSet());
        return IntStream.of(unit.nodes())
                .filter(hasMost.or(node -> stems.contains(stem(node))))
                .toArray();
    }

    private String stem(int node) {
        return nodes.get(node).name().replaceAll("[0-9]", "");
    }

    private List<RailFault.Cable> cablesOf(int node) {
        return cablesOfNode.getOrDefault(nodes.get(node).name(), List.of());
    }

    private List<Usual> usualCables(Rails.Unit unit, int[] members) {
        List<Usual> usual = new ArrayList<>();
        for (int at = 0; at < unit.leaves().length; at++) {
            String leaf = graph.name(unit.leaves()[at]);
            List<List<Attachment>> ofEach = IntStream.of(members)
                    .mapToObj(node -> cablesOf(node).stream()
                            .filter(cable -> cable.leaf().equals(leaf))
                            .map(RailFault.Cable::attachment)
                            .toList())
                    .filter(cables -> !cables.isEmpty())
                    .toList();
            Speed speed = RailFinder.commonest(ofEach.stream()
                            .flatMap(List::stream)
                            .map(Attachment::speed)
                            .sorted(Comparator.comparingDouble(Speed::gigabits).reversed()))
                    .orElse(Speed.UNKNOWN);
            for (String adapter : RailFinder.commonest(ofEach.stream()
                            .map(cables -> cables.stream()
                                    .map(Attachment::adapter)
                                    .sorted()
                                    .toList()))
                    .orElse(List.of())) {
                usual.add(new Usual(leaf, unit.rails()[at], adapter, speed));
            }
        }
        return usual;
    }

    private void compare(int node, List<Usual> usual) {
        Set<String> known = usual.stream()
                .map(Usual::adapter)
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
        // A node that calls its adapters otherwise is judged by its leaves alone.
        boolean goesByName = cablesOf(node).stream()
                        .allMatch(cable -> known.contains(cable.attachment().adapter()))
                || 2
                                * cablesOf(node).stream()
                                        .filter(cable -> known.contains(
                                                cable.attachment().adapter()))
                                        .count()
                        > usual.size();
        BiPredicate<RailFault.Cable, Usual> isOfItsAdapter =
                (cable, wanted) -> cable.attachment().adapter().equals(wanted.adapter);
        List<Usual> lacking = new ArrayList<>(usual);
        List<RailFault.Cable> astray = new ArrayList<>(cablesOf(node));
        List<Port> ports = new ArrayList<>();
        pairOff(
                astray,
                lacking,
                (cable, wanted) -> cable.leaf().equals(wanted.leaf)
                        && (!goesByName
                                || isOfItsAdapter.test(cable, wanted)
                                || !known.contains(cable.attachment().adapter())),
                (cable, wanted) -> {
                    ports.add(cable.attachment().port());
                    Speed speed = cable.attachment().speed();
                    if (speed.isKnown() && speed.gigabits() < wanted.speed.gigabits()) {
                        add(
                                RailFault.Kind.SLOW,
                                node,
                                wanted,
                                cable.attachment().port(),
                                Optional.of(cable));
                    }
                });
        Port port = RailFinder.commonest(ports.stream())
                .filter(one -> Collections.frequency(ports, one) > Math.max(1, ports.size() - 2))
                .orElse(Port.UNKNOWN);
        BiConsumer<RailFault.Cable, Usual> misplaced =
                (cable, wanted) -> add(RailFault.Kind.MISPLACED, node, wanted, port, Optional.of(cable));
        if (goesByName) {
            pairOff(astray, lacking, isOfItsAdapter, misplaced);
        } else {
            pairOff(
                    astray,
                    lacking,
                    (cable, wanted) -> rails.railOf(graph.indexOf(cable.leaf())) == wanted.rail,
                    misplaced);
            pairOff(astray, lacking, (cable, wanted) -> true, misplaced);
        }
        lacking.forEach(wanted -> add(
                RailFault.Kind.MISSING,
                node,
                goesByName ? wanted : new Usual(wanted.leaf, wanted.rail, "", wanted.speed),
                port,
                Optional.empty()));
    }

    /** Takes each cable that has a match off its list, and the match off the other. */
    private static void pairOff(
            List<RailFault.Cable> cables,
            List<Usual> wanted,
            BiPredicate<RailFault.Cable, Usual> match,
            BiConsumer<RailFault.Cable, Usual> found) {
        for (RailFault.Cable cable : List.copyOf(cables)) {
            wanted.stream().filter(one -> match.test(cable, one)).findFirst().ifPresent(one -> {
                cables.remove(cable);
                wanted.remove(one);
                found.accept(cable, one);
            });
        }
    }

    private void add(RailFault.Kind kind, int node, Usual wanted, Port port, Optional<RailFault.Cable> found) {
        faults.add(new RailFault(
                kind,
                node,
                wanted.rail,
                new RailFault.Cable(
                        wanted.leaf, new Attachment(nodes.get(node).name(), port, wanted.speed, wanted.adapter)),
                found));
    }
}
