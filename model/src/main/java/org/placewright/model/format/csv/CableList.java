package org.placewright.model.format.csv;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeTypes;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.SwitchPorts;

/**
 * The cables and parts of a drawing, for whoever builds it. The list reads back as a cabling. A cable without a port gets the switch's
 * lowest free one, the nodes' cables first.
 */
public final class CableList {
    private record Part(String kind, String description) {}

    private final Cluster cluster;
    private final ExportNotes notes = new ExportNotes();
    private final Map<String, BitSet> usedPorts = new HashMap<>();
    private final Map<Part, Integer> parts = new LinkedHashMap<>();
    private final List<List<String>> rows = new ArrayList<>();

    private CableList(Cluster cluster) {
        this.cluster = cluster;
    }

    public static Export write(Cluster cluster) {
        return new CableList(cluster).export();
    }

    private Export export() {
        List<Switch> switches = cluster.wiring().switches();
        switches.forEach(sw -> sw.attachments()
                .forEach(cable -> used(sw.name()).set(cable.port().number())));
        cluster.wiring().links().forEach(link -> {
            used(link.from()).set(link.fromPort().number());
            used(link.to()).set(link.toPort().number());
        });
        NodeTypes.of(cluster).stream()
                .filter(entry -> !entry.nodes().isEmpty())
                .forEach(entry -> count(
                        "node",
                        entry.type().name() + ": " + entry.type().summary(),
                        entry.nodes().size()));
        switches.forEach(sw -> count(
                "switch",
                sw.ports().equals(SwitchPorts.UNKNOWN) ? "" : sw.ports().toString(),
                1));
        rows.add(List.of("from", "from_port", "to", "to_port", "speed", "kind", "adapter"));
        switches.forEach(sw -> sw.attachments().forEach(cable -> add(sw, cable)));
        cluster.wiring().links().forEach(this::add);
        Map<String, String> files = new LinkedHashMap<>();
        files.put("cables.csv", Cells.writeEscaped(rows.stream()));
        files.put(
                "parts.csv",
                Cells.write(Stream.concat(
                        Stream.of(List.of("part", "description", "count")),
                        parts.entrySet().stream()
                                .map(part -> List.of(
                                        part.getKey().kind(),
                                        part.getKey().description(),
                                        part.getValue().toString())))));
        return new Export(files, notes.list());
    }

    private void add(Switch sw, Attachment cable) {
        Speed speed = cable.speed().isKnown() ? cable.speed() : sw.ports().speed();
        count("cable to a node", speed.label(), 1);
        rows.add(List.of(
                CsvWriter.host(cable.node()),
                "",
                CsvWriter.host(sw.name()),
                port(sw.name(), cable.port()),
                speed.label(),
                Words.of(Cabling.Kind.NODE),
                Cell.escaped(cable.adapter())));
    }

    private void add(Link link) {
        if (link.kind() == Link.Kind.PARENT) {
            notes.add("a scheduler's topology does not say how many cables join two switches, so those are left out");
            return;
        }
        Speed from = speedOf(link.from());
        Speed to = speedOf(link.to());
        Speed speed = link.speed().isKnown() ? link.speed() : from.gigabits() < to.gigabits() ? from : to;
        count("cable between switches", speed.label(), 1);
        rows.add(List.of(
                CsvWriter.host(link.from()),
                port(link.from(), link.fromPort()),
                CsvWriter.host(link.to()),
                port(link.to(), link.toPort()),
                speed.label(),
                Words.of(Cabling.Kind.CABLE),
                ""));
    }

    private Speed speedOf(String name) {
        return portsOf(name).speed();
    }

    private SwitchPorts portsOf(String name) {
        return cluster.wiring().has(name) ? cluster.wiring().require(name).ports() : SwitchPorts.UNKNOWN;
    }

    private String port(String name, Port drawn) {
        if (drawn.isKnown()) {
            return PortCells.written(drawn);
        }
        int free = used(name).nextClearBit(1);
        used(name).set(free);
        if (portsOf(name).count() > 0 && free > portsOf(name).count()) {
            notes.add("these switches have too few ports, so some of their cables have none", name);
            return "";
        }
        notes.add("cables that were drawn without a port have the switch's lowest free one");
        return Integer.toString(free);
    }

    private BitSet used(String name) {
        return usedPorts.computeIfAbsent(name, any -> new BitSet());
    }

    private void count(String kind, String description, int more) {
        parts.merge(new Part(kind, description), more, Integer::sum);
    }
}
