package org.placewright.model.format.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.placewright.model.text.Words;

/** Finds the nodes that list a value, so that each queue costs only as much as it has nodes. The nodes must not change meanwhile. */
final class NodesByValue {
    private final ServerState state;
    private final Map<String, Map<String, List<ServerState.Entry>>> byAttribute = new HashMap<>();

    NodesByValue(ServerState state) {
        this.state = state;
    }

    /** In the server's order. The empty value finds those that list none. */
    List<ServerState.Entry> with(String attribute, String value) {
        return byAttribute
                .computeIfAbsent(attribute.toLowerCase(Locale.ROOT), this::index)
                .getOrDefault(value, List.of());
    }

    private Map<String, List<ServerState.Entry>> index(String attribute) {
        Map<String, List<ServerState.Entry>> nodes = new HashMap<>();
        for (ServerState.Entry node : state.all(ServerState.Kind.NODE)) {
            List<String> values = Words.list(node.text(attribute));
            (values.isEmpty() ? Set.of("") : Set.copyOf(values))
                    .forEach(value -> nodes.computeIfAbsent(value, any -> new ArrayList<>())
                            .add(node));
        }
        return nodes;
    }
}
