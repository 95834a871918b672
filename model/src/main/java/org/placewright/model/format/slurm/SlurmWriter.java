package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.Fault;
import org.placewright.model.check.slurm.KeptTopologies;
import org.placewright.model.check.slurm.LongRanges;
import org.placewright.model.check.slurm.Site;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportOmissions;
import org.placewright.model.format.exchange.ExportTranslation;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Writes nodes.conf, the topology and, where there are GPUs or other generic resources, gres.conf. */
public final class SlurmWriter {
    static final LegalNames.Rule NAME = LegalNames.Rule.allowing("A-Za-z0-9._-");
    static final LegalNames.Rule FEATURE = LegalNames.Rule.allowing("A-Za-z0-9._:=+@/-");

    /** Slurm's own words, and names that end in a number which may not fit its 64 bits. */
    static final Pattern NO_NODE = Pattern.compile("default|all|.*\\d{20}");

    private final Cluster cluster;
    private final LegalNames nodeNames;
    private final LegalNames featureNames;
    private final ExportNotes notes = new ExportNotes();
    private final List<String> comments;
    private final Map<String, String> files = new LinkedHashMap<>();

    private String topologyPlugin = "";

    private SlurmWriter(Cluster design, Optional<SlurmVersion> version) {
        ExportTranslation translation = new ExportTranslation(design, PassthroughSettings.Dialect.SLURM, notes);
        cluster = version.map(release -> TopologyYaml.forRelease(translation.cluster(), release, notes))
                .orElse(translation.cluster());
        comments = translation.comments();
        nodeNames = new LegalNames(cluster.nodes().names(), NAME.reserving(NO_NODE.asMatchPredicate()));
        featureNames = new LegalNames(cluster.tagSpellings(), FEATURE);
    }

    public static Export write(Cluster cluster, Optional<SlurmVersion> version, Optional<TopologyKind> kind) {
        if (cluster.nodes().size() == 0) {
            throw new Refusal("the cluster has no nodes, and Slurm needs at least one");
        }
        // The site's own release limits what is written, but only one that is asked for brings a topology.yaml.
        Optional<SlurmVersion> release =
                version.or(() -> SlurmVersion.of(cluster.rules().config()));
        return new SlurmWriter(cluster, release).export(release, version.isPresent(), kind);
    }

    private Export export(Optional<SlurmVersion> version, boolean isAskedFor, Optional<TopologyKind> kind) {
        boolean yaml =
                version.map(target -> target.isAtLeast(SlurmVersion.WITH_YAML)).orElse(true)
                        && (isAskedFor || TopologyYaml.isNeeded(cluster));
        GresWriter gres = new GresWriter(cluster, nodeNames, notes);
        PassthroughWriter passthrough = new PassthroughWriter(version, unwrittenTopologies(yaml), notes);
        List<String> lines = new ArrayList<>(gres.typesLine().stream().toList());
        lines.addAll(new NodeWriter(cluster, nodeNames, featureNames, gres, passthrough, notes).lines());
        lines.add("");
        lines.addAll(nodeSets());
        lines.addAll(comments);
        lines.addAll(new PartitionWriter(cluster, nodeNames, passthrough, notes).lines());
        lines.addAll(changedControllerSettings());
        add("nodes.conf", "Nodes and partitions", "In slurm.conf: Include nodes.conf", lines);
        topology(version, kind, yaml, !yaml || !isAskedFor);
        List<String> resources = gres.lines();
        if (gres.typesLine().isPresent() || !resources.isEmpty()) {
            add("gres.conf", "Generic resources", "Every node with such resources needs this file.", resources);
        }
        nodeNames.report("node", notes);
        featureNames.report("tag", notes);
        new ExportOmissions(cluster, "Slurm", notes)
                .tagDetails()
                .resourcesBut(ResourceKind.CORES, ResourceKind.MEMORY, ResourceKind.GPUS)
                .rules()
                .settings(values -> values.withoutSlurms().only(setting -> !PartitionWriter.WRITTEN.contains(setting)))
                .outages()
                .attributes()
                .passthroughExcept(
                        PassthroughSettings.Dialect.SLURM,
                        PassthroughSettings.Dialect.SLURM_CONTROLLER,
                        PassthroughSettings.Dialect.SLURM_GRES,
                        PassthroughSettings.Dialect.SLURM_NODESETS,
                        PassthroughSettings.Dialect.SLURM_TOPOLOGY);
        if (cluster.settings().get(Settings.WHOLE_NODES)) {
            notes.add("whole nodes are written for each partition, not for the cluster");
        }
        check(version, gres);
        return notes.export("Slurm", files);
    }

    /** A topology that the site may have, though this export has no entry for it. Only an imported topology.yaml can show that a name is wrong. */
    private Predicate<String> unwrittenTopologies(boolean yaml) {
        Set<String> imported = TopologyYaml.names(cluster);
        Set<String> known = KeptTopologies.of(cluster).keySet();
        return name -> !(yaml ? imported.contains(name) : name.equals(Site.WITHOUT_YAML))
                && (imported.isEmpty() || known.contains(name));
    }

    /** Judges the files as an import would, beside the site's other settings. The files bring their own GresTypes and TopologyPlugin. */
    private void check(Optional<SlurmVersion> version, GresWriter gres) {
        ConfCheck check = new ConfCheck();
        files.forEach(check::addWritten);
        SlurmConfig site = cluster.rules().config();
        RuleValues config = site.values()
                .withText(SlurmConfig.GRES_TYPES, gres.types())
                .withText(SlurmConfig.TOPOLOGY_PLUGIN, topologyPlugin);
        for (Fault fault : check.faults(cluster.rules().withConfig(config), Map.of(), version, true)) {
            if (fault.isRefused()) {
                notes.refuse((fault.names().isEmpty()
                                        && !fault.line().settings().isEmpty()
                                ? "in the line for " + Words.quote(fault.line().subject()) + ", "
                                : "")
                        + fault.cause());
            } else {
                notes.add(fault.cause());
            }
        }
    }

    private void topology(Optional<SlurmVersion> version, Optional<TopologyKind> asked, boolean yaml, boolean conf) {
        List<String> rings = rings();
        if (!rings.isEmpty()) {
            if (asked.isEmpty()
                    && version.map(target -> target.isAtLeast(SlurmVersion.WITH_RINGS))
                            .orElse(true)
                    && cluster.wiring().switches().isEmpty()
                    && !Blocks.areDefined(cluster)) {
                topologyPlugin = "topology/ring";
                add("topology.conf", "The rings", "In slurm.conf: TopologyPlugin=" + topologyPlugin, rings);
                new ExportOmissions(cluster, "a ring topology", notes).sets();
                return;
            }
            notes.add("the imported rings are left out: they need Slurm " + SlurmVersion.WITH_RINGS
                    + " and a topology.conf of their own");
        }
        boolean fromSets = asked.map(TopologyKind.SETS::equals)
                .orElse(cluster.wiring().switches().isEmpty()
                        && !cluster.sets().isEmpty()
                        && !Blocks.areDefined(cluster));
        Optional<TopologyKind> chosen = fromSets ? Optional.of(TopologyKind.TREE) : asked;
        boolean knowsBlocks = version.map(target -> target.isAtLeast(SlurmVersion.WITH_BLOCKS))
                .orElse(true);
        boolean hasTree = !cluster.wiring().switches().isEmpty();
        boolean hasBlocks = Blocks.areDefined(cluster);
        TopologyKind kind = chosen.orElse(
                knowsBlocks && hasBlocks && (!hasTree || placesByBlocks()) ? TopologyKind.BLOCK : TopologyKind.TREE);
        if (kind == TopologyKind.BLOCK && !knowsBlocks) {
            throw new Refusal("Slurm " + version.orElseThrow() + " has no block topology, which came in "
                    + SlurmVersion.WITH_BLOCKS + "; export a tree");
        }
        Map<TopologyKind, List<String>> topologies =
                new LinkedHashMap<>(Map.of(kind, lines(fromSets ? TopologyKind.SETS : kind)));
        if (conf) {
            addTopologyConf(kind, version, topologies.getOrDefault(kind, List.of()));
        }
        if (yaml) {
            if (hasTree) {
                topologies.computeIfAbsent(TopologyKind.TREE, this::lines);
            }
            if (hasBlocks) {
                topologies.computeIfAbsent(TopologyKind.BLOCK, this::lines);
            }
            Map<TopologyKind, List<ConfLine>> parsed = new LinkedHashMap<>();
            topologies.forEach((each, lines) -> parsed.put(
                    each,
                    lines.stream()
                            .map(line -> ConfLine.parse(line, Doc.NOWHERE))
                            .toList()));
            add(
                    "topology.yaml",
                    "The topology",
                    "Slurm reads this in place of topology.conf.",
                    List.of(TopologyYaml.write(cluster, parsed, chosen)));
        } else {

            TopologyYaml.passthroughEntries(cluster)
                    .forEach(name -> notes.add(
                            "further topologies need topology.yaml, and so Slurm " + SlurmVersion.WITH_YAML, name));
        }
        if (fromSets) {
            new ExportOmissions(cluster, "a tree of placement sets", notes).fabric(" of the fabric");
            return;
        }
        if (!topologies.containsKey(TopologyKind.TREE)) {
            new ExportOmissions(cluster, "a block topology", notes).fabric("");
        }
        if (!topologies.containsKey(TopologyKind.BLOCK)) {
            new ExportOmissions(cluster, "a tree topology", notes).sets();
        }
    }

    /** Whether the cluster says so. A fragment with blocks does, as it comes from Slurm. */
    private boolean placesByBlocks() {
        String plugin = cluster.rules().config().values().text(SlurmConfig.TOPOLOGY_PLUGIN);
        return TopologyYaml.importedDefault(cluster)
                .map(TopologyKind.BLOCK::equals)
                .orElse(
                        plugin.isEmpty()
                                ? Placement.of(cluster.settings().values()) == Placement.SLURM
                                        && !cluster.rules().config().isWhole()
                                : plugin.endsWith("block"));
    }

    private void addTopologyConf(TopologyKind kind, Optional<SlurmVersion> version, List<String> lines) {
        topologyPlugin = "topology/" + Words.of(kind);
        String use = "In slurm.conf: TopologyPlugin=" + topologyPlugin;
        if (cluster.wiring().switches().isEmpty()
                && lines.size() == 1
                && lines.get(0).startsWith("SwitchName=all ")) {
            use = "No switch is known. Leave TopologyPlugin as it is, and keep any topology.conf that you have.";
        } else if (kind == TopologyKind.TREE
                && cluster.rules()
                        .config()
                        .values()
                        .text(SlurmConfig.SELECT_TYPE)
                        .equals("select/linear")
                && Releases.since("23.11").contains(version.orElse(Releases.USUAL))) {
            use = "Since 23.11, Slurm takes the plugin topology/tree only with SelectType=select/cons_tres.";
            notes.add(
                    "since 23.11 Slurm does not start with topology/tree beside the site's select/linear; change that to select/cons_tres before you use topology.conf");
        }
        add("topology.conf", kind == TopologyKind.TREE ? "The switches" : "The blocks", use, lines);
    }

    private List<String> rings() {
        return cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_TOPOLOGY).entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(TopologyLines.RING))
                .map(ring -> ConfLine.setting("RingName", ring.getKey().substring(TopologyLines.RING.length())) + " "
                        + ConfLine.setting("Nodes", ring.getValue()))
                .toList();
    }

    /** Slurm takes the later of two lines, so these override the site's own if nodes.conf is included after them. */
    private List<String> changedControllerSettings() {
        List<String> lines = new ArrayList<>();
        cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM).forEach((key, value) -> {
            String rule = RuleTable.CONFIG
                    .keyNamed(key)
                    .map(cluster.rules().config().values()::text)
                    .orElse("");
            lines.add(ConfLine.setting(key, rule.isEmpty() ? value : rule));
            notes.add("edits changed these settings, so take them out of slurm.conf; nodes.conf has them", key);
        });
        return lines;
    }

    private List<String> lines(TopologyKind kind) {
        if (kind != TopologyKind.BLOCK) {
            return new TopologyWriter(
                            kind == TopologyKind.SETS ? cluster.withWiring(NestedSets.of(cluster, notes)) : cluster,
                            nodeNames,
                            notes)
                    .lines();
        }
        Blocks blocks = Blocks.of(cluster, notes);
        LegalNames names =
                new LegalNames(blocks.sets().stream().map(PlacementSet::name).toList(), NAME);
        names.report("set", notes);
        return Stream.concat(
                        blocks.sets().stream()
                                .map(set -> "BlockName=" + names.of(set.name()) + " Nodes="
                                        + hosts(cluster.nodes().names(cluster.members(set)), nodeNames)),
                        Stream.of("BlockSizes="
                                + blocks.sizes().stream().map(String::valueOf).collect(Collectors.joining(","))))
                .toList();
    }

    private List<String> nodeSets() {
        List<String> lines = new ArrayList<>();
        Map<String, String> sets = cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_NODESETS);
        LegalNames names = nodeNames.inSameNamespace(sets.keySet(), NAME);
        names.report("node set", notes);
        sets.forEach((name, text) -> {
            ConfLine set = ConfLine.parse(text, new Place("the kept NodeSet " + name, 0));
            NodeSet nodes = set.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent()
                    ? cluster.nodes().all()
                    : cluster.nodes().named(set.hosts("Nodes"));
            String members =
                    (nodes.isEmpty() ? "" : " Nodes=" + hosts(cluster.nodes().names(nodes), nodeNames))
                            + set.get("Feature")
                                    .map(feature -> " " + ConfLine.setting("Feature", featureNames.of(feature)))
                                    .orElse("");
            if (members.isEmpty()) {
                notes.add("these node sets are empty, so they are left out", name);
            } else {
                lines.add("NodeSet=" + names.of(name) + members);
            }
        });
        return lines;
    }

    static String hosts(Collection<String> nodes, LegalNames names) {
        return LongRanges.split(
                HostList.foldTrailing(nodes.stream().map(names::of).toList()));
    }

    private void add(String file, String contents, String use, List<String> lines) {
        files.put(file, Export.commented(cluster, contents, use, lines));
    }
}
