package org.placewright.model.check;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Resources;
import org.placewright.model.settings.Settings;
import org.placewright.model.wiring.Wiring;

/** How a running cluster differs from its design, in what a scheduler can show of one: nodes, tags, queues, and any sets or topology that it has. */
public final class Drift {
    private Drift() {}

    /** Added is what only the running cluster has. Both must call a node by the same name. */
    public static List<Difference> between(Cluster design, Cluster running) {
        // Of a node that the scheduler hides, only its queues are known.
        Set<String> hidden = Set.copyOf(running.nodes()
                .names(running.nodes().having(spec -> spec.condition().flags().contains(Condition.Flag.UNLISTED))));
        return Differences.semantic(comparable(design, running, hidden), comparable(running, design, hidden));
    }

    private static Cluster comparable(Cluster cluster, Cluster other, Set<String> hidden) {
        NodeSet unknown = cluster.nodes().named(hidden);
        Function<NodeGroup, Members> listed =
                group -> new Members.Listed(cluster.nodes().names(cluster.members(group)));
        NodeTable nodes = new NodeTable(cluster.nodes().list().stream()
                .map(node -> {
                    int twin = other.nodes().indexOf(node.name());
                    Hardware own = hidden.contains(node.name()) ? Hardware.UNKNOWN : node.hardware();
                    Hardware twins = twin >= 0 ? other.nodes().get(twin).hardware() : Hardware.UNKNOWN;
                    return new Node(
                            node.name(),
                            NodeSpec.of(new Hardware(Resources.of(
                                    cluster.nodes().kinds(),
                                    kind -> kind.mayBeUnknown() && !twins.states(kind) ? 0 : own.amount(kind)))));
                })
                .toList());
        boolean knowsDefault = cluster.assumedDefaultQueue().isEmpty()
                && other.assumedDefaultQueue().isEmpty();
        return Cluster.empty(cluster.name())
                .withNodes(nodes)
                .withWiring(other.wiring().switches().isEmpty() ? Wiring.NONE : cluster.wiring())
                .withTags(cluster.tags().stream()
                        .filter(tag -> !cluster.members(tag).minus(unknown).isEmpty())
                        .flatMap(tag -> tag.spellings().stream()
                                .map(name -> Tag.of(
                                        name,
                                        new Members.Listed(cluster.nodes()
                                                .names(cluster.members(tag).minus(unknown))))))
                        .toList())
                .withQueues(cluster.queues().stream()
                        .filter(any -> !other.queues().isEmpty())
                        .map(queue -> Queue.of(queue.name(), listed.apply(queue))
                                .with(
                                        Settings.DEFAULT,
                                        knowsDefault && cluster.defaultQueue().equals(Optional.of(queue)))
                                .with(Settings.ENABLED, queue.is(Settings.ENABLED))
                                .with(Settings.STARTED, queue.is(Settings.STARTED))
                                .with(Settings.MAX_TIME, queue.get(Settings.MAX_TIME)))
                        .toList())
                .withSets(cluster.sets().stream()
                        .filter(any -> !other.sets().isEmpty())
                        .map(set -> set.withMembers(listed.apply(set)))
                        .toList());
    }
}
