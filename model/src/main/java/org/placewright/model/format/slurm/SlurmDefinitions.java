package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleType;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** A cluster as the settings that Slurm's files would give each node, partition, switch and so on, spelt as an export spells them. */
public final class SlurmDefinitions {
    public static final String NODES = "Nodes";
    public static final String SWITCHES = "Switches";
    public static final String FEATURES = "Features";
    public static final String LICENCES = "Licenses";

    /** The key under which a node has its lines of gres.conf, one below the other. */
    public static final String GRES_LINES = "lines";

    /** The settings that a line gives each of its nodes in turn. They are in lower case, as are those of the layout. */
    public static final Set<String> PER_NODE = NodeLines.PER_NODE;

    public static final Set<String> LAYOUT = CpuLayout.KEYS;

    /** Those that a partition can have. */
    public static final List<Setting<?>> QUEUE_SETTINGS = PartitionWriter.WRITTEN;

    private final Cluster cluster;
    private final Definitions definitions = new Definitions();
    private final ExportNotes notes = new ExportNotes();
    private final LegalNames asTheyAre = new LegalNames(List.of(), SlurmWriter.NAME);
    private final PassthroughWriter passthrough = new PassthroughWriter(Optional.empty(), topology -> false, notes);

    private SlurmDefinitions(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Of the wiring, only a tree's parent links count. */
    public static Definitions of(Cluster cluster) {
        // Under select/linear every job has whole nodes, and no partition has to say so.
        boolean isLinear =
                cluster.rules().config().values().text(SlurmConfig.SELECT_TYPE).equals("select/linear");
        SlurmDefinitions writer = new SlurmDefinitions(cluster.design()
                .withSettings(cluster.settings()
                        .with(
                                Settings.WHOLE_NODES,
                                !isLinear && cluster.settings().get(Settings.WHOLE_NODES))));
        writer.nodes();
        writer.partitions();
        writer.topology();
        writer.controller();
        return writer.definitions;
    }

    /** Whether a running controller would show that a node or a partition has this setting. */
    public static boolean isShown(String key, String value) {
        return ScontrolRecordConverter.shows(key, value);
    }

    /** A value as a file must have it. */
    public static String spelt(String value) {
        return ConfLine.setting("", value).substring(1);
    }

    /** The settings of one line, in their order. */
    public static Map<String, String> parsed(String line) {
        return settings(ConfLine.parse(line, Doc.NOWHERE), 0);
    }

    /** The names of generic resources that GresTypes must list. */
    public static List<String> gresTypes(Cluster cluster) {
        return Words.list(
                new GresWriter(cluster, new LegalNames(List.of(), SlurmWriter.NAME), new ExportNotes()).types());
    }

    /** A cabling as the tree that an export makes of it. */
    public static Wiring asTree(Cluster cluster) {
        List<Switch> switches = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        for (String text :
                new TopologyWriter(cluster, new LegalNames(List.of(), SlurmWriter.NAME), new ExportNotes()).lines()) {
            ConfLine line = ConfLine.parse(text, Doc.NOWHERE);
            switches.add(Switch.of(line.subject(), line.hosts(NODES)));
            line.hosts(SWITCHES).forEach(child -> links.add(Link.parent(line.subject(), child)));
        }
        return Wiring.of(switches, links);
    }

    /** Refuses a name that the design brings in and Slurm cannot take. An export would write another, but then the files would not mean the design. */
    public static void requireLegalNames(Cluster design, Cluster site) {
        requireLegal(
                "node",
                design,
                site,
                cluster -> cluster.nodes().names(),
                SlurmWriter.NAME.reserving(SlurmWriter.NO_NODE.asMatchPredicate()));
        requireLegal(
                "tag",
                design,
                site,
                cluster -> cluster.tags().stream()
                        .filter(tag -> !cluster.members(tag).isEmpty())
                        .flatMap(tag -> tag.spellings().stream())
                        .toList(),
                SlurmWriter.FEATURE);
        requireLegal(
                "queue",
                design,
                site,
                cluster -> cluster.queues().stream().map(Queue::name).toList(),
                SlurmWriter.NAME.reserving("default"));
        requireLegal("switch", design, site, cluster -> cluster.wiring().names(), SlurmWriter.NAME);
        requireLegal(
                "block",
                design,
                site,
                cluster -> cluster.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                        .map(PlacementSet::value)
                        .toList(),
                SlurmWriter.NAME);
    }

    private static void requireLegal(
            String kind, Cluster design, Cluster site, Function<Cluster, List<String>> names, LegalNames.Rule rule) {
        for (String name : ChangeText.without(names.apply(design), names.apply(site))) {
            if (!rule.legal(name).equals(name)) {
                throw new Refusal("Slurm cannot take the " + kind + " " + Words.quote(name)
                        + "; rename it, for example to " + rule.legal(name));
            }
        }
    }

    private void nodes() {
        GresWriter gres = new GresWriter(cluster, asTheyAre, notes);
        NodeLabels features = NodeLabels.ofTags(cluster, asTheyAre);
        for (String text :
                new NodeWriter(cluster.withTags(List.of()), asTheyAre, asTheyAre, gres, passthrough, notes).lines()) {
            ConfLine line = ConfLine.parse(text, Doc.NOWHERE);
            for (String name : HostList.expand(line.subject())) {
                int node = cluster.nodes().indexOf(name);
                Subject subject = Subject.Kind.NODE.named(name);
                Map<String, String> settings = Definitions.settings(definitions.of(subject));
                if (line.kind().equals("downnodes")) {
                    settings.put("DownNodes", line.get("State").orElse(""));
                } else {
                    settings.putAll(settings(line, 1));
                }
                cluster.nodes()
                        .get(node)
                        .spec()
                        .passthrough()
                        .of(PassthroughSettings.Dialect.SLURM)
                        .forEach((key, value) -> {
                            if (value.contains(PassthroughSettings.NODE_NAME)) {
                                settings.replace(key, value);
                            }
                        });
                settings.remove("RealMemory", "1");
                settings.put(FEATURES, String.join(",", NaturalOrder.sortedDistinct(features.of(node))));
                definitions.put(subject, settings);
            }
        }
        Map<String, StringJoiner> lines = new HashMap<>();
        for (String text : gres.lines()) {
            String[] parts = text.split(" ", 2);
            if (parts[0].startsWith("NodeName=")) {
                HostList.expand(parts[0].substring("NodeName=".length()))
                        .forEach(name -> lines.computeIfAbsent(name, any -> new StringJoiner("\n"))
                                .add(parts[1]));
            }
        }
        lines.forEach(
                (name, own) -> definitions.put(Subject.Kind.GRES.named(name), Map.of(GRES_LINES, own.toString())));
    }

    private void partitions() {
        cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.SLURM_NODESETS)
                .forEach((name, text) -> {
                    Map<String, String> settings = Definitions.settings(parsed(text));
                    settings.computeIfPresent(
                            NODES,
                            (key, list) -> list.equalsIgnoreCase("ALL")
                                    ? "ALL"
                                    : HostList.foldTrailing(HostList.expand(list)));
                    definitions.put(Subject.Kind.NODE_SET.named(name), settings);
                });
        List<String> lines = new PartitionWriter(cluster, asTheyAre, passthrough, notes).lines();
        int at = lines.size() - cluster.queues().size();
        for (Queue queue : cluster.queues()) {
            Map<String, String> settings =
                    Definitions.settings(settings(ConfLine.parse(lines.get(at++), Doc.NOWHERE), 1));
            settings.put(NODES, nodesOf(queue));
            Optional.ofNullable(settings.remove("Shared"))
                    .ifPresent(mode -> settings.putIfAbsent("OverSubscribe", mode));
            definitions.put(Subject.Kind.QUEUE.named(queue.name()), settings);
        }
    }

    /** With the names of nodes that are not defined, since the files have those too. */
    private String nodesOf(NodeGroup group) {
        return HostList.foldTrailing(
                group.members() instanceof Members.Listed listed
                        ? listed.names()
                        : cluster.nodes().names(cluster.members(group)));
    }

    private void topology() {
        Map<String, List<String>> children = cluster.wiring().links().stream()
                .filter(link -> link.kind() == Link.Kind.PARENT)
                .collect(Collectors.groupingBy(Link::from, Collectors.mapping(Link::to, Collectors.toList())));
        cluster.wiring()
                .switches()
                .forEach(sw -> definitions.put(
                        Subject.Kind.SWITCH.named(sw.name()),
                        Map.of(
                                NODES,
                                HostList.foldTrailing(sw.nodeNames()),
                                SWITCHES,
                                HostList.foldTrailing(children.getOrDefault(sw.name(), List.of())))));
        List<PlacementSet> blocks = cluster.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                .sorted(BlockSettings.order(cluster))
                .toList();
        blocks.forEach(
                block -> definitions.put(Subject.Kind.BLOCK.named(block.value()), Map.of(NODES, nodesOf(block))));
        definitions.put(
                Subject.Kind.TOPOLOGY.only(),
                Map.of(
                        BlockSettings.SIZES,
                        BlockSettings.sizes(cluster),
                        BlockSettings.ORDER,
                        HostList.foldInOrder(
                                blocks.stream().map(PlacementSet::value).toList())));
    }

    private void controller() {
        Map<String, String> settings = new HashMap<>();
        RuleValues values = cluster.rules().config().values();
        RuleTable.CONFIG.keys().stream()
                .filter(key -> values.has(key)
                        && !List.of(SlurmConfig.VERSION, SlurmConfig.WHOLE, SlurmConfig.OTHER_KEYS)
                                .contains(key))
                .forEach(key -> settings.put(key.name(), spelt(key, values)));
        settings.put(LICENCES, PolicyCommands.ownLicences(cluster.rules()));
        Stream.of(PassthroughSettings.Dialect.SLURM_CONTROLLER, PassthroughSettings.Dialect.SLURM)
                .forEach(dialect -> cluster.settings().passthrough().of(dialect).forEach((key, value) -> {
                    if (key.matches("SuspendExc(Nodes|Parts)")) {
                        settings.put(key, value);
                    }
                }));
        definitions.put(Subject.Kind.CONTROLLER.only(), settings);
    }

    /** A setting of the controller; empty at its default. */
    public static String spelt(RuleKey<?> key, RuleValues values) {
        if (!values.has(key)) {
            return "";
        }
        return key.type().form() == RuleType.Form.FLAG
                ? (values.text(key).equals("true") ? "YES" : "NO")
                : values.text(key);
    }

    private static Map<String, String> settings(ConfLine line, int skipped) {
        Map<String, String> settings = new LinkedHashMap<>();
        line.pairs().stream().skip(skipped).forEach(pair -> settings.put(pair.key(), pair.value()));
        return settings;
    }

    /** A partition's State. */
    public static String stateOf(Queue queue) {
        boolean started = queue.is(Settings.STARTED);
        return queue.is(Settings.ENABLED) ? (started ? "UP" : "DOWN") : (started ? "DRAIN" : "INACTIVE");
    }
}
