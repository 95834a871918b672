package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Drawing;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Racks;
import org.placewright.model.rules.Releases;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.FileFault;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.wiring.Wiring;

/** Collects what one family of files says, while they are read, and builds a {@link Part} from it. */
public final class ImportBuilder {
    /** How many errors, and how many warnings, are remembered of one file. */
    private static final int MAX_FAULTS = 100;

    private final ImportMessages messages;
    private final List<PartialCluster> others;
    private final Optional<PartialCluster> previous;
    private final ImportManifest.Builder manifest = new ImportManifest.Builder();
    private final List<Runnable> lastSteps = new ArrayList<>();
    private final Map<String, NodeSpec> nodes = new LinkedHashMap<>();
    private final Map<String, NodeSpec> mentioned = new LinkedHashMap<>();
    private final Map<String, List<String>> tags = new LinkedHashMap<>();
    private final Map<String, Queue> queues = new LinkedHashMap<>();
    private final Map<List<String>, List<String>> sets = new LinkedHashMap<>();
    private final List<Supplier<NodeListing>> listings = new ArrayList<>();
    private final Map<Map.Entry<String, Boolean>, Set<FileFault>> faults = new LinkedHashMap<>();
    private final FabricMerge fabrics = new FabricMerge();
    private ClusterSettings clusterSettings;
    private Racks racks = Racks.NONE;

    /** The others are the parts read so far. The previous part is what this family said at its last import. */
    public ImportBuilder(
            String name, ImportMessages messages, List<PartialCluster> others, Optional<PartialCluster> previous) {
        clusterSettings = ClusterSettings.named(name);
        this.messages = messages;
        this.others = List.copyOf(others);
        this.previous = previous;
    }

    public void warn(Place place, String message) {
        messages.warn(place + ": " + message);
    }

    public void warn(String message) {
        messages.warn(message);
    }

    /** Warns of a fault for which the scheduler refuses the file, and which the cluster will not show. A check goes on reporting it as an error. */
    public void refused(Place place, String cause) {
        remember(place, true, cause, Optional.empty());
    }

    /** As {@link #refused}, for a mistake that the scheduler gets past. A check goes on reporting it as a warning. */
    public void mistake(Place place, String cause) {
        remember(place, false, cause, Optional.empty());
    }

    /** For a fault that only some releases of Slurm may refuse. */
    public void remember(Place place, boolean refused, String cause, Optional<Releases> releases) {
        warn(place, cause);
        String file = ImportManifest.fileNameOf(place.file());
        Set<FileFault> alike = faults.computeIfAbsent(Map.entry(file, refused), key -> new LinkedHashSet<>());
        if (alike.size() < MAX_FAULTS) {
            alike.add(new FileFault(file, place.line(), refused, cause, releases));
        }
    }

    public List<FileFault> faults() {
        return faults.values().stream().flatMap(Set::stream).toList();
    }

    /** Says what was not modelled, which is no fault. */
    public void note(String message) {
        messages.note(message);
    }

    public Optional<Cluster> previous() {
        return previous.map(PartialCluster::cluster);
    }

    /** The site's rules as they are known from earlier imports, and from the other files of this one. */
    public SiteRules otherRules() {
        return Stream.concat(previous.stream(), others.stream())
                .map(part -> part.cluster().rules())
                .reduce(SiteRules.NONE, SiteRules::overlaidWith);
    }

    public ImportManifest previousManifest() {
        return previous.map(PartialCluster::manifest).orElse(ImportManifest.UNKNOWN);
    }

    /** What this family said last time, or else the cluster that the files are laid over. */
    public Optional<Cluster> existing() {
        return previous()
                .or(() -> others.stream()
                        .filter(part -> part.family() == FormatFamily.CLUSTER_FILE)
                        .map(PartialCluster::cluster)
                        .findFirst());
    }

    /**
     * Where a reader records what each file covers, so that a later import can tell an omitted setting from a default.
     */
    public ImportManifest.Builder manifest() {
        return manifest;
    }

    /** Defers a step until all the files have been read without error. */
    public void atFinish(Runnable step) {
        lastSteps.add(step);
    }

    /** Offers what one file lists beyond the design. It is worked out only for a reading, since an import has no use for it. */
    public void offer(Supplier<NodeListing> listing) {
        listings.add(listing);
    }

    public Stream<NodeListing> listings() {
        return listings.stream().map(Supplier::get);
    }

    /** The cluster that the files are laid over, and what the families that were read before this one say. */
    public Stream<Cluster> otherClusters() {
        return others.stream().map(PartialCluster::cluster);
    }

    /** The names that this family or another defines as nodes. */
    public HostNames definedNodes() {
        return new HostNames(Stream.concat(
                        nodes.keySet().stream(),
                        others.stream()
                                .filter(PartialCluster::definesNodes)
                                .flatMap(part -> part.cluster().nodes().names().stream()))
                .toList());
    }

    public void changeSettings(UnaryOperator<ClusterSettings> change) {
        clusterSettings = change.apply(clusterSettings);
    }

    /** Adds to the cluster's passthrough settings. */
    public void addPassthrough(PassthroughSettings.Dialect dialect, Map<String, String> settings) {
        Map<String, String> all = new HashMap<>(clusterSettings.passthrough().of(dialect));
        all.putAll(settings);
        clusterSettings =
                clusterSettings.withPassthrough(clusterSettings.passthrough().with(dialect, all));
    }

    public void define(String node, NodeSpec spec) {
        nodes.put(node, spec);
        NodeTable.checkSize(nodes.size());
    }

    /** Notes a node that a file refers to without defining it. It is used only if no file defines nodes. */
    public void mention(String node, NodeSpec spec) {
        mentioned.put(node, spec);
        NodeTable.checkSize(mentioned.size());
    }

    public void tag(String name, List<String> members) {
        tags.computeIfAbsent(Names.checked("tag", name), key -> new ArrayList<>())
                .addAll(members);
    }

    /** Adds nodes to the placement set that has this value of a key. */
    public void addToSet(String key, String value, List<String> members) {
        sets.computeIfAbsent(
                        List.of(Names.checked("set key", key), Names.checked("placement set", value)),
                        set -> new ArrayList<>())
                .addAll(members);
    }

    /** Of several default queues, the last one wins. */
    public void addQueue(Queue queue) {
        if (queue.is(Settings.DEFAULT)) {
            queues.replaceAll((name, other) -> other.with(Settings.DEFAULT, false));
        }
        queues.put(queue.name(), queue);
    }

    public List<Queue> queues() {
        return List.copyOf(queues.values());
    }

    public void changeQueues(UnaryOperator<Queue> change) {
        queues.replaceAll((name, queue) -> change.apply(queue));
    }

    /** A queue of which only the nodes are known, unless it is already there. */
    public void suggestQueue(String name, List<String> members) {
        queues.putIfAbsent(name, Queue.of(name, Members.listed(members)));
    }

    public void addRacks(Racks more) {
        racks = racks.overlaidWith(more);
    }

    public void addFabric(String source, Wiring wiring) {
        fabrics.add(source, wiring);
    }

    public List<PartialCluster> finish(FormatFamily family, List<SourceFile> files) {
        files.forEach(manifest::add);
        lastSteps.forEach(Runnable::run);
        Wiring wiring = fabrics.merged(messages);
        boolean definesNodes = !nodes.isEmpty();
        if (!definesNodes) {
            wiring.switches()
                    .forEach(sw -> sw.nodeNames().forEach(name -> mentioned.putIfAbsent(name, NodeSpec.UNKNOWN)));
            sets.values().forEach(members -> members.forEach(name -> mentioned.putIfAbsent(name, NodeSpec.UNKNOWN)));
        }
        Map<NodeSpec, NodeSpec> shared = new HashMap<>();
        NodeTable table = new NodeTable((definesNodes ? nodes : mentioned)
                .entrySet().stream()
                        .map(node -> new Node(node.getKey(), shared.computeIfAbsent(node.getValue(), spec -> spec)))
                        .toList());
        Groups groups = new Groups(
                tags.entrySet().stream()
                        .map(tag -> Tag.of(tag.getKey(), Members.listed(tag.getValue())))
                        .toList(),
                List.of(),
                List.copyOf(queues.values()),
                placementSets());
        Cluster cluster =
                new Cluster(clusterSettings.withFaults(faults()), table, wiring, groups, Drawing.NONE.withRacks(racks));
        return List.of(new PartialCluster(family, SourceFile.names(files), cluster, definesNodes, manifest.build())
                .withKnownNames(new HostNames(table.names())));
    }

    private List<PlacementSet> placementSets() {
        Map<String, Long> uses =
                sets.keySet().stream().collect(Collectors.groupingBy(set -> set.get(1), Collectors.counting()));
        return sets.entrySet().stream()
                .map(set -> {
                    String key = set.getKey().get(0);
                    String value = set.getKey().get(1);
                    return new PlacementSet(
                            uses.getOrDefault(value, 0L) > 1 ? key + "=" + value : value,
                            Members.listed(set.getValue()),
                            key);
                })
                .toList();
    }
}
