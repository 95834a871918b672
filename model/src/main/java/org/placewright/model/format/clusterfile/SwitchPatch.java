package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/** Changes the {@code switches} section. An entry whose switches now differ is split, and no other is touched. */
final class SwitchPatch {
    private static final List<String> KEYS = List.of(
            "name", "names", "description", "guid", "chassis", "network", "ports", "speed", "children", "nodes");

    /** What an entry says of its switches; the one here stands for any of them. */
    private record Description(Switch any, List<String> children) {}

    private record Entry(Editable written, List<String> names, Description was, Map<Description, List<String>> parts) {}

    private final ClusterChange change;
    private final FieldPatch fields;
    private final ListField section;
    private final Map<String, Description> before;
    private final Map<String, Description> after;

    SwitchPatch(ClusterChange change, FieldPatch fields, Editable root) {
        this.change = change;
        this.fields = fields;
        section = new ListField(root, "switches", ClusterPatch.KEYS);
        before = describe(change.before().wiring());
        after = describe(change.after().wiring());
    }

    void apply() {
        Set<String> added = new LinkedHashSet<>(after.keySet());
        List<Entry> entries = new ArrayList<>();
        for (Editable written : section.entries()) {
            List<String> names = literalName(written)
                    .map(name -> List.of(name.text()))
                    .orElseGet(() -> ClusterDecoder.hosts(
                            ListField.hostsOf(written, "names").doc()));
            Map<Description, List<String>> parts = new LinkedHashMap<>();
            change.switches().applyToAll(names).stream()
                    .filter(added::remove)
                    .forEach(name -> parts.computeIfAbsent(partOf(name), key -> new ArrayList<>())
                            .add(name));
            if (!names.isEmpty()) {
                entries.add(new Entry(written, names, Objects.requireNonNull(before.get(names.get(0))), parts));
            }
        }
        joinTheirSeries(added, entries);
        InsertionOrder<Editable> neighbours = new InsertionOrder<>();
        for (Entry entry : entries) {
            List<Description> parts = ClusterChange.mainPartFirst(entry.parts(), entry.was()::equals, part -> 1);
            List<Editable> written = section.split(entry.written(), parts.size());
            for (int i = 0; i < parts.size(); i++) {
                List<String> names = entry.parts().getOrDefault(parts.get(i), List.of());
                write(written.get(i), entry, names);
                neighbours.see(names.get(0), written.get(i));
            }
        }
        for (String name : added) {
            Description description = now(name);
            Doc entry = WiringCodec.encode(description.any().withName(name), description.children());
            neighbours.add(
                    name, previous -> section.insert(previous, fields.spelling().of(entry)));
        }
        section.removeIfEmptied();
    }

    /** A new switch joins an entry such as {@code spine[1-2]} if it is like those, and the entry has no comment. */
    private void joinTheirSeries(Set<String> added, List<Entry> entries) {
        InsertionOrder<Entry> neighbours = new InsertionOrder<>();
        entries.forEach(entry -> entry.parts().values().forEach(names -> neighbours.see(names.get(0), entry)));
        added.removeIf(name -> neighbours
                .before(name)
                .filter(entry -> entry.names().size() > 1 && !entry.written().hasComment())
                .map(entry -> entry.parts().get(partOf(name)))
                .map(names -> names.add(name))
                .orElse(false));
    }

    private void write(Editable written, Entry entry, List<String> names) {
        if (!names.equals(entry.names())) {
            literalName(written)
                    .ifPresentOrElse(
                            name -> name.set(Doc.of(names.get(0))),
                            () -> HostListPatch.apply(ListField.hostsOf(written, "names"), change.switches(), names));
        }
        Description was = entry.was();
        Description now = now(names.get(0));
        if (was.equals(now)) {
            return;
        }
        if (!written.isMapping()) {
            written.wrapInMapping(written.isScalar() && names.equals(List.of(written.text())) ? "name" : "names");
        }
        fields.merge(written, details(was), details(now), KEYS.subList(0, 2));
        if (now.children().isEmpty() && !was.children().isEmpty()) {
            written.get("children").ifPresent(Editable::remove);
        } else if (!now.children().equals(was.children())) {
            written.get("children")
                    .ifPresentOrElse(
                            children -> HostListPatch.apply(children, change.switches(), now.children()),
                            () -> FieldPatch.put(
                                    written,
                                    "children",
                                    fields.spelling().of("children", Doc.of(HostList.fold(now.children()))),
                                    KEYS));
        }
        if (!now.any().attachments().equals(was.any().attachments())) {
            new AttachmentPatch(fields.spelling(), change.nodes(), written, KEYS)
                    .apply(now.any().attachments());
        }
    }

    /** A switch with nodes has an entry to itself. */
    private Description partOf(String name) {
        Description description = now(name);
        return description.any().attachments().isEmpty()
                ? description
                : new Description(description.any().withName(name), description.children());
    }

    private Description now(String name) {
        return Objects.requireNonNull(after.get(name));
    }

    private static Optional<Editable> literalName(Editable entry) {
        return entry.get("name").filter(name -> !name.isNull());
    }

    private static Doc.Fields details(Description description) {
        return FieldPatch.without(WiringCodec.encode(description.any().withAttachments(List.of()), List.of()), "name");
    }

    private static Map<String, Description> describe(Wiring wiring) {
        Map<String, List<String>> children = WiringCodec.children(wiring);
        Map<String, Description> descriptions = new LinkedHashMap<>();
        wiring.switches()
                .forEach(sw -> descriptions.put(
                        sw.name(), new Description(sw.withName("any"), children.getOrDefault(sw.name(), List.of()))));
        return descriptions;
    }
}
