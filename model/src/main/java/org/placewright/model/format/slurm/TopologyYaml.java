package org.placewright.model.format.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.KeptTopologies;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.document.JsonWriter;
import org.placewright.model.format.document.YamlWriter;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** topology.yaml. One tree and one block topology are modelled, the default one first; the other entries are kept whole. */
final class TopologyYaml {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?m)^[ \\t]*-[ \\t]+(?:\\{[ \\t]*)?\"?topology\"?[ \\t]*:|\\A\\s*\\[\\s*\\{\\s*\"topology\"");
    private static final String ENTRY = KeptTopologies.ENTRY;
    private static final String DEFAULT = "default";

    private TopologyYaml() {}

    static boolean isOne(SourceFile file) {
        return file.shows(SIGNATURE);
    }

    /** Every kind of topology lists its nodes and children under the same keys. */
    static void count(Doc value, InputSizeGuard count) {
        if (value instanceof Doc.Items list) {
            list.items().forEach(item -> count(item, count));
        } else if (value instanceof Doc.Fields fields) {
            fields.fields().forEach((key, inner) -> {
                if (key.equals("nodes")
                        || (key.equals("children") && fields.get("switch").isPresent())) {
                    FoldedNames names = inner.place().locate(() -> HostList.parse(joined(inner)));
                    if (key.equals("nodes")) {
                        count.nodes(inner.place(), names);
                    } else {
                        count.links(inner.place(), names.size(), 1);
                    }
                } else {
                    count(inner, count);
                }
            });
        }
    }

    /** Returns the modelled topologies as the lines that topology.conf would have. */
    static List<ConfLine> read(Doc document, ImportBuilder builder) {
        List<ConfLine> lines = new ArrayList<>();
        Map<String, String> passthrough = new HashMap<>();
        List<String> others = new ArrayList<>();
        for (Doc.Fields entry : document.asList().stream()
                .map(Doc::asFields)
                .sorted(Comparator.comparing(entry -> !isDefault(entry)))
                .toList()) {
            String name = entry.require("topology").text();
            if (isDefault(entry)) {
                passthrough.putIfAbsent(DEFAULT, name);
            }
            if (entry.get("tree").isPresent() && passthrough.putIfAbsent("tree", name) == null) {
                entry.require("tree")
                        .asFields()
                        .require("switches")
                        .asList()
                        .forEach(item -> lines.add(
                                line(item.asFields().only("switch", "children", "nodes"), "switch", "SwitchName")));
            } else if (entry.get("block").isPresent() && passthrough.putIfAbsent("block", name) == null) {
                Doc.Fields block = entry.require("block").asFields();
                block.require("blocks")
                        .asList()
                        .forEach(item -> lines.add(line(item.asFields().only("block", "nodes"), "block", "BlockName")));
                block.get("block_sizes")
                        .ifPresent(sizes -> lines.add(
                                new ConfLine(sizes.place(), List.of(new ConfLine.Pair("BlockSizes", joined(sizes))))));
            } else if (entry.fields().keySet().stream().allMatch(Set.of("topology", "cluster_default")::contains)) {
                throw entry.place()
                        .error("topology " + Words.quote(name)
                                + " has no tree, block, flat, ring or torus3d; is the file cut short?");
            } else {
                Doc.Fields rest = Doc.mapping().put("topology", name);
                entry.fields().forEach(rest::put);
                passthrough.put(ENTRY + name, JsonWriter.compact(rest));
                others.add(name);
                mentionNodes(entry, builder);
            }
        }
        builder.addPassthrough(PassthroughSettings.Dialect.SLURM_TOPOLOGY, passthrough);
        if (!others.isEmpty()) {
            builder.note("these topologies are not modelled, and are kept for an export as topology.yaml: "
                    + String.join(", ", others));
        }
        return lines;
    }

    /** Whether topology.conf cannot stand for the imported file: it had further entries, or a partition or node names one. */
    static boolean isNeeded(Cluster cluster) {
        return !passthroughEntries(cluster).isEmpty()
                || cluster.queues().stream()
                        .flatMap(queue -> Stream.ofNullable(queue.passthrough()
                                .anyCase(PassthroughSettings.Dialect.SLURM)
                                .get("Topology")))
                        .anyMatch(names(cluster)::contains)
                || !cluster.nodes()
                        .having(spec -> Words.list(spec.passthrough()
                                        .anyCase(PassthroughSettings.Dialect.SLURM)
                                        .getOrDefault("Topology", ""))
                                .stream()
                                .anyMatch(path -> names(cluster).contains(path.replaceFirst(":.*", ""))))
                        .isEmpty();
    }

    /** Those of the imported file's entries. */
    static Set<String> names(Cluster cluster) {
        Map<String, String> passthrough = passthrough(cluster);
        return Stream.concat(
                        Stream.of("tree", "block").flatMap(kind -> Stream.ofNullable(passthrough.get(kind))),
                        passthroughEntries(cluster).stream())
                .collect(Collectors.toSet());
    }

    static List<String> passthroughEntries(Cluster cluster) {
        return passthrough(cluster).keySet().stream()
                .filter(key -> key.startsWith(ENTRY))
                .map(key -> key.substring(ENTRY.length()))
                .toList();
    }

    /** The kind that the imported file made the default, if it is one that is modelled. */
    static Optional<TopologyKind> importedDefault(Cluster cluster) {
        Map<String, String> passthrough = passthrough(cluster);
        return Stream.of(TopologyKind.values())
                .filter(kind -> passthrough.containsKey(DEFAULT)
                        && Objects.equals(passthrough.get(DEFAULT), passthrough.get(Words.of(kind))))
                .findFirst();
    }

    /** The chosen kind is the default; with none chosen, the imported default stays. */
    static String write(Cluster cluster, Map<TopologyKind, List<ConfLine>> topologies, Optional<TopologyKind> chosen) {
        Map<String, String> passthrough = passthrough(cluster);
        Optional<String> importedDefault = Optional.ofNullable(passthrough.get(DEFAULT))
                .filter(name -> chosen.isEmpty() && passthrough.containsKey(ENTRY + name));
        List<Doc> entries = new ArrayList<>();
        topologies.forEach((kind, lines) -> {
            Doc.Fields body = Doc.mapping();
            lines.stream()
                    .filter(line -> line.kind().equals("blocksizes"))
                    .forEach(line -> body.put(
                            "block_sizes",
                            Doc.list(Words.list(line.subject()).stream().map(size -> Doc.of(Long.parseLong(size))))));
            body.put(
                    kind == TopologyKind.TREE ? "switches" : "blocks",
                    Doc.list(lines.stream()
                            .filter(line -> !line.kind().equals("blocksizes"))
                            .map(line -> Doc.mapping()
                                    .put(kind == TopologyKind.TREE ? "switch" : "block", line.subject())
                                    .putIfAny("children", line.get("Switches").orElse(""))
                                    .putIfAny("nodes", line.get("Nodes").orElse("")))));
            entries.add(Doc.mapping()
                    .put(
                            "topology",
                            passthrough.getOrDefault(
                                    Words.of(kind),
                                    Names.unused(Words.of(kind), name -> passthrough.containsKey(ENTRY + name))))
                    .put("cluster_default", Doc.of(entries.isEmpty() && importedDefault.isEmpty()))
                    .put(Words.of(kind), body));
        });
        for (String name : passthroughEntries(cluster)) {
            Doc.Fields entry = keptEntry(passthrough, name);
            entries.add(entry.put("cluster_default", Doc.of(importedDefault.equals(Optional.of(name)))));
        }
        return "---\n"
                + YamlWriter.plain(Doc.list(entries.stream())).stripIndent().stripTrailing();
    }

    private static Map<String, String> passthrough(Cluster cluster) {
        return cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_TOPOLOGY);
    }

    private static boolean isDefault(Doc.Fields entry) {
        return entry.get("cluster_default").map(Doc::asFlag).orElse(false);
    }

    private static ConfLine line(Doc.Fields item, String nameKey, String confKey) {
        List<ConfLine.Pair> pairs = new ArrayList<>(
                List.of(new ConfLine.Pair(confKey, item.require(nameKey).text())));
        item.get("children").ifPresent(names -> pairs.add(new ConfLine.Pair("Switches", joined(names))));
        item.get("nodes").ifPresent(names -> pairs.add(new ConfLine.Pair("Nodes", joined(names))));
        return new ConfLine(item.place(), pairs);
    }

    static String joined(Doc value) {
        return value.asList().stream().map(Doc::text).collect(Collectors.joining(","));
    }

    private static void mentionNodes(Doc value, ImportBuilder builder) {
        if (value instanceof Doc.Items list) {
            list.items().forEach(item -> mentionNodes(item, builder));
        } else if (value instanceof Doc.Fields fields) {
            fields.items("nodes")
                    .forEach(names -> names.place()
                            .check(() -> HostList.expand(names.text())
                                    .forEach(node -> builder.mention(Names.checked("node", node), NodeSpec.UNKNOWN))));
            fields.fields().values().forEach(inner -> mentionNodes(inner, builder));
        }
    }

    /** Without the kept entries of a kind that a release lacks. Their names stay known, so that the settings which name them are left out too. */
    static Cluster forRelease(Cluster cluster, SlurmVersion release, ExportNotes notes) {
        Map<String, String> passthrough = new HashMap<>(passthrough(cluster));
        for (String name : passthroughEntries(cluster)) {
            Doc.Fields entry = keptEntry(passthrough, name);
            if (!release.isAtLeast(SlurmVersion.WITH_RINGS)
                    && Stream.of("ring", "torus3d", "flat.alpha_step_rank")
                            .anyMatch(kind -> entry.at(kind).isPresent())) {
                notes.add(
                        "these topologies need Slurm " + SlurmVersion.WITH_RINGS + " or later, and are left out", name);
                passthrough.remove(ENTRY + name);
                passthrough.merge(KeptTopologies.SHOWN, name, (names, more) -> names + "," + more);
            }
        }
        return cluster.withSettings(cluster.settings()
                .withPassthrough(cluster.settings()
                        .passthrough()
                        .with(PassthroughSettings.Dialect.SLURM_TOPOLOGY, passthrough)));
    }

    private static Doc.Fields keptEntry(Map<String, String> passthrough, String name) {
        return DocReader.read(new SourceFile(Path.of("the kept topology"), passthrough.getOrDefault(ENTRY + name, "")))
                .asFields();
    }
}
