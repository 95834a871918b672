package org.placewright.model.status;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/**
 * A queue at one moment. The largest jobs are of whole nodes that are idle, connected and not set aside, within the queue's
 * limit; whether such a job may pass those that wait depends on its length.
 */
public record QueueStatus(
        String name,
        int running,
        int waiting,
        int blocked,
        int idleNodes,
        Resources free,
        int largestOnOneSwitch,
        int largest) {
    public static List<QueueStatus> of(Cluster cluster, Fabric fabric, EngineState state) {
        NodeTable nodes = cluster.nodes();
        NodeUsage usage = NodeUsage.of(nodes, state);
        Connectivity connectivity = Connectivity.usable(cluster, fabric);
        NodeSet setAside = NodeSet.union(Stream.concat(
                        state.reservations().stream()
                                .filter(reservation ->
                                        reservation.start() <= state.now() && state.now() < reservation.end())
                                .map(Reservation::nodes),
                        state.jobs().stream().flatMap(job -> job.run().stream()).map(Run::spare))
                .map(nodes::named));
        NodeSet open = nodes.where(
                        node -> node.health().takesJobs() && node.hardware().cores() > 0)
                .minus(setAside);
        List<NodeSet> parts = connectivity.splitParts().isEmpty()
                ? fabric.islands().stream()
                        .map(island -> NodeSet.of(island.nodes()))
                        .toList()
                : connectivity.splitParts();
        String usual = cluster.defaultQueue().map(Queue::name).orElse("");
        return cluster.effectiveQueues().stream()
                .map(queue -> {
                    // Nothing else is of use on a node that has no core left.
                    NodeSet usable = cluster.members(queue)
                            .and(open)
                            .filter(node -> usage.cores(node)
                                    < nodes.get(node).hardware().cores());
                    NodeSet idle = usable.minus(usage.busy());
                    NodeSet joined = idle.filter(node -> !connectivity.cutOff().get(node));
                    Map<JobState, Long> counts = state.jobs().stream()
                            .filter(job ->
                                    (job.queue().isEmpty() || cluster.queues().isEmpty())
                                            ? usual.equals(queue.name())
                                            : Words.list(job.queue()).contains(queue.name()))
                            .collect(Collectors.groupingBy(Job::state, Collectors.counting()));
                    ToIntFunction<JobState> count =
                            wanted -> counts.getOrDefault(wanted, 0L).intValue();
                    return new QueueStatus(
                            queue.name(),
                            count.applyAsInt(JobState.RUNNING),
                            count.applyAsInt(JobState.QUEUED) + count.applyAsInt(JobState.HELD),
                            count.applyAsInt(JobState.BLOCKED),
                            idle.size(),
                            Resources.of(
                                    nodes.kinds(),
                                    kind -> queue.handsOut(kind)
                                            ? usable.stream()
                                                    .mapToLong(node -> Math.max(
                                                            0,
                                                            nodes.get(node)
                                                                            .hardware()
                                                                            .amount(kind)
                                                                    - usage.amount(kind, node)))
                                                    .sum()
                                            : 0),
                            admitted(
                                    queue,
                                    idle,
                                    fabric.islands().stream()
                                            .flatMap(Island::leaves)
                                            .mapToInt(leaf -> (int) IntStream.of(leaf)
                                                    .filter(joined::contains)
                                                    .count())),
                            admitted(queue, idle, parts.stream().mapToInt(joined::shared)));
                })
                .toList();
    }

    private static int admitted(Queue queue, NodeSet idle, IntStream groups) {
        int size = Math.min(
                Math.max(Math.min(1, idle.size()), groups.max().orElse(0)),
                queue.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE));
        return queue.is(Settings.ENABLED)
                        && queue.is(Settings.STARTED)
                        && size >= queue.get(Settings.MIN_NODES).orElse(1)
                ? size
                : 0;
    }

    /** By their titles, in the order in which they are shown. */
    public static Map<String, Function<QueueStatus, String>> columns() {
        Map<String, Function<QueueStatus, String>> columns = new LinkedHashMap<>();
        columns.put("Queue", QueueStatus::name);
        columns.put("Running", queue -> Words.number(queue.running));
        columns.put("Waiting", queue -> Words.number(queue.waiting));
        columns.put("Blocked", queue -> Words.number(queue.blocked));
        columns.put("Idle nodes", queue -> Words.number(queue.idleNodes));
        for (ResourceKind kind : ResourceKind.DECLARED) {
            columns.put("Free " + kind.label(), queue -> kind.figure(queue.free.amount(kind)));
        }
        columns.put("Largest job on one switch", queue -> Words.count(queue.largestOnOneSwitch, "node"));
        columns.put("Largest job now", queue -> Words.count(queue.largest, "node"));
        return columns;
    }
}
