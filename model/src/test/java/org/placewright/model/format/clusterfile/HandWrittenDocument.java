package org.placewright.model.format.clusterfile;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Node;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Sizes;

/** A cluster's document as a person might have put it: in another order and grouping, with other units and forms. */
record HandWrittenDocument(Random random, Cluster cluster) {
    Doc.Fields make() {
        Map<String, Doc> root =
                new LinkedHashMap<>(ClusterEncoder.encode(cluster).fields());
        if (chance(2)) {
            root.remove("placewright");
        }
        Map<String, Doc> tags = new LinkedHashMap<>(
                root.getOrDefault("tags", Doc.mapping()).asFields().fields());
        root.computeIfPresent("nodes", (key, nodes) -> nodes(nodes, tags));
        root.computeIfPresent("tags", (key, old) -> tags.isEmpty() ? null : groups(key, tags));
        for (String section : List.of("queues", "sets")) {
            root.computeIfPresent(
                    section, (key, groups) -> groups(key, groups.asFields().fields()));
        }
        root.computeIfPresent("switches", (key, switches) -> switches(switches));
        root.computeIfPresent(
                "links",
                (key, links) ->
                        Doc.list(sometimesShuffled(links.asList()).stream().map(this::link)));
        return fields(root);
    }

    private Doc nodes(Doc section, Map<String, Doc> tags) {
        List<Doc.Fields> entries = new ArrayList<>();
        for (Doc entry : section.asList()) {
            List<String> names = ClusterDecoder.hosts(entry.asFields().require("names"));
            int cut = chance(2) ? random.nextInt(names.size()) : 0;
            for (List<String> part : List.of(names.subList(0, cut), names.subList(cut, names.size()))) {
                if (!part.isEmpty()) {
                    entries.add(FieldPatch.without(entry).put("names", HostList.fold(part)));
                }
            }
        }
        if (chance(2)) {
            cluster.tags().forEach(tag -> moveToNodes(tag, entries, tags));
        }
        return Doc.list(sometimesShuffled(entries).stream().map(entry -> {
            if (chance(5) && entry.get("state").isEmpty()) {
                entry.put("state", "up");
            }
            entry.get("memory").ifPresent(memory -> entry.put("memory", size(memory.text())));
            entry.get("gpus")
                    .filter(gpus -> chance(2)
                            && gpus.asList().get(0).asFields().text("type").matches("\\w+"))
                    .ifPresent(gpus -> entry.put(
                            "gpus",
                            GPUS.format(firstNode(entry).spec().hardware().amounts(GPUS))));
            entry.put("names", hosts(entry.require("names")));
            return entry.fields().size() == 2 && entry.text("cores").equals("1") && chance(2)
                    ? entry.require("names")
                    : fields(entry.fields());
        }));
    }

    private Node firstNode(Doc.Fields entry) {
        return cluster.nodes()
                .get(cluster.nodes()
                        .indexOf(ClusterDecoder.hosts(entry.require("names")).get(0)));
    }

    private void moveToNodes(Tag tag, List<Doc.Fields> entries, Map<String, Doc> tags) {
        if (!(tag.members() instanceof Members.Listed listed) || listed.names().isEmpty()) {
            return;
        }
        List<String> left = new ArrayList<>(listed.names());
        for (Doc.Fields entry : entries) {
            List<String> names = ClusterDecoder.hosts(entry.require("names"));
            if (left.containsAll(names)) {
                left.removeAll(names);
                entry.put("tags", Doc.list(Stream.concat(entry.items("tags").stream(), Stream.of(Doc.of(tag.name())))));
            }
        }
        Doc.Fields rest = FieldPatch.without(ClusterDecoder.expanded(tags.get(tag.name()), "nodes"), "nodes")
                .putIfAny("nodes", HostList.fold(left));
        tags.compute(tag.name(), (name, old) -> rest.isEmpty() ? null : rest);
    }

    private Doc groups(String section, Map<String, Doc> groups) {
        Map<String, Doc> written = new LinkedHashMap<>();
        groups.forEach((name, value) -> {
            Doc.Fields group = FieldPatch.without(ClusterDecoder.expanded(value, "nodes"));
            group.get("nodes").ifPresent(nodes -> group.put("nodes", hosts(nodes)));
            group.get("maxTime").ifPresent(time -> group.put("maxTime", time(Durations.parse(time.text()))));
            group.get("default").filter(flag -> chance(2)).ifPresent(flag -> group.put("default", "yes"));
            group.get("rule")
                    .filter(rule -> chance(2) && !rule.text().contains("\""))
                    .ifPresent(rule ->
                            group.put("rule", rule.text().replace(" & ", "&&").replace(" | ", "|")));
            if (section.equals("queues") && chance(3) && group.get("enabled").isEmpty()) {
                group.put("enabled", Doc.of(true));
            }
            written.put(
                    name,
                    group.fields().keySet().equals(Set.of("nodes")) && !chance(3)
                            ? group.require("nodes")
                            : fields(group.fields()));
        });
        return fields(written);
    }

    /** Switches that have only a name may share an entry. */
    private Doc switches(Doc section) {
        List<Doc> entries = new ArrayList<>();
        List<String> bare = new ArrayList<>();
        for (Doc entry : section.asList()) {
            Doc.Fields owner = FieldPatch.without(entry);
            if (owner.fields().size() == 1 && !chance(4)) {
                bare.add(owner.text("name"));
                continue;
            }
            owner.get("children").ifPresent(children -> owner.put("children", hosts(children)));
            owner.get("nodes").filter(Doc.Scalar.class::isInstance).ifPresent(nodes -> {
                List<String> names = ClusterDecoder.hosts(nodes);
                owner.put("nodes", Set.copyOf(names).size() == names.size() ? hosts(nodes) : nodes);
            });
            entries.add(fields(owner.fields()));
        }
        if (!bare.isEmpty()) {
            entries.add(chance(2) ? Doc.of(HostList.fold(bare)) : Doc.mapping().put("names", HostList.fold(bare)));
        }
        return Doc.list(sometimesShuffled(entries).stream());
    }

    private Doc link(Doc entry) {
        Doc.Fields link = FieldPatch.without(entry);
        if (chance(3) && link.get("fromPorts").isEmpty() && link.get("toPorts").isEmpty()) {
            link.put("from", entry.asFields().require("to"))
                    .put("to", entry.asFields().require("from"));
        }
        link.get("speed").ifPresent(speed -> link.put("speed", speed.text().replace("4x", "")));
        return fields(link.fields());
    }

    private Doc hosts(Doc hostList) {
        List<String> names = ClusterDecoder.hosts(hostList);
        List<String> items = new ArrayList<>();
        int size = names.size() <= 6 && chance(2) ? 1 : 1 + names.size() / 2;
        for (int at = 0; at < names.size(); at += size) {
            items.add(HostList.fold(names.subList(at, Math.min(names.size(), at + size))));
        }
        return switch (random.nextInt(6)) {
            case 0 -> Doc.texts(items);
            case 1 -> Doc.of(String.join(", ", items));
            case 2 -> Doc.of(String.join(" ", sometimesShuffled(items)));
            default -> hostList;
        };
    }

    private Doc size(String size) {
        return switch (random.nextInt(4)) {
            case 0 -> Doc.of(Sizes.parseMebibytes(size));
            case 1 -> Doc.of(size.replace("B", ""));
            case 2 -> Doc.of(size.replaceFirst("(.)B", " $1iB"));
            default -> Doc.of(size);
        };
    }

    private String time(long seconds) {
        return switch (random.nextInt(3)) {
            case 0 -> seconds % 3600 == 0 ? seconds / 3600 + "h" : seconds + "s";
            case 1 -> String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
            default -> Durations.format(seconds);
        };
    }

    private Doc.Fields fields(Map<String, Doc> fields) {
        Doc.Fields mapping = Doc.mapping();
        sometimesShuffled(List.copyOf(fields.keySet())).forEach(key -> mapping.put(key, fields.get(key)));
        return mapping;
    }

    private <T> List<T> sometimesShuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        if (chance(3)) {
            Collections.shuffle(copy, random);
        }
        return copy;
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }
}
