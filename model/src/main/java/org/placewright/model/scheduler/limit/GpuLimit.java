package org.placewright.model.scheduler.limit;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Limits;
import org.placewright.model.text.Words;

/** The most GPUs that a queue gives a job. */
public record GpuLimit(Cluster cluster) implements Limit {
    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        OptionalInt most = queue.definition().limits().of(Limits.Count.MAX_GPUS);
        if (most.isEmpty() || request.chunks().stream().mapToLong(Chunk::gpus).sum() <= most.getAsInt()) {
            return Optional.empty();
        }
        if (most.getAsInt() > 0) {
            return Optional.of(queue.refusal("allows a job at most " + Words.count(most.getAsInt(), "GPU")));
        }
        List<String> others = cluster.effectiveQueues().stream()
                .filter(other ->
                        other.limits().handsOutGpus() && cluster.nodes().gpus(cluster.members(other)) > 0)
                .map(Queue::name)
                .toList();
        return Optional.of(queue.refusal(
                "hands out no GPUs" + (others.isEmpty() ? "" : "; these queues do: " + Words.some(others, 8))));
    }
}
