package org.placewright.model.scheduler.limit;

import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalInt;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** The fewest and the most nodes that a queue gives a job. */
public record NodeCountLimit() implements Limit {
    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        OptionalInt most = queue.get(Settings.MAX_NODES);
        if (most.isPresent() && fewestNodes(request) > most.getAsInt()) {
            return Optional.of(queue.refusal("allows a job at most " + Words.count(most.getAsInt(), "node")));
        }
        OptionalInt fewest = queue.get(Settings.MIN_NODES);
        return fewest.isPresent() && mostNodes(request) < fewest.getAsInt()
                ? Optional.of(
                        queue.refusal("takes only jobs of " + Words.count(fewest.getAsInt(), "node") + " or more"))
                : Optional.empty();
    }

    /** Chunks of tasks may share nodes, and chunks of nodes may not. */
    private static long fewestNodes(Request request) {
        LongSummaryStatistics least =
                request.chunks().stream().mapToLong(Chunk::leastNodes).summaryStatistics();
        return request.chunks().stream().allMatch(chunk -> chunk.unit() == Chunk.Unit.NODE)
                ? least.getSum()
                : least.getMax();
    }

    private static long mostNodes(Request request) {
        return request.chunks().stream()
                .mapToLong(chunk -> Math.min(
                        chunk.packing().mostNodes(),
                        chunk.unit() == Chunk.Unit.TASK ? chunk.count() : Integer.MAX_VALUE))
                .sum();
    }
}
