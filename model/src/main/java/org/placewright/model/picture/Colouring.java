package org.placewright.model.picture;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.status.JobAccounts;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.text.Words;

/** The colour of each node, and the legend that explains it. */
public final class Colouring {
    public enum Mode {
        STATE,
        CORES,
        MEMORY,
        GPUS,
        JOB,
        USER,
        ACCOUNT,
        QUEUE,
        TAG,
        BLOCK,
        HARDWARE,
        LINK_LOAD;

        public String title() {
            return resource()
                    .map(kind -> kind.title() + " in use")
                    .orElse(Words.capitalised(Words.of(this).replace('-', ' ')));
        }

        /** Whether it shows nothing without jobs. */
        public boolean needsJobs() {
            return resource().isPresent() || this == JOB || this == USER || this == ACCOUNT;
        }

        private Optional<ResourceKind> resource() {
            return ResourceKind.withKey(Words.of(this));
        }
    }

    /** A line of the legend. Unhealthy nodes carry their mark whatever they are coloured by. */
    public record Entry(String label, int colour, Health mark, NodeSet nodes) {}

    private final List<Entry> legend;

    private final byte[] entryOfNode;

    private Colouring(List<Entry> legend, int nodes) {
        this.legend = legend;
        entryOfNode = new byte[nodes];
        for (int i = this.legend.size() - 1; i >= 0; i--) {
            for (int node : this.legend.get(i).nodes().toArray()) {
                entryOfNode[node] = (byte) i;
            }
        }
    }

    /** A load step is listed even if it has no nodes, as when only links between spines reach it. */
    public static Colouring ofLoads(Cluster cluster, LoadScale scale, Palette palette) {
        return new Colouring(scale.legend(cluster, palette), cluster.nodes().size());
    }

    /** Link loads take time to work out; until {@link #ofLoads} has them, the nodes are plain. */
    public static Colouring of(Mode mode, Cluster cluster, NodeUsage usage, Palette palette) {
        NodeTable nodes = cluster.nodes();
        List<Entry> legend = new ArrayList<>(
                switch (mode) {
                    case STATE -> byState(nodes, usage, palette);
                    case CORES, MEMORY, GPUS ->
                        byUse(nodes, usage, mode.resource().orElseThrow(), palette);
                    case JOB -> byJob(nodes, usage, palette);
                    case USER ->
                        byOwner(nodes, usage, "user", job -> job.request().user(), palette);
                    case ACCOUNT -> byOwner(nodes, usage, "account", new JobAccounts(cluster.rules())::of, palette);
                    case TAG -> byGroups(cluster, cluster.tags(), "no tag of its own", palette);
                    case QUEUE -> byGroups(cluster, cluster.effectiveQueues(), "in no queue", palette);
                    case BLOCK -> byBlock(cluster, palette);
                    case LINK_LOAD -> List.of(plain("working out the routes", palette.none(), nodes.all()));
                    case HARDWARE -> byKey(nodes.all(), node -> nodes.get(node).hardware(), Hardware::toString, "kind");
                });
        legend.add(unhealthy(
                nodes, Health.NO_FABRIC, "no fabric", mode == Mode.STATE ? Palette.NO_FABRIC : palette.none()));
        NodeSet drained = nodes.inHealth(Health.DRAINED);
        int drainedColour = mode == Mode.STATE ? Palette.DRAINED : palette.none();
        legend.add(new Entry(
                "draining",
                mode == Mode.STATE ? Palette.DRAINING : palette.none(),
                Health.DRAINED,
                drained.and(usage.busy())));
        legend.add(new Entry("drained or draining", drainedColour, Health.DRAINED, drained.and(usage.unknown())));
        legend.add(new Entry(
                "drained",
                drainedColour,
                Health.DRAINED,
                drained.minus(usage.busy()).minus(usage.unknown())));
        legend.add(unhealthy(nodes, Health.DOWN, "down", mode == Mode.STATE ? Palette.DOWN : palette.none()));
        return new Colouring(
                legend.stream().filter(entry -> !entry.nodes().isEmpty()).toList(), nodes.size());
    }

    public List<Entry> legend() {
        return legend;
    }

    int entryOf(int node) {
        return entryOfNode[node];
    }

    private static Entry unhealthy(NodeTable nodes, Health health, String label, int colour) {
        return new Entry(label, colour, health, nodes.inHealth(health));
    }

    private static List<Entry> byState(NodeTable nodes, NodeUsage usage, Palette palette) {
        NodeSet up = nodes.inHealth(Health.UP);
        NodeSet full = up.and(usage.full());
        NodeSet unused = up.minus(usage.busy()).minus(usage.unknown());
        NodeSet unavailable = unused.and(nodes.having(spec -> !spec.condition().takesJobs()));
        NodeSet off = unused.minus(unavailable)
                .and(nodes.having(spec -> spec.condition().flags().contains(Condition.Flag.POWERED_DOWN)));
        return List.of(
                plain("idle", palette.idle(), unused.minus(unavailable).minus(off)),
                plain("powered down", Palette.POWERED_DOWN, off),
                plain("not available", Palette.OTHER, unavailable),
                plain("use unknown", palette.none(), up.and(usage.unknown())),
                plain("partly used", palette.partlyUsed(), up.and(usage.busy()).minus(full)),
                plain("fully used", palette.used(), full));
    }

    private static List<Entry> byUse(NodeTable nodes, NodeUsage usage, ResourceKind kind, Palette palette) {
        List<String> steps = List.of("none in use", "up to 25%", "up to 50%", "up to 75%", "over 75%", "all in use");
        NodeSet having = nodes.having(spec -> spec.hardware().amount(kind) > 0);
        NodeSet known = having.filter(node -> usage.isKnown(kind, node));
        int[] stepOf = new int[nodes.size()];
        known.stream().forEach(node -> {
            double share = (double) usage.amount(kind, node)
                    / (double) nodes.get(node).hardware().amount(kind);
            stepOf[node] = share >= 1 ? steps.size() - 1 : (int) Math.ceil(4 * share);
        });
        List<Entry> legend = new ArrayList<>(IntStream.range(0, steps.size())
                .mapToObj(step -> plain(
                        steps.get(step),
                        step == 0 ? palette.idle() : Palette.mix(palette.box(), palette.used(), 0.2 * step),
                        known.filter(node -> stepOf[node] == step)))
                .toList());
        legend.add(plain("use unknown", Palette.OTHER, having.minus(known)));
        legend.add(plain(
                kind.mayBeUnknown() ? kind.label() + " unknown" : "no " + kind.label(),
                palette.none(),
                nodes.all().minus(having)));
        return legend;
    }

    /** A node that jobs share goes by the one that holds most of it. */
    private static List<Entry> byOwner(
            NodeTable nodes, NodeUsage usage, String noun, Function<Job, String> owner, Palette palette) {
        Map<Long, String> owners = usage.running().stream().collect(Collectors.toMap(Job::id, owner));
        IntFunction<String> ownerOf = node -> owners.getOrDefault(usage.mainJob(node), "");
        NodeSet known = usage.busy().filter(node -> !ownerOf.apply(node).isEmpty());
        List<Entry> legend = new ArrayList<>(byKey(known, ownerOf, name -> name, noun));
        legend.add(plain(
                noun + " unknown", palette.line(), usage.busy().minus(known).or(usage.unknown())));
        legend.add(
                plain("no job", palette.none(), nodes.all().minus(usage.busy()).minus(usage.unknown())));
        return legend;
    }

    /** A job keeps its colour for as long as it runs, so jobs that are ten ids apart share one. */
    private static List<Entry> byJob(NodeTable nodes, NodeUsage usage, Palette palette) {
        List<Entry> legend = new ArrayList<>();
        for (int colour = 0; colour < Palette.SERIES.size(); colour++) {
            int series = colour;
            NodeSet held = usage.busy().filter(node -> (usage.mainJob(node) - 1) % Palette.SERIES.size() == series);
            List<String> jobs = held.stream()
                    .mapToLong(usage::mainJob)
                    .distinct()
                    .sorted()
                    .mapToObj(usage::labelOf)
                    .toList();
            legend.add(plain(
                    (jobs.size() == 1 ? "job " : "jobs ") + Words.some(jobs, 2), Palette.SERIES.get(colour), held));
        }
        legend.add(plain(
                "job unknown",
                Palette.OTHER,
                usage.busy().filter(node -> usage.mainJob(node) == 0).or(usage.unknown())));
        legend.add(
                plain("no job", palette.none(), nodes.all().minus(usage.busy()).minus(usage.unknown())));
        return legend;
    }

    /** Neighbours differ, so blocks that are ten apart share a colour. */
    private static List<Entry> byBlock(Cluster cluster, Palette palette) {
        List<PlacementSet> blocks = cluster.setsWithKey(PlacementSet.BLOCK_KEY);
        List<Entry> legend = new ArrayList<>();
        for (int colour = 0; colour < Palette.SERIES.size(); colour++) {
            List<PlacementSet> own = IntStream.iterate(
                            colour, at -> at < blocks.size(), at -> at + Palette.SERIES.size())
                    .mapToObj(blocks::get)
                    .toList();
            legend.add(plain(
                    Words.some(own.stream().map(PlacementSet::name).toList(), 2),
                    Palette.SERIES.get(colour),
                    NodeSet.union(own.stream().map(cluster::members))));
        }
        legend.add(plain(
                "in no block",
                palette.none(),
                cluster.nodes().all().minus(NodeSet.union(blocks.stream().map(cluster::members)))));
        return legend;
    }

    /** A colour for each combination. Groups that hold every node tell no two apart, so they count only when there is no other. */
    private static List<Entry> byGroups(
            Cluster cluster, List<? extends NodeGroup> groups, String noneLabel, Palette palette) {
        int size = cluster.nodes().size();
        List<? extends NodeGroup> distinguishing = groups.stream()
                .filter(group -> cluster.members(group).size() < size)
                .toList();
        String[] names = new String[size];
        Arrays.fill(names, "");
        boolean allCount = distinguishing.isEmpty() || groups.get(0) instanceof Queue;
        for (NodeGroup group : allCount ? groups : distinguishing) {
            Map<String, String> longer = new HashMap<>();
            cluster.members(group).stream()
                    .forEach(node -> names[node] = longer.computeIfAbsent(
                            names[node], old -> old.isEmpty() ? group.name() : old + " + " + group.name()));
        }
        NodeSet none = cluster.nodes().all().filter(node -> names[node].isEmpty());
        List<Entry> legend =
                new ArrayList<>(byKey(cluster.nodes().all().minus(none), node -> names[node], name -> name, "kind"));
        legend.add(plain(noneLabel, palette.none(), none));
        return legend;
    }

    private static <K> List<Entry> byKey(NodeSet nodes, IntFunction<K> key, Function<K, String> label, String noun) {
        List<Map.Entry<K, List<Integer>>> largestFirst = nodes.stream()
                .boxed()
                .collect(Collectors.groupingBy(key::apply, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .sorted(Comparator.comparingInt(group -> -group.getValue().size()))
                .toList();
        List<Entry> legend = new ArrayList<>();
        for (Map.Entry<K, List<Integer>> group :
                largestFirst.subList(0, Math.min(largestFirst.size(), Palette.SERIES.size()))) {
            legend.add(plain(
                    label.apply(group.getKey()),
                    Palette.SERIES.get(legend.size()),
                    NodeSet.of(group.getValue().stream().mapToInt(Integer::intValue))));
        }
        legend.add(plain(
                Words.count(largestFirst.size() - legend.size(), "other " + noun),
                Palette.OTHER,
                nodes.minus(NodeSet.union(legend.stream().map(Entry::nodes)))));
        return legend;
    }

    private static Entry plain(String label, int colour, NodeSet nodes) {
        return new Entry(label, colour, Health.UP, nodes);
    }
}
