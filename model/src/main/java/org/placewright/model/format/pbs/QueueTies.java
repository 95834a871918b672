package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NaturalOrder;
import org.placewright.model.cluster.NodeSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.Notes;

/**
 * Leads each queue's jobs to its nodes. What was imported stands while it still gives exactly those nodes; otherwise the queue
 * asks for a value of the tie resource that only its nodes have. It costs the queues times the nodes.
 */
record QueueTies(
        Cluster cluster,
        ServerState state,
        List<ServerState.Entry> nodes,
        PbsResources resources,
        LegalNames queueNames,
        Notes notes) {
    void tie() {
        releaseSharedNodes();
        String key = Chunks.DEFAULT + "." + resources.tie();
        List<Queue> executing = cluster.queues().stream()
                .filter(queue -> !QueueSettings.routes(queue.kept(), Flavour.PBS))
                .toList();
        executing.forEach(queue -> entry(queue).get(key).ifPresent(value -> offer(queue, value.value())));
        LegalNames values = new LegalNames(
                nodes.stream()
                        .flatMap(node -> Words.list(node.text(Chunks.AVAILABLE + "." + resources.tie())).stream())
                        .toList(),
                LegalNames.Rule.allowing("!-~"));
        for (Queue queue : executing) {
            if (!getsItsNodes(queue)) {
                String value = values.fresh(entry(queue).name());
                entry(queue).set(key, value);
                resources.define(resources.tie(), ResourceType.STRING_ARRAY, "h");
                offer(queue, value);
                Chunks.demands(state, entry(queue)).forEach((resource, asked) -> {
                    if (cluster.members(queue).stream()
                            .anyMatch(node -> !Chunks.meets(nodes.get(node), Map.of(resource, asked)))) {
                        entry(queue).unset(Chunks.DEFAULT + "." + resource);
                        notes.add(
                                "a default_chunk that keeps jobs from some of the queue's nodes is left out, or must be taken off the server",
                                queue.name() + " " + resource);
                    }
                });
            }
        }
        if (executing.stream().anyMatch(queue -> entry(queue).get(key).isPresent())) {
            notes.add("queues reach their nodes through default_chunk." + resources.tie()
                    + ", which a user can override in select");
        }
        cluster.queues().stream()
                .filter(queue -> !executing.contains(queue))
                .forEach(queue -> notes.add("a routing queue has the nodes of its destinations", queue.name()));
    }

    /** A node can be given to a queue outright only while the two belong to each other alone. */
    private void releaseSharedNodes() {
        Map<String, List<Integer>> owned = IntStream.range(0, nodes.size())
                .filter(node -> nodes.get(node).get("queue").isPresent())
                .boxed()
                .collect(Collectors.groupingBy(node -> nodes.get(node).text("queue")));
        owned.forEach((owner, indexes) -> {
            NodeSet own = NodeSet.of(indexes.stream().mapToInt(Integer::intValue));
            boolean stands = cluster.queue(owner)
                            .filter(queue -> cluster.members(queue).equals(own))
                            .isPresent()
                    && cluster.queues().stream()
                            .noneMatch(other -> !other.name().equals(owner)
                                    && !QueueSettings.routes(other.kept(), Flavour.PBS)
                                    && cluster.members(other).intersects(own));
            if (!stands && !cluster.queues().isEmpty()) {
                indexes.forEach(node -> nodes.get(node).unset("queue"));
                notes.add("nodes no longer belong to one queue alone, so their queue attribute is left out", owner);
            }
        });
    }

    private boolean getsItsNodes(Queue queue) {
        return Chunks.nodesOf(state, entry(queue), Chunks.demands(state, entry(queue)))
                .equals(cluster.members(queue).stream().mapToObj(nodes::get).toList());
    }

    private void offer(Queue queue, String value) {
        cluster.members(queue).stream()
                .mapToObj(nodes::get)
                .forEach(node -> resources.give(
                        node,
                        resources.tie(),
                        ResourceType.STRING_ARRAY,
                        Stream.concat(
                                        Words.list(node.text(Chunks.AVAILABLE + "." + resources.tie())).stream(),
                                        Stream.of(value))
                                .distinct()
                                .sorted(NaturalOrder.NAMES)
                                .collect(Collectors.joining(","))));
    }

    private ServerState.Entry entry(Queue queue) {
        return state.entry(ServerState.Kind.QUEUE, queueNames.of(queue.name()));
    }
}
