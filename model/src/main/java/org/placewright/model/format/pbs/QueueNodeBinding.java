package org.placewright.model.format.pbs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/**
 * Binds each queue's jobs to its nodes. The imported settings stay while they still give exactly those nodes. Otherwise
 * the queue asks for a value of the queue resource, such as Qlist, that only its nodes have. It costs the queues times
 * the nodes.
 */
record QueueNodeBinding(
        Cluster cluster,
        ServerState state,
        List<ServerState.Entry> nodes,
        PbsResources resources,
        LegalNames queueNames,
        ExportNotes notes) {
    void bind() {
        giveNodesToOwners();
        String key = DefaultChunks.DEFAULT + "." + resources.queueResource();
        List<Queue> executing = cluster.queues().stream()
                .filter(queue -> !QueueSettings.routes(queue.passthrough(), PbsVariant.PBS))
                .toList();
        executing.forEach(queue -> entry(queue).get(key).ifPresent(value -> giveValueToNodes(queue, value.value())));
        LegalNames values = new LegalNames(
                nodes.stream()
                        .flatMap(node ->
                                Words.list(node.text(DefaultChunks.AVAILABLE + "." + resources.queueResource()))
                                        .stream())
                        .toList(),
                LegalNames.Rule.allowing("!-~"));
        for (Queue queue : executing) {
            if (!getsItsNodes(queue)) {
                String value = values.newName(entry(queue).name());
                entry(queue).set(key, value);
                resources.define(resources.queueResource(), ResourceType.STRING_ARRAY, "h");
                giveValueToNodes(queue, value);
                DefaultChunks.demands(state, entry(queue)).forEach((resource, asked) -> {
                    if (cluster.members(queue).stream()
                            .anyMatch(node -> !DefaultChunks.meets(nodes.get(node), Map.of(resource, asked)))) {
                        entry(queue).unset(DefaultChunks.DEFAULT + "." + resource);
                        notes.add(
                                "a default_chunk that keeps jobs from some of the queue's nodes is left out, or must be taken off the server",
                                queue.name() + " " + resource);
                    }
                });
            }
        }
        if (executing.stream().anyMatch(queue -> entry(queue).get(key).isPresent())) {
            notes.add("queues reach their nodes through default_chunk." + resources.queueResource()
                    + ", which a user can override in select");
        }
        QueueSettings.noteRoutesWithOtherNodes(cluster, PbsVariant.PBS, notes);
    }

    /**
     * A queue that owned nodes owns those that it has now. But a node can be owned only while no other queue has it.
     */
    private void giveNodesToOwners() {
        Set<String> owners = nodes.stream()
                .map(node -> node.text("queue"))
                .filter(owner -> !owner.isEmpty())
                .collect(Collectors.toSet());
        if (cluster.queues().isEmpty()) {
            return;
        }
        nodes.forEach(node -> node.unset("queue"));
        List<Queue> executing = cluster.queues().stream()
                .filter(queue -> !QueueSettings.routes(queue.passthrough(), PbsVariant.PBS))
                .toList();
        for (Queue queue : executing) {
            NodeSet own = cluster.members(queue);
            if (owners.contains(queue.name())
                    && executing.stream()
                            .noneMatch(other -> !other.name().equals(queue.name())
                                    && cluster.members(other).intersects(own))) {
                own.stream().forEach(node -> nodes.get(node).set("queue", queueNames.of(queue.name())));
                owners.remove(queue.name());
            }
        }
        owners.stream()
                .sorted()
                .forEach(owner -> notes.add(
                        "nodes no longer belong to one queue alone, so their queue attribute is left out", owner));
    }

    private boolean getsItsNodes(Queue queue) {
        return DefaultChunks.nodesOf(new NodesByValue(state), entry(queue), DefaultChunks.demands(state, entry(queue)))
                .equals(cluster.members(queue).stream().mapToObj(nodes::get).toList());
    }

    private void giveValueToNodes(Queue queue, String value) {
        cluster.members(queue).stream()
                .mapToObj(nodes::get)
                .forEach(node -> resources.give(
                        node,
                        resources.queueResource(),
                        ResourceType.STRING_ARRAY,
                        Stream.concat(
                                        Words.list(node.text(DefaultChunks.AVAILABLE + "." + resources.queueResource()))
                                                .stream(),
                                        Stream.of(value))
                                .distinct()
                                .sorted(NaturalOrder.NAMES)
                                .collect(Collectors.joining(","))));
    }

    private ServerState.Entry entry(Queue queue) {
        return state.entry(ServerState.Kind.QUEUE, queueNames.of(queue.name()));
    }
}
