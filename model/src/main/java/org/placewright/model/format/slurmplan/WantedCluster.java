package org.placewright.model.format.slurmplan;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.format.slurmrules.ControllerSettings;
import org.placewright.model.format.slurmrules.PolicyCommands;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.RuleValues;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** The cluster that a site's files are to mean: the design, with the files' own wherever the design does not know or Slurm cannot say. */
final class WantedCluster {
    /** The settings that bear only on scheduling. Another may name a plugin that the site lacks, or cost it its jobs, its state or its accounting. */
    private static final Pattern WRITTEN = Pattern.compile(
            "Priority(?!SiteFactor).*|Preempt.*|AccountingStorage(Enforce|TRES)|Scheduler.*|Topology.*|GresTypes|(Def|Max)Mem.*|DefCpuPerGPU|EnforcePartLimits|OverTimeLimit|ResvOverRun|MaxArraySize|MaxTasksPerNode|FairShareDampeningFactor|DependencyParameters");

    private final Cluster design;
    private final Cluster site;
    private final KeptSettings kept;
    private final boolean hasYaml;
    private final Set<String> notes;
    private final Set<String> dynamic;
    private final Set<String> removed;

    /** @param dynamic nodes of the design that the files are not to define */
    WantedCluster(
            Cluster design, Cluster site, KeptSettings kept, Set<String> dynamic, boolean hasYaml, Set<String> notes) {
        this.design = design;
        this.site = site;
        this.kept = kept;
        this.hasYaml = hasYaml;
        this.notes = notes;
        this.dynamic = dynamic;
        removed = new HashSet<>(dynamic);
        // A topology may name a dynamic node.
        site.wiring().switches().forEach(sw -> sw.nodeNames().forEach(removed::remove));
        site.sets().forEach(block -> namesOf(site, block).forEach(removed::remove));
        removed.addAll(ChangeText.without(site.nodes().names(), design.nodes().names()));
    }

    Cluster cluster() {
        List<PlacementSet> blocks = blocks();
        Wiring wiring = wiring(!blocks.isEmpty());
        // Rules may name switches, sets and attributes, so they are resolved before any of those changes.
        Cluster wanted = design.withTags(design.tags().stream()
                        .map(tag -> tag.withMembers(listed(design, tag)))
                        .toList())
                .withQueues(queues())
                .withNodes(new NodeTable(design.nodes().list().stream()
                        .filter(node -> !dynamic.contains(node.name()))
                        .map(this::node)
                        .toList()))
                .withWiring(wiring)
                .withSets(blocks);
        return wanted.withSettings(design.settings()
                .withPassthrough(passthrough(!blocks.isEmpty()))
                .withRules(rules(wanted)));
    }

    private Members listed(Cluster cluster, NodeGroup group) {
        return Members.listed(namesOf(cluster, group).stream()
                .filter(name -> !removed.contains(name) && (group instanceof PlacementSet || !dynamic.contains(name)))
                .toList());
    }

    private static List<String> namesOf(Cluster cluster, NodeGroup group) {
        return group.members() instanceof Members.Listed list
                ? list.names()
                : cluster.nodes().names(cluster.members(group));
    }

    private static Optional<NodeSpec> specIn(Cluster cluster, String name) {
        return Optional.of(cluster.nodes().indexOf(name))
                .filter(index -> index >= 0)
                .map(index -> cluster.nodes().get(index).spec());
    }

    private Node node(Node node) {
        Optional<NodeSpec> present = specIn(site, node.name());
        if (present.isEmpty() || present.get().equals(node.spec())) {
            return node;
        }
        NodeSpec theirs = present.get();
        NodeSpec spec = node.spec();
        if (spec.hardware().equals(Hardware.UNKNOWN)) {
            spec = spec.withHardware(theirs.hardware());
        } else if (spec.hardware().memoryMiB() == 0) {
            spec = spec.withHardware(
                    spec.hardware().with(ResourceKind.MEMORY, theirs.hardware().amounts(ResourceKind.MEMORY)));
        }
        Subject subject = Subject.Kind.NODE.named(node.name());
        Map<String, String> state =
                kept.merged(subject, cluster -> specIn(cluster, node.name()).map(own -> Map.of("State", stateOf(own))));
        if (!state.getOrDefault("State", "").equals(stateOf(spec))) {
            spec = spec.withCondition(theirs.designed());
        }
        PassthroughSettings passthrough = spec.passthrough()
                .with(
                        PassthroughSettings.Dialect.SLURM,
                        kept.merged(
                                subject,
                                cluster -> specIn(cluster, node.name())
                                        .map(own -> own.passthrough().of(PassthroughSettings.Dialect.SLURM))));
        return new Node(
                node.name(),
                spec.withPassthrough(passthrough.with(
                        PassthroughSettings.Dialect.SLURM_GRES,
                        theirs.passthrough().of(PassthroughSettings.Dialect.SLURM_GRES))));
    }

    private static String stateOf(NodeSpec spec) {
        return switch (spec.designed().health()) {
            case UP -> "";
            case DOWN -> "DOWN";
            case DRAINED, NO_FABRIC -> "DRAIN";
        };
    }

    private List<Queue> queues() {
        if (design.queues().isEmpty() && !site.queues().isEmpty()) {
            notes.add("The design has no queue, so the partitions stay.");
            return site.queues().stream()
                    .map(queue -> queue.withMembers(listed(site, queue)))
                    .toList();
        }
        boolean knowsDefault = design.queues().stream().noneMatch(queue -> queue.is(Settings.ASSUMED_DEFAULT))
                || design.queues().stream().anyMatch(queue -> queue.is(Settings.DEFAULT));
        return design.queues().stream()
                .map(queue -> queue.withMembers(listed(design, queue)))
                .map(queue -> queueIn(site, queue.name())
                        .map(theirs -> withState(queue, theirs)
                                .with(Settings.DEFAULT, (knowsDefault ? queue : theirs).is(Settings.DEFAULT))
                                .withPassthrough(queue.passthrough()
                                        .with(
                                                PassthroughSettings.Dialect.SLURM,
                                                kept.merged(
                                                        Subject.Kind.QUEUE.named(queue.name()),
                                                        cluster -> queueIn(cluster, queue.name())
                                                                .map(own -> own.passthrough()
                                                                        .of(PassthroughSettings.Dialect.SLURM))))))
                        .orElse(queue))
                .toList();
    }

    /** A capture shows a partition that was closed with scontrol, which is no reason to close it in the files. */
    private Queue withState(Queue queue, Queue theirs) {
        Map<String, String> state = kept.merged(
                Subject.Kind.QUEUE.named(queue.name()),
                cluster -> queueIn(cluster, queue.name()).map(own -> Map.of("State", SlurmDefinitions.stateOf(own))));
        return SlurmDefinitions.stateOf(queue).equals(state.get("State"))
                ? queue
                : queue.with(Settings.ENABLED, theirs.is(Settings.ENABLED))
                        .with(Settings.STARTED, theirs.is(Settings.STARTED));
    }

    private static Optional<Queue> queueIn(Cluster cluster, String name) {
        return Names.find(cluster.queues(), Queue::name, name);
    }

    private boolean hasRings() {
        return site.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_TOPOLOGY).keySet().stream()
                .anyMatch(key -> key.startsWith("ring "));
    }

    /** topology.conf holds one kind of topology, and keeps the kind that it has. */
    private List<PlacementSet> blocks() {
        List<PlacementSet> ours = design.setsWithKey(PlacementSet.BLOCK_KEY);
        List<PlacementSet> theirs = site.setsWithKey(PlacementSet.BLOCK_KEY);
        if (ours.size() < design.sets().size()) {
            notes.add("Slurm has no placement sets but blocks, so the design's other sets are left out.");
        }
        if (theirs.isEmpty()
                && !ours.isEmpty()
                && (hasYaml || hasRings() || !site.wiring().switches().isEmpty())) {
            notes.add("The site's topology is not one of blocks, so the design's blocks are left out.");
            return List.of();
        }
        if (ours.isEmpty() && !theirs.isEmpty()) {
            notes.add("The design has no blocks, so the site's stay.");
        }
        Cluster source = ours.isEmpty() ? site : design;
        return source.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                .map(set -> set.withMembers(listed(source, set)))
                .toList();
    }

    private Wiring wiring(boolean hasBlocks) {
        Wiring ours = design.wiring();
        Wiring theirs = site.wiring();
        if (theirs.switches().isEmpty() && (ours.switches().isEmpty() || hasBlocks || hasYaml || hasRings())) {
            if (!ours.switches().isEmpty()) {
                notes.add("The site's topology is not a tree, so the design's switches are left out.");
            }
            return theirs;
        }
        if (ours.switches().isEmpty()) {
            notes.add("The design has no switch, so the site's stay.");
            return pruned(theirs);
        }
        if (!theirs.switches().isEmpty()
                && Differences.semantic(site, design).stream()
                        .noneMatch(difference -> difference.area().isFabric())) {
            return pruned(theirs);
        }
        if (hasCables(theirs)) {
            throw new Refusal(
                    "the site's topology.conf is for topology/hypercube, which cannot be planned; change it by hand, and import it again");
        }
        if (hasCables(ours)) {
            notes.add("The design has cables, so the topology becomes the tree that an export makes of them.");
        }
        return pruned(hasCables(ours) ? SlurmDefinitions.asTree(design) : ours);
    }

    private static boolean hasCables(Wiring wiring) {
        return wiring.links().stream().anyMatch(link -> link.kind() != Link.Kind.PARENT);
    }

    /** Without the nodes that go, and the switches that have nothing below them, with which Slurm does not start. */
    private Wiring pruned(Wiring tree) {
        Wiring rest = tree.withSwitches(tree.switches().stream()
                .map(sw -> Switch.of(sw.name(), ChangeText.without(sw.nodeNames(), removed)))
                .toList());
        Set<String> tolerated = empty(site.wiring());
        while (true) {
            Set<String> empty = new TreeSet<>(empty(rest));
            empty.removeAll(tolerated);
            if (empty.isEmpty()) {
                return rest;
            }
            notes.add("Slurm takes no switch with nothing below it, so these are left out: " + HostList.brief(empty)
                    + ".");
            rest = Wiring.of(
                    rest.switches().stream()
                            .filter(sw -> !empty.contains(sw.name()))
                            .toList(),
                    rest.links().stream()
                            .filter(link -> !empty.contains(link.to()))
                            .toList());
        }
    }

    private static Set<String> empty(Wiring tree) {
        Set<String> parents = tree.links().stream().map(Link::from).collect(Collectors.toSet());
        return tree.switches().stream()
                .filter(sw -> sw.nodeNames().isEmpty() && !parents.contains(sw.name()))
                .map(Switch::name)
                .collect(Collectors.toSet());
    }

    private PassthroughSettings passthrough(boolean hasBlocks) {
        Map<String, String> topology = new HashMap<>(kept.merged(
                Subject.Kind.TOPOLOGY.only(),
                cluster -> Optional.of(cluster)
                        .filter(own -> !own.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty())
                        .map(own -> Map.of(BlockSettings.SIZES, ofTopology(own, BlockSettings.SIZES)))));
        Cluster ofBlocks = design.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty() || !hasBlocks ? site : design;
        if (ofBlocks.equals(site)) {
            topology.put(BlockSettings.SIZES, ofTopology(site, BlockSettings.SIZES));
        }
        topology.put(BlockSettings.ORDER, ofTopology(ofBlocks, BlockSettings.ORDER));
        Map<String, String> controller = kept.merged(Subject.Kind.CONTROLLER.only(), cluster -> {
            Map<String, String> own =
                    new HashMap<>(cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_CONTROLLER));
            own.putAll(cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM));
            own.keySet().removeIf(key -> !key.startsWith("SuspendExc"));
            return Optional.of(own);
        });
        return site.settings()
                .passthrough()
                .with(PassthroughSettings.Dialect.SLURM_TOPOLOGY, topology)
                .with(PassthroughSettings.Dialect.SLURM_CONTROLLER, controller)
                .with(PassthroughSettings.Dialect.SLURM_NODESETS, nodeSets());
    }

    private static String ofTopology(Cluster cluster, String key) {
        return cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.SLURM_TOPOLOGY)
                .getOrDefault(key, "");
    }

    /** The files' own, without the nodes that go. A design that has node sets has carried its renamings into them. */
    private Map<String, String> nodeSets() {
        Map<String, String> sets =
                new HashMap<>(site.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_NODESETS));
        Map<String, String> ours = design.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_NODESETS);
        sets.replaceAll((name, text) -> SlurmDefinitions.parsed(ours.getOrDefault(name, text)).entrySet().stream()
                .map(setting -> Map.entry(
                        setting.getKey(),
                        setting.getKey().equalsIgnoreCase(SlurmDefinitions.NODES)
                                ? HostList.foldTrailing(
                                        ChangeText.without(HostList.expand(setting.getValue()), removed))
                                : setting.getValue()))
                .filter(setting -> !setting.getValue().isEmpty())
                .map(setting -> setting.getKey() + "=" + SlurmDefinitions.spelt(setting.getValue()))
                .collect(Collectors.joining(" ")));
        sets.values().removeIf(String::isEmpty);
        return sets;
    }

    private SiteRules rules(Cluster wanted) {
        Map<String, String> merged = kept.merged(
                Subject.Kind.CONTROLLER.only(),
                cluster -> Optional.of(cluster.rules())
                        .filter(rules -> !rules.config().values().isEmpty()
                                || !rules.licences().isEmpty())
                        .map(WantedCluster::controller));
        Map<String, String> present = controller(site.rules());
        // A fragment is included in a slurm.conf that we do not see, which may well have the design's settings.
        boolean takesNewKeys =
                site.rules().config().isWhole() || !design.rules().config().isWhole();
        RuleValues values = site.rules().config().values();
        for (RuleKey<?> key : RuleTable.CONFIG.keys()) {
            String value = merged.getOrDefault(key.name(), "");
            if (value.equals(present.getOrDefault(key.name(), "")) || !(takesNewKeys || values.has(key))) {
                continue;
            }
            if (WRITTEN.matcher(key.name()).matches()) {
                values = values.withText(
                        key,
                        key.equals(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE)
                                ? ControllerSettings.withImplied(value)
                                : value);
            } else if (!key.name().matches("Version|Whole|OtherKeys")) {
                notes.add("The design has another " + key.name() + " than the files, and a plan never changes that.");
            }
        }
        values = withWhatTheNodesNeed(values, wanted);
        boolean keepsLicences =
                merged.getOrDefault(SlurmDefinitions.LICENCES, "").equals(present.get(SlurmDefinitions.LICENCES))
                        || !(takesNewKeys || !site.rules().licences().isEmpty());
        return (keepsLicences ? site.rules() : design.rules()).withConfig(values);
    }

    /** These follow from the nodes and the topology. The design does not hold what an earlier plan has set, so that must not count as an edit. */
    private RuleValues withWhatTheNodesNeed(RuleValues designed, Cluster wanted) {
        RuleValues present = site.rules().config().values();
        List<String> unlisted =
                ChangeText.without(SlurmDefinitions.gresTypes(site), present.list(SlurmConfig.GRES_TYPES));
        RuleValues values = designed.withText(
                SlurmConfig.GRES_TYPES,
                designed.text(SlurmConfig.GRES_TYPES) + ","
                        + String.join(",", ChangeText.without(SlurmDefinitions.gresTypes(wanted), unlisted)));
        if (site.rules().config().isWhole() && !hasTopology(site) && hasTopology(wanted)) {
            return values.withText(
                    SlurmConfig.TOPOLOGY_PLUGIN, wanted.sets().isEmpty() ? "topology/tree" : "topology/block");
        }
        return hasTopology(wanted) && values.text(SlurmConfig.TOPOLOGY_PLUGIN).matches("|.*(default|none)")
                ? values.withValueOf(SlurmConfig.TOPOLOGY_PLUGIN, present)
                : values;
    }

    private static boolean hasTopology(Cluster cluster) {
        return !cluster.wiring().switches().isEmpty() || !cluster.sets().isEmpty();
    }

    private static Map<String, String> controller(SiteRules rules) {
        Map<String, String> settings =
                new HashMap<>(Map.of(SlurmDefinitions.LICENCES, PolicyCommands.ownLicences(rules)));
        RuleTable.CONFIG
                .keys()
                .forEach(key -> settings.put(
                        key.name(), SlurmDefinitions.spelt(key, rules.config().values())));
        return settings;
    }
}
