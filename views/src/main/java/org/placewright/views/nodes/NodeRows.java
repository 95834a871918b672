package org.placewright.views.nodes;

import java.util.AbstractList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Snapshot;

/** The rows of the node table: which nodes pass its filter, in its order. */
public record NodeRows(Cluster cluster, List<NodeColumn> columns, int[] nodes) {
    public record Sort(String column, boolean ascending) {}

    /** The filter is a selection, or failing that a piece of a name. */
    public static NodeRows of(Snapshot snapshot, String filter, Optional<NodeSet> within, List<Sort> sorts) {
        Cluster cluster = snapshot.cluster();
        List<NodeColumn> columns = NodeColumn.all(cluster, snapshot.design().fabric(), snapshot.usage());
        Optional<Comparator<Integer>> order = sorts.stream()
                .flatMap(sort -> columns.stream()
                        .filter(column -> column.title().equals(sort.column()))
                        .map(column -> sort.ascending()
                                ? column.order()
                                : column.order().reversed()))
                .reduce(Comparator::thenComparing);
        NodeSet matching = filter.isBlank() ? cluster.nodes().all() : matching(snapshot, filter.strip());
        NodeSet shown = within.map(matching::and).orElse(matching);
        return new NodeRows(
                cluster,
                columns,
                order.map(by -> shown.stream()
                                .boxed()
                                .sorted(by)
                                .mapToInt(Integer::intValue)
                                .toArray())
                        .orElseGet(shown::toArray));
    }

    private static NodeSet matching(Snapshot snapshot, String filter) {
        try {
            return snapshot.usage().inform(Selector.strict(snapshot.cluster())).select(Selection.parse(filter));
        } catch (Refusal notASelection) {
            NodeSet byName = snapshot.cluster()
                    .nodes()
                    .where(node -> node.name().toLowerCase(Locale.ROOT).contains(filter.toLowerCase(Locale.ROOT)));
            if (byName.isEmpty()) {
                throw notASelection;
            }
            return byName;
        }
    }

    /** A view of the indexes, so that no object exists for a row that is not on screen. */
    public List<Integer> asList() {
        return new AbstractList<>() {
            @Override
            public Integer get(int row) {
                return nodes[row];
            }

            @Override
            public int size() {
                return nodes.length;
            }
        };
    }

    public List<String> names(Collection<Integer> indexes) {
        return indexes.stream().sorted().map(cluster.nodes().names()::get).toList();
    }
}
