package org.placewright.model.format.pbs;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.placewright.model.text.Words;

/** Which nodes a queue's {@code default_chunk} leads its jobs to. */
final class DefaultChunks {
    static final String DEFAULT = "default_chunk";
    static final String AVAILABLE = "resources_available";

    private DefaultChunks() {}

    /** The flags and names that the queue's jobs ask of a node, by resource. Amounts do not choose nodes. */
    static Map<String, String> demands(ServerState state, ServerState.Entry queue) {
        Map<String, String> demands = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Stream.of(state.only(ServerState.Kind.SERVER), queue)
                .flatMap(entry -> entry.settings().stream())
                .forEach(setting -> setting.under(DEFAULT)
                        .filter(name -> !isAmount(type(state, name, setting.value())))
                        .ifPresent(name -> demands.put(name, setting.value())));
        return demands;
    }

    static ResourceType type(ServerState state, String resource, String value) {
        return state.find(ServerState.Kind.RESOURCE, resource)
                .flatMap(entry -> ResourceType.named(entry.text("type")))
                .or(() -> Optional.ofNullable(ResourceType.ON_NODES.get(resource)))
                .orElseGet(() -> ResourceType.guessed(value));
    }

    /** A name matches any one of the node's values, and an unset flag is False. */
    static boolean meets(ServerState.Entry node, Map<String, String> demands) {
        return demands.entrySet().stream().allMatch(demand -> {
            String has = node.get(AVAILABLE + "." + demand.getKey())
                    .map(ServerState.Setting::value)
                    .orElse(demand.getKey().matches("host|vnode") ? node.name() : "");
            return demand.getValue().matches("(?i)true|false")
                    ? has.equalsIgnoreCase("true") == demand.getValue().equalsIgnoreCase("true")
                    : Words.list(has).contains(demand.getValue());
        });
    }

    /** The nodes that the queue's jobs can get. A queue that owns nodes has only those, and the others share the rest. */
    static List<ServerState.Entry> nodesOf(NodesByValue nodes, ServerState.Entry queue, Map<String, String> demands) {
        String owner = nodes.with("queue", queue.name()).isEmpty() ? "" : queue.name();
        // A flag may be unset or spelt in any case, and a host or a vnode may go by the node's name.
        Stream<List<ServerState.Entry>> listing = demands.entrySet().stream()
                .filter(demand -> !demand.getKey().matches("host|vnode")
                        && !demand.getValue().matches("(?i)true|false"))
                .map(demand -> nodes.with(AVAILABLE + "." + demand.getKey(), demand.getValue()));
        List<ServerState.Entry> fewest = Stream.concat(Stream.of(nodes.with("queue", owner)), listing)
                .min(Comparator.comparingInt(List::size))
                .orElseThrow();
        return demands.isEmpty()
                ? fewest
                : fewest.stream()
                        .filter(node -> node.text("queue").equals(owner) && meets(node, demands))
                        .toList();
    }

    private static boolean isAmount(ResourceType type) {
        return type == ResourceType.LONG || type == ResourceType.FLOAT || type == ResourceType.SIZE;
    }
}
