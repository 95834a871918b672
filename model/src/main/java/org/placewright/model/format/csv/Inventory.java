package org.placewright.model.format.csv;

import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportMerge;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Wiring;

/** Tables with a row for each node. A column that means nothing else is an attribute, named by its heading in lower case. */
final class Inventory {
    /** Before a heading, it keeps the name exactly, and keeps it from meaning anything else. */
    static final String ATTRIBUTE = "attribute:";

    private static final Set<Column> ON_A_CABLE =
            Set.of(Column.NAME, Column.SWITCH, Column.PORT, Column.ADAPTER, Column.SPEED);
    private static final Set<Column> OF_CABLING_LISTS =
            EnumSet.of(Column.FROM, Column.TO, Column.FROM_PORT, Column.TO_PORT, Column.COUNT, Column.KIND);

    private static final Pattern IN_SERVICE =
            Pattern.compile("up|idle|free|mix(ed)?|alloc(ated)?|busy|online|ok|active|production|in service");

    private final ImportBuilder builder;
    private final Cabling cabling;
    private final Map<String, NodeSpec> specs = new LinkedHashMap<>();
    private final List<String> onlyPlaced = new ArrayList<>();
    private final Map<String, List<String>> queues = new LinkedHashMap<>();

    Inventory(ImportBuilder builder, Cabling cabling) {
        this.builder = builder;
        this.cabling = cabling;
    }

    void add(Table table) {
        Map<Integer, String> attributes = attributeColumns(table);
        Optional<RackColumns> places = RackColumns.of(table);
        places.ifPresent(own -> own.indexes().forEach(attributes::remove));
        boolean onlyPlaces = places.isPresent()
                && attributes.isEmpty()
                && table.columns().keySet().equals(Set.of(Column.NAME));
        boolean onlyCables = attributes.isEmpty()
                && ON_A_CABLE.containsAll(table.columns().keySet())
                && table.columns().containsKey(Column.SWITCH);
        HostNames known = new HostNames(specs.keySet());
        Map<String, Place> seen = new HashMap<>();
        UnknownValues unknown = new UnknownValues(table);
        List<Column> valueColumns = table.columns().entrySet().stream()
                .filter(column -> !attributes.containsKey(column.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        for (Row row : table.rows()) {
            if (places.isPresent() && (onlyPlaces || places.get().isOfNoNode(row))) {
                addPlace(places.get(), row, onlyPlaces);
                continue;
            }
            List<String> names = row
                    .get(Column.NAME, Cells::hosts)
                    .orElseThrow(() -> row.place().error("this row has no node name"))
                    .stream()
                    .map(known::resolve)
                    .toList();
            unknown.addCorrupt(row, valueColumns, names);
            if (!onlyCables) {
                builder.manifest().addScope(row.place().file(), RowScopes.of(row, names, attributes));
            }
            if (table.columns().containsKey(Column.SWITCH)) {
                cabling.addScope(row, FileScope.ofAttachments(List.of(), List.of()));
            }
            attributes.keySet().stream()
                    .filter(index -> row.cell(index).isError())
                    .forEach(index -> unknown.add(row, index, names));
            // A further row for a node, such as one for its second cable, need not repeat the cores.
            if (table.columns().containsKey(Column.CORES)
                    && row.cell(Column.CORES).isNothing()
                    && !names.stream().allMatch(specs::containsKey)) {
                unknown.add(row, table.columns().getOrDefault(Column.CORES, 0), names);
            }
            row.place().check(() -> {
                NodeSpec stated = spec(table, row, attributes);
                for (String name : onlyCables ? List.<String>of() : names) {
                    NodeSpec spec = (row.isCorrupt(Column.STATE) || row.isCorrupt(Column.REASON))
                            ? withEarlierState(stated, row, name)
                            : stated;
                    NodeSpec earlier = specs.getOrDefault(name, spec);
                    Place before = seen.put(name, row.place());
                    NodeSpec merged = ImportMerge.overlaid(earlier, spec);
                    if (before != null && !merged.equals(earlier)) {
                        builder.warn(
                                row.place(),
                                "node " + Words.quote(name) + " is also on line " + before.line()
                                        + "; where they differ, this row counts");
                    }
                    specs.put(name, merged);
                    NodeTable.checkSize(specs.size());
                }
                groups(row, names);
                places.ifPresent(own -> own.add(row, names));
                row.get(Column.SWITCH, Cells::hosts)
                        .orElse(List.of())
                        .forEach(owner -> names.forEach(name -> cabling.attach(
                                row,
                                owner,
                                new Attachment(
                                        name,
                                        row.get(Column.PORT, PortCells::read).orElse(Port.UNKNOWN),
                                        Cabling.speed(row),
                                        row.get(Column.ADAPTER)))));
            });
        }
        places.ifPresent(own -> builder.addRacks(own.racks()));
        unknown.report(builder);
    }

    /** A name that only such a row gives may be a node's, a switch's or neither. Equipment need not have one. */
    private void addPlace(RackColumns places, Row row, boolean mayBeNodes) {
        List<String> things = mayBeNodes
                ? row.get(Column.NAME, Cells::hosts).orElse(List.of())
                : List.of(
                        row.get(Column.NAME).isEmpty()
                                ? "unnamed, line " + row.place().line()
                                : row.get(Column.NAME));
        row.place().check(() -> {
            things.forEach(thing -> Names.checked("node, switch or other thing", thing));
            places.add(row, things);
        });
        onlyPlaced.addAll(mayBeNodes ? things : List.of());
    }

    /** They are nodes unless something knows them as switches, or defines the nodes. */
    void mentionPlaced(Wiring wiring) {
        List<Wiring> known = Stream.concat(
                        Stream.of(wiring), builder.otherClusters().map(Cluster::wiring))
                .toList();
        onlyPlaced.stream()
                .filter(thing -> known.stream().noneMatch(other -> other.has(thing)))
                .forEach(node -> builder.mention(node, NodeSpec.UNKNOWN));
    }

    /** A state and its reason are one setting, so the half that an error stands for is taken from before. */
    private NodeSpec withEarlierState(NodeSpec spec, Row row, String name) {
        return builder.existing()
                .map(Cluster::nodes)
                .filter(nodes -> nodes.has(name))
                .map(nodes -> nodes.get(nodes.indexOf(name)).spec().designed())
                .filter(earlier -> row.isCorrupt(Column.STATE)
                        || earlier.health() == spec.designed().health())
                .map(spec::withCondition)
                .orElse(spec);
    }

    void finish() {
        specs.forEach(builder::define);
        queues.forEach(builder::suggestQueue);
    }

    private void groups(Row row, List<String> names) {
        row.get(Column.TAGS, Cells::names).orElse(List.of()).forEach(tag -> builder.tag(tag, names));
        row.get(Column.QUEUES, Cells::names)
                .orElse(List.of())
                .forEach(queue -> queues.computeIfAbsent(Names.checked("queue", queue), key -> new ArrayList<>())
                        .addAll(names));
        row.get(Column.SETS, Cells::names).orElse(List.of()).stream()
                .map(set -> set.split("=", 2))
                .forEach(set -> builder.addToSet(
                        set.length == 2 ? set[0] : PlacementSet.DEFAULT_KEY, set[set.length - 1], names));
    }

    private Map<Integer, String> attributeColumns(Table table) {
        Map<Integer, String> names = new LinkedHashMap<>();
        for (int i = 0; i < table.headings().size(); i++) {
            int index = i;
            String heading = table.headings().get(i);
            boolean needsSwitch = !table.columns().containsKey(Column.SWITCH);
            if (Column.headed(heading)
                    .filter(column -> !OF_CABLING_LISTS.contains(column)
                            && !(needsSwitch && column != Column.NAME && ON_A_CABLE.contains(column)))
                    .isPresent()) {
                continue;
            }
            String name = heading.regionMatches(true, 0, ATTRIBUTE, 0, ATTRIBUTE.length())
                    ? heading.substring(ATTRIBUTE.length())
                    : plainName(heading);
            if (name.isEmpty()) {
                if (saysSomething(
                        table.rows().stream().map(row -> row.cell(index).text()).toList())) {
                    names.put(i, "column_" + (i + 1));
                }
            } else if (names.containsValue(name)) {
                throw table.place().error("two columns are headed " + Words.quote(heading) + "; rename one");
            } else {
                names.put(i, table.place().locate(() -> NodeSpec.checkedAttributeName(name)));
            }
        }
        return names;
    }

    /** A column without a heading is often empty, or only numbers the rows. */
    private static boolean saysSomething(List<String> cells) {
        return !cells.stream().allMatch(String::isEmpty)
                && !(cells.stream().allMatch(cell -> cell.matches("\\d{1,9}"))
                        && Set.of("0", "1").contains(cells.get(0))
                        && Set.copyOf(cells).size() == cells.size());
    }

    static String plainName(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
    }

    private static NodeSpec spec(Table table, Row row, Map<Integer, String> attributeColumns) {
        Hardware hardware = new Hardware(
                row.get(Column.CORES, text -> Cells.count(text, 0, Hardware.MAX_CORES))
                        .orElse(1),
                row.get(
                                Column.MEMORY,
                                text -> Cells.mebibytes(
                                        text,
                                        table.headings().get(table.columns().getOrDefault(Column.MEMORY, 0))))
                        .orElse(0L),
                row.get(Column.GPUS, text -> gpus(text, row.get(Column.GPU_TYPE)))
                        .orElse(List.of()));
        Map<String, Attribute> attributes = new HashMap<>();
        attributeColumns.forEach((index, name) -> {
            String text = row.cell(index).text();
            if (!text.isEmpty() && !row.cell(index).isError()) {
                attributes.put(
                        name,
                        Attribute.parse(text.matches("TRUE|FALSE|True|False") ? text.toLowerCase(Locale.ROOT) : text));
            }
        });
        return new NodeSpec(
                hardware,
                attributes,
                new Condition(
                        row.get(Column.STATE, Inventory::health).orElse(Health.UP),
                        row.isCorrupt(Column.REASON)
                                ? ""
                                : row.cell(Column.REASON).text()),
                PassthroughSettings.NOTHING);
    }

    /** A count with the type in its own column, or {@code 4 x A100}, or as the command line takes them. */
    private static List<Amount> gpus(String text, String type) {
        Matcher times = Pattern.compile("(\\d+)\\s*[x\u00d7]\\s*(\\S.*)").matcher(text);
        if (text.contains(":")) {
            return GPUS.parse(text);
        }
        int count = Cells.count(times.matches() ? times.group(1) : text, 0, GPUS.mostCount());
        return count == 0 ? List.of() : List.of(GPUS.devices(times.matches() ? times.group(2) : type, count, 0));
    }

    private static Health health(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        if (IN_SERVICE.matcher(lower).matches()) {
            return Health.UP;
        }
        return lower.matches("drain(ing)?|offline|maint(enance)?|planned|staged|inventory|decommissioning")
                ? Health.DRAINED
                : lower.matches("failed|broken|dead|retired") ? Health.DOWN : Words.constant(Health.class, word);
    }
}
