package org.placewright.model.replay;

import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;

/** A workload in order of submission, and the records of its file that are not in it. */
public record Trace(List<Trace.Entry> entries, SkippedLines skips) {
    public static final long UNKNOWN = -1;

    /**
     * One job.
     *
     * @param nodes how many nodes its cores are spread over; 0 is any number
     * @param realWait how long it waited on the real cluster, or {@link #UNKNOWN}
     */
    public record Entry(
            String id,
            int line,
            long submitted,
            int cores,
            int nodes,
            long estimateSeconds,
            long runSeconds,
            String user,
            String queue,
            long realWait) {
        /** In its own queue if the cluster has one of that name. */
        public Request request(Cluster cluster) {
            Chunk chunk = nodes == 0
                    ? Chunk.cores(cores)
                    : Chunk.of(nodes, Chunk.Unit.NODE, Resources.ofCores((cores - 1) / nodes + 1));
            return new Request(
                    "",
                    user,
                    cluster.queue(queue).isPresent() ? List.of(queue) : List.of(),
                    List.of(chunk),
                    new Selection.All(),
                    OptionalLong.of(estimateSeconds),
                    OptionalLong.of(runSeconds),
                    Set.of(),
                    List.of());
        }
    }

    public Trace {
        entries = Collections.unmodifiableList(PackedEntries.bySubmission(entries));
    }

    public static Trace none() {
        return new Trace(List.of(), new SkippedLines(""));
    }

    public boolean namesAQueueOf(Cluster cluster) {
        Set<String> names = cluster.queues().stream().map(Queue::name).collect(Collectors.toSet());
        return entries.stream().anyMatch(entry -> names.contains(entry.queue()));
    }

    public long firstSubmission() {
        return entries.isEmpty() ? 0 : entries.get(0).submitted();
    }

    public long lastSubmission() {
        return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).submitted();
    }
}
