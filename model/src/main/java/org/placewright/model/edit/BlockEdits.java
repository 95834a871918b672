package org.placewright.model.edit;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.Shape;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.scheduler.slurm.Topologies;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Edits of Slurm's blocks, which are the placement sets with the key {@code block}, and of the topology that is in force. */
public final class BlockEdits {
    private static final PassthroughSettings.Dialect KEPT = PassthroughSettings.Dialect.SLURM_TOPOLOGY;

    public enum Source {
        /** Or the leaves, on a fabric without rails. */
        UNITS,
        RACKS,
        NAMES,
        /** The connected parts of a further network, such as NVLink domains. */
        DOMAINS
    }

    public enum Kind {
        TREE,
        BLOCK,
        FLAT
    }

    private BlockEdits() {}

    /** In place of the blocks so far, and in force. The pattern is for {@link Source#NAMES}, where its last level is the blocks. */
    public static Edit derive(Source source, String pattern) {
        return new Edit("Derive blocks from " + Words.of(source), before -> {
            Map<String, NodeSet> groups = groups(before, source, pattern);
            groups.values().removeIf(NodeSet::isEmpty);
            if (groups.isEmpty()) {
                throw new Refusal("the cluster has no " + Words.of(source) + " with nodes to make blocks from");
            }
            Cluster cluster = Edit.all(
                            "",
                            before.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                                    .map(old -> SetEdits.delete(old.name()))
                                    .toList())
                    .applyTo(before);
            List<PlacementSet> blocks = groups.entrySet().stream()
                    .map(group -> new PlacementSet(
                            cluster.set(group.getKey()).isPresent() ? "block-" + group.getKey() : group.getKey(),
                            new Members.Listed(cluster.nodes().names(group.getValue())),
                            PlacementSet.BLOCK_KEY))
                    .toList();
            List<String> order = blocks.stream().map(PlacementSet::name).toList();
            Cluster made = kept(
                    kept(
                            cluster.withSets(Stream.concat(cluster.sets().stream(), blocks.stream())
                                    .toList()),
                            BlockSettings.SIZES,
                            null),
                    BlockSettings.ORDER,
                    order.equals(NaturalOrder.sortedDistinct(order)) ? null : HostList.foldInOrder(order));
            return useByDefault(Kind.BLOCK).applyTo(made);
        });
    }

    /** Neighbours follow each other, since Slurm joins those into larger blocks. */
    private static Map<String, NodeSet> groups(Cluster cluster, Source source, String pattern) {
        Map<String, NodeSet> groups = new LinkedHashMap<>();
        switch (source) {
            case RACKS ->
                cluster.racks()
                        .contents()
                        .forEach((rack, things) ->
                                groups.put(rack, cluster.nodes().named(things)));
            case NAMES -> {
                DerivedHierarchy levels = DerivedHierarchy.fromNames(
                        cluster,
                        pattern.isBlank()
                                ? DerivedHierarchy.guessPattern(cluster)
                                        .orElseThrow(() -> new Refusal(
                                                "the node names show no pattern; give one, as r{block}n{node}"))
                                : pattern);
                levels.groups(levels.levelNames().size() - 1)
                        .forEach((name, nodes) ->
                                groups.put(name, cluster.nodes().named(nodes)));
            }
            case UNITS -> {
                Fabric fabric = Fabric.of(cluster);
                for (Island island :
                        fabric.hasSwitches() ? fabric.networks().get(0).islands() : List.<Island>of()) {
                    (island.shape() instanceof Shape.Tiered tiered
                                            && island.locationCount()
                                                    == island.graph().size()
                                    ? tiered.root().allSwitches()
                                    : IntStream.range(0, island.locationCount()))
                            .filter(location -> !island.rails().exist()
                                    || island.rails().unitWithLeaf(location).isPresent())
                            .filter(location -> island.nodesAt(location).length > 0)
                            .forEach(location ->
                                    groups.put(island.nameOf(location), NodeSet.of(island.nodesAt(location))));
                }
            }
            case DOMAINS ->
                Fabric.of(cluster).networks().stream()
                        .skip(1)
                        .max(Comparator.comparingInt(
                                network -> network.islands().size()))
                        .stream()
                        .flatMap(network -> network.islands().stream()
                                .filter(island -> island.nodes().length > 0)
                                .sorted(Comparator.comparingInt(island -> island.nodes()[0])))
                        .forEach(island -> groups.put("block" + (groups.size() + 1), NodeSet.of(island.nodes())));
        }
        return groups;
    }

    /** Makes a block of these nodes, or adds them to it, and takes them out of the others. */
    public static Edit put(String name, List<String> nodes) {
        return new Edit("Put " + Edit.nodesLabel(nodes) + " in block " + name, cluster -> {
            if (cluster.set(name)
                    .filter(set -> !set.key().equals(PlacementSet.BLOCK_KEY))
                    .isPresent()) {
                throw new Refusal("the placement set " + Words.quote(name) + " is no block; choose another name");
            }
            NodeSet moved = MemberEdits.requireNodes(cluster, nodes);
            List<Edit> edits = new ArrayList<>();
            cluster.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                    .filter(other ->
                            !other.name().equals(name) && cluster.members(other).intersects(moved))
                    .forEach(other -> edits.add(
                            moved.containsAll(cluster.members(other))
                                    ? SetEdits.delete(other.name())
                                    : SetEdits.removeNodes(other.name(), nodes)));
            edits.add(SetEdits.addNodes(name, nodes));
            edits.add(SetEdits.change(name, set -> set.withKey(PlacementSet.BLOCK_KEY)));
            if (cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()) {
                edits.add(useByDefault(Kind.BLOCK));
            }
            return Edit.all("", edits).applyTo(cluster);
        });
    }

    /** As {@code 16,32,64}. Without any, they are the usual ones. */
    public static Edit setSizes(String text) {
        List<Integer> sizes = text.isBlank() ? List.of() : Words.integers(text, 1, HostList.MAX_NAMES);
        if (!BlockRule.arePowerOfTwoSteps(sizes)) {
            throw new Refusal("each block size must be the one before it times 2, 4, 8 or a higher power of two");
        }
        return new Edit("Set the block sizes", cluster -> {
            PlacementSet smallest = cluster.setsWithKey(PlacementSet.BLOCK_KEY).stream()
                    .min(Comparator.comparingInt(set -> cluster.members(set).size()))
                    .orElseThrow(() -> new Refusal("the cluster has no blocks; make them first"));
            if (!sizes.isEmpty() && sizes.get(0) > cluster.members(smallest).size()) {
                throw new Refusal("the first size is that of one block, and block " + Words.quote(smallest.name())
                        + " has only " + Words.count(cluster.members(smallest).size(), "node"));
            }
            return kept(
                    cluster,
                    BlockSettings.SIZES,
                    sizes.isEmpty() ? null : sizes.stream().map(String::valueOf).collect(Collectors.joining(",")));
        });
    }

    /** For every queue that names no topology of its own. */
    public static Edit useByDefault(Kind kind) {
        return new Edit("Place jobs by the " + Words.of(kind) + " topology", cluster -> {
            requirePresent(cluster, kind);
            if (!cluster.settings().passthrough().of(KEPT).keySet().stream().allMatch(key -> key.startsWith("Block"))) {
                Cluster named = withEntry(cluster, kind);
                return kept(named, "default", nameOf(named, kind));
            }
            return cluster.withRules(cluster.rules()
                    .withConfig(cluster.rules()
                            .config()
                            .values()
                            .withText(
                                    SlurmConfig.TOPOLOGY_PLUGIN,
                                    "topology/" + (kind == Kind.FLAT ? "default" : Words.of(kind)))));
        });
    }

    /** Without a kind, the queue has the cluster's again. Only topology.yaml can say this. */
    public static Edit useIn(String queue, Optional<Kind> kind) {
        return new Edit("Set the topology of queue " + queue, before -> {
            Cluster cluster = before;
            if (kind.isPresent()) {
                requirePresent(before, kind.get());
                SlurmVersion.of(before.rules().config())
                        .filter(version -> !version.isAtLeast(SlurmVersion.WITH_YAML))
                        .ifPresent(version -> {
                            throw new Refusal("a topology for each partition needs Slurm " + SlurmVersion.WITH_YAML
                                    + ", and the site has " + version);
                        });
                if (!before.settings().passthrough().of(KEPT).containsKey("default")) {
                    Kind usual = kindOf(new Topologies(before, Fabric.of(before)).named(""));
                    cluster = withEntry(before, usual);
                    cluster = kept(cluster, "default", nameOf(cluster, usual));
                }
                cluster = withEntry(cluster, kind.get());
            }
            Cluster named = cluster;
            return QueueEdits.change(queue, old -> {
                        Map<String, String> settings = old.passthrough().anyCase(PassthroughSettings.Dialect.SLURM);
                        settings.compute(
                                "Topology",
                                (key, was) ->
                                        kind.map(own -> nameOf(named, own)).orElse(null));
                        return old.withPassthrough(old.passthrough().with(PassthroughSettings.Dialect.SLURM, settings));
                    })
                    .applyTo(named);
        });
    }

    public static Kind kindOf(Topology topology) {
        return topology instanceof Topology.Blocks
                ? Kind.BLOCK
                : topology instanceof Topology.Tree ? Kind.TREE : Kind.FLAT;
    }

    private static void requirePresent(Cluster cluster, Kind kind) {
        if (kind == Kind.BLOCK
                ? cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty()
                : kind == Kind.TREE && cluster.wiring().switches().isEmpty()) {
            throw new Refusal(
                    "the cluster has no " + (kind == Kind.BLOCK ? "blocks" : "switches") + " for that topology");
        }
    }

    private static String nameOf(Cluster cluster, Kind kind) {
        return cluster.settings().passthrough().of(KEPT).getOrDefault(Words.of(kind), Words.of(kind));
    }

    private static Cluster withEntry(Cluster cluster, Kind kind) {
        return kind != Kind.FLAT
                ? kept(cluster, Words.of(kind), nameOf(cluster, kind))
                : kept(
                        cluster,
                        "entry flat",
                        cluster.settings()
                                .passthrough()
                                .of(KEPT)
                                .getOrDefault("entry flat", "{\"topology\":\"flat\",\"flat\":true}"));
    }

    private static Cluster kept(Cluster cluster, String key, @Nullable String value) {
        return cluster.withSettings(cluster.settings()
                .withPassthrough(cluster.settings().passthrough().with(KEPT, key, value)));
    }
}
