package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;
import org.placewright.model.check.LeafMatch;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Several descriptions of a network. Those of different things are separate fabrics; of two that overlap, the better is taken. */
public final class FabricMerge {
    private record Described(String source, Wiring wiring) {}

    private final List<Described> newestFirst = new ArrayList<>();

    void add(String source, Wiring wiring) {
        if (!wiring.equals(Wiring.NONE)) {
            newestFirst.add(0, new Described(source, wiring));
        }
    }

    /** Real cabling outranks a scheduler's topology, and a later description an earlier one. */
    Wiring merged(ImportMessages messages) {
        Wiring merged = Wiring.NONE;
        List<String> sources = new ArrayList<>();
        for (Described fabric : newestFirst.stream()
                .sorted(Comparator.comparing(described -> !described.wiring().isCabling()))
                .toList()) {
            if (sources.isEmpty()) {
                merged = fabric.wiring();
                sources.add(fabric.source());
                continue;
            }
            Wiring rest = without(fabric.wiring(), overlapWith(merged));
            if (rest.switches().size() < fabric.wiring().switches().size()) {
                List<String> misplaced = LeafMatch.misplacedNodes(fabric.wiring(), merged);
                if (!misplaced.isEmpty() || fabric.wiring().isCabling() != merged.isCabling()) {
                    messages.warn("the fabric is taken from " + String.join(" and ", sources) + ", not from "
                            + fabric.source()
                            + (misplaced.isEmpty() ? "" : "; they disagree on " + HostList.brief(misplaced)));
                }
            }
            if (!rest.switches().isEmpty()) {
                merged = joined(merged, rest);
                sources.add(fabric.source());
            }
        }
        return merged;
    }

    public static Wiring joined(Wiring one, Wiring other) {
        return Wiring.of(
                Stream.concat(one.switches().stream(), other.switches().stream())
                        .toList(),
                Stream.concat(one.links().stream(), other.links().stream()).toList());
    }

    /** The wiring without each connected fabric that holds such a switch. */
    public static Wiring without(Wiring wiring, Predicate<Switch> unwanted) {
        UnionFind<String> parts = connected(wiring);
        Set<String> dropped = wiring.switches().stream()
                .filter(unwanted)
                .map(sw -> parts.find(sw.name()))
                .collect(Collectors.toSet());
        return wiring.withSwitches(wiring.switches().stream()
                        .filter(sw -> !dropped.contains(parts.find(sw.name())))
                        .toList())
                .withLinks(wiring.links().stream()
                        .filter(link -> !dropped.contains(parts.find(link.from())))
                        .toList());
    }

    /** Each connected fabric of a wiring. */
    public static List<Wiring> connectedParts(Wiring wiring) {
        UnionFind<String> parts = connected(wiring);
        Map<String, List<Link>> links =
                wiring.links().stream().collect(Collectors.groupingBy(link -> parts.find(link.from())));
        return wiring.switches().stream()
                .collect(Collectors.groupingBy(sw -> parts.find(sw.name()), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(fabric -> Wiring.of(fabric.getValue(), links.getOrDefault(fabric.getKey(), List.of())))
                .toList();
    }

    private static UnionFind<String> connected(Wiring wiring) {
        UnionFind<String> parts = new UnionFind<>(Stream.concat(
                        wiring.names().stream(),
                        wiring.links().stream().flatMap(link -> Stream.of(link.from(), link.to())))
                .collect(Collectors.toSet()));
        wiring.links().forEach(link -> parts.union(link.from(), link.to()));
        return parts;
    }

    /** Whether a switch is one of these, or has a cable that must be one of theirs. */
    public static Predicate<Switch> overlapWith(Wiring taken) {

        Map<String, List<Cable>> cables = new HashMap<>();
        taken.switches()
                .forEach(sw -> sw.attachments()
                        .forEach(cable -> cables.computeIfAbsent(cable.node(), any -> new ArrayList<>())
                                .add(new Cable(sw, cable.adapter(), cable.speed()))));
        Set<String> guids = taken.switches().stream()
                .map(Switch::guid)
                .filter(guid -> !guid.isEmpty())
                .collect(Collectors.toSet());
        return sw -> taken.has(sw.name())
                || guids.contains(sw.guid())
                || sw.attachments().stream()
                        .anyMatch(cable -> cables.getOrDefault(cable.node(), List.of()).stream()
                                .anyMatch(known -> (cable.adapter().isEmpty()
                                                || known.adapter.isEmpty()
                                                || known.adapter.equals(cable.adapter()))
                                        && !areKnownToDiffer(new Cable(sw, cable.adapter(), cable.speed()), known)));
    }

    /** Adapters need not be named, and an adapter's two ports have one name. So the switches must tell two fabrics apart too. */
    private static boolean areKnownToDiffer(Cable one, Cable other) {
        if (Stream.<Function<Switch, String>>of(Switch::guid, Switch::network)
                .anyMatch(key -> !key.apply(one.to).isEmpty()
                        && !key.apply(other.to).isEmpty()
                        && !key.apply(one.to).equals(key.apply(other.to)))) {
            return true;
        }
        // A scheduler's topology has no speeds, and a scan may have other names for the same switches.
        return one.speed().isKnown()
                && other.speed().isKnown()
                && !Names.withoutDigits(one.to.name()).equals(Names.withoutDigits(other.to.name()))
                && (one.speed().gigabits() != other.speed().gigabits()
                        || (one.to.guid().isEmpty()
                                && other.to.guid().isEmpty()
                                && !Set.copyOf(one.to.nodeNames()).equals(Set.copyOf(other.to.nodeNames()))));
    }

    private record Cable(Switch to, String adapter, Speed speed) {}
}
