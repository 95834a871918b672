package org.placewright.model.scheduler.limit;

import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.OptionalInt;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedQueue;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** The fewest and the most nodes that a queue gives a job. */
public record NodeCountLimit(Cluster cluster) implements Limit {
    @Override
    public Optional<Reason> refusalBy(ResolvedQueue queue, Request request) {
        boolean isSlurms = queue.placement() == Placement.SLURM;
        OptionalInt most = queue.get(Settings.MAX_NODES);
        if (most.isPresent()
                && (isSlurms ? request.slurmSize().get(SlurmSize.Count.MIN_NODES, 1) : fewestNodes(request))
                        > most.getAsInt()) {
            return tooMany(queue, most.getAsInt());
        }
        OptionalInt fewest = queue.get(Settings.MIN_NODES);
        if (fewest.isPresent()
                && (isSlurms ? request.slurmSize().get(SlurmSize.Count.MAX_NODES, Long.MAX_VALUE) : mostNodes(request))
                        < fewest.getAsInt()) {
            return Optional.of(queue.refusal(tooFew(fewest.getAsInt())));
        }
        return isSlurms && (most.isPresent() || fewest.isPresent()) ? rangeRefusal(queue, request) : Optional.empty();
    }

    /**
     * Slurm wants the whole of a job's range within the partition's. Unless it enforces that at submission, it first raises the job to the
     * least that any of its partitions takes.
     */
    private Optional<Reason> rangeRefusal(ResolvedQueue queue, Request request) {
        SlurmSize size = request.slurmSize();
        // The queue's own, which a QOS may have lowered for this job.
        int most = cluster.queue(queue.definition().name())
                .map(own -> own.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE))
                .orElse(Integer.MAX_VALUE);
        long spreadOver = size.is(SlurmSize.Flag.SPREAD) ? cluster.nodes().size() : Long.MAX_VALUE;
        if (Math.min(spreadOver, size.get(SlurmSize.Count.MAX_NODES, 0)) > most
                && queue.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE) <= most) {
            return tooMany(queue, most);
        }
        int fewest = queue.get(Settings.MIN_NODES).orElse(1);
        if (size.get(SlurmSize.Count.MIN_NODES, 1) >= fewest || request.is(Request.Flag.ACCEPTED)) {
            return Optional.empty();
        }
        if (cluster.rules().config().enforcesPartitionLimits()) {
            return Optional.of(queue.refusal(tooFew(fewest) + ", which a job must ask for with --nodes"));
        }
        return request.queues().stream()
                        .flatMap(name -> cluster.queue(name).stream())
                        .anyMatch(other -> other.get(Settings.MIN_NODES).orElse(1) < fewest)
                ? Optional.of(queue.refusal(tooFew(fewest)))
                : Optional.empty();
    }

    private static Optional<Reason> tooMany(ResolvedQueue queue, int most) {
        return Optional.of(queue.refusal("allows a job at most " + Words.count(most, "node")));
    }

    private static String tooFew(int fewest) {
        return "takes only jobs of " + Words.count(fewest, "node") + " or more";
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
