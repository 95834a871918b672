package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Difference;
import org.placewright.model.format.exchange.FabricMerge;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.model.wiring.Wiring;

/**
 * Merges switches, the cables of each node, and each link. It has every switch of the user's version and of the site's: what
 * is deleted has been taken out of the versions before. The cost is that of sorting the cables.
 */
final class WiringMerge {
    /** A node's cable, with its switch. */
    record Cable(String switchName, Attachment attachment) {
        Ports.SwitchPort socket() {
            return new Ports.SwitchPort(switchName, attachment.port());
        }

        /** An adapter without a name may be any. */
        boolean mayShareAdapter(Cable other) {
            return attachment.adapter().isEmpty() || other.attachment.adapter().isEmpty() || sharesAdapter(other);
        }

        boolean sharesAdapter(Cable other) {
            return attachment.adapter().equals(other.attachment.adapter());
        }

        @Override
        public String toString() {
            return switchName + (attachment.port().isKnown() ? " port " + attachment.port() : "");
        }
    }

    private final Versions<Wiring> wirings;
    private final Conflicts conflicts;

    /** The ports that the site has newly put a cable in. */
    private final Set<Ports.SwitchPort> taken;

    private WiringMerge(Versions<Wiring> wirings, Conflicts conflicts) {
        this.wirings = wirings;
        this.conflicts = conflicts;
        taken = Ports.inUse(wirings.site()).collect(Collectors.toCollection(HashSet::new));
        Ports.inUse(wirings.base()).forEach(taken::remove);
    }

    static Wiring of(Versions<Wiring> wirings, Conflicts conflicts) {
        if (wirings.site().equals(wirings.base())) {
            return wirings.mine();
        }
        if (wirings.mine().equals(wirings.base())) {
            return wirings.site();
        }
        WiringMerge merge = new WiringMerge(wirings, conflicts);
        return wirings.mine().withSwitches(merge.switches()).withLinks(merge.links());
    }

    /** Where the site describes cables for the first time. They replace the user's, but for those of another fabric. */
    static Wiring ofFirstDescription(Versions<Wiring> wirings, Conflicts conflicts) {
        Wiring apart = FabricMerge.without(
                wirings.mine(),
                FabricMerge.overlapWith(wirings.site())
                        .or(sw -> wirings.base().has(sw.name())
                                || wirings.site().switches().isEmpty()));
        Wiring merged = of(
                WiringParts.withOverlap(
                        apart.switches().isEmpty()
                                ? wirings
                                : wirings.withMine(
                                        WiringParts.withoutSwitches(wirings.mine(), Set.copyOf(apart.names())))),
                conflicts);
        return apart.switches().isEmpty() ? merged : FabricMerge.joined(merged, apart);
    }

    static Map<String, List<Cable>> cablesByNode(Wiring wiring) {
        return wiring.switches().stream()
                .flatMap(sw -> sw.attachments().stream().map(cable -> new Cable(sw.name(), cable)))
                .collect(Collectors.groupingBy(
                        cable -> cable.attachment().node(), LinkedHashMap::new, Collectors.toList()));
    }

    private List<Switch> switches() {
        Versions<Map<String, List<Cable>>> byNode = wirings.map(WiringMerge::cablesByNode);
        Map<String, List<Attachment>> attachments = Stream.concat(
                        byNode.mine().keySet().stream(), byNode.site().keySet().stream())
                .distinct()
                .flatMap(node -> cables(node, byNode.map(all -> all.getOrDefault(node, List.of()))).stream())
                .collect(Collectors.groupingBy(
                        Cable::switchName, Collectors.mapping(Cable::attachment, Collectors.toList())));
        return NaturalOrder.sortedDistinct(
                        Stream.concat(wirings.mine().names().stream(), wirings.site().names().stream())
                                .toList())
                .stream()
                .map(name -> new Switch(
                        name,
                        text(name, "description", Switch::description),
                        text(name, "GUID", Switch::guid),
                        text(name, "chassis", Switch::chassis),
                        text(name, "network", Switch::network),
                        ports(name),
                        attachments.getOrDefault(name, List.of())))
                .toList();
    }

    /** Only a cluster file states them, so their absence at the site takes nothing away. */
    private SwitchPorts ports(String name) {
        Versions<SwitchPorts> ports =
                wirings.map(wiring -> wiring.has(name) ? wiring.require(name).ports() : SwitchPorts.UNKNOWN);
        return ports.site().equals(ports.base()) || ports.site().equals(SwitchPorts.UNKNOWN)
                ? ports.mine()
                : ports.site();
    }

    private String text(String name, String label, Function<Switch, String> reader) {
        Versions<String> texts = wirings.map(wiring -> wiring.has(name) ? reader.apply(wiring.require(name)) : "");
        if (texts.site().equals(texts.base()) || texts.site().equals(texts.mine())) {
            return texts.mine();
        }
        if (!texts.mine().equals(texts.base())) {
            conflicts.add(new Conflict(Difference.Area.SWITCH, List.of(name), label, texts.mine(), texts.site()));
        }
        return texts.site();
    }

    private List<Cable> cables(String node, Versions<List<Cable>> cables) {
        List<Cable> removed = minus(cables.base(), cables.site());
        List<Cable> added = minus(minus(cables.site(), cables.base()), cables.mine());
        // The user has moved or unplugged these, and so has the site.
        List<Cable> contested = minus(removed, cables.mine());
        List<Cable> displaced = minus(minus(cables.mine(), cables.base()), cables.site()).stream()
                .filter(own -> taken.contains(own.socket())
                        || contested.stream().anyMatch(own::sharesAdapter)
                        || added.stream().anyMatch(cables.base().isEmpty() ? own::mayShareAdapter : own::sharesAdapter))
                .toList();
        List<Cable> merged = minus(minus(cables.mine(), removed), displaced);
        merged.addAll(added);
        if (!displaced.isEmpty() || (!contested.isEmpty() && !added.isEmpty())) {
            conflicts.add(new Conflict(
                    Difference.Area.NODE, List.of(node), "switch", text(cables.mine()), text(cables.site())));
        }
        return merged;
    }

    private List<Link> links() {
        Versions<Map<Link, List<Link>>> byEnds = wirings.map(wiring -> wiring.links().stream()
                .collect(Collectors.groupingBy(WiringMerge::ends, LinkedHashMap::new, Collectors.toList())));
        Set<String> moved = movedByBoth(byEnds);
        List<Link> merged = new ArrayList<>();
        Stream.concat(byEnds.mine().keySet().stream(), byEnds.site().keySet().stream())
                .distinct()
                .forEach(ends -> {
                    Versions<List<Link>> links = byEnds.map(all -> all.getOrDefault(ends, List.of()));
                    boolean displaced = links.site().isEmpty()
                            && (Ports.ends(ends).anyMatch(taken::contains)
                                    || (ends.kind() == Link.Kind.PARENT && moved.contains(ends.to())));
                    boolean fromSite = displaced || !links.site().equals(links.base());
                    merged.addAll(fromSite ? links.site() : links.mine());
                    if (fromSite
                            && !links.mine().equals(links.base())
                            && !links.mine().equals(links.site())) {
                        conflicts.add(new Conflict(
                                Difference.Area.LINK,
                                List.of(ends.from(), ends.to()),
                                ends.kind() == Link.Kind.PARENT ? "parent" : "cables",
                                linkText(links.mine()),
                                linkText(links.site())));
                    }
                });
        return merged;
    }

    /** The switches of a topology that both sides have taken from a parent. */
    private static Set<String> movedByBoth(Versions<Map<Link, List<Link>>> byEnds) {
        return byEnds.base().keySet().stream()
                .filter(ends -> ends.kind() == Link.Kind.PARENT
                        && !byEnds.site().containsKey(ends)
                        && !byEnds.mine().containsKey(ends))
                .map(Link::to)
                .collect(Collectors.toSet());
    }

    /** Parallel links differ in their ports, or else count together. */
    private static Link ends(Link link) {
        return new Link(link.kind(), link.from(), link.fromPort(), link.to(), link.toPort(), Speed.UNKNOWN);
    }

    private static String linkText(List<Link> links) {
        if (links.isEmpty()) {
            return "";
        }
        Link first = links.get(0);
        return first.kind() == Link.Kind.PARENT
                ? first.from()
                : links.size()
                        + (first.speed().equals(Speed.UNKNOWN)
                                ? ""
                                : " at " + first.speed().label());
    }

    private static String text(List<Cable> cables) {
        return cables.stream().map(Cable::toString).collect(Collectors.joining(" and "));
    }

    private static List<Cable> minus(List<Cable> cables, List<Cable> others) {
        List<Cable> rest = new ArrayList<>(cables);
        others.forEach(rest::remove);
        return rest;
    }
}
