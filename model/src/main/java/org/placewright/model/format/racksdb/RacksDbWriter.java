package org.placewright.model.format.racksdb;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Directors;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.YamlWriter;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.node.Memory;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeType;
import org.placewright.model.node.Processors;
import org.placewright.model.rack.FloorPlan;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;

/** Writes the racks as a RacksDB of one file, with the cluster as its one infrastructure. */
public final class RacksDbWriter {
    /** RacksDB reads names as ClusterShell's ranges. */
    private static final LegalNames.Rule NAME =
            LegalNames.Rule.allowing("A-Za-z0-9._-").startingWith("A-Za-z", "x");

    static final String UNKNOWN = "unknown";
    private static final int MARGIN_MM = 1500;

    private final Cluster cluster;
    private final Racks racks;
    private final ExportNotes notes = new ExportNotes();
    private final LegalNames rackNames;
    private final LegalNames names;
    private final Map<String, String> chassisOf;

    /** By kind, the id of each description of a type. */
    private final Map<String, Map<Doc.Fields, String>> types = new LinkedHashMap<>();

    private RacksDbWriter(Cluster cluster) {
        this.cluster = cluster;
        racks = cluster.racks();
        rackNames = new LegalNames(racks.names(), NAME);
        names = new LegalNames(NaturalOrder.sortedDistinct(racks.mounts().keySet()), NAME);
        chassisOf = Directors.byChip(cluster.wiring());
    }

    public static Export write(Cluster cluster) {
        if (cluster.racks().isEmpty()) {
            throw new Refusal(
                    "the cluster has no racks; import them, or make them with the command 'rack' or on the Racks page");
        }
        return new RacksDbWriter(cluster).export();
    }

    private Export export() {
        Doc datacenters = Doc.list(FloorPlan.of(racks).stream()
                .collect(Collectors.groupingBy(
                        room -> orUnknown(
                                room.spots().keySet().iterator().next().site()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .map(site -> Doc.mapping()
                        .put("name", site.getKey())
                        .put("rooms", Doc.list(site.getValue().stream().map(this::room)))));
        Doc layout = Doc.list(racks.contents().entrySet().stream()
                .map(rack -> part(rack.getKey(), rack.getValue()))
                .filter(part -> part.fields().size() > 1));
        Doc.Fields allTypes = Doc.mapping();
        types.forEach((kind, ids) ->
                allTypes.put(kind, Doc.list(ids.entrySet().stream().map(type -> {
                    Doc.Fields fields = Doc.mapping().put("id", type.getValue());
                    type.getKey().fields().forEach(fields::put);
                    return fields;
                }))));
        Doc.Fields document = Doc.mapping()
                .put("types", allTypes)
                .put("datacenters", datacenters)
                .put(
                        "infrastructures",
                        Doc.list(Stream.of(Doc.mapping()
                                .put("name", cluster.name())
                                .put(
                                        "description",
                                        cluster.settings().description().isEmpty()
                                                ? cluster.name()
                                                : cluster.settings().description())
                                .put("layout", layout))));
        List<String> inNoRack = cluster.nodes().names().stream()
                .filter(node -> racks.mountOf(node).isEmpty())
                .toList();
        if (!inNoRack.isEmpty()) {
            notes.add("nodes in no rack are left out", HostList.brief(inNoRack));
        }
        notes.add(
                "RacksDB has no cables, tags of ours, queues or sets; models are written as 'unknown', and racks as 600 by 1000 mm");
        rackNames.report("rack", notes);
        names.report("node or switch", notes);
        return new Export(
                Map.of(
                        "racksdb.yml",
                        Export.commented(
                                cluster,
                                "The racks",
                                "Try: racksdb --db racksdb.yml racks",
                                List.of(YamlWriter.plain(document).stripTrailing()))),
                notes.list());
    }

    private Doc room(FloorPlan room) {
        int left = Math.min(
                0, room.spots().values().stream().mapToInt(Rack.Spot::x).min().orElseThrow() - Rack.DEPTH_MM);
        int top = Math.min(
                0, room.spots().values().stream().mapToInt(Rack.Spot::y).min().orElseThrow() - Rack.DEPTH_MM);
        List<Doc> rows = new ArrayList<>();
        Set<String> rowNames = new HashSet<>();
        room.rows().forEach((name, all) -> {
            Function<Rack, Rack.Spot> spot =
                    rack -> Objects.requireNonNull(room.spots().get(rack));
            List<Rack> rest = new ArrayList<>(all);
            // RacksDB's rows are straight, so racks that stand apart become a further one.
            while (!rest.isEmpty()) {
                Rack.Spot any = spot.apply(rest.get(0));
                List<Rack> inLine = rest.stream()
                        .filter(rack -> spot.apply(rack).turn() == any.turn()
                                && Math.abs(towards(any, spot.apply(rack), 90)) < Rack.DEPTH_MM / 2.0)
                        .sorted(Comparator.comparingDouble(rack -> towards(any, spot.apply(rack), 0)))
                        .toList();
                rest.removeAll(inLine);
                Rack.Spot first = spot.apply(inLine.get(0));
                Rack.Spot corner = first.moved(-Rack.WIDTH_MM / 2.0, -Rack.DEPTH_MM / 2.0);
                List<Doc> entries = new ArrayList<>();
                long slot = -1;
                for (Rack rack : inLine) {
                    slot = Math.max(slot + 1, Math.round(towards(first, spot.apply(rack), 0) / Rack.WIDTH_MM));
                    entries.add(Doc.mapping()
                            .put("name", rackNames.of(rack.name()))
                            .put("type", rackType(rack))
                            .put("slot", slot));
                }
                String own = Names.unused(orUnknown(name), rowNames::contains);
                rowNames.add(own);
                rows.add(Doc.mapping()
                        .put("name", own)
                        .put(
                                "position",
                                Doc.mapping()
                                        .put("width", corner.x() - left + "mm")
                                        .put("depth", corner.y() - top + "mm")
                                        .put("rotation", corner.turn()))
                        .put("racks", Doc.list(entries.stream())));
            }
        });
        return Doc.mapping()
                .put("name", orUnknown(room.spots().keySet().iterator().next().room()))
                .put(
                        "dimensions",
                        Doc.mapping()
                                .put(
                                        "width",
                                        room.spots().values().stream()
                                                        .mapToInt(Rack.Spot::x)
                                                        .max()
                                                        .orElseThrow() - left + MARGIN_MM + "mm")
                                .put(
                                        "depth",
                                        room.spots().values().stream()
                                                        .mapToInt(Rack.Spot::y)
                                                        .max()
                                                        .orElseThrow() - top + MARGIN_MM + "mm"))
                .put("rows", Doc.list(rows.stream()));
    }

    /** How far one spot lies from another, in a direction so many degrees off the first one's row. */
    private static double towards(Rack.Spot from, Rack.Spot to, int degrees) {
        double angle = Math.toRadians(from.turn() + degrees);
        return (to.x() - from.x()) * Math.cos(angle) + (to.y() - from.y()) * Math.sin(angle);
    }

    private String rackType(Rack rack) {
        int units = rack.units() > 0 ? rack.units() : Rack.USUAL_UNITS;
        return typeId(
                "racks",
                "rack",
                Doc.mapping()
                        .put("height", Math.round(44.45 * units) + "mm")
                        .put("width", Rack.WIDTH_MM + "mm")
                        .put("depth", Rack.DEPTH_MM + "mm")
                        .put("slots", units + "u"));
    }

    private Doc.Fields part(String rack, List<String> things) {
        Map<String, List<Doc>> byKind = new LinkedHashMap<>();
        for (Racks.Run run : racks.runs(things, this::fitOneRange)) {
            String first = run.names().get(0);
            Mount mount = run.first();
            if (!mount.hasPosition()) {
                notes.add("RacksDB needs a position, so what has none is left out", HostList.brief(run.names()));
                continue;
            }
            if (mount.column() > 0 || mount.isAtTheRear()) {
                notes.add(
                        "RacksDB begins each range at the left of the front, so these are written there",
                        HostList.brief(run.names()));
            }
            Doc.Fields type = Doc.mapping()
                    .put("model", UNKNOWN)
                    .put("height", mount.height() + "u")
                    .put("width", mount.width());
            String kind = kindOf(first);
            String id = typeId(
                    kind,
                    kind.equals("nodes") ? "node" : kind,
                    kind.equals("nodes") ? withHardware(type, specOf(first)) : type);
            byKind.computeIfAbsent(kind, any -> new ArrayList<>())
                    .add(Doc.mapping()
                            .put(
                                    "name",
                                    HostList.foldTrailing(
                                            run.names().stream().map(names::of).toList()))
                            .put("type", id)
                            .put("slot", mount.position()));
        }
        Doc.Fields part = Doc.mapping().put("rack", rackNames.of(rack));
        byKind.forEach((kind, entries) -> part.put(kind, Doc.list(entries.stream())));
        return part;
    }

    /** RacksDB sorts a range, and gives all of it one type. */
    private boolean fitOneRange(String one, String next) {
        return names.of(one).replaceFirst("\\d+$", "").equals(names.of(next).replaceFirst("\\d+$", ""))
                && NaturalOrder.compare(names.of(one), names.of(next)) < 0
                && kindOf(one).equals(kindOf(next))
                && (!cluster.nodes().has(one)
                        || specOf(one).hardware().equals(specOf(next).hardware()));
    }

    private String kindOf(String thing) {
        return cluster.nodes().has(thing)
                ? "nodes"
                : cluster.wiring().has(thing) || chassisOf.containsValue(thing) ? "network" : "misc";
    }

    private NodeSpec specOf(String node) {
        return cluster.nodes().get(cluster.nodes().indexOf(node)).spec();
    }

    private Doc.Fields withHardware(Doc.Fields fields, NodeSpec spec) {
        Processors processors = NodeType.of("any", spec).processors();
        long installed =
                cluster.typeOf(spec).map(type -> type.memory().installedMiB()).orElse(0L);
        if (installed == 0) {
            notes.add("where no node type gives the installed memory, it is worked out from that for jobs");
        }
        return fields.put(
                        "cpu",
                        Doc.mapping()
                                .put("model", UNKNOWN)
                                .put("sockets", Math.max(1, processors.sockets()))
                                .put("cores", processors.coresPerSocket()))
                .put(
                        "ram",
                        Doc.mapping()
                                .put("dimm", 1)
                                .put(
                                        "size",
                                        (installed > 0
                                                        ? installed
                                                        : Memory.installedFor(
                                                                spec.hardware().memoryMiB())) + "MB"))
                .putIfAny(
                        "gpu",
                        Doc.list(spec.hardware().amounts(ResourceKind.GPUS).stream()
                                .flatMap(gpus -> Stream.generate(() -> Doc.mapping()
                                                .put("model", orUnknown(gpus.type()))
                                                .put("memory", gpus.memoryMiB() + "MB"))
                                        .limit(gpus.count()))));
    }

    private String typeId(String kind, String stem, Doc.Fields description) {
        Map<Doc.Fields, String> ids = types.computeIfAbsent(kind, any -> new LinkedHashMap<>());
        return ids.computeIfAbsent(description, any -> stem + (ids.size() + 1));
    }

    private static String orUnknown(String name) {
        return name.isEmpty() ? UNKNOWN : name;
    }
}
