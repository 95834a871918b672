package org.placewright.model.format.clusterfile;

import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.NodeTable;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/**
 * Counts the nodes and links that a cluster file would expand to, so that an oversized one is refused before it fills
 * memory. Whatever is malformed counts as nothing, and is left to the decoder.
 */
record DocumentSizeCheck(InputSizeGuard count) {
    void add(Doc.Fields root) {
        long nodes = 0;
        for (Doc entry : root.items("nodes")) {
            Doc.Fields fields = ClusterDecoder.expanded(entry, "names");
            long names = lists(fields, "names", count::nodes);
            count.mentions(entry.place(), names, fields.items("tags").size());
            nodes += names;
        }
        long defined = nodes;
        root.get("generator")
                .ifPresent(generator -> generator.place().check(() -> {
                    Doc.Fields fields = generator.asFields();
                    GeneratorCodec.fabricSpec(fields)
                            .checkNames(fields.get("nodes").isPresent() ? mentioned(fields, "nodes") : defined);
                }));
        for (Doc entry : root.items("switches")) {
            Doc.Fields fields = ClusterDecoder.expanded(entry, "names");
            count.links(
                    entry.place(), Math.max(1, lists(fields, "names", count::switches)), mentioned(fields, "children"));
            fields.items("nodes").forEach(cables -> mentioned(ClusterDecoder.expanded(cables, "names"), "names"));
        }
        for (Doc entry : root.items("links")) {
            Doc.Fields fields = entry.asFields();
            count.links(
                    entry.place(), mentioned(fields, "from") * mentioned(fields, "to"), WiringCodec.parallel(fields));
        }
        Stream.of("tags", "queues", "sets", "tagGroups")
                .flatMap(section -> root.entries(section).values().stream())
                .map(group -> ClusterDecoder.expanded(group, "nodes"))
                .forEach(group -> {
                    mentioned(group, "nodes");
                    group.get("rule").or(() -> group.get("scope")).ifPresent(this::rule);
                });
    }

    private void rule(Doc rule) {
        rule.as(Selection::parse).terms().forEach(term -> {
            if (term instanceof Selection.Named named) {
                count.mentions(rule.place(), rule.place().locate(() -> sizeIfHostList(named.name())), 1);
            }
        });
    }

    private static int sizeIfHostList(String name) {
        try {
            return HostList.parse(name).size();
        } catch (HostList.TooLong tooLong) {
            throw tooLong;
        } catch (Refusal someOtherName) {
            return 1;
        }
    }

    private long mentioned(Doc.Fields fields, String key) {
        return lists(fields, key, (place, names) -> count.mentions(place, names.size(), 1));
    }

    /** The number of names under a key, which holds a host list or a list of them. */
    private static long lists(Doc.Fields fields, String key, BiConsumer<Place, FoldedNames> each) {
        long size = 0;
        for (Doc list : fields.items(key)) {
            FoldedNames names = list.as(HostList::parse);
            each.accept(list.place(), names);
            size += names.size();
            long soFar = size;
            list.place().check(() -> NodeTable.checkSize(soFar));
        }
        return size;
    }
}
