package org.placewright.model.format.merge;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Parts of a wiring, as a merge needs them. */
final class WiringParts {
    private WiringParts() {}

    static Wiring withoutSwitches(Wiring wiring, Set<String> gone) {
        return wiring.withSwitches(wiring.switches().stream()
                        .filter(sw -> !gone.contains(sw.name()))
                        .toList())
                .withLinks(wiring.links().stream()
                        .filter(link -> !gone.contains(link.from()) && !gone.contains(link.to()))
                        .toList());
    }

    /** The first wiring, without the cables of nodes that the second does not attach. */
    static Wiring common(Wiring wiring, Wiring other) {
        Set<String> nodes = WiringMerge.cablesByNode(other).keySet();
        return wiring.withSwitches(wiring.switches().stream()
                .map(sw -> sw.withAttachments(sw.attachments().stream()
                        .filter(cable -> nodes.contains(cable.node()))
                        .toList()))
                .toList());
    }

    /**
     * Adds to the base the user's cables that the site describes for the first time, so that the site's replace them. A cable
     * of which the site knows only the ends keeps its port and speed.
     */
    static Versions<Wiring> withOverlap(Versions<Wiring> wirings) {
        Versions<Map<String, List<WiringMerge.Cable>>> byNode = wirings.map(WiringMerge::cablesByNode);
        Map<String, List<WiringMerge.Cable>> base = new HashMap<>(byNode.base());
        Map<String, List<WiringMerge.Cable>> site = new HashMap<>(byNode.site());
        byNode.site().forEach((node, cables) -> {
            List<WiringMerge.Cable> own = byNode.mine().getOrDefault(node, List.of());
            if (!base.containsKey(node)) {
                site.put(
                        node, cables.stream().map(cable -> detailed(cable, own)).toList());
                base.put(
                        node,
                        own.stream()
                                .filter(cable -> cables.stream().anyMatch(cable::mayShareAdapter))
                                .toList());
            }
        });
        Set<List<String>> fresh =
                wirings.site().links().stream().map(WiringParts::pair).collect(Collectors.toCollection(HashSet::new));
        wirings.base().links().forEach(link -> fresh.remove(pair(link)));
        List<Link> links = Stream.concat(
                        wirings.base().links().stream(),
                        wirings.mine().links().stream().filter(link -> fresh.contains(pair(link))))
                .toList();
        return wirings.withBase(rebuilt(wirings.base(), base).withLinks(links)).withSite(rebuilt(wirings.site(), site));
    }

    private static WiringMerge.Cable detailed(WiringMerge.Cable cable, List<WiringMerge.Cable> known) {
        return known.stream()
                .filter(own -> own.switchName().equals(cable.switchName())
                        && cable.attachment()
                                .equals(Attachment.of(cable.attachment().node())))
                .findFirst()
                .orElse(cable);
    }

    private static Wiring rebuilt(Wiring wiring, Map<String, List<WiringMerge.Cable>> byNode) {
        Map<String, List<Attachment>> attachments = byNode.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(
                        WiringMerge.Cable::switchName,
                        Collectors.mapping(WiringMerge.Cable::attachment, Collectors.toList())));
        return wiring.withSwitches(
                NaturalOrder.sortedDistinct(Stream.concat(wiring.names().stream(), attachments.keySet().stream())
                                .toList())
                        .stream()
                        .map(name -> (wiring.has(name) ? wiring.require(name) : Switch.of(name, List.of()))
                                .withAttachments(attachments.getOrDefault(name, List.of())))
                        .toList());
    }

    private static List<String> pair(Link link) {
        return NaturalOrder.sortedDistinct(List.of(link.from(), link.to()));
    }
}
