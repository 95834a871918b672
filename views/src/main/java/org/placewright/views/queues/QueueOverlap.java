package org.placewright.views.queues;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Words;

/** The nodes split into parts, each in exactly the same queues. Costs the number of queues times the number of parts. */
public final class QueueOverlap {
    public record Segment(List<String> queues, NodeSet nodes) {
        public String label() {
            return Words.count(nodes.size(), "node")
                    + (queues.isEmpty() ? " in no queue" : " in " + String.join(" and ", queues));
        }
    }

    private QueueOverlap() {}

    /** Larger queues split first, so that each stays in as few pieces as may be. */
    public static List<Segment> parts(Cluster cluster) {
        List<Segment> parts = List.of(new Segment(List.of(), cluster.nodes().all()));
        for (Queue queue : largestFirst(cluster)) {
            NodeSet members = cluster.members(queue);
            parts = parts.stream()
                    .flatMap(part -> Stream.of(
                            new Segment(
                                    Stream.concat(part.queues().stream(), Stream.of(queue.name()))
                                            .toList(),
                                    part.nodes().and(members)),
                            new Segment(part.queues(), part.nodes().minus(members))))
                    .filter(part -> !part.nodes().isEmpty())
                    .toList();
        }
        return parts;
    }

    public static List<Queue> largestFirst(Cluster cluster) {
        return cluster.effectiveQueues().stream()
                .sorted(Comparator.comparingInt(queue -> -cluster.members(queue).size()))
                .toList();
    }
}
