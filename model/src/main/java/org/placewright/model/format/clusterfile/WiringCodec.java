package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Generators;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.NodeTable;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.model.wiring.Wiring;

/** The fabric in a cluster file: a generator, or else switches and links. */
final class WiringCodec {
    /** What the cables of one entry under a switch's {@code nodes} share. */
    record CableGroup(Speed speed, String adapter, boolean hasPort) {
        static CableGroup of(Attachment cable) {
            return new CableGroup(cable.speed(), cable.adapter(), cable.port().isKnown());
        }
    }

    private WiringCodec() {}

    static void encode(Cluster cluster, Doc.Fields document) {
        Wiring wiring = cluster.wiring();
        if (wiring.origin().isPresent()) {
            document.put("generator", GeneratorCodec.encode(wiring.origin().get(), cluster.nodes()));
            return;
        }
        Map<String, List<String>> children = children(wiring);
        document.putIfAny(
                "switches",
                Doc.list(wiring.switches().stream()
                        .map(sw -> encode(sw, children.getOrDefault(sw.name(), List.of())))));
        document.putIfAny("links", cables(cablesOf(wiring)));
    }

    static Doc encode(Switch sw, List<String> children) {
        return Doc.mapping()
                .put("name", sw.name())
                .putIfAny("description", sw.description())
                .putIfAny("guid", sw.guid())
                .putIfAny("chassis", sw.chassis())
                .putIfAny("network", sw.network())
                .putIfAny(
                        "ports",
                        sw.ports().count() == 0 ? Doc.none() : Doc.of(sw.ports().count()))
                .putIfAny("speed", sw.ports().speed().label())
                .putIfAny("children", HostList.fold(children))
                .putIfAny("nodes", attachments(sw.attachments()));
    }

    static Map<String, List<String>> children(Wiring wiring) {
        return wiring.links().stream()
                .filter(link -> link.kind() == Link.Kind.PARENT)
                .collect(Collectors.groupingBy(Link::from, Collectors.mapping(Link::to, Collectors.toList())));
    }

    static List<Link> cablesOf(Wiring wiring) {
        return wiring.links().stream()
                .filter(link -> link.kind() == Link.Kind.CABLE)
                .toList();
    }

    static Wiring decode(Doc.Fields root, NodeTable nodes) {
        Optional<Doc> generator = root.get("generator");
        if (generator.isPresent()) {
            return generator
                    .get()
                    .place()
                    .locate(() -> Generators.wiring(
                            GeneratorCodec.decode(generator.get().asFields(), nodes)));
        }
        List<Switch> switches = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        Map<String, Place> definedAt = new HashMap<>();
        for (Doc entry : root.items("switches")) {
            Doc.Fields fields = ClusterDecoder.expanded(entry, "names")
                    .only(
                            "name",
                            "names",
                            "description",
                            "guid",
                            "chassis",
                            "network",
                            "ports",
                            "speed",
                            "children",
                            "nodes");
            if (fields.get("name").isPresent() && fields.get("names").isPresent()) {
                throw entry.place().error("give either a name or names, not both");
            }
            List<String> names = fields.get("names")
                    .map(ClusterDecoder::hosts)
                    .orElseGet(() -> List.of(fields.require("name").<String>as(name -> Names.checked("switch", name))));
            List<Attachment> attachments = fields.items("nodes").stream()
                    .flatMap(WiringCodec::attachments)
                    .toList();
            List<String> children =
                    fields.get("children").map(ClusterDecoder::hosts).orElse(List.of());
            if (names.size() > 1 && !attachments.isEmpty()) {
                throw entry.place().error("an entry with nodes must name one switch");
            }
            SwitchPorts ports = new SwitchPorts(
                    fields.get("ports")
                            .map(count -> count.asInt(0, Port.MAX_NUMBER))
                            .orElse(0),
                    speed(fields));
            for (String name : names) {
                Place earlier = definedAt.put(name, entry.place());
                if (earlier != null) {
                    throw entry.place()
                            .error("switch " + Words.quote(name) + " is already defined on line " + earlier.line());
                }
                switches.add(new Switch(
                        name,
                        fields.text("description"),
                        fields.text("guid"),
                        fields.text("chassis"),
                        fields.text("network"),
                        ports,
                        attachments));
                children.stream().distinct().forEach(child -> links.add(Link.parent(name, child)));
            }
        }
        root.items("links").forEach(entry -> addCables(entry.asFields(), links));
        return Wiring.of(switches, links);
    }

    static Map<CableGroup, List<Attachment>> byLikeness(List<Attachment> all) {
        return all.stream().collect(Collectors.groupingBy(CableGroup::of, LinkedHashMap::new, Collectors.toList()));
    }

    static Doc attachments(List<Attachment> all) {
        List<Doc.Fields> entries = byLikeness(all).entrySet().stream()
                .map(group -> Doc.mapping()
                        .put(
                                "names",
                                HostList.foldInOrder(group.getValue().stream()
                                        .map(Attachment::node)
                                        .toList()))
                        .putIfAny(
                                "ports",
                                ports(group.getValue().stream()
                                        .map(Attachment::port)
                                        .toList()))
                        .putIfAny("speed", group.getKey().speed().label())
                        .putIfAny("adapter", group.getKey().adapter()))
                .toList();
        return entries.size() == 1 && entries.get(0).fields().size() == 1
                ? entries.get(0).require("names")
                : Doc.list(entries.stream());
    }

    static Stream<Attachment> attachments(Doc entry) {
        Doc.Fields fields = ClusterDecoder.expanded(entry, "names").only("names", "ports", "speed", "adapter");
        List<String> names = ClusterDecoder.hosts(fields.require("names"));
        List<Port> ports = ports(fields, "ports");
        if (!ports.isEmpty() && ports.size() != names.size()) {
            throw entry.place()
                    .error("there are " + Words.count(names.size(), "node") + " but "
                            + Words.count(ports.size(), "port"));
        }
        Speed speed = speed(fields);
        return IntStream.range(0, names.size())
                .mapToObj(i -> new Attachment(
                        names.get(i), ports.isEmpty() ? Port.UNKNOWN : ports.get(i), speed, fields.text("adapter")));
    }

    /** Cables that differ only in their far end share a row, and then so do rows that differ only in their near end. */
    static Doc cables(List<Link> links) {
        record Pair(String from, String to, Speed speed, boolean hasFromPort, boolean hasToPort) {}
        record Row(String ends, Speed speed, int count, List<Port> fromPorts, List<Port> toPorts, String onlyFor) {}
        Map<Row, List<String>> byNearEnd = new LinkedHashMap<>();
        links.stream()
                .collect(Collectors.groupingBy(
                        link -> new Pair(
                                link.from(),
                                link.to(),
                                link.speed(),
                                link.fromPort().isKnown(),
                                link.toPort().isKnown()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((pair, parallel) -> byNearEnd
                        .computeIfAbsent(
                                new Row(
                                        pair.from(),
                                        pair.speed(),
                                        parallel.size(),
                                        parallel.stream().map(Link::fromPort).toList(),
                                        parallel.stream().map(Link::toPort).toList(),
                                        pair.hasFromPort() || pair.hasToPort() ? pair.to() : ""),
                                row -> new ArrayList<>())
                        .add(pair.to()));
        Map<Row, List<String>> byFarEnds = new LinkedHashMap<>();
        byNearEnd.forEach((row, far) -> byFarEnds
                .computeIfAbsent(
                        new Row(
                                HostList.fold(far),
                                row.speed(),
                                row.count(),
                                row.fromPorts(),
                                row.toPorts(),
                                row.onlyFor().isEmpty() ? "" : row.ends()),
                        key -> new ArrayList<>())
                .add(row.ends()));
        return Doc.list(byFarEnds.entrySet().stream().map(entry -> {
            Row row = entry.getKey();
            Doc.Fields fields =
                    Doc.mapping().put("from", HostList.fold(entry.getValue())).put("to", row.ends());
            if (row.count() > 1 && row.onlyFor().isEmpty()) {
                fields.put("count", row.count());
            }
            return fields.putIfAny("fromPorts", ports(row.fromPorts()))
                    .putIfAny("toPorts", ports(row.toPorts()))
                    .putIfAny("speed", row.speed().label());
        }));
    }

    static void addCables(Doc.Fields fields, List<Link> links) {
        fields.only("from", "to", "count", "fromPorts", "toPorts", "speed");
        List<String> from = ClusterDecoder.hosts(fields.require("from"));
        List<String> to = ClusterDecoder.hosts(fields.require("to"));
        List<Port> fromPorts = ports(fields, "fromPorts");
        List<Port> toPorts = ports(fields, "toPorts");
        int count = parallel(fields);
        if (Stream.of(fromPorts, toPorts).anyMatch(ports -> !ports.isEmpty() && ports.size() != count)) {
            throw fields.place().error("each list of ports needs one port for each of the " + count + " cables");
        }
        Speed speed = speed(fields);
        from.forEach(one -> to.forEach(other -> IntStream.range(0, count)
                .forEach(i -> links.add(new Link(
                        Link.Kind.CABLE,
                        one,
                        fromPorts.isEmpty() ? Port.UNKNOWN : fromPorts.get(i),
                        other,
                        toPorts.isEmpty() ? Port.UNKNOWN : toPorts.get(i),
                        speed)))));
    }

    /** How many cables an entry of {@code links} lays between each pair. */
    static int parallel(Doc.Fields fields) {
        return fields.get("count")
                .map(number -> number.asInt(1, Wiring.MAX_LINKS))
                .orElseGet(() -> Math.max(
                        1,
                        Math.max(
                                ports(fields, "fromPorts").size(),
                                ports(fields, "toPorts").size())));
    }

    static Speed speed(Doc.Fields fields) {
        return fields.get("speed").map(speed -> speed.as(Speed::parse)).orElse(Speed.UNKNOWN);
    }

    private static List<Port> ports(Doc.Fields fields, String key) {
        String all = fields.items(key).stream()
                .map(Doc::text)
                .filter(text -> !text.isBlank())
                .collect(Collectors.joining(","));
        return ClusterDecoder.placeOf(fields, key).locate(() -> Ports.parse(all));
    }

    static Doc ports(List<Port> ports) {
        if (ports.contains(Port.UNKNOWN)) {
            return Doc.none();
        }
        return ports.size() == 1 && !ports.get(0).isNamed()
                ? Doc.of(ports.get(0).number())
                : Doc.of(Ports.format(ports));
    }
}
