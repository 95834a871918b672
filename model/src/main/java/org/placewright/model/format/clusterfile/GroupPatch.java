package org.placewright.model.format.clusterfile;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.text.HostList;

/** Changes a section whose keys are names, such as {@code tags}, {@code queues} or {@code positions}. */
final class GroupPatch {
    private final FieldPatch fields;
    private final InferredRenames nodeRenames;
    private final Editable root;
    private final String key;

    /** For tags, the nodes that need not be listed since their own entries give the tag. */
    private final Map<String, Set<String>> givenElsewhere;

    GroupPatch(
            FieldPatch fields,
            InferredRenames nodeRenames,
            Editable root,
            String key,
            Map<String, Set<String>> givenElsewhere) {
        this.fields = fields;
        this.nodeRenames = nodeRenames;
        this.root = root;
        this.key = key;
        this.givenElsewhere = givenElsewhere;
    }

    /** The documents are those of the whole cluster. */
    void apply(Doc.Fields before, Doc.Fields after, InferredRenames renames) {
        Map<String, Doc> was = before.entries(key);
        Map<String, Doc> now = new LinkedHashMap<>(after.entries(key));
        if (was.equals(now) && givenElsewhere.isEmpty()) {
            return;
        }
        List<Editable> entries = root.get(key).map(Editable::children).orElse(List.of());
        UnaryOperator<Doc> form = formOfNewEntries(entries);
        InsertionOrder<Editable> neighbours = new InsertionOrder<>();
        for (Editable entry : entries) {
            Doc old = was.getOrDefault(entry.key(), Doc.none());
            String name = renames.apply(entry.key());
            Doc value = now.remove(name);
            if (value == null) {
                leaveOut(entry, after);
                continue;
            }
            entry.rename(name);
            if ((value.equals(old) && !givenElsewhere.containsKey(name)) || change(entry, old, value)) {
                neighbours.see(name, entry);
            }
        }
        now.forEach((name, value) -> added(name, value)
                .map(form)
                .ifPresent(entry -> neighbours.add(name, previous -> section().insert(previous, name, entry))));
        if (!entries.isEmpty() && section().children().isEmpty()) {
            section().remove();
        }
    }

    /** A tag that was merged into another lives on as its alias, so its comments stay. */
    private void leaveOut(Editable entry, Doc.Fields after) {
        boolean isMerged = key.equals("tags")
                && entry.hasComment()
                && after.entries(key).values().stream()
                        .flatMap(tag -> ClusterDecoder.expanded(tag, "nodes").items("aliases").stream())
                        .anyMatch(alias -> alias.text().equals(entry.key()));
        if (isMerged) {
            entry.remove();
        } else {
            entry.delete();
        }
    }

    /** Says whether the entry is still there. */
    private boolean change(Editable entry, Doc before, Doc after) {
        if (key.equals("positions")) {
            FieldPatch.set(entry, after);
            return true;
        }
        Doc.Fields was = FieldPatch.without(ClusterDecoder.expanded(before, "nodes"), "nodes");
        Doc.Fields now = FieldPatch.without(ClusterDecoder.expanded(after, "nodes"), "nodes");
        Optional<Editable> list =
                (entry.isMapping() ? entry.get("nodes") : Optional.of(entry)).filter(nodes -> !nodes.isNull());
        List<String> written =
                list.map(nodes -> ClusterDecoder.hosts(nodes.doc())).orElse(List.of());
        List<String> wanted = toList(entry.key(), after, nodeRenames.applyToAll(written));
        if (wanted.isEmpty() && !written.isEmpty() && now.isEmpty() && givenElsewhere.containsKey(entry.key())) {
            entry.remove();
            return false;
        }
        if (list.isPresent() && !wanted.isEmpty()) {
            HostListPatch.apply(list.get(), nodeRenames, wanted);
        } else if (!wanted.isEmpty() && entry.children().isEmpty() && now.isEmpty()) {
            entry.set(Doc.of(HostList.fold(wanted)));
        } else if (!wanted.isEmpty()) {
            expand(entry);
            entry.get("rule").ifPresent(rule -> {
                entry.get("nodes").ifPresent(Editable::remove);
                rule.rename("nodes");
            });
            FieldPatch.put(entry, "nodes", Doc.of(HostList.fold(wanted)), List.of("nodes"));
        } else if (list.isPresent() && now.get("rule").isPresent()) {
            expand(entry);
            entry.get("rule").ifPresent(Editable::remove);
            Editable members = entry.get("nodes").orElseThrow();
            members.rename("rule");
            members.set(now.require("rule"));
            was.put("rule", now.require("rule"));
        } else if (list.isPresent() && list.get().isList()) {
            list.get().children().forEach(Editable::delete);
        } else if (!written.isEmpty()) {
            expand(entry);
            entry.get("nodes").orElseThrow().remove();
        }
        if (!was.equals(now)) {
            expand(entry);
            fields.merge(entry, was, now, List.of("nodes"));
        }
        return true;
    }

    /** The members that the entry must list, and those that it need not but does. */
    private List<String> toList(String name, Doc group, List<String> listed) {
        Set<String> elsewhere = new HashSet<>(givenElsewhere.getOrDefault(name, Set.of()));
        listed.forEach(elsewhere::remove);
        return ClusterDecoder.expanded(group, "nodes")
                .get("nodes")
                .map(ClusterDecoder::hosts)
                .orElse(List.of())
                .stream()
                .filter(node -> !elsewhere.contains(node))
                .toList();
    }

    /** A tag of which the nodes' entries say everything needs no entry here. */
    private Optional<Doc> added(String name, Doc value) {
        if (!givenElsewhere.containsKey(name)) {
            return Optional.of(value);
        }
        Doc.Fields rest = Doc.mapping().putIfAny("nodes", HostList.fold(toList(name, value, List.of())));
        FieldPatch.without(ClusterDecoder.expanded(value, "nodes"), "nodes")
                .fields()
                .forEach(rest::put);
        return Optional.of(ClusterEncoder.shortened(rest)).filter(entry -> !entry.isEmpty());
    }

    /** New entries are long or short, and have a host list or a list, as the last that had the choice. */
    private UnaryOperator<Doc> formOfNewEntries(List<Editable> entries) {
        boolean areLong = entries.stream()
                .filter(entry -> !entry.isNull()
                        && (!entry.isMapping() || entry.get("nodes").isPresent()))
                .filter(entry -> !entry.isMapping() || entry.children().size() == 1)
                .map(Editable::isMapping)
                .reduce(false, (earlier, later) -> later);
        boolean areLists = entries.stream()
                .flatMap(entry -> entry.isMapping() ? entry.get("nodes").stream() : Stream.of(entry))
                .map(Editable::isList)
                .reduce(false, (earlier, later) -> later);
        return value -> {
            if (key.equals("positions")) {
                return value;
            }
            Doc.Fields entry = fields.spelling()
                    .of(ClusterDecoder.expanded(value, "nodes"))
                    .asFields();
            entry.get("nodes")
                    .filter(nodes -> areLists)
                    .ifPresent(nodes -> entry.put("nodes", HostListPatch.asList(nodes.text())));
            return areLong ? entry : ClusterEncoder.shortened(entry);
        };
    }

    private static void expand(Editable entry) {
        if (entry.isNull()) {
            entry.set(Doc.mapping());
        } else if (!entry.isMapping()) {
            entry.wrapInMapping("nodes");
        }
    }

    private Editable section() {
        return root.get(key)
                .filter(Editable::isMapping)
                .orElseGet(() -> FieldPatch.put(root, key, Doc.mapping(), ClusterPatch.KEYS));
    }
}
