package org.placewright.model.scheduler.limit;

import java.util.List;
import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.text.Words;

/** The most of each kind of resource that a queue gives one job. */
public record ResourceLimit(Cluster cluster) implements Limit {
    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        for (Amount most : queue.definition().mostPerJob()) {
            ResourceKind kind = most.kind();
            if (Chunk.total(request.chunks()).amount(kind) > most.count()) {
                return Optional.of(queue.refusal(
                        most.count() > 0 ? "allows a job at most " + kind.describe(most.count()) : handsOutNone(kind)));
            }
        }
        return Optional.empty();
    }

    private String handsOutNone(ResourceKind kind) {
        List<String> others = cluster.effectiveQueues().stream()
                .filter(other -> other.handsOut(kind) && cluster.nodes().total(kind, cluster.members(other)) > 0)
                .map(Queue::name)
                .toList();
        return "hands out no " + kind.label() + (others.isEmpty() ? "" : "; these queues do: " + Words.some(others, 8));
    }
}
