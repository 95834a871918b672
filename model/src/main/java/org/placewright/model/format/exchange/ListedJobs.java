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
import org.placewright.model.job.SiteFacts;
import org.placewright.model.resource.KnownAmounts;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * Builds the jobs of a scheduler's listing. Such a job has the id 0 and the scheduler's own names of nodes, and a time that the
 * listing does not give is 0. It is completed when it is resolved on a cluster.
 *
 * <p>A reader says what keeps a job waiting through its request's options: {@link JobOption.Delay}, counted from the listed time
 * of submission; {@link JobOption.ListedDependencies}; and {@link JobOption.HeldBack} for a cause that the engine lacks.
 */
public final class ListedJobs {
    /** What the listing of one node says of a job on it. */
    public record OnNode(String id, String user, long started, String node, KnownAmounts held) {}

    private ListedJobs() {}

    /** A request for so many cores in all, spread evenly. A count of 0 is taken as 1. */
    public static Request sized(int nodes, int cores) {
        int count = Math.max(1, nodes);
        return Request.of(Chunk.of(count, Chunk.Unit.NODE, Resources.ofCores(Math.max(1, cores / count))));
    }

    /** For a listing that gives only the cores on each node. */
    public static List<Share> ofCores(Map<String, Integer> cores) {
        return cores.entrySet().stream()
                .map(node -> new Share(node.getKey(), Resources.ofCores(node.getValue())))
                .toList();
    }

    /**
     * One job of a listing.
     *
     * @param reason in plain words
     * @param shares what it holds on each of its nodes, as far as the listing says. A kind that no share has is dealt out evenly
     *     from the job's totals, and then corrected by the nodes' own figures. Devices need no type.
     */
    public static Job of(
            SiteFacts site, Request request, JobState state, String reason, JobTimes times, List<Share> shares) {
        Optional<Run> run = state.isWaiting()
                ? Optional.empty()
                : Optional.of(new Run(
                        String.join(",", request.queues()), times.started(), Run.FOREVER, shares, List.of(), 0));
        OptionalLong limit = times.limit() > 0 ? OptionalLong.of(times.limit()) : OptionalLong.empty();
        return Job.queued(0, request.timed(limit, OptionalLong.empty()), times.submitted())
                .with(site)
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
        Map<String, Resources> held = new LinkedHashMap<>();
        parts.forEach(part -> held.merge(part.node(), part.held().resources(), Resources::plus));
        KnownAmounts totals = new KnownAmounts(
                held.values().stream().reduce(Resources.NONE, Resources::plus),
                ResourceKind.DECLARED.stream()
                        .filter(kind ->
                                parts.stream().allMatch(part -> part.held().knows(kind)))
                        .collect(Collectors.toSet()));
        OnNode first = parts.get(0);
        return of(
                SiteFacts.of(first.id()).withTotals(totals),
                sized(held.size(), totals.resources().cores()).named("", first.user()),
                JobState.RUNNING,
                "",
                new JobTimes(0, first.started(), 0, 0),
                held.entrySet().stream()
                        .map(node -> new Share(node.getKey(), node.getValue()))
                        .toList());
    }
}
