package org.placewright.model.check;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Note;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeType;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.SwitchPorts;

/** The properties of a part of a cluster as labelled text, for saying what changed. An empty text is an unset property. */
final class PropertyText {
    private PropertyText() {}

    static List<String> changes(Map<String, String> before, Map<String, String> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .filter(key -> !shown(before, key).equals(shown(after, key)))
                .map(key -> key + " " + shown(before, key) + " -> " + shown(after, key))
                .toList();
    }

    static Map<String, String> of(NodeSpec spec) {
        Hardware hardware = spec.hardware();
        Map<String, String> properties = of(spec.passthrough());
        Hardware.kindsOf(Stream.of(hardware)).forEach(kind -> properties.put(kind.label(), hardware.text(kind)));
        properties.put("state", Words.of(spec.condition().health()));
        properties.put("reason", spec.condition().reason());
        spec.attributes().forEach((name, value) -> properties.put("attribute " + name, value.typed()));
        return properties;
    }

    static Map<String, String> of(Cluster cluster) {
        Map<String, String> properties =
                of(Setting.Owner.CLUSTER, cluster.settings().values());
        cluster.outages()
                .forEach(outage -> properties.put(
                        "outage of " + outage.part(), outage.condition().toString()));
        return properties;
    }

    /** With the kept settings of the cluster as a whole. */
    static Map<String, String> ofDrawing(Cluster cluster) {
        Map<String, String> properties = of(cluster.settings().passthrough());
        properties.put(
                "notes", cluster.drawing().notes().stream().map(Note::text).collect(Collectors.joining("; ")));
        Racks racks = cluster.drawing().racks();
        racks.contents().forEach((name, things) -> {
            Rack rack = racks.require(name);
            properties.put(
                    "rack " + name,
                    Stream.of(
                                    Stream.of(
                                            rack.row().isEmpty() ? "" : "row " + rack.row(),
                                            rack.fullRoom(),
                                            rack.units() == 0 ? "" : Words.count(rack.units(), "unit")),
                                    racks.runs(things, (one, other) -> true).stream()
                                            .map(run -> HostList.brief(run.names())
                                                    + (run.first().hasPosition()
                                                            ? " from "
                                                                    + run.first()
                                                                            .slot()
                                                            : "")))
                            .flatMap(parts -> parts)
                            .filter(part -> !part.isEmpty())
                            .collect(Collectors.joining("; ", "(", ")")));
        });
        cluster.wiring().switches().stream()
                .filter(sw -> !sw.network().isEmpty())
                .forEach(sw -> properties.put("network of " + sw.name(), sw.network()));
        for (NodeType type : cluster.nodeTypes()) {
            properties.put("node type " + type.name(), type.summary());
            properties.put(
                    "nodes of type " + type.name(),
                    HostList.fold(cluster.nodes()
                            .names(cluster.nodes().having(spec -> spec.type().equals(type.name())))));
        }
        cluster.wiring().switches().stream()
                .filter(sw -> !sw.ports().equals(SwitchPorts.UNKNOWN))
                .forEach(
                        sw -> properties.put("ports of " + sw.name(), sw.ports().toString()));
        return properties;
    }

    static Map<String, String> of(Tag tag) {
        return Map.of(
                "description",
                tag.description(),
                "status",
                Words.of(tag.status()),
                "replacement",
                tag.replacement(),
                "aliases",
                String.join(", ", tag.aliases()));
    }

    static Map<String, String> of(TagGroup group) {
        return Map.of(
                "tags", String.join(", ", group.tags()), "scope", group.scope().toString());
    }

    static Map<String, String> of(Queue queue) {
        Map<String, String> properties = of(queue.passthrough());
        properties.putAll(of(Setting.Owner.QUEUE, queue.settings()));
        properties.put("description", queue.description());
        return properties;
    }

    private static Map<String, String> of(Setting.Owner owner, SettingValues values) {
        Map<String, String> properties = new HashMap<>();
        for (Setting<?> setting : Settings.of(owner)) {
            properties.put(
                    setting.label(),
                    setting.type() instanceof SettingType.NameList names
                            ? names.format(NaturalOrder.sortedDistinct(values.get(setting.as(names))))
                            : values.text(setting));
        }
        // It tells what an import could not know, and nothing of the cluster.
        properties.remove(Settings.ASSUMED_DEFAULT.label());
        return properties;
    }

    /** A port's own name may hold a colon. */
    static String ports(Link link) {
        return link.fromPort() + (link.fromPort().isNamed() || link.toPort().isNamed() ? " to " : ":") + link.toPort();
    }

    static String of(List<Link> parallel) {
        // A scheduler's topology says nothing of cables.
        if (parallel.stream().allMatch(link -> link.kind() == Link.Kind.PARENT)) {
            return parallel.stream()
                    .map(link -> link.to() + " under " + link.from())
                    .distinct()
                    .collect(Collectors.joining(" and "));
        }
        Map<String, Long> bySpeed = parallel.stream()
                .collect(
                        Collectors.groupingBy(link -> link.speed().label(), LinkedHashMap::new, Collectors.counting()));
        String speeds = bySpeed.entrySet().stream()
                .map(same -> (bySpeed.size() > 1 ? " " + same.getValue() : "")
                        + (!same.getKey().isEmpty()
                                ? " at " + same.getKey()
                                : bySpeed.size() > 1 ? " of unknown speed" : ""))
                .collect(Collectors.joining(" and", bySpeed.size() > 1 ? "," : "", ""));
        List<String> ports = parallel.stream()
                .filter(link -> link.fromPort().isKnown() || link.toPort().isKnown())
                .map(PropertyText::ports)
                .toList();
        return Words.count(parallel.size(), "cable")
                + speeds
                + (ports.isEmpty() ? "" : " (ports " + Words.some(ports, 4) + ")");
    }

    /** The rule {@code *} is left out: schedulers write a queue of all nodes either way. */
    static Map<String, String> withRule(NodeGroup group, Map<String, String> properties) {
        Map<String, String> all = new HashMap<>(properties);
        if (group.members() instanceof Members.Rule rule && !rule.equals(Members.ALL)) {
            all.put("rule", rule.selection().toString());
        }
        return all;
    }

    private static Map<String, String> of(PassthroughSettings passthrough) {
        Map<String, String> properties = new HashMap<>();
        passthrough
                .settings()
                .forEach((dialect, settings) ->
                        settings.forEach((key, value) -> properties.put(Words.of(dialect) + " " + key, value)));
        return properties;
    }

    private static String shown(Map<String, String> properties, String key) {
        String value = properties.getOrDefault(key, "");
        return value.isEmpty() ? "(none)" : value.replaceAll("\\p{Cntrl}", " ");
    }
}
