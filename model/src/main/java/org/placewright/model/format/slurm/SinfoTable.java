package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.HostList;

/**
 * The tables of {@code sinfo}, in any format that has a heading and a column of nodes, as the records that scontrol would show. A
 * record has only the keys that the table's columns give.
 */
final class SinfoTable {
    private static final String COLUMN = "(?:PARTITION|AVAIL|TIMELIMIT|STATE|CPUS|MEMORY|REASON|GRES|AVAIL_FEATURES)";
    private static final Pattern HEADING = Pattern.compile("(?m)^(?=[^\\n]*\\b(?:NODELIST|HOSTNAMES)\\b)(?=[^\\n]*\\b"
            + COLUMN + "\\b)(?![^\\n]*\\b(?:JOBID|ST|RESV_NAME)\\b)[A-Z_:()/|; \\t]+$");
    /** Every heading that sinfo prints. It cuts one short in a narrow column. */
    private static final List<String> HEADINGS = List.of("""
        ACTIVE_FEATURES ALLOCMEM ALLOCNODES AVAIL AVAIL_FEATURES CLUSTER COMMENT CORES CPUS CPUS(A/I/O/T) CPU_LOAD
        DEFAULTTIME EXTRA FEATURES FREE_MEM GRES GRES_USED GROUPS JOB_SIZE MAX_CPUS_PER_NODE MEMORY NODELIST HOSTNAMES NODES
        NODES(A/I) NODES(A/I/O/T) OVERSUBSCRIBE PARTITION PORT PREEMPT_MODE PRIORITY PRIO_JOB_FACTOR PRIO_TIER REASON
        RESERVATION ROOT S:C:T SHARE SOCKETS STATE STATECOMPLETE THREADS TIMELIMIT TIMESTAMP TMP_DISK USER NODE_ADDR
        VERSION WEIGHT""".split("\\s+", -1));

    private static final Pattern DATE =
            Pattern.compile("[A-Z][a-z]{2} [A-Z][a-z]{2} +\\d+ \\d\\d:\\d\\d:\\d\\d \\d{4}");

    /** The key for each column that holds a number. A value such as {@code 16+} is the least of several, and is left out. */
    private static final Map<String, String> NUMBERS = Map.of(
            "CPUS",
            "CPUTot",
            "MEMORY",
            "RealMemory",
            "WEIGHT",
            "Weight",
            "TMP_DISK",
            "TmpDisk",
            "SOCKETS",
            "Sockets",
            "CORES",
            "CoresPerSocket",
            "THREADS",
            "ThreadsPerCore");

    private record Row(Place place, Map<String, String> cells) {
        Optional<String> get(String column) {
            return Optional.ofNullable(cells.get(column)).filter(text -> !text.isEmpty());
        }

        List<String> nodes() {
            return place.locate(() -> HostList.expand(hostList()));
        }

        String hostList() {
            return get("NODELIST")
                    .or(() -> get("HOSTNAMES"))
                    .filter(list -> !ScontrolRecordConverter.isUnset(list))
                    .orElse("");
        }
    }

    private SinfoTable() {}

    static boolean isOne(SourceFile file) {
        // A table with any other column is somebody's inventory.
        return file.shows(HEADING)
                && HEADING.matcher(file.text())
                        .results()
                        .limit(1)
                        .flatMap(heading -> Stream.of(heading.group().split("[|;\\s]+", -1)))
                        .allMatch(column -> HEADINGS.stream().anyMatch(known -> known.startsWith(column)));
    }

    /** What all the tables say of a node is joined, so that {@code sinfo -R} adds its reasons to another table. */
    static List<ConfLine> records(List<SourceFile> files) {
        List<Row> rows = files.stream().flatMap(file -> rows(file).stream()).toList();
        InputSizeGuard.take(count -> rows.forEach(row ->
                count.nodes(row.place(), row.place().locate(() -> HostList.parse(row.hostList())))));
        return Stream.concat(nodes(rows), partitions(rows)).toList();
    }

    private static Stream<ConfLine> nodes(List<Row> rows) {
        Map<String, ConfLine> known = new LinkedHashMap<>();
        for (Row row : rows) {
            ConfLine own = ConfLine.of(row.place(), nodeValues(row));
            IdentityHashMap<ConfLine, ConfLine> joined = new IdentityHashMap<>();
            row.nodes()
                    .forEach(name -> known.merge(
                            name, own, (earlier, later) -> joined.computeIfAbsent(earlier, any -> join(earlier, own))));
        }
        Map<ConfLine, List<String>> alike = new LinkedHashMap<>();
        known.forEach((name, values) ->
                alike.computeIfAbsent(values, any -> new ArrayList<>()).add(name));
        return alike.entrySet().stream().map(same -> {
            Map<String, String> values = new LinkedHashMap<>();
            values.put("NodeName", HostList.fold(same.getValue()));
            same.getKey().pairs().forEach(pair -> values.put(pair.key(), pair.value()));
            // sinfo -R has no state, and lists the nodes that are drained, failing or down.
            if (values.containsKey("Reason")) {
                values.putIfAbsent("State", "DRAIN");
            }
            return ConfLine.of(same.getKey().place(), values);
        });
    }

    private static ConfLine join(ConfLine earlier, ConfLine later) {
        Map<String, String> values = new LinkedHashMap<>();
        earlier.pairs().forEach(pair -> values.put(pair.key(), pair.value()));
        later.pairs().forEach(pair -> values.putIfAbsent(pair.key(), pair.value()));
        return ConfLine.of(earlier.place(), values);
    }

    private static Map<String, String> nodeValues(Row row) {
        Map<String, String> values = new TreeMap<>();
        NUMBERS.forEach((column, key) ->
                row.get(column).filter(number -> number.matches("\\d+")).ifPresent(number -> values.put(key, number)));
        row.get("S:C:T")
                .filter(layout -> layout.matches("\\d+:\\d+:\\d+"))
                .map(layout -> layout.split(":", -1))
                .ifPresent(layout -> values.putAll(
                        Map.of("Sockets", layout[0], "CoresPerSocket", layout[1], "ThreadsPerCore", layout[2])));
        row.get("STATECOMPLETE")
                .ifPresent(state -> values.put("State", NodeState.parse(state).toString()));
        row.get("STATE")
                .filter(any -> !values.containsKey("State"))
                .ifPresent(state -> values.put("State", NodeState.ofSinfo(state).toString()));
        // Over several nodes these are sums.
        if (row.nodes().size() == 1) {
            row.get("CPUS(A/I/O/T)")
                    .filter(counts -> counts.matches("[1-9]\\d*/.*"))
                    .ifPresent(counts -> {
                        values.put("CPUAlloc", counts.replaceFirst("/.*", ""));
                        row.get("ALLOCMEM")
                                .filter(size -> size.matches("\\d+"))
                                .ifPresent(size -> values.put("AllocMem", size));
                        row.get("GRES_USED").ifPresent(list -> values.put("GresUsed", list));
                    });
        }
        // The long table cuts its column of features short, and its heading with it.
        row.get("AVAIL_FEATURES").ifPresent(list -> values.put("Features", list));
        row.get("GRES").ifPresent(list -> values.put("Gres", list));
        row.get("REASON").filter(reason -> !reason.equals("none")).ifPresent(reason -> {
            values.put("Reason", reason);
            row.get("USER")
                    .filter(user -> !user.equals("Unknown"))
                    .ifPresent(user -> values.put(NodeState.REASON_BY, user.replaceFirst("\\(\\d*\\)?$", "")));
            row.get("TIMESTAMP").ifPresent(time -> values.put(NodeState.REASON_TIME, time));
        });
        return values;
    }

    private static Stream<ConfLine> partitions(List<Row> rows) {
        Map<String, List<Row>> byName = new LinkedHashMap<>();
        rows.forEach(row -> row.get("PARTITION")
                .filter(name -> !name.equals("n/a"))
                .ifPresent(name -> byName.computeIfAbsent(name.replaceFirst("\\*$", ""), any -> new ArrayList<>())
                        .add(row)));
        // Not every format marks the default, so only a table that marks one says that the others are not.
        boolean marksDefault = rows.stream().anyMatch(SinfoTable::isOfDefault);
        return byName.entrySet().stream().map(partition -> {
            List<Row> own = partition.getValue();
            Map<String, String> values = new LinkedHashMap<>();
            values.put("PartitionName", partition.getKey());
            values.put(
                    "Nodes",
                    own.stream()
                            .map(Row::hostList)
                            .filter(list -> !list.isEmpty())
                            .distinct()
                            .collect(Collectors.joining(",")));
            if (marksDefault) {
                values.put("Default", own.stream().anyMatch(SinfoTable::isOfDefault) ? "YES" : "NO");
            }
            for (Row row : own) {
                row.get("AVAIL")
                        .filter(state -> !state.equals("n/a"))
                        .ifPresent(state -> values.put(
                                "State", state.startsWith("inact") ? "INACTIVE" : state.toUpperCase(Locale.ROOT)));
                row.get("TIMELIMIT").filter(time -> !time.equals("n/a")).ifPresent(time -> values.put("MaxTime", time));
            }
            return ConfLine.of(own.get(0).place(), values);
        });
    }

    private static boolean isOfDefault(Row row) {
        return row.get("PARTITION").filter(name -> name.endsWith("*")).isPresent();
    }

    private static List<Row> rows(SourceFile file) {
        List<Row> rows = new ArrayList<>();
        List<String> lines = file.lines();
        List<String> columns = List.of();
        String delimiter = "";
        for (int at = 0; at < lines.size(); at++) {
            String line = lines.get(at).strip();
            if (HEADING.matcher(line).matches()) {
                delimiter = line.contains("|") ? "|" : line.contains(";") ? ";" : "";
                columns = split(line, delimiter);
            } else if (!columns.isEmpty()
                    && !line.isEmpty()
                    && !DATE.matcher(line).matches()) {
                rows.add(row(file.place(at + 1), columns, split(line, delimiter), delimiter));
            }
        }
        return rows;
    }

    private static List<String> split(String line, String delimiter) {
        return Stream.of(line.split(delimiter.isEmpty() ? "\\s+" : Pattern.quote(delimiter), -1))
                .map(String::strip)
                .toList();
    }

    /** Only a reason can hold the delimiter. Between spaces, an empty reservation or list of nodes leaves no field. */
    private static Row row(Place place, List<String> columns, List<String> given, String delimiter) {
        List<String> fields = new ArrayList<>(given);
        int reason = columns.indexOf("REASON");
        if (reason >= 0 && fields.size() > columns.size()) {
            List<String> words = fields.subList(reason, reason + 1 + fields.size() - columns.size());
            String text = String.join(delimiter.isEmpty() ? " " : delimiter, words);
            words.clear();
            fields.add(reason, text);
        }
        int count = columns.indexOf("NODES");
        boolean hasNoNodes =
                (count >= 0 && count < fields.size() && fields.get(count).equals("0")) || fields.contains("0/0/0/0");
        if (hasNoNodes
                && fields.size() < columns.size()
                && columns.get(columns.size() - 1).equals("NODELIST")) {
            fields.add("");
        }
        if (fields.size() == columns.size() - 1 && columns.contains("RESERVATION")) {
            fields.add(columns.indexOf("RESERVATION"), "");
        }
        if (fields.size() != columns.size()) {
            throw place.error(
                    fields.size() < columns.size()
                            ? "this row has fewer fields than sinfo's heading; the output is cut short, or its columns run together"
                            : "this row has more fields than sinfo's heading; choose a format with | between the columns");
        }
        Map<String, String> cells = new HashMap<>();
        IntStream.range(0, columns.size()).forEach(at -> cells.putIfAbsent(columns.get(at), fields.get(at)));
        return new Row(place, cells);
    }
}
