package org.placewright.model.format.csv;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportOmissions;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.rack.Racks;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;

/** Writes nodes.csv, with each node's first cable, and links.csv, with the links between switches and any further cables of nodes. */
public final class CsvWriter {
    /** Reading a file drops these, or makes plain spaces and line ends of them. */
    private static final Pattern NOT_READ_BACK = Pattern.compile("[\\u00a0\\r\\uFEFF\\u001A\\u001B]");

    private static final LegalNames.Rule READABLE =
            new LegalNames.Rule(NOT_READ_BACK, Pattern.compile(""), "", Names.MAX_LENGTH, false, name -> false);

    private record NodeCable(String switchName, Attachment cable) {}

    private final Cluster cluster;
    private final ExportNotes notes = new ExportNotes();
    private final LegalNames nodeNames;
    private final LegalNames switchNames;
    private final Map<String, List<NodeCable>> cablesByNode = new LinkedHashMap<>();

    private CsvWriter(Cluster cluster) {
        this.cluster = cluster;
        nodeNames = new LegalNames(cluster.nodes().names(), READABLE);
        switchNames = new LegalNames(cluster.wiring().names(), READABLE);
        cluster.wiring()
                .switches()
                .forEach(sw -> sw.attachments()
                        .forEach(cable -> cablesByNode
                                .computeIfAbsent(cable.node(), node -> new ArrayList<>())
                                .add(new NodeCable(sw.name(), cable))));
    }

    public static Export write(Cluster cluster) {
        return new CsvWriter(cluster).export();
    }

    private Export export() {
        Map<String, String> files = new LinkedHashMap<>();
        files.put("nodes.csv", Cells.writeEscaped(nodes()));
        files.put("links.csv", Cells.writeEscaped(links()));
        nodeNames.report("node", notes);
        switchNames.report("switch", notes);
        Set<String> linked = cluster.wiring().links().stream()
                .flatMap(link -> Stream.of(link.from(), link.to()))
                .collect(Collectors.toSet());
        cluster.wiring().switches().stream()
                .filter(sw -> sw.attachments().isEmpty() && !linked.contains(sw.name()))
                .forEach(sw -> notes.add("switches with no cable are left out", sw.name()));
        linked.stream()
                .filter(name -> !cluster.wiring().has(name))
                .sorted()
                .forEach(name -> notes.add("switches that are linked but not defined read back as defined", name));
        cluster.queues().stream()
                .filter(queue -> !queue.equals(Queue.of(queue.name(), queue.members())))
                .forEach(queue -> notes.add("of a queue, only its nodes are written", queue.name()));
        Stream.concat(cluster.queues().stream(), cluster.sets().stream())
                .filter(group -> cluster.members(group).isEmpty())
                .forEach(group -> notes.add("queues and sets with no node are left out", group.label()));
        new ExportOmissions(cluster, "CSV", notes)
                .tagDetails()
                .resourcesBut(ResourceKind.CORES, ResourceKind.MEMORY, GPUS)
                .rules()
                .allSettings()
                .outages()
                .passthroughExcept()
                .nodes(
                        "unusual spaces in a text, and the commas within a list's items, are not kept",
                        spec -> NOT_READ_BACK.matcher(spec.condition().reason()).find()
                                || spec.attributes().values().stream()
                                        .anyMatch(value -> NOT_READ_BACK
                                                        .matcher(value.text())
                                                        .find()
                                                || !Attribute.parse(value.typed())
                                                        .equals(value)))
                .nodes(
                        "a GPU type with a comma or a colon is written with underscores",
                        spec -> !gpus(spec).equals(GPUS.format(spec.hardware().amounts(GPUS))));
        return new Export(files, notes.list());
    }

    private Stream<List<String>> nodes() {
        LegalNames tagNames = new LegalNames(cluster.tagSpellings(), READABLE);
        LegalNames queueNames =
                new LegalNames(cluster.queues().stream().map(Queue::name).toList(), READABLE);
        LegalNames setNames =
                new LegalNames(cluster.sets().stream().map(CsvWriter::cell).toList(), READABLE);
        tagNames.report("tag", notes);
        queueNames.report("queue", notes);
        setNames.report("set", notes);
        NodeLabels tags = NodeLabels.ofTags(cluster, tagNames);
        NodeLabels queues = new NodeLabels(cluster);
        NodeLabels sets = new NodeLabels(cluster);
        cluster.queues().forEach(queue -> queues.add(queueNames.of(queue.name()), cluster.members(queue)));
        cluster.sets().forEach(set -> sets.add(setNames.of(cell(set)), cluster.members(set)));
        List<String> attributes = List.copyOf(cluster.nodes().attributeNames());
        Racks racks = cluster.drawing().racks();
        List<String> places = racks.isEmpty() ? List.of() : RackColumns.HEADINGS;
        boolean readsPlaces = !places.isEmpty() || RackColumns.wouldRead(attributes);
        if (!racks.isEmpty()) {
            notes.add("of the racks, only where the nodes stand is written; the target racksdb has the rest");
        }
        List<String> header = Stream.concat(
                        Stream.of(
                                "name", "cores", "memory", "gpus", "tags", "queues", "sets", "switch", "port", "speed",
                                "adapter", "state", "reason"),
                        Stream.concat(
                                places.stream(),
                                attributes.stream()
                                        .map(name -> Inventory.plainName(name).equals(name)
                                                        && Column.headed(name).isEmpty()
                                                        && !(readsPlaces && RackColumns.isOne(name))
                                                ? name
                                                : Inventory.ATTRIBUTE + name)))
                .toList();
        return Stream.concat(
                Stream.of(header), IntStream.range(0, cluster.nodes().size()).mapToObj(index -> {
                    Node node = cluster.nodes().get(index);
                    Hardware hardware = node.hardware();
                    Optional<NodeCable> nodeCable = cablesByNode.getOrDefault(node.name(), List.of()).stream()
                            .findFirst();
                    return Stream.concat(
                                    Stream.of(
                                            host(nodeNames.of(node.name())),
                                            Integer.toString(hardware.cores()),
                                            hardware.memoryMiB() == 0 ? "" : Sizes.exactMebibytes(hardware.memoryMiB()),
                                            Cell.escaped(gpus(node.spec())),
                                            Cell.escaped(Cells.joined(tags.of(index))),
                                            Cell.escaped(Cells.joined(queues.of(index))),
                                            Cell.escaped(Cells.joined(sets.of(index))),
                                            nodeCable
                                                    .map(first -> host(switchNames.of(first.switchName())))
                                                    .orElse(""),
                                            nodeCable
                                                    .map(first -> PortCells.written(
                                                            first.cable().port()))
                                                    .orElse(""),
                                            nodeCable
                                                    .map(first -> first.cable()
                                                            .speed()
                                                            .label())
                                                    .orElse(""),
                                            nodeCable
                                                    .map(first -> Cell.escaped(
                                                            first.cable().adapter()))
                                                    .orElse(""),
                                            Words.of(node.health()),
                                            Cell.escaped(node.spec().condition().reason())),
                                    Stream.concat(
                                            places.isEmpty()
                                                    ? Stream.empty()
                                                    : RackColumns.cells(racks, node.name()).stream(),
                                            attributes.stream()
                                                    .map(name -> Optional.ofNullable(node.spec()
                                                                    .attributes()
                                                                    .get(name))
                                                            .map(CsvWriter::cell)
                                                            .map(Cell::escaped)
                                                            .orElse(""))))
                            .toList();
                }));
    }

    private Stream<List<String>> links() {
        Stream<List<String>> between = cluster.wiring().links().stream()
                .map(link -> List.of(
                        host(switchNames.of(link.from())),
                        PortCells.written(link.fromPort()),
                        host(switchNames.of(link.to())),
                        PortCells.written(link.toPort()),
                        link.speed().label(),
                        Words.of(link.kind()),
                        ""));
        Stream<List<String>> further = cablesByNode.entrySet().stream()
                .flatMap(node -> node.getValue().stream().skip(cluster.nodes().has(node.getKey()) ? 1 : 0))
                .map(nodeCable -> List.of(
                        host(nodeNames.of(nodeCable.cable().node())),
                        "",
                        host(switchNames.of(nodeCable.switchName())),
                        PortCells.written(nodeCable.cable().port()),
                        nodeCable.cable().speed().label(),
                        Words.of(Cabling.Kind.NODE),
                        Cell.escaped(nodeCable.cable().adapter())));
        return Stream.of(
                        Stream.of(List.of("from", "from_port", "to", "to_port", "speed", "kind", "adapter")),
                        between,
                        further)
                .flatMap(rows -> rows);
    }

    private static String cell(PlacementSet set) {
        return set.key().equals(PlacementSet.DEFAULT_KEY) && !set.value().contains("=")
                ? set.value()
                : set.key() + "=" + set.value();
    }

    private static String cell(Attribute value) {
        return value instanceof Attribute.Text && value.text().matches("(?i)|true|false")
                ? '"' + value.text() + '"'
                : value.typed();
    }

    private static String gpus(NodeSpec spec) {
        return GPUS.format(spec.hardware().amounts(GPUS).stream()
                .map(gpu -> GPUS.devices(gpu.type().replaceAll("[,:]", "_"), gpu.count(), gpu.memoryMiB()))
                .toList());
    }

    static String host(String name) {
        return Cell.escaped(Cells.isHostList(name) ? HostList.fold(List.of(name)) : name);
    }
}
