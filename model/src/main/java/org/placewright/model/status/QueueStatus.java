package org.placewright.model.status;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Connectivity;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.node.NodeSet;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.slurm.Topologies;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/**
 * A queue at one moment. The largest jobs are of whole nodes that are idle, connected and not set aside, within the queue's
 * limit and Slurm's block rule; whether such a job may pass those that wait depends on its length. A figure is empty if it is not known.
 *
 * @param types for each kind of device, its supply by type
 */
public record QueueStatus(
        String name,
        OptionalLong running,
        OptionalLong waiting,
        OptionalLong blocked,
        OptionalLong idleNodes,
        Map<ResourceKind, Supply> supplies,
        Map<ResourceKind, SortedMap<String, Supply>> types,
        OptionalLong largestOnOneSwitch,
        OptionalLong largest) {
    public static List<QueueStatus> of(Cluster cluster, Fabric fabric, EngineState state) {
        Availability availability = Availability.of(cluster.nodes(), state);
        NodeUsage usage = availability.usage();
        Connectivity connectivity = Connectivity.usable(cluster, fabric);
        List<NodeSet> parts = connectivity.splitParts().isEmpty()
                ? fabric.islands().stream()
                        .map(island -> NodeSet.of(island.nodes()))
                        .toList()
                : connectivity.splitParts();
        Topologies topologies = new Topologies(cluster, fabric);
        String usual = cluster.defaultQueue().map(Queue::name).orElse("");
        boolean jobsAreKnown = jobsAreKnown(cluster, state);
        return cluster.effectiveQueues().stream()
                .map(queue -> {
                    NodeSet members = cluster.members(queue);
                    NodeSet idle = availability.usable(members).minus(usage.busy());
                    boolean idleIsKnown = !idle.intersects(usage.unknown());
                    NodeSet joined = idle.filter(node -> !connectivity.cutOff().get(node));
                    Optional<BlockRule> rule =
                            Placement.of(queue.inheriting(cluster.settings()).settings()) == Placement.SLURM
                                            && topologies.of(queue) instanceof Topology.Blocks blocks
                                    ? Optional.of(blocks.rule())
                                            .filter(own -> own.blocks().stream().anyMatch(members::intersects))
                                    : Optional.empty();
                    ToIntFunction<NodeSet> largestAmong = some -> rule.map(own -> own.largestJob(
                                    some, queue.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE)))
                            .orElseGet(some::size);
                    NodeSet startable = rule.map(own -> idle.and(NodeSet.union(own.blocks().stream())))
                            .orElse(idle);
                    Map<JobState, Long> counts = state.jobs().stream()
                            .filter(job ->
                                    (job.queue().isEmpty() || cluster.queues().isEmpty())
                                            ? usual.equals(queue.name())
                                            : Words.list(job.queue()).contains(queue.name()))
                            .collect(Collectors.groupingBy(Job::state, Collectors.summingLong(Job::tasksInArray)));
                    ToLongFunction<JobState> count = wanted -> counts.getOrDefault(wanted, 0L);
                    Map<ResourceKind, Supply> supplies = new HashMap<>();
                    Map<ResourceKind, SortedMap<String, Supply>> types = new HashMap<>();
                    for (ResourceKind kind : ResourceKind.DECLARED) {
                        UnaryOperator<Supply> offered = supply -> queue.handsOut(kind) ? supply : supply.withNoneFree();
                        supplies.put(kind, offered.apply(availability.of(kind, members)));
                        if (kind.hasTypes()) {
                            SortedMap<String, Supply> byType = availability.byType(kind, members);
                            byType.replaceAll((type, supply) -> offered.apply(supply));
                            types.put(kind, byType);
                        }
                    }
                    return new QueueStatus(
                            queue.name(),
                            ifKnown(jobsAreKnown, count.applyAsLong(JobState.RUNNING)),
                            ifKnown(
                                    jobsAreKnown,
                                    count.applyAsLong(JobState.QUEUED) + count.applyAsLong(JobState.HELD)),
                            ifKnown(jobsAreKnown, count.applyAsLong(JobState.BLOCKED)),
                            ifKnown(idleIsKnown, idle.size()),
                            supplies,
                            types,
                            ifKnown(
                                    idleIsKnown,
                                    admitted(
                                            queue,
                                            startable,
                                            fabric.islands().stream()
                                                    .flatMap(Island::leaves)
                                                    .mapToInt(leaf ->
                                                            largestAmong.applyAsInt(joined.and(NodeSet.of(leaf)))))),
                            ifKnown(
                                    idleIsKnown,
                                    admitted(
                                            queue,
                                            startable,
                                            parts.stream().map(joined::and).mapToInt(largestAmong))));
                })
                .toList();
    }

    /** Not where nodes are in use by no listed job, and the reading has no job at all or the site hides other users'. */
    static boolean jobsAreKnown(Cluster cluster, EngineState state) {
        boolean hidesJobs = cluster.settings()
                .rules()
                .config()
                .values()
                .list(SlurmConfig.PRIVATE_DATA)
                .contains("jobs");
        return state.unlisted().isEmpty()
                || (!hidesJobs && state.jobs().stream().anyMatch(Job::isReal));
    }

    private static OptionalLong ifKnown(boolean known, long value) {
        return known ? OptionalLong.of(value) : OptionalLong.empty();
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

    public Supply supply(ResourceKind kind) {
        return Objects.requireNonNull(supplies.get(kind));
    }

    public SortedMap<String, Supply> byType(ResourceKind kind) {
        return types.getOrDefault(kind, Collections.emptySortedMap());
    }

    /** By their titles, in the order in which they are shown. */
    public static Map<String, Function<QueueStatus, String>> columns() {
        Map<String, Function<QueueStatus, String>> columns = new LinkedHashMap<>();
        columns.put("Queue", QueueStatus::name);
        columns.put("Running", queue -> Words.orUnknown(queue.running, Words::number));
        columns.put("Waiting", queue -> Words.orUnknown(queue.waiting, Words::number));
        columns.put("Blocked", queue -> Words.orUnknown(queue.blocked, Words::number));
        columns.put("Idle nodes", queue -> Words.orUnknown(queue.idleNodes, Words::number));
        for (ResourceKind kind : ResourceKind.DECLARED) {
            columns.put(
                    "Free " + kind.label(),
                    queue -> queue.supply(kind).freeText(kind) + Supply.freeTypes(queue.byType(kind)));
        }
        columns.put(
                "Largest job on one switch",
                queue -> Words.orUnknown(queue.largestOnOneSwitch, size -> Words.count(size, "node")));
        columns.put("Largest job now", queue -> Words.orUnknown(queue.largest, size -> Words.count(size, "node")));
        columns.put("In use", queue -> Supply.inUse(kind -> queue.supply(kind).used()));
        return columns;
    }
}
