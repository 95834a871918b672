package org.placewright.model.format.exchange;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.resource.Resources;

/**
 * Builds the jobs of a scheduler's listing. Such a job has the id 0 and the scheduler's own names of nodes, and a time or a
 * number of cores that the listing does not give is 0. It is completed when it is resolved on a cluster.
 */
public final class ListedJobs {
    /** What the listing of one node says of a job on it. */
    public record OnNode(String id, String user, long started, String node, int cores) {}

    private ListedJobs() {}

    /** A request for so many cores in all, spread evenly. A count of 0 is taken as 1. */
    public static Request sized(int nodes, int cores) {
        int count = Math.max(1, nodes);
        return Request.of(Chunk.of(count, Chunk.Unit.NODE, Resources.ofCores(Math.max(1, cores / count))));
    }

    /** The cores are those that it holds on each of its nodes. */
    public static Job of(
            String id, Request request, JobState state, String reason, JobTimes times, Map<String, Integer> cores) {
        List<Share> shares = cores.entrySet().stream()
                .map(node -> new Share(node.getKey(), Resources.ofCores(node.getValue())))
                .toList();
        Optional<Run> run = state.isWaiting()
                ? Optional.empty()
                : Optional.of(new Run(
                        String.join(",", request.queues()), times.started(), Run.FOREVER, shares, List.of(), 0));
        OptionalLong limit = times.limit() > 0 ? OptionalLong.of(times.limit()) : OptionalLong.empty();
        return Job.queued(0, request.timed(limit, OptionalLong.empty()), times.submitted())
                .knownAs(id)
                .reported(state, run, times.ended(), reason);
    }

    /** Each job once, however many nodes list it. */
    public static List<Job> onNodes(Stream<OnNode> parts) {
        return parts
                .collect(Collectors.groupingBy(OnNode::id, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ListedJobs::running)
                .toList();
    }

    private static Job running(List<OnNode> parts) {
        Map<String, Integer> cores = new LinkedHashMap<>();
        parts.forEach(part -> cores.merge(part.node(), part.cores(), Integer::sum));
        OnNode first = parts.get(0);
        Request request = sized(
                        cores.size(), parts.stream().mapToInt(OnNode::cores).sum())
                .named("", first.user());
        return of(first.id(), request, JobState.RUNNING, "", new JobTimes(0, first.started(), 0, 0), cores);
    }
}
