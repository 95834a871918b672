package org.placewright.views.navigation;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.status.Availability;
import org.placewright.model.status.Capacity;
import org.placewright.model.text.Words;

/** The nodes that the Nodes page lists. It is a rule, so the list follows the cluster. */
public record NodeScope(String label, NodeScope.Rule rule) {
    public static final NodeScope ALL = new NodeScope("All nodes", (table, availability, selected) -> table.all());
    public static final NodeScope SELECTED =
            new NodeScope("Selected nodes", (table, availability, selected) -> selected);

    public interface Rule {
        NodeSet nodes(NodeTable table, Supplier<Availability> availability, NodeSet selected);
    }

    public static NodeScope named(String label, List<String> names) {
        return new NodeScope(label, (table, availability, selected) -> table.named(names));
    }

    /** The nodes behind a figure of the capacity that has this title, or with no use behind its total. */
    public static NodeScope of(String capacity, Optional<Capacity.Use> use) {
        return new NodeScope(
                capacity
                        + use.map(own -> ": " + Words.of(own).replace('-', ' ')).orElse(""),
                (table, availability, selected) -> Capacity.of(table, availability.get()).stream()
                        .filter(one -> one.title().equals(capacity))
                        .findFirst()
                        .map(found -> use.map(own -> found.part(own).nodes()).orElse(found.nodes()))
                        .orElse(NodeSet.EMPTY));
    }
}
