package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.wiring.Link;

/**
 * Changes the {@code links} section. An entry joins each of some switches to each of others; when its pairs no longer have
 * the same cables, it is split into entries that do. The cost is linear in the number of cables.
 */
final class LinkPatch {
    /** The cables between one pair of an entry's switches, seen from the one in {@code from}. */
    private static final class Cell {
        final String from;
        final String to;
        final List<Link> written;
        List<Link> cables;

        Cell(List<Link> written) {
            from = written.get(0).from();
            to = written.get(0).to();
            this.written = written;
            cables = written;
        }
    }

    private record Entry(Editable written, List<String> from, List<String> to, List<Cell> cells) {}

    /** @param cables the cables of each pair, without their switches */
    private record Part(List<Link> cables, List<String> to) {}

    private record Pair(String one, String other) {
        static Pair of(Link link) {
            return link.from().compareTo(link.to()) <= 0
                    ? new Pair(link.from(), link.to())
                    : new Pair(link.to(), link.from());
        }
    }

    private final ClusterChange change;
    private final FieldPatch fields;
    private final ListField section;

    /** The cables of the edited cluster that no entry has claimed. */
    private final Map<Pair, List<Link>> unclaimed = new LinkedHashMap<>();

    LinkPatch(ClusterChange change, FieldPatch fields, Editable root) {
        this.change = change;
        this.fields = fields;
        section = new ListField(root, "links", ClusterPatch.KEYS);
    }

    void apply() {
        List<Link> wanted = WiringCodec.cablesOf(change.after().wiring());
        if (wanted.equals(WiringCodec.cablesOf(change.before().wiring()))) {
            return;
        }
        wanted.forEach(cable -> unclaimed
                .computeIfAbsent(Pair.of(cable), pair -> new ArrayList<>())
                .add(cable));
        List<Entry> entries = section.entries().stream().map(this::read).toList();
        entries.forEach(entry -> entry.cells().forEach(this::claimOwn));
        Map<String, Editable> lastFrom = new HashMap<>();
        for (Entry entry : entries) {
            entry.cells().forEach(cell -> claimOthers(cell, entry.cells().size() == 1));
            write(entry)
                    .ifPresent(last ->
                            change.switches().applyToAll(entry.from()).forEach(name -> lastFrom.put(name, last)));
        }
        List<Link> added = unclaimed.values().stream()
                .flatMap(List::stream)
                .map(cable -> isWrittenBackwards(cable, lastFrom.keySet()) ? reversed(cable) : cable)
                .toList();
        for (Doc row : WiringCodec.cables(added).asList()) {
            String from = ClusterDecoder.hosts(row.asFields().require("from")).get(0);
            Doc spelt = fields.spelling().of(row);
            lastFrom.compute(
                    from,
                    (name, last) -> last == null ? section.append(spelt) : section.insert(Optional.of(last), spelt));
        }
        section.removeIfEmptied();
    }

    private Entry read(Editable written) {
        Doc.Fields row = written.doc().asFields();
        List<Link> cables = new ArrayList<>();
        WiringCodec.addCables(row, cables);
        cables.replaceAll(cable -> cable.renamed(change.switches()));
        int count = WiringCodec.parallel(row);
        return new Entry(
                written,
                ClusterDecoder.hosts(row.require("from")),
                ClusterDecoder.hosts(row.require("to")),
                IntStream.range(0, cables.size() / count)
                        .mapToObj(at -> new Cell(cables.subList(at * count, (at + 1) * count)))
                        .toList());
    }

    private void claimOwn(Cell cell) {
        List<Link> free = unclaimed(cell);
        cell.cables = cell.written.stream()
                .filter(cable -> free.remove(cable) || free.remove(reversed(cable)))
                .toList();
    }

    /** A pair that has lost cables takes the ones that replace them. An entry of one pair without ports also counts new ones. */
    private void claimOthers(Cell cell, boolean isAlone) {
        List<Link> free = unclaimed(cell);
        boolean counts = isAlone && !hasPorts(cell.written.get(0));
        if (free.isEmpty() || (cell.cables.size() == cell.written.size() && !counts)) {
            return;
        }
        List<Link> cables = new ArrayList<>(cell.cables);
        for (Iterator<Link> others = free.iterator(); others.hasNext(); ) {
            Link other = others.next();
            Link cable = other.from().equals(cell.from) ? other : reversed(other);
            if (cables.isEmpty() || fitOneEntry(cables.get(0), cable)) {
                cables.add(cable);
                others.remove();
            }
        }
        cell.cables = cables;
    }

    /** Returns the last of the entries that it has become. */
    private Optional<Editable> write(Entry entry) {
        if (entry.cells().stream().allMatch(cell -> cell.cables.equals(cell.written))
                && change.switches().applyToAll(entry.from()).equals(entry.from())
                && change.switches().applyToAll(entry.to()).equals(entry.to())) {
            return Optional.of(entry.written());
        }
        Map<Part, List<String>> parts = new LinkedHashMap<>();
        for (int row = 0; row < entry.from().size(); row++) {
            List<Cell> cells = entry.cells()
                    .subList(row * entry.to().size(), (row + 1) * entry.to().size());
            Map<List<Link>, List<String>> ends = new LinkedHashMap<>();
            cells.stream()
                    .filter(cell -> !cell.cables.isEmpty())
                    .forEach(cell -> ends.computeIfAbsent(unnamed(cell.cables), key -> new ArrayList<>())
                            .add(cell.to));
            ends.forEach((cables, to) -> parts.computeIfAbsent(new Part(cables, to), key -> new ArrayList<>())
                    .add(cells.get(0).from));
        }
        List<Link> was = unnamed(entry.cells().get(0).written);
        List<Part> ordered = ClusterChange.mainPartFirst(
                parts, part -> part.cables().equals(was), part -> part.to().size());
        List<Editable> written = section.split(entry.written(), ordered.size());
        for (int i = 0; i < ordered.size(); i++) {
            Editable row = written.get(i);
            Part part = ordered.get(i);
            HostListPatch.apply(ListField.hostsOf(row, "from"), change.switches(), parts.getOrDefault(part, List.of()));
            HostListPatch.apply(ListField.hostsOf(row, "to"), change.switches(), part.to());
            fields.merge(row, encoded(was, row), encoded(part.cables(), row), List.of("from", "to"));
        }
        return written.stream().reduce((earlier, later) -> later);
    }

    /** Ports make a count needless, but one that is written beside them must stay right. */
    private static Doc.Fields encoded(List<Link> cables, Editable row) {
        Doc.Fields fields =
                FieldPatch.without(WiringCodec.cables(cables).asList().get(0), "from", "to");
        return hasPorts(cables.get(0)) && row.get("count").isPresent() ? fields.put("count", cables.size()) : fields;
    }

    private List<Link> unclaimed(Cell cell) {
        return unclaimed.computeIfAbsent(Pair.of(cell.written.get(0)), pair -> new ArrayList<>());
    }

    private static boolean isWrittenBackwards(Link cable, Set<String> nearEnds) {
        return nearEnds.contains(cable.to()) && !nearEnds.contains(cable.from());
    }

    private static boolean fitOneEntry(Link one, Link other) {
        return one.speed().equals(other.speed())
                && one.fromPort().isKnown() == other.fromPort().isKnown()
                && one.toPort().isKnown() == other.toPort().isKnown();
    }

    private static boolean hasPorts(Link cable) {
        return cable.fromPort().isKnown() || cable.toPort().isKnown();
    }

    private static List<Link> unnamed(List<Link> cables) {
        return cables.stream().map(cable -> cable.renamed(name -> "any")).toList();
    }

    private static Link reversed(Link cable) {
        return new Link(cable.kind(), cable.to(), cable.toPort(), cable.from(), cable.fromPort(), cable.speed());
    }
}
