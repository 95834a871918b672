package org.placewright.model.scheduler.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.fabric.SwitchGraph;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Finds the topology that is in force for a partition, among those that the cluster has. */
public final class Topologies {
    /** An entry of topology.yaml that the map does not show is kept as JSON of our own writing, with one object for each unit. */
    private static final Pattern UNIT = Pattern.compile("\\{[^{}]*\\}");

    private static final Pattern BLOCK_SIZES = Pattern.compile("\"block_sizes\": ?\\[([\\d, ]+)]");

    private final Cluster cluster;
    private final Fabric fabric;
    private final Map<String, String> kept;
    private final Map<String, Topology> byName = new HashMap<>();
    private @Nullable Topology drawnBlocks;

    public Topologies(Cluster cluster, Fabric fabric) {
        this.cluster = cluster;
        this.fabric = fabric;
        kept = cluster.settings().passthrough().of(PassthroughSettings.Dialect.SLURM_TOPOLOGY);
    }

    public Topology of(Queue queue) {
        return named(
                queue.passthrough().anyCase(PassthroughSettings.Dialect.SLURM).getOrDefault("Topology", ""));
    }

    /** An empty name is the cluster's default. */
    public Topology named(String name) {
        return byName.computeIfAbsent(name.isEmpty() ? kept.getOrDefault("default", "") : name, this::build);
    }

    private Topology build(String name) {
        if (kept.containsKey("entry " + name)) {
            return ofEntry(kept.getOrDefault("entry " + name, ""));
        }
        boolean hasBlocks = !cluster.setsWithKey(PlacementSet.BLOCK_KEY).isEmpty();
        SlurmConfig config = cluster.rules().config();
        String plugin = name.equals(kept.get("tree"))
                ? "tree"
                : name.equals(kept.get("block"))
                        ? "block"
                        : kept.containsKey("tree")
                                ? "tree"
                                : kept.containsKey("block")
                                        ? "block"
                                        : config.get(SlurmConfig.TOPOLOGY_PLUGIN)
                                                .orElse(config.isWhole() ? "" : hasBlocks ? "block" : "tree");
        if (plugin.endsWith("block") && hasBlocks) {
            return drawnBlocks();
        }
        return plugin.endsWith("tree") && fabric.hasSwitches() ? drawnTree() : Topology.FLAT;
    }

    /** Cabling that is no scheduler's tree counts as its leaves, under one switch for each connected part. */
    private Topology drawnTree() {
        List<BitSet> own = new ArrayList<>();
        List<int[]> children = new ArrayList<>();
        for (Island island : fabric.islands()) {
            SwitchGraph graph = island.graph();
            int first = own.size();
            Optional<int[]> order = graph.childrenFirst();
            if (order.isPresent()) {
                int[] placeOf = new int[graph.size()];
                for (int at : order.get()) {
                    placeOf[at] = own.size();
                    own.add(NodeSet.of(graph.nodes(at)).toBitSet());
                    children.add(IntStream.of(graph.children(at))
                            .map(child -> placeOf[child])
                            .toArray());
                }
            } else {
                island.leaves().forEach(leaf -> {
                    own.add(NodeSet.of(leaf).toBitSet());
                    children.add(new int[0]);
                });
                children.add(IntStream.range(first, own.size()).toArray());
                own.add(new BitSet());
            }
        }
        return tree(own, children);
    }

    /** Children come before their parents. */
    private Topology tree(List<BitSet> own, List<int[]> children) {
        int[] parent = new int[own.size()];
        int[] level = new int[own.size()];
        int[] leafOf = new int[cluster.nodes().size()];
        Arrays.fill(parent, -1);
        Arrays.fill(leafOf, -1);
        for (int at = 0; at < own.size(); at++) {
            for (int node : own.get(at).stream().toArray()) {
                leafOf[node] = leafOf[node] < 0 ? at : leafOf[node];
            }
            for (int child : children.get(at)) {
                parent[child] = at;
                level[at] = Math.max(level[at], level[child] + 1);
                own.get(at).or(own.get(child));
            }
        }
        return new Topology.Tree(
                parent,
                level,
                own.toArray(BitSet[]::new),
                leafOf,
                cluster.rules()
                        .config()
                        .get(SlurmConfig.TOPOLOGY_PARAM)
                        .flatMap(all -> all.get("topooptional"))
                        .isPresent());
    }

    /** Of the cluster's placement sets, those that are blocks, in the order in which Slurm joins them. */
    public List<PlacementSet> blockSets() {
        return cluster.smallestDisjoint(cluster.setsWithKey(PlacementSet.BLOCK_KEY)).stream()
                .sorted(BlockSettings.order(cluster))
                .toList();
    }

    /** Whether they are in force or not. It is flat if there is no block. */
    public Topology drawnBlocks() {
        if (drawnBlocks == null) {
            drawnBlocks = blocks(
                    blockSets().stream()
                            .map(set -> cluster.members(set).toBitSet())
                            .toList(),
                    BlockSettings.sizes(cluster));
        }
        return drawnBlocks;
    }

    /** The queues that are placed by the blocks on the map, and not by a tree or by other blocks of topology.yaml. */
    public Stream<Queue> placedByDrawnBlocks() {
        return drawnBlocks() instanceof Topology.Blocks drawn
                ? cluster.effectiveQueues().stream().filter(queue -> of(queue).equals(drawn))
                : Stream.empty();
    }

    private Topology blocks(List<BitSet> blocks, String stated) {
        if (blocks.isEmpty()) {
            return Topology.FLAT;
        }

        List<Integer> sizes = stated.matches("[1-9]\\d{0,6}(, ?[1-9]\\d{0,6})*+")
                ? Words.integers(stated, 1, Integer.MAX_VALUE)
                : BlockRule.usualSizes(
                        blocks.stream().mapToInt(BitSet::cardinality).summaryStatistics());
        int[] blockOf = new int[cluster.nodes().size()];
        Arrays.fill(blockOf, -1);
        IntStream.range(0, blocks.size()).forEach(at -> blocks.get(at).stream().forEach(node -> blockOf[node] = at));
        return new Topology.Blocks(blocks, sizes.stream().sorted().toList(), blockOf);
    }

    private Topology ofEntry(String json) {
        List<String> units =
                UNIT.matcher(json).results().map(MatchResult::group).toList();
        List<BitSet> nodes = units.stream()
                .map(unit -> cluster.nodes().named(names(unit, "nodes")).toBitSet())
                .toList();
        if (json.contains("\"blocks\"")) {
            return blocks(
                    nodes,
                    BLOCK_SIZES
                            .matcher(json)
                            .results()
                            .map(sizes -> sizes.group(1))
                            .findFirst()
                            .orElse(""));
        }
        if (!json.contains("\"switches\"")) {
            return json.contains("\"rings\"") ? new Topology.Rings(nodes) : Topology.FLAT;
        }
        Map<String, Integer> placed = new HashMap<>();
        List<BitSet> own = new ArrayList<>();
        List<int[]> children = new ArrayList<>();
        for (int before = -1; own.size() > before; ) {
            before = own.size();
            for (int at = 0; at < units.size(); at++) {
                List<String> below = names(units.get(at), "children");
                if (placed.keySet().containsAll(below)
                        && placed.putIfAbsent(String.join(",", names(units.get(at), "switch")), own.size()) == null) {
                    own.add(nodes.get(at));
                    children.add(below.stream()
                            .mapToInt(name -> placed.getOrDefault(name, 0))
                            .toArray());
                }
            }
        }
        return tree(own, children);
    }

    private static List<String> names(String unit, String key) {
        return Pattern.compile("\"" + key + "\": ?\"([^\"]*)\"")
                .matcher(unit)
                .results()
                .flatMap(list -> HostList.expand(list.group(1)).stream())
                .toList();
    }
}
