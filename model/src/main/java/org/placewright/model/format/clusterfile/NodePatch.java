package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;

/** Changes the {@code nodes} section. An entry whose nodes now differ is split, and no other is touched. */
final class NodePatch {
    private static final List<String> UP_TO_TAGS = HardwareCodec.entryKeys("tags");

    /** What an entry says of its nodes. */
    private record Description(NodeSpec spec, List<String> tags) {}

    /** An entry, and what has become of its nodes. */
    private record Entry(Editable written, List<String> names, Description was, Map<Description, List<String>> parts) {}

    private final ClusterChange change;
    private final FieldPatch fields;
    private final ListField section;
    private final Map<String, Set<String>> members = new HashMap<>();
    private final Map<String, Set<String>> tagged = new HashMap<>();

    /** The tags that go on an entry, and not under {@code tags}, when all its nodes gain them. */
    private final Set<String> tagsOfEntries = new LinkedHashSet<>();

    private final Map<String, Set<String>> formerMembers = new HashMap<>();

    private NodePatch(ClusterChange change, FieldPatch fields, Editable root) {
        this.change = change;
        this.fields = fields;
        section = new ListField(root, "nodes", ClusterPatch.KEYS);
    }

    /** Returns the nodes that have each tag through their entry. */
    static Map<String, Set<String>> apply(ClusterChange change, FieldPatch fields, Editable root) {
        NodePatch patch = new NodePatch(change, fields, root);
        patch.findTagsOfEntries(root);
        if (!patch.tagsOfEntries.isEmpty()
                || !change.before().nodeTypes().equals(change.after().nodeTypes())
                || !change.before().nodes().equals(change.after().nodes())) {
            patch.apply();
        }
        return patch.tagged;
    }

    private void findTagsOfEntries(Editable root) {
        section.entries().forEach(entry -> tagsOfEntries.addAll(change.tags().applyToAll(tags(entry))));
        if (tagsOfEntries.isEmpty()) {
            return;
        }
        change.before()
                .tags()
                .forEach(tag -> formerMembers.put(
                        change.tags().apply(tag.name()),
                        new HashSet<>(change.nodes().applyToAll(listed(tag)))));
        change.after().tags().forEach(tag -> members.put(tag.name(), new HashSet<>(listed(tag))));
        boolean sectionListsNodes = root.get("tags").map(Editable::children).orElse(List.of()).stream()
                .anyMatch(tag -> tag.isMapping() ? tag.get("nodes").isPresent() : !tag.isNull());
        change.after().tags().stream()
                .map(Tag::name)
                .filter(tag -> !sectionListsNodes && !formerMembers.containsKey(tag))
                .forEach(tagsOfEntries::add);
    }

    private void apply() {
        List<Entry> entries = section.entries().stream()
                .map(this::sort)
                .flatMap(Optional::stream)
                .toList();
        Map<Description, List<String>> added = joinOrCollectNewNodes(entries);
        InsertionOrder<Editable> neighbours = new InsertionOrder<>();
        for (Entry entry : entries) {
            List<Description> parts = ClusterChange.mainPartFirst(entry.parts(), entry.was()::equals, part -> 1);
            List<Editable> written = section.split(entry.written(), parts.size());
            for (int i = 0; i < parts.size(); i++) {
                List<String> names = entry.parts().getOrDefault(parts.get(i), List.of());
                write(written.get(i), entry, parts.get(i), names);
                neighbours.see(names.get(0), written.get(i));
            }
        }
        added.forEach((description, names) -> neighbours.add(names.get(0), after -> {
            Editable entry = section.insert(
                    after, fields.spelling().of(ClusterEncoder.node(change.after(), names, description.spec())));
            writeTags(entry, List.of(), description.tags(), names);
            return entry;
        }));
        section.removeIfEmptied();
    }

    private Optional<Entry> sort(Editable written) {
        List<String> names =
                ClusterDecoder.hosts(ListField.hostsOf(written, "names").doc());
        if (names.isEmpty()) {
            return Optional.empty();
        }
        List<String> tags = change.tags().applyToAll(tags(written));
        Map<Description, List<String>> parts = new LinkedHashMap<>();
        for (String name : change.nodes().applyToAll(names)) {
            if (change.after().nodes().has(name)) {
                parts.computeIfAbsent(describe(name, tags), key -> new ArrayList<>())
                        .add(name);
            }
        }
        return Optional.of(
                new Entry(written, names, new Description(spec(change.before(), names.get(0)), tags), parts));
    }

    /** A new node joins the entry of its series if it is like them, unless a comment there may not be true of it. */
    private Map<Description, List<String>> joinOrCollectNewNodes(List<Entry> entries) {
        InsertionOrder<Entry> neighbours = new InsertionOrder<>();
        entries.forEach(entry -> entry.parts().values().forEach(names -> neighbours.see(names.get(0), entry)));
        boolean oneNodeAnEntry = entries.size() > 1
                && entries.stream().allMatch(entry -> entry.names().size() == 1);
        Set<String> renamed = new HashSet<>(change.nodes().newNames().values());
        Map<Description, List<String>> added = new LinkedHashMap<>();
        for (String name : change.after().nodes().names()) {
            if (!change.before().nodes().has(name) && !renamed.contains(name)) {
                neighbours
                        .before(name)
                        .or(() -> neighbours.after(name))
                        .filter(entry -> !oneNodeAnEntry && !entry.written().hasComment())
                        .map(entry ->
                                entry.parts().get(describe(name, entry.was().tags())))
                        .orElseGet(() -> added.computeIfAbsent(describe(name, tagsOfEntries), key -> new ArrayList<>()))
                        .add(name);
            }
        }
        return added;
    }

    private void write(Editable written, Entry entry, Description now, List<String> names) {
        if (!names.equals(entry.names())) {
            HostListPatch.apply(ListField.hostsOf(written, "names"), change.nodes(), names);
        }
        NodeSpec was = entry.was().spec();
        if (!now.spec().equals(was)
                || !change.before().typeOf(was).equals(change.after().typeOf(was))) {
            if (!written.isMapping()) {
                written.wrapInMapping("names");
            }
            Doc.Fields before = encoded(change.before(), was);
            Doc.Fields after = encoded(change.after(), now.spec());
            // A key that only repeated the type's figure would now contradict it.
            ResourceKind.DECLARED.stream()
                    .filter(kind -> before.get(kind.key()).isEmpty()
                            && after.get(kind.key()).isEmpty()
                            && !was.hardware()
                                    .amounts(kind)
                                    .equals(now.spec().hardware().amounts(kind)))
                    .forEach(kind -> written.get(kind.key()).ifPresent(Editable::remove));
            fields.merge(written, before, after, List.of("names"));
        }
        List<String> tags = new ArrayList<>(now.tags());
        tagsOfEntries.stream()
                .filter(tag -> written.isMapping() && !tags.contains(tag) && allGained(tag, names))
                .forEach(tags::add);
        writeTags(written, tags(written), tags, names);
    }

    private void writeTags(Editable entry, List<String> was, List<String> tags, List<String> names) {
        tags.forEach(tag -> tagged.computeIfAbsent(tag, key -> new HashSet<>()).addAll(names));
        if (tags.equals(was)) {
            return;
        }
        Editable list = entry.get("tags").orElseGet(() -> FieldPatch.put(entry, "tags", Doc.none(), UP_TO_TAGS));
        FieldPatch.words(list, change.tags(), tags);
        if (tags.isEmpty()) {
            list.remove();
        }
    }

    private boolean allGained(String tag, List<String> names) {
        Set<String> former = formerMembers.getOrDefault(tag, Set.of());
        return names.stream().allMatch(name -> has(name, tag) && !former.contains(name));
    }

    private Description describe(String node, Collection<String> tags) {
        return new Description(
                spec(change.after(), node),
                tags.stream().filter(tag -> has(node, tag)).toList());
    }

    private boolean has(String node, String tag) {
        return members.getOrDefault(tag, Set.of()).contains(node);
    }

    private static NodeSpec spec(Cluster cluster, String node) {
        return cluster.nodes().get(cluster.nodes().indexOf(node)).spec();
    }

    private static Doc.Fields encoded(Cluster cluster, NodeSpec spec) {
        return FieldPatch.without(ClusterEncoder.node(cluster, List.of(), spec), "names");
    }

    private static List<String> tags(Editable entry) {
        return entry.get("tags").map(Editable::items).orElse(List.of()).stream()
                .map(Editable::text)
                .toList();
    }

    private static List<String> listed(Tag tag) {
        return tag.members() instanceof Members.Listed listed ? listed.names() : List.of();
    }
}
