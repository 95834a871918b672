package org.placewright.model.format.exchange;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Drawing;
import org.placewright.model.cluster.GeneratedSets;
import org.placewright.model.cluster.Groups;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.node.NodeType;
import org.placewright.model.rack.Racks;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Wiring;

/** Lays the parts of an import over each other by name, and says where they disagree. */
public final class ImportMerge {
    private final List<PartialCluster> parts;
    private final ImportMessages messages;
    private final Map<String, NodeSpec> nodes = new HashMap<>();

    private ImportMerge(List<PartialCluster> parts, ImportMessages messages) {
        this.parts = withCommonNames(parts);
        this.messages = messages;
    }

    /** The parts come in rising order of authority. */
    public static Cluster of(List<PartialCluster> parts, ImportMessages messages) {
        return parts.size() == 1 ? parts.get(0).cluster() : new ImportMerge(parts, messages).cluster();
    }

    /** One part for each family, since each cluster file is read into a part of its own. */
    public static List<PartialCluster> byFamily(List<PartialCluster> parts, ImportMessages messages) {
        return parts.stream()
                .collect(Collectors.groupingBy(PartialCluster::family, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new PartialCluster(
                        same.get(0).family(),
                        Words.some(same.stream().map(PartialCluster::source).toList(), 3),
                        of(same, messages),
                        same.stream().anyMatch(PartialCluster::definesNodes),
                        new ImportManifest(
                                same.stream()
                                        .flatMap(part -> part.manifest().files().stream())
                                        .toList(),
                                same.stream().allMatch(part -> part.manifest().complete()))))
                .toList();
    }

    /** The earlier description of a node, with what the later one states. */
    public static NodeSpec overlaid(NodeSpec earlier, NodeSpec later) {
        return SettingsMerge.OVERLAY.apply(earlier, later);
    }

    /** A node keeps the name that a cluster file gives it, or else the one from the part of most authority. */
    private static List<PartialCluster> withCommonNames(List<PartialCluster> parts) {
        List<PartialCluster> named = new ArrayList<>(parts);
        Set<String> known = new HashSet<>();
        IntStream.range(0, parts.size())
                .boxed()
                .sorted(Comparator.<Integer, Boolean>comparing(i -> parts.get(i).family() != FormatFamily.CLUSTER_FILE)
                        .thenComparing(i -> !parts.get(i).definesNodes())
                        .thenComparing(i -> -i))
                .forEachOrdered(i -> {
                    Cluster renamed = known.isEmpty()
                            ? parts.get(i).cluster()
                            : new HostNames(known).applyTo(parts.get(i).cluster());
                    named.set(i, parts.get(i).with(renamed));
                    known.addAll(renamed.nodes().names());
                });
        return named;
    }

    private Cluster cluster() {
        Set<String> leftOut = mergeNodes();
        NodeTable.checkSize(nodes.size());
        FabricMerge fabrics = new FabricMerge();
        Map<String, Point> positions = new HashMap<>();
        Map<String, NodeType> types = new HashMap<>();
        Map<String, String> descriptions = new HashMap<>();
        for (PartialCluster part : parts) {
            fabrics.add(part.source(), part.cluster().wiring());
            positions.putAll(part.cluster().positions());
            part.cluster().nodeTypes().forEach(type -> types.put(type.name(), type));
            if (part.family() == FormatFamily.CLUSTER_FILE) {
                part.cluster().wiring().switches().stream()
                        .filter(sw -> !sw.description().isEmpty())
                        .forEach(sw -> descriptions.put(sw.name(), sw.description()));
            }
        }
        Wiring wiring = fabrics.merged(messages);
        positions.keySet().removeIf(name -> !wiring.has(name));
        ClusterSettings clusterSettings = parts.stream()
                .map(part -> part.cluster().settings())
                .reduce(SettingsMerge.OVERLAY::apply)
                .orElseThrow();
        for (PartialCluster part : parts) {
            clusterSettings = clusterSettings.withFaultsReplaced(
                    part.manifest().fileNames(), part.cluster().settings().faults());
        }
        Cluster bare = new Cluster(
                clusterSettings,
                new NodeTable(nodes.entrySet().stream()
                        .map(node -> new Node(node.getKey(), node.getValue()))
                        .toList()),
                wiring.withSwitches(wiring.switches().stream()
                        .map(sw -> sw.withDescription(descriptions.getOrDefault(sw.name(), sw.description())))
                        .toList()),
                Groups.NONE,
                // Sets that several files have a say in are no longer just what the fabric gives.
                new Drawing(
                        positions,
                        parts.stream()
                                .flatMap(part -> part.cluster().drawing().notes().stream())
                                .distinct()
                                .toList(),
                        List.copyOf(types.values()),
                        parts.size() == 1 ? parts.get(0).cluster().drawing().generatedSets() : GeneratedSets.NONE,
                        parts.stream()
                                .map(part -> part.cluster().drawing().racks())
                                .reduce(Racks.NONE, Racks::overlaidWith)));
        return new GroupMerge(parts, leftOut, messages)
                .addTo(bare)
                .withOutages(parts.stream()
                        .flatMap(part -> part.cluster().outages().stream())
                        .toList());
    }

    /** Returns the names that a lesser part takes for nodes, but that do not exist. */
    private Set<String> mergeNodes() {
        boolean scheduled = parts.stream()
                .anyMatch(part -> part.definesNodes() && part.family().isScheduler());
        boolean defined = parts.stream().anyMatch(PartialCluster::definesNodes);
        Set<String> existing = new HashSet<>();
        parts.stream()
                .filter(part -> !defined || (part.definesNodes() && !(scheduled && part.family() == FormatFamily.CSV)))
                .forEach(part -> existing.addAll(part.cluster().nodes().names()));
        Set<String> leftOut = new HashSet<>();
        Map<String, String> definedBy = new HashMap<>();
        for (PartialCluster part : parts) {
            List<String> unknown = part.cluster().nodes().names().stream()
                    .filter(name -> !existing.contains(name))
                    .toList();
            if (!unknown.isEmpty() && (part.definesNodes() || part.family() == FormatFamily.CLUSTER_FILE)) {
                messages.warn(part.source() + " lists nodes that the scheduler does not define, and they are left out: "
                        + HostList.brief(unknown));
                leftOut.addAll(unknown);
            }
            overlay(part, existing, definedBy);
        }
        return leftOut;
    }

    private void overlay(PartialCluster part, Set<String> existing, Map<String, String> definedBy) {
        Map<List<NodeSpec>, NodeSpec> overlaid = new HashMap<>();
        Map<String, List<String>> disagreements = new LinkedHashMap<>();
        for (Node node : part.cluster().nodes().list()) {
            if (!existing.contains(node.name())) {
                continue;
            }
            if (!part.definesNodes() && definedBy.containsKey(node.name())) {
                if (node.spec().hasTransientState()) {
                    nodes.computeIfPresent(
                            node.name(),
                            (name, spec) -> spec.withTransient(node.spec().condition()));
                }
                continue;
            }
            NodeSpec earlier = nodes.getOrDefault(node.name(), node.spec());
            NodeSpec merged = overlaid.computeIfAbsent(
                    List.of(earlier, node.spec()), pair -> overlay(earlier, node.spec(), part.family()));
            nodes.put(node.name(), merged);
            String other = part.definesNodes() ? definedBy.put(node.name(), part.source()) : null;
            if (other != null && contradicts(earlier.hardware(), merged.hardware())) {
                disagreements
                        .computeIfAbsent(
                                other + " says " + earlier.hardware() + ", but " + part.source() + " says "
                                        + merged.hardware(),
                                key -> new ArrayList<>())
                        .add(node.name());
            }
        }
        disagreements.forEach(
                (words, names) -> messages.warn("for " + HostList.brief(names) + ", " + words + ", which counts"));
    }

    /** A scheduler that names one core, or no device, hands out just that. */
    private static NodeSpec overlay(NodeSpec earlier, NodeSpec later, FormatFamily family) {
        NodeSpec merged = SettingsMerge.OVERLAY.apply(earlier, later);
        Hardware stated = later.hardware();
        return !family.isScheduler()
                ? merged
                : merged.withHardware(Hardware.of(
                        Hardware.kindsOf(Stream.of(merged.hardware())),
                        kind -> (stated.states(kind) || kind.mayBeUnknown() ? merged.hardware() : stated)
                                .amounts(kind)));
    }

    /** Schedulers hold a little memory back for the system, so only a tenth more or less counts. */
    private static boolean contradicts(Hardware earlier, Hardware later) {
        return Hardware.kindsOf(Stream.of(earlier)).stream()
                .filter(earlier::states)
                .anyMatch(kind -> Math.abs(earlier.amount(kind) - later.amount(kind))
                        > (kind.form() == ResourceKind.Form.SIZE ? earlier.amount(kind) / 10 : 0));
    }
}
