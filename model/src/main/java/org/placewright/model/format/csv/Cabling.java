package org.placewright.model.format.csv;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Port;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Tables with a row for each cable. Such a list rarely says which ends are nodes, so that is worked out. */
final class Cabling {
    /** What a row's kind column may say: a cable between switches, a switch and its child, or a node and its switch. */
    enum Kind {
        CABLE,
        PARENT,
        NODE
    }

    private static final Pattern LIKE_A_SWITCH =
            Pattern.compile("(?i).*(sw|leaf|spine|core|edge|agg|router|director|root|top).*|(tor|[sl])[-_]?\\d.*");

    private static final Set<Column> READ = EnumSet.of(
            Column.FROM,
            Column.TO,
            Column.FROM_PORT,
            Column.TO_PORT,
            Column.SPEED,
            Column.COUNT,
            Column.ADAPTER,
            Column.KIND);

    private record Cable(String from, Port fromPort, String to, Port toPort, Row row) {}

    private final ImportBuilder builder;
    private final Map<String, Set<Attachment>> switches = new LinkedHashMap<>();
    private final Map<String, String> networks = new HashMap<>();
    private final List<Link> links = new ArrayList<>();
    private final IncompleteCables incomplete = new IncompleteCables();

    Cabling(ImportBuilder builder) {
        this.builder = builder;
    }

    static Speed speed(Row row) {
        return row.get(Column.SPEED, text -> Speed.parse(text.matches("[0-9.]+") ? text + "G" : text))
                .orElse(Speed.UNKNOWN);
    }

    /** A cable with an error in one of its cells is not known well enough to replace the earlier ones. */
    void addScope(Row row, FileScope scope) {
        builder.manifest().addScope(row.place().file(), scope);
        if (hasCorruptCell(row)) {
            builder.manifest().markIncomplete();
        }
    }

    private static boolean hasCorruptCell(Row row) {
        return row.isCorrupt(Column.SWITCH)
                || row.isCorrupt(Column.PORT)
                || READ.stream().anyMatch(row::isCorrupt);
    }

    void attach(Row row, String owner, Attachment cable) {
        if (hasCorruptCell(row)) {
            incomplete.add(owner, cable.node());
        }
        addScope(row, FileScope.ofAttachments(List.of(owner), List.of(cable.node())));
        switches.computeIfAbsent(owner, name -> new LinkedHashSet<>()).add(cable);
    }

    Wiring wiring() {
        Wiring read = Wiring.of(
                switches.entrySet().stream()
                        .map(owner -> new Switch(owner.getKey(), "", "", List.copyOf(owner.getValue()))
                                .withNetwork(networks.getOrDefault(owner.getKey(), "")))
                        .toList(),
                links);
        return incomplete.restored(read, builder.existing().map(Cluster::wiring).orElse(Wiring.NONE));
    }

    void add(Table table) {
        List<Cable> cables = cables(table);
        FileScope.ofFabric(List.of(), List.of())
                .forEach(scope -> builder.manifest().addScope(table.place().file(), scope));
        Set<String> nodes = nodesAmong(cables, table);
        OptionalInt networkColumn = IntStream.range(0, table.headings().size())
                .filter(at -> namesTheNetwork(table.headings().get(at)))
                .findFirst();
        Set<List<List<String>>> listed = new HashSet<>();
        UnknownValues unknown = new UnknownValues(table);
        for (Cable cable : cables) {
            // A list that goes through every port has each cable twice.
            List<String> near = List.of(cable.from(), portText(cable.row(), Column.FROM_PORT, cable.fromPort()));
            List<String> far = List.of(cable.to(), portText(cable.row(), Column.TO_PORT, cable.toPort()));
            if (!near.contains("") && !far.contains("") && listed.contains(List.of(far, near))) {
                continue;
            }
            listed.add(List.of(near, far));
            unknown.addCorrupt(cable.row(), READ, List.of(cable.from(), cable.to()));
            Optional<Kind> kind = kind(cable.row());
            boolean fromNode = kind.map(stated -> stated == Kind.NODE).orElse(nodes.contains(cable.from()));
            boolean toNode = kind.isEmpty() && nodes.contains(cable.to());
            Speed speed = speed(cable.row());
            String network = networkColumn.isEmpty()
                    ? ""
                    : cable.row().cell(networkColumn.getAsInt()).text();
            if (!network.isEmpty()) {
                cable.row()
                        .place()
                        .check(() ->
                                networks.put(toNode ? cable.from() : cable.to(), Names.checked("network", network)));
            }
            if (fromNode && toNode) {
                builder.warn(cable.row().place(), "a cable joins two nodes without a switch, and is left out");
            } else if (fromNode || toNode) {
                attach(
                        cable.row(),
                        fromNode ? cable.to() : cable.from(),
                        new Attachment(
                                fromNode ? cable.from() : cable.to(),
                                fromNode ? cable.toPort() : cable.fromPort(),
                                speed,
                                cable.row().get(Column.ADAPTER).isEmpty()
                                        ? network
                                        : cable.row().get(Column.ADAPTER)));
            } else {
                addScope(cable.row(), FileScope.ofLinks(List.of(cable.from(), cable.to())));
                if (hasCorruptCell(cable.row())) {
                    incomplete.add(cable.from(), cable.to());
                }
                Stream.of(cable.from(), cable.to())
                        .forEach(name -> switches.computeIfAbsent(name, key -> new LinkedHashSet<>()));
                int count = cable.row()
                        .get(Column.COUNT, text -> Cells.count(text, 1, Link.MAX_PARALLEL))
                        .orElse(1);
                cable.row().place().check(() -> Wiring.checkLinkCount((long) links.size() + count));
                Link.Kind linkKind = kind.equals(Optional.of(Kind.PARENT)) ? Link.Kind.PARENT : Link.Kind.CABLE;
                links.add(new Link(linkKind, cable.from(), cable.fromPort(), cable.to(), cable.toPort(), speed));
                links.addAll(Collections.nCopies(count - 1, new Link(linkKind, cable.from(), 0, cable.to(), 0, speed)));
            }
        }
        unknown.report(builder);
        List<String> unread = table.headings().stream()
                .filter(heading -> !heading.isEmpty()
                        && !namesTheNetwork(heading)
                        && Column.headed(heading).filter(READ::contains).isEmpty())
                .toList();
        if (!unread.isEmpty()) {
            builder.note(
                    table.place() + ": these columns of the cabling list are left out: " + String.join(", ", unread));
        }
    }

    /** A port that became a date is unknown, but it became the same date wherever it stood. */
    private static String portText(Row row, Column column, Port port) {
        return port.isKnown()
                ? port.toString()
                : PortCells.isDate(row.cell(column)) ? row.cell(column).text() : "";
    }

    private static Optional<Kind> kind(Row row) {
        return Stream.of(Kind.values())
                .filter(kind -> Words.of(kind).equalsIgnoreCase(row.get(Column.KIND)))
                .findFirst();
    }

    private static List<Cable> cables(Table table) {
        List<Cable> cables = new ArrayList<>();
        for (Row row : table.rows()) {
            List<String> from = row.get(Column.FROM, Cells::hosts).orElse(List.of());
            List<String> to = row.get(Column.TO, Cells::hosts).orElse(List.of());
            if (from.isEmpty() || to.isEmpty()) {
                throw row.place().error("a cable needs both its ends");
            }
            row.place().check(() -> Wiring.checkLinkCount(cables.size() + (long) from.size() * to.size()));
            Port fromPort = row.get(Column.FROM_PORT, PortCells::read).orElse(Port.UNKNOWN);
            Port toPort = row.get(Column.TO_PORT, PortCells::read).orElse(Port.UNKNOWN);
            from.forEach(one -> to.forEach(other -> cables.add(new Cable(one, fromPort, other, toPort, row))));
        }
        return cables;
    }

    /** What the other files define is a node. Of the other ends, so is one with a single neighbour and no switch's name. */
    private Set<String> nodesAmong(List<Cable> cables, Table table) {
        HostNames defined = builder.definedNodes();
        Map<String, Set<String>> neighbours = new HashMap<>();
        Set<String> headedSwitch = new HashSet<>();
        Predicate<Column> saysSwitch =
                end -> Column.letters(table.headings().get(table.columns().getOrDefault(end, 0)))
                        .contains("switch");
        for (Cable cable : cables) {
            if (kind(cable.row()).isEmpty()) {
                neighbours
                        .computeIfAbsent(cable.from(), name -> new HashSet<>())
                        .add(cable.to());
                neighbours.computeIfAbsent(cable.to(), name -> new HashSet<>()).add(cable.from());
                Map.of(Column.FROM, cable.from(), Column.TO, cable.to()).forEach((end, name) -> {
                    if (saysSwitch.test(end)) {
                        headedSwitch.add(name);
                    }
                });
            }
        }
        Set<String> nodes =
                neighbours.keySet().stream().filter(defined::knows).collect(Collectors.toCollection(HashSet::new));
        List<String> guessed = neighbours.entrySet().stream()
                .filter(end -> !nodes.contains(end.getKey())
                        && end.getValue().size() == 1
                        && !switches.containsKey(end.getKey())
                        && !headedSwitch.contains(end.getKey())
                        && end.getValue().stream().noneMatch(nodes::contains)
                        && !LIKE_A_SWITCH.matcher(end.getKey()).matches())
                .map(Map.Entry::getKey)
                .toList();
        if (!guessed.isEmpty()) {
            builder.note(table.place()
                    + ": the list does not say which ends are nodes, so those with one neighbour are taken for them: "
                    + HostList.brief(guessed) + "; an inventory or a 'kind' column settles it");
        }
        nodes.addAll(guessed);
        return nodes;
    }

    private static boolean namesTheNetwork(String heading) {
        return Column.letters(heading).matches("network|fabric");
    }
}
