package org.placewright.model.wiring;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A cluster's switches and links. While nobody has edited a generated fabric, it remembers its origin. */
public record Wiring(List<Switch> switches, List<Link> links, Optional<Origin> origin) {
    public static final int MAX_LINKS = 1 << 21;
    public static final Wiring NONE = of(List.of(), List.of());

    /**
     * What a fabric was generated from: its spec, the nodes that it attaches in switch order, and the speed of every
     * cable.
     */
    public record Origin(FabricSpec fabricSpec, List<String> nodes, Speed speed) {
        public Origin {
            nodes = List.copyOf(nodes);
            fabricSpec.checkNames(nodes.size());
            Names.sortedUnique("node", nodes, name -> name);
        }
    }

    public Wiring {
        checkLinkCount(links.size());
        checkSwitchCount(switches.size());
        switches = Names.sortedUnique("switch", switches, Switch::name);
        links = links.stream().map(Link::canonical).sorted(Link.ORDER).toList();
    }

    public static Wiring of(List<Switch> switches, List<Link> links) {
        return new Wiring(switches, links, Optional.empty());
    }

    public static void checkSwitchCount(long count) {
        if (count > HostList.MAX_NAMES) {
            throw new Refusal("a fabric holds at most " + Words.number(HostList.MAX_NAMES) + " switches");
        }
    }

    public static void checkLinkCount(long count) {
        if (count > MAX_LINKS) {
            throw new Refusal("a fabric holds at most " + Words.number(MAX_LINKS) + " links");
        }
    }

    /** Whether it describes real cables, and is not only a scheduler's grouping of nodes. */
    public boolean isCabling() {
        return links.stream().anyMatch(link -> link.kind() == Link.Kind.CABLE)
                || switches.stream()
                        .flatMap(sw -> sw.attachments().stream())
                        .anyMatch(cable -> cable.port().isKnown());
    }

    /** The index of a switch, or -1. */
    public int indexOf(String name) {
        return Names.search(switches, Switch::name, name);
    }

    public boolean has(String name) {
        return indexOf(name) >= 0;
    }

    public Switch require(String name) {
        return Names.find(switches, Switch::name, name).orElseThrow(() -> Names.unknown("switch", name, names()));
    }

    public List<String> names() {
        return switches.stream().map(Switch::name).toList();
    }

    /** For each switch that states its ports, how many have no cable. It is negative if there are too few. */
    public Map<String, Integer> freePorts() {
        Map<String, Integer> free = new LinkedHashMap<>();
        switches.stream()
                .filter(sw -> sw.ports().count() > 0)
                .forEach(sw -> free.put(
                        sw.name(), sw.ports().count() - sw.attachments().size()));
        links.stream()
                .filter(link -> !free.isEmpty() && link.kind() == Link.Kind.CABLE)
                .flatMap(link -> Stream.of(link.from(), link.to()))
                .forEach(name -> free.computeIfPresent(name, (same, ports) -> ports - 1));
        return free;
    }

    /** These switches, and the links between them. */
    public Wiring only(Set<String> names) {
        return of(
                switches.stream().filter(sw -> names.contains(sw.name())).toList(),
                links.stream()
                        .filter(link -> names.contains(link.from()) && names.contains(link.to()))
                        .toList());
    }

    public Wiring withSwitches(List<Switch> value) {
        return value.equals(switches) ? this : of(value, links);
    }

    public Wiring withLinks(List<Link> value) {
        return value.equals(links) ? this : of(switches, value);
    }
}
