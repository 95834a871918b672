package org.placewright.model.format.racksdb;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Memory;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.node.NodeType;
import org.placewright.model.node.Processors;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * Reads one infrastructure of a RacksDB, with the rooms that it stands in and whatever else is there. Its nodes become the cluster's only
 * if no other file defines nodes.
 *
 * @param infrastructure empty if the database should have just one
 */
public record RacksDbReader(String infrastructure) implements FormatReader {
    public static final String SEVERAL = "the database has several infrastructures";
    private static final Pattern SIGNATURE = Pattern.compile("(?m)^(?:datacenters|infrastructures):");
    private static final Pattern DIMENSION = Pattern.compile("(\\d{1,7}(?:\\.\\d+)?)(mm|cm|m)");
    private static final List<String> KINDS = List.of("nodes", "network", "storage", "misc");

    @Override
    public FormatFamily family() {
        return FormatFamily.RACKSDB;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return Optional.of("RacksDB")
                .filter(kind -> file.shows(SIGNATURE)
                        || (file.text().contains("\ninfrastructures:") && file.shows(Pattern.compile("(?m)^types:")))
                        || RacksDbFiles.folderOf(file.path()).isPresent());
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        Doc.Fields root = RacksDbFiles.document(files);
        if (Stream.of("types", "datacenters", "infrastructures")
                .anyMatch(section -> root.get(section).isEmpty())) {
            throw root.place()
                    .error(
                            "a RacksDB has types, datacenters and infrastructures; give its whole file, or its whole folder");
        }
        Doc.Fields types = root.require("types").asFields();
        Map<String, Doc.Fields> infrastructures = keyed(root, "infrastructures", "name");
        String chosen = root.require("infrastructures").place().locate(() -> chosenAmong(infrastructures.keySet()));
        RacksDbRooms rooms = new RacksDbRooms(root);
        Map<String, Mount> mounts = new HashMap<>();
        Set<String> ownRooms = new HashSet<>();
        for (String name : infrastructures.keySet().stream()
                .sorted(Comparator.comparing(chosen::equals))
                .toList()) {
            for (Doc item : entries(Objects.requireNonNull(infrastructures.get(name)), "layout")) {
                Doc.Fields part = item.asFields();
                Rack rack = part.require("rack").as(rooms::require);
                if (name.equals(chosen)) {
                    ownRooms.add(rack.fullRoom());
                }
                for (String kind : KINDS) {
                    for (Doc entry : entries(part, kind)) {
                        Doc.Fields type = typeOf(entry.asFields(), keyed(types, kind, "id"));
                        List<String> things = addMounts(entry.asFields(), type, rack, rooms.firstSlotOf(rack), mounts);
                        if (kind.equals("nodes") && name.equals(chosen)) {
                            NodeSpec spec = type.place().locate(() -> spec(type));
                            things.forEach(node -> builder.mention(node, spec));
                        }
                    }
                }
            }
        }
        mounts.values()
                .removeIf(
                        mount -> !ownRooms.contains(rooms.require(mount.rack()).fullRoom()));
        builder.addRacks(new Racks(
                rooms.racks().stream()
                        .filter(rack -> ownRooms.contains(rack.fullRoom()))
                        .toList(),
                mounts));
        builder.note("of the RacksDB, the tags, models, disks, network interfaces and sizes of rooms are left out");
        if (builder.otherClusters().allMatch(other -> other.nodes().size() == 0)) {
            builder.changeSettings(settings -> settings.withName(chosen));
        }
        return builder.finish(family(), files);
    }

    private String chosenAmong(Set<String> names) {
        if (infrastructure.isEmpty() && names.size() != 1) {
            throw new Refusal(
                    names.isEmpty()
                            ? "the database has no infrastructure"
                            : SEVERAL + "; name one of " + Words.some(names, 12) + ", as with --infrastructure");
        }
        if (!infrastructure.isEmpty() && !names.contains(infrastructure)) {
            throw new Refusal(
                    "there is no infrastructure " + Words.quote(infrastructure) + ", only " + Words.some(names, 12));
        }
        return infrastructure.isEmpty() ? names.iterator().next() : infrastructure;
    }

    private static Doc.Fields typeOf(Doc.Fields entry, Map<String, Doc.Fields> types) {
        return entry.require("type")
                .as(id -> Optional.ofNullable(types.get(id))
                        .orElseThrow(() -> Names.unknown("type", id, types.keySet())));
    }

    private static List<String> addMounts(
            Doc.Fields entry, Doc.Fields type, Rack rack, int firstSlot, Map<String, Mount> mounts) {
        List<String> things = names(entry);
        int height = type.require("height").as(RacksDbReader::units);
        int columns = type.get("width").map(width -> width.as(Mount::columnsOf)).orElse(1);
        int position = entry.require("slot").asInt(firstSlot, firstSlot + Rack.MAX_UNITS - 1) - firstSlot + 1;
        entry.place().check(() -> {
            Mount mount = null;
            for (String thing : things) {
                mount = mount != null
                        ? mount.next()
                        : new Mount(rack.name(), height == 0 ? 0 : position, Math.max(1, height), columns, 0, false);
                mounts.put(Names.checked("node or other thing", thing), mount);
            }
            NodeTable.checkSize(mounts.size());
        });
        return things;
    }

    private static NodeSpec spec(Doc.Fields type) {
        Doc.Fields cpu = type.require("cpu").asFields();
        Doc.Fields ram = type.require("ram").asFields();
        Processors processors = Processors.of(
                cpu.require("sockets").asInt(1, Hardware.MAX_CORES),
                cpu.require("cores").asInt(1, Hardware.MAX_CORES),
                1);
        long installed =
                ram.require("dimm").asInt(0, 4096) * ram.require("size").as(Sizes::parseMebibytes);
        List<Amount> gpus = entries(type, "gpu").stream()
                .map(Doc::asFields)
                .collect(Collectors.groupingBy(
                        gpu -> gpu.require("model").text().replaceAll("[^\\w.-]+", "_"),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .entrySet()
                .stream()
                .map(same -> ResourceKind.GPUS.devices(
                        same.getKey(),
                        same.getValue().size(),
                        same.getValue().get(0).require("memory").as(Sizes::parseMebibytes)))
                .toList();
        return new NodeType("any", processors, new Memory(installed, 0, 0), gpus, 0, 0)
                .spec()
                .withType("");
    }

    /** A list of things with a key, which may also be written as a mapping by that key. */
    static Map<String, Doc.Fields> keyed(Doc.Fields parent, String section, String key) {
        Map<String, Doc.Fields> all = new LinkedHashMap<>();
        parent.get(section).ifPresent(value -> {
            if (value instanceof Doc.Fields mapping) {
                mapping.fields()
                        .forEach((name, item) ->
                                all.put(item.asFields().get(key).map(Doc::text).orElse(name), item.asFields()));
            } else {
                value.asList()
                        .forEach(item -> all.put(item.asFields().require(key).text(), item.asFields()));
            }
        });
        return all;
    }

    /** A list whose items may each be a file of a folder. */
    static List<Doc> entries(Doc.Fields parent, String section) {
        return parent.get(section)
                .map(value -> value instanceof Doc.Fields files
                        ? List.copyOf(files.fields().values())
                        : value.asList())
                .orElse(List.of());
    }

    /** RacksDB sorts a range, however it is written. */
    static List<String> names(Doc.Fields entry) {
        return NaturalOrder.sortedDistinct(entry.require("name").as(HostList::expand));
    }

    static int units(String text) {
        if (!text.matches("\\d+u")) {
            throw new Refusal(Words.quote(text) + " is not a height such as 2u");
        }
        return Words.integer(text.replace("u", ""), 0, Rack.MAX_UNITS);
    }

    static int millimetres(String text) {
        Matcher size = DIMENSION.matcher(text);
        double millimetres = !size.matches()
                ? Double.NaN
                : Double.parseDouble(size.group(1))
                        * (size.group(2).equals("m") ? 1000 : size.group(2).equals("cm") ? 10 : 1);
        if (!(millimetres <= Rack.Spot.FARTHEST / 10.0)) {
            throw new Refusal(Words.quote(text) + " is not a length such as 600mm or 1.5m");
        }
        return (int) Math.round(millimetres);
    }
}
