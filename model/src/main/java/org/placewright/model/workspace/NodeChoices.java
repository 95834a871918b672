package org.placewright.model.workspace;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.placement.BlockRule;
import org.placewright.model.rules.SlurmConfig;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.nodes.NodeRequirements;
import org.placewright.model.scheduler.slurm.Topologies;
import org.placewright.model.scheduler.slurm.Topology;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.scheduler.state.ReservationCalendar;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.settings.Settings;
import org.placewright.model.site.Reading;

/**
 * Nodes of a real Slurm on which a job has room now. Slurm decides when the job starts, so the jobs that wait there are in the
 * way only where it keeps nodes for them.
 */
final class NodeChoices {
    /** The job may start this many seconds after the reading, at the backfill scheduler's next pass. */
    private static final long START_SLACK = 60;

    private static final long USUAL_BACKFILL_INTERVAL = 30;
    private static final int MOST_BLOCK_GROUPS_TRIED = 16;

    private final Snapshot live;
    private final Reading reading;
    private final NodeTable nodes;
    private final HostNames names;
    private final SchedulingContext context;
    private final FreeResources free;
    private final Optional<BlockRule> blockRule;

    NodeChoices(Snapshot live, Reading reading, SchedulingContext context) {
        this.live = live;
        this.reading = reading;
        this.context = context;
        nodes = context.cluster().nodes();
        names = new HostNames(nodes.names());
        EngineState state = live.engineState();
        free = new Engine(
                        context,
                        state.withJobs(state.jobs().stream()
                                .filter(job -> job.state().holdsNodes())
                                .toList()),
                        any -> {})
                .free();
        blockRule = new Topologies(context.cluster(), context.fabric()).drawnBlocks() instanceof Topology.Blocks blocks
                ? Optional.of(blocks.rule())
                : Optional.empty();
    }

    /** @throws UnsatisfiableRequest if the job could not run on the idle cluster */
    List<ResolvedRequest> resolve(Request request) {
        return context.admission()
                .resolve(
                        Job.queued(0, request, live.clock()),
                        new ReservationCalendar(List.of(), nodes),
                        live.clock(),
                        true);
    }

    /**
     * The best nodes first. The best idle ones follow, for where Slurm counts a shared node's threads or memory otherwise than we do.
     */
    List<List<String>> of(List<ResolvedRequest> inQueues) {
        NodeSet busy = nodes.all().minus(NodeSet.of(free.open(true)));
        NodeSet promised = promised();
        NodeSet notReady = nodes.having(spec -> !spec.condition().flags().isEmpty());
        List<NodeSet> awake = choices(inQueues, promised.or(notReady), busy);
        // Nodes that have to boot are no loss if Slurm too would have to boot some.
        NodeSet asleep = nodes.having(spec -> spec.condition().flags().equals(Set.of(Condition.Flag.POWERED_DOWN)));
        return (awake.isEmpty() && promised.isEmpty() && notReady.equals(asleep)
                        ? choices(inQueues, NodeSet.EMPTY, busy)
                        : awake)
                .stream().map(nodes::names).toList();
    }

    private List<NodeSet> choices(List<ResolvedRequest> inQueues, NodeSet avoided, NodeSet busy) {
        return Stream.of(avoided, avoided.or(busy))
                .distinct()
                .flatMap(closed -> inQueues.stream()
                        .filter(request -> request.queue().get(Settings.STARTED))
                        .flatMap(request -> place(request, closed.or(reservedDuring(request))).stream())
                        .limit(1))
                .distinct()
                .toList();
    }

    private Optional<NodeSet> place(ResolvedRequest request, NodeSet avoided) {
        Optional<NodeSet> best = allocate(request, avoided);
        NodeRequirements needs = request.requirements();
        // The placer has kept each segment within a block, which is the rule for such a job.
        if (best.isEmpty()
                || blockRule.isEmpty()
                || needs.segment() > 0
                || blockRule.get().allows(best.get())) {
            return best;
        }
        NodeSet withRoom = NodeSet.of(needs.nodes())
                .minus(avoided)
                .filter(node -> free.units(node, needs.chunks().get(0).chunk(), needs.wholeNodes()) > 0);
        return blockRule.get().regions(best.get().size(), withRoom, NodeSet.of(needs.required())).stream()
                .limit(MOST_BLOCK_GROUPS_TRIED)
                .flatMap(region -> allocate(request, nodes.all().minus(region)).stream())
                .filter(blockRule.get()::allows)
                .findFirst();
    }

    private Optional<NodeSet> allocate(ResolvedRequest request, NodeSet avoided) {
        return context.allocator()
                .allocate(request.requirements(), request.placementWait(), free, avoided.toBitSet())
                .map(allocation -> NodeSet.of(allocation.working()))
                .filter(chosen -> !chosen.intersects(avoided));
    }

    /** Also those of which only some cores are reserved. */
    private NodeSet reservedDuring(ResolvedRequest request) {
        long end = request.deadline(live.clock() + START_SLACK);
        return named(reading.cluster().rules().reservations().stream()
                .filter(reservation -> reservation.start() < end && reservation.end() > live.clock())
                .flatMap(reservation -> reservation.nodes().stream()));
    }

    /** The nodes that Slurm keeps for others or still clears up, and those that a waiting job names. */
    private NodeSet promised() {
        Set<SiteNode.State> kept = Set.of(SiteNode.State.RESERVED, SiteNode.State.PLANNED, SiteNode.State.COMPLETING);
        return named(Stream.concat(
                reading.nodes().stream()
                        .filter(node -> !Collections.disjoint(node.states(), kept))
                        .map(SiteNode::name),
                queued().flatMap(job -> namedBy(job.request()).stream())));
    }

    /**
     * A job that has just come, and for which the backfill scheduler may be about to keep any of these nodes. It does not stand in
     * the way of a job that may take others.
     */
    Optional<Job> unplannedJobFor(List<String> chosen) {
        long pass = reading.cluster()
                .rules()
                .config()
                .get(SlurmConfig.SCHEDULER_PARAMETERS)
                .flatMap(parameters -> parameters.get("bf_interval"))
                .filter(seconds -> seconds.matches("\\d{1,9}"))
                .map(Long::valueOf)
                .orElse(USUAL_BACKFILL_INTERVAL);
        Cluster cluster = context.cluster();
        NodeSet ours = nodes.named(chosen);
        return queued().filter(job -> job.submitted() >= live.clock() - pass - START_SLACK
                        && job.site().estimatedStart().isEmpty()
                        && job.site().reason().matches("|None|Resources|Priority")
                        && namedBy(job.request()).size()
                                < job.request().chunks().stream()
                                        .mapToInt(Chunk::leastNodes)
                                        .sum())
                .filter(job -> job.request().queues().stream()
                        .flatMap(queue -> cluster.queue(queue).stream())
                        .anyMatch(queue -> cluster.members(queue).intersects(ours)))
                .findFirst();
    }

    private Stream<Job> queued() {
        return live.jobs().stream().filter(job -> job.state() == JobState.QUEUED);
    }

    private static List<String> namedBy(Request request) {
        return request.option(JobOption.RequiredNodes.class)
                .map(JobOption.RequiredNodes::nodes)
                .orElse(List.of());
    }

    private NodeSet named(Stream<String> listed) {
        return nodes.named(listed.map(names::resolve).toList());
    }
}
