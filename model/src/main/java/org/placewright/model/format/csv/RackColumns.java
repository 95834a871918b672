package org.placewright.model.format.csv;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** The columns of a table that say where things stand, as in NetBox's export of devices. Such a table also lists what is no node. */
final class RackColumns {
    private static final Pattern NO_NODE = Pattern.compile(
            "(?i).*(switch|router|firewall|pdu|\\bups\\b|panel|kvm|console|chassis|enclosure|spine|leaf|\\bcdu\\b).*");
    private static final Pattern UNITS = Pattern.compile("(?i)u? ?(\\d{1,3})(?:[.,]\\d+)? ?u?");

    private enum Part {
        SITE("site|data_?cent(er|re)"),
        ROOM("room|location|hall"),
        ROW("row"),
        RACK("rack(_name)?|cabinet"),
        POSITION("(rack_|u_)?position(_u)?|r?u|rack_unit"),
        HEIGHT("(u_)?height(_u)?"),
        WIDTH("width"),
        COLUMN("column"),
        FACE("(rack_)?face"),
        PARENT("parent(_device)?"),
        BAY("position_device_bay|device_bay"),
        ROLE("(device_)?role");

        private final Pattern headings;

        Part(String headings) {
            this.headings = Pattern.compile(headings);
        }
    }

    /** Those of a table that we write, in their order. */
    static final List<String> HEADINGS =
            List.of("site", "room", "row", "rack", "position", "height", "width", "column", "face");

    private final Map<Part, Integer> columns;
    private final Map<String, Rack> racks = new LinkedHashMap<>();
    private final Map<String, Mount> mounts = new HashMap<>();
    private final Map<Mount, Integer> sideBySide = new HashMap<>();
    private final Map<String, SortedMap<String, String>> bladesOf = new HashMap<>();

    private RackColumns(Map<Part, Integer> columns) {
        this.columns = columns;
    }

    /** Empty unless it gives a rack, and either positions or NetBox's site and role. A rack alone stays an attribute. */
    static Optional<RackColumns> of(Table table) {
        RackColumns found = new RackColumns(columnsAmong(table.headings()));
        // A site may mean something else by a position, such as "left". A few odd cells are slips, and get an error.
        return Optional.of(found)
                .filter(any -> wouldRead(table.headings())
                        && table.rows().stream()
                                        .map(row -> found.text(row, Part.POSITION))
                                        .filter(text -> !text.isEmpty())
                                        .mapToInt(text -> UNITS.matcher(text).matches() ? 1 : -1)
                                        .sum()
                                >= 0);
    }

    static boolean wouldRead(List<String> headings) {
        Set<Part> parts = columnsAmong(headings).keySet();
        return parts.contains(Part.RACK)
                && (parts.contains(Part.POSITION) || parts.containsAll(Set.of(Part.SITE, Part.ROLE)));
    }

    static boolean isOne(String heading) {
        return !columnsAmong(List.of(heading)).isEmpty();
    }

    private static Map<Part, Integer> columnsAmong(List<String> headings) {
        Map<Part, Integer> columns = new EnumMap<>(Part.class);
        for (Part part : Part.values()) {
            IntStream.range(0, headings.size())
                    .filter(at -> part.headings
                            .matcher(Inventory.plainName(headings.get(at)))
                            .matches())
                    .findFirst()
                    .ifPresent(at -> columns.put(part, at));
        }
        return columns;
    }

    /** Those that are not attributes as well. */
    List<Integer> indexes() {
        return columns.entrySet().stream()
                .filter(column -> column.getKey() != Part.ROLE)
                .map(Map.Entry::getValue)
                .toList();
    }

    boolean isOfNoNode(Row row) {
        return NO_NODE.matcher(text(row, Part.ROLE)).matches();
    }

    void add(Row row, List<String> things) {
        if (text(row, Part.RACK).isEmpty()) {
            return;
        }
        int height = units(row, Part.HEIGHT, 1);
        int sharing = text(row, Part.WIDTH).isEmpty() ? 1 : Mount.columnsOf(text(row, Part.WIDTH));
        Mount left = new Mount(
                rack(row).name(),
                height == 0 ? 0 : units(row, Part.POSITION, 0),
                Math.max(1, height),
                sharing,
                0,
                text(row, Part.FACE).equalsIgnoreCase("rear"));
        // Rows that give the same place and no column stand side by side.
        Mount mount = left.at(
                left.position(),
                !text(row, Part.COLUMN).isEmpty()
                        ? Words.integer(text(row, Part.COLUMN), 1, sharing) - 1
                        : left.hasPosition()
                                ? (sideBySide.merge(left, things.size(), Integer::sum) - things.size()) % sharing
                                : 0);
        for (int at = 0; at < things.size(); at++) {
            mount = at == 0 ? mount : mount.next();
            mounts.put(things.get(at), mount);
            if (!text(row, Part.PARENT).isEmpty()) {
                bladesOf.computeIfAbsent(text(row, Part.PARENT), any -> new TreeMap<>(NaturalOrder.NAMES))
                        .put(text(row, Part.BAY) + " " + things.get(at), things.get(at));
            }
        }
    }

    /** Two rooms may each have a rack of one name. The later one then has its room's before it. */
    private Rack rack(Row row) {
        Rack rack =
                Rack.named(text(row, Part.RACK)).in(text(row, Part.SITE), text(row, Part.ROOM), text(row, Part.ROW));
        Rack known = racks.computeIfAbsent(rack.name(), any -> rack);
        return rack.room().isEmpty()
                ? (known.site().equals(rack.site()) || rack.site().isEmpty() ? known : qualified(rack, rack.site()))
                : known.fullRoom().equals(rack.fullRoom())
                                || (known.room().isEmpty() && known.site().equals(rack.site()))
                        ? known
                        : qualified(rack, rack.fullRoom());
    }

    private Rack qualified(Rack rack, String where) {
        return racks.computeIfAbsent(where.replaceAll("[,\\s]+", "-") + "-" + rack.name(), rack::withName);
    }

    /** Blades share the place of their chassis, in the order of their bays. */
    Racks racks() {
        bladesOf.forEach((parent, blades) -> {
            Mount chassis = mounts.get(parent);
            if (chassis != null && chassis.hasPosition() && blades.size() <= Mount.MAX_COLUMNS) {
                mounts.remove(parent);
                int rows = chassis.height() % 2 == 0 && blades.size() > 2 ? 2 : 1;
                Mount blade = null;
                for (String name : blades.values()) {
                    blade = blade != null
                            ? blade.next()
                            : new Mount(
                                    chassis.rack(),
                                    chassis.position(),
                                    chassis.height() / rows,
                                    (blades.size() + rows - 1) / rows,
                                    0,
                                    chassis.isAtTheRear());
                    mounts.put(name, blade);
                }
            }
        });
        return new Racks(List.copyOf(racks.values()), mounts);
    }

    /** A node's cells under the {@link #HEADINGS}. A spreadsheet would make a date of 1/2, so the width is a decimal. */
    static List<String> cells(Racks racks, String node) {
        Stream<String> rest = racks.mountOf(node)
                .filter(Mount::hasPosition)
                .map(mount -> Stream.of(
                        Words.decimal(1.0 / mount.columns(), 4),
                        Integer.toString(mount.column() + 1),
                        mount.isAtTheRear() ? "rear" : "front"))
                .orElseGet(() -> Stream.of("", "", ""));
        return Stream.concat(
                        Racks.PROPERTIES.stream().map(property -> Cell.escaped(racks.property(node, property))), rest)
                .toList();
    }

    private int units(Row row, Part part, int otherwise) {
        Matcher units = UNITS.matcher(text(row, part));
        return text(row, part).isEmpty()
                ? otherwise
                : Words.integer(units.matches() ? units.group(1) : text(row, part), 0, Rack.MAX_UNITS);
    }

    private String text(Row row, Part part) {
        Integer column = columns.get(part);
        return column == null
                        || row.cell(column).isNothing()
                        || row.cell(column).isError()
                ? ""
                : row.cell(column).text().strip();
    }
}
