package org.placewright.model.format.clusterfile;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.Editable;
import org.placewright.model.format.document.EditedText;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Rack;
import org.placewright.model.text.Refusal;
import org.placewright.model.wiring.Wiring;

/**
 * Writes an edit into the text of a cluster file. Each section is compared before and after, and only what differs is
 * changed in the document as it was written. The new text is then read, and must give the edited cluster; if it does not,
 * ever larger parts round the changes are written anew, with their comments moved above them. It costs a parse of each text.
 */
final class ClusterPatch {
    /** The sections whose entries take one line each. */
    static final Set<String> ROWS =
            Stream.concat(Stream.of("links"), RulesCodec.ROWS.stream()).collect(Collectors.toUnmodifiableSet());

    private static final List<String> SECTIONS = List.of(
            NodeTypeCodec.KEY,
            "nodes",
            "generator",
            "switches",
            "links",
            "outages",
            "tags",
            "tagGroups",
            "queues",
            "sets",
            RackCodec.KEY,
            "positions");

    private static final List<String> LAST = List.of("generatedSets", "notes", "kept", "faults");

    /** The order by which a new key is placed. */
    static final List<String> KEYS = Stream.of(
                    ClusterDecoder.KEYS.subList(0, ClusterDecoder.KEYS.indexOf("outages")),
                    SECTIONS,
                    LAST,
                    RulesCodec.KEYS)
            .flatMap(List::stream)
            .toList();

    /** How much is written anew round a change. */
    enum Extent {
        VALUES(Integer.MAX_VALUE),
        ENTRIES(2),
        SECTIONS(1),
        FILE(0);

        private final int depth;

        Extent(int depth) {
            this.depth = depth;
        }
    }

    record Result(SourceFile file, Extent extent) {}

    private final ClusterChange change;
    private final Editable root;
    private final FieldPatch fields;

    private ClusterPatch(ClusterChange change, Editable root) {
        this.change = change;
        this.root = root;
        fields = new FieldPatch(new ValueStyle(root), change.tags(), change.switches());
    }

    static Result apply(SourceFile source, Cluster after) {
        EditedText patched = open(source);
        Cluster before = ClusterFile.parse(source).cluster();
        new ClusterPatch(ClusterChange.of(before, after), patched.root()).patch();
        return write(patched, after, Extent.VALUES)
                .or(() -> {
                    patched.rewriteLastBlock();
                    return write(patched, after, Extent.VALUES);
                })
                .or(() -> write(patched, after, Extent.ENTRIES))
                .or(() -> write(patched, after, Extent.SECTIONS))
                .or(() -> write(withSectionsReplaced(source, before, after), after, Extent.SECTIONS))
                .or(() -> {
                    EditedText whole = open(source);
                    whole.root().set(ClusterEncoder.encode(after));
                    return write(whole, after, Extent.FILE);
                })
                .orElseThrow(() -> source.place(0)
                        .error("the edited cluster would not read back from this file, so the file is left as it is"));
    }

    private static EditedText open(SourceFile source) {
        EditedText text = new EditedText(source, ROWS);
        if (text.root().isNull()) {
            text.root().set(Doc.mapping());
        }
        return text;
    }

    private static Optional<Result> write(EditedText text, Cluster wanted, Extent extent) {
        return text.write(extent.depth).filter(file -> gives(file, wanted)).map(file -> new Result(file, extent));
    }

    /** A cluster may hold what no file does, such as a fraction in a position, so the encoded ones may agree instead. */
    private static boolean gives(SourceFile file, Cluster wanted) {
        try {
            Cluster read = ClusterFile.parse(file).cluster();
            return read.equals(wanted) || ClusterEncoder.encode(read).equals(ClusterEncoder.encode(wanted));
        } catch (Refusal unreadable) {
            return false;
        }
    }

    /** Types, nodes and tags go together, since an entry of nodes may have a type and give tags. */
    private static EditedText withSectionsReplaced(SourceFile source, Cluster before, Cluster after) {
        EditedText text = open(source);
        Doc.Fields was = ClusterEncoder.encode(before);
        Doc.Fields now = ClusterEncoder.encode(after);
        Predicate<String> differs = key -> !was.get(key).equals(now.get(key));
        List<String> together = List.of(NodeTypeCodec.KEY, "nodes", "tags");
        for (String key : KEYS) {
            if (together.contains(key) ? together.stream().anyMatch(differs) : differs.test(key)) {
                now.get(key)
                        .ifPresentOrElse(
                                value -> FieldPatch.put(text.root(), key, value, KEYS),
                                () -> text.root().get(key).ifPresent(Editable::remove));
            }
        }
        return text;
    }

    private void patch() {
        Doc.Fields before = withoutNodesAndWiring(change.before());
        Doc.Fields after = withoutNodesAndWiring(change.after());
        groups(NodeTypeCodec.KEY).apply(before, after, change.nodeTypes());
        Map<String, Set<String>> tagged = NodePatch.apply(change, fields, root);
        wiring();
        outages();
        new GroupPatch(fields, change.nodes(), root, "tags", tagged).apply(before, after, change.tags());
        groups("tagGroups").apply(before, after, change.tagGroups());
        groups("queues").apply(before, after, change.queues());
        groups("sets").apply(before, after, change.sets());
        groups(RackCodec.KEY)
                .apply(
                        before,
                        after,
                        InferredRenames.between(
                                change.before().drawing().racks().racks(),
                                change.after().drawing().racks().racks(),
                                Rack::name,
                                rack -> rack.withName("any")));
        groups("positions").apply(before, after, change.switches());
        String[] sections = SECTIONS.toArray(String[]::new);
        fields.merge(root, FieldPatch.without(before, sections), FieldPatch.without(after, sections), KEYS);
    }

    private GroupPatch groups(String key) {
        return new GroupPatch(fields, change.nodes(), root, key, Map.of());
    }

    private void wiring() {
        Wiring was = change.before().wiring();
        Wiring now = change.after().wiring();
        if (was.origin().isPresent() && now.origin().isPresent()) {
            generator(was.origin().get(), now.origin().get());
        } else if (was.origin().isPresent() || now.origin().isPresent()) {
            replaceFabric();
        } else if (!was.equals(now)) {
            new SwitchPatch(change, fields, root).apply();
            new LinkPatch(change, fields, root).apply();
        }
    }

    private void generator(Wiring.Origin was, Wiring.Origin now) {
        Editable generator = root.get("generator").orElseThrow();
        Doc.Fields before = GeneratorCodec.encode(was, change.before().nodes()).asFields();
        Doc.Fields after = GeneratorCodec.encode(now, change.after().nodes()).asFields();
        Optional<Editable> nodes = generator.get("nodes").filter(list -> !list.isNull());
        boolean isNoLongerNeeded =
                before.get("nodes").isPresent() && after.get("nodes").isEmpty();
        if (nodes.isPresent() && !isNoLongerNeeded) {
            HostListPatch.setInOrder(nodes.get(), now.nodes());
            before = FieldPatch.without(before, "nodes");
            after = FieldPatch.without(after, "nodes");
        }
        fields.merge(generator, before, after, List.of());
    }

    /** A generator gives way to switches and links, or they to it. What is new takes the place and the comments of the old. */
    private void replaceFabric() {
        Doc.Fields fabric = Doc.mapping();
        WiringCodec.encode(change.after(), fabric);
        Deque<Editable> places = root.children().stream()
                .filter(section -> List.of("generator", "switches", "links").contains(section.key()))
                .filter(section -> fabric.get(section.key()).isEmpty())
                .collect(Collectors.toCollection(ArrayDeque::new));
        fabric.fields().forEach((key, value) -> {
            if (root.get(key).isEmpty() && !places.isEmpty()) {
                places.remove().rename(key);
            }
            FieldPatch.put(root, key, fields.spelling().of(value), KEYS);
        });
        places.forEach(Editable::remove);
    }

    private void outages() {
        if (change.before().outages().equals(change.after().outages())) {
            return;
        }
        Map<Outage.Part, Outage> wanted = new LinkedHashMap<>();
        change.after().outages().forEach(outage -> wanted.put(outage.part(), outage));
        ListField section = new ListField(root, "outages", KEYS);
        for (Editable entry : section.entries()) {
            Outage was = OutageCodec.decode(Doc.mapping().put("outages", entry.doc()), change.before())
                    .get(0);
            Outage now =
                    wanted.remove(was.renamed(change.switches(), change.nodes()).part());
            if (now == null) {
                section.split(entry, 0);
            } else {
                fields.merge(entry, encoded(was), encoded(now), List.of());
            }
        }
        wanted.values().forEach(outage -> section.append(encoded(outage)));
        section.removeIfEmptied();
    }

    private static Doc.Fields encoded(Outage outage) {
        return OutageCodec.encode(List.of(outage)).asList().get(0).asFields();
    }

    private static Doc.Fields withoutNodesAndWiring(Cluster cluster) {
        Doc.Fields rest =
                ClusterEncoder.encode(cluster.withNodes(NodeTable.EMPTY).withWiring(Wiring.NONE));
        return ClusterEncoder.needsLatest(cluster) ? rest.put("placewright", ClusterEncoder.VERSION) : rest;
    }
}
