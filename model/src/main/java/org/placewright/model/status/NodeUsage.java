package org.placewright.model.status;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.cluster.Selector;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Share;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.scheduler.state.EngineState;

/** What is in use on each node, at one moment: by running and suspended jobs, and by what a real scheduler does not list. */
public final class NodeUsage {
    private record Device(ResourceKind kind, String type) {}

    private final int[] cores;
    private final Map<ResourceKind, long[]> held = new HashMap<>();
    private final Map<Device, int[]> devices = new HashMap<>();
    private final Map<ResourceKind, BitSet> unknown = new HashMap<>();
    private final long[] job;
    private final Map<Long, String> labels = new HashMap<>();
    private final NodeSet busy;
    private final NodeSet full;
    private final NodeSet mayBeIdle;
    private final List<Job> running;
    private final long unfinished;

    public NodeUsage(NodeTable nodes, List<Job> jobs, List<UnlistedUse> unlisted) {
        cores = new int[nodes.size()];
        job = new long[nodes.size()];
        int[] largestShare = new int[nodes.size()];
        BitSet inUse = new BitSet();
        running = jobs.stream().filter(one -> one.state() == JobState.RUNNING).toList();
        unfinished = jobs.stream().filter(one -> !one.state().isFinished()).count();
        for (Job holder : jobs) {
            if (holder.state().holdsNodes()) {
                for (Share share : holder.run().orElseThrow().shares()) {
                    int node = nodes.indexOf(share.node());
                    add(node, share.held());
                    inUse.set(node);
                    if (share.cores() > largestShare[node]) {
                        largestShare[node] = share.cores();
                        job[node] = holder.id();
                    }
                }
                labels.put(holder.id(), holder.label());
            }
        }
        for (UnlistedUse use : unlisted) {
            int node = nodes.indexOf(use.node());
            if (node >= 0) {
                add(node, use.held().resources());
                inUse.set(
                        node,
                        inUse.get(node) || use.busy() || !use.held().resources().isEmpty());
                ResourceKind.DECLARED.stream()
                        .filter(kind -> !use.held().knows(kind))
                        .forEach(kind -> unknown.computeIfAbsent(kind, any -> new BitSet())
                                .set(node));
            }
        }
        busy = inUse.isEmpty() ? NodeSet.EMPTY : NodeSet.of(inUse.stream().toArray());
        mayBeIdle = NodeSet.of(unknown.getOrDefault(ResourceKind.CORES, new BitSet()))
                .minus(busy);
        full = busy.filter(node -> cores[node] >= nodes.get(node).hardware().cores());
    }

    public static NodeUsage of(NodeTable nodes, EngineState state) {
        return new NodeUsage(nodes, state.jobs(), state.unlisted());
    }

    public static NodeUsage idle(NodeTable nodes) {
        return of(nodes, EngineState.IDLE);
    }

    private void add(int node, Resources share) {
        cores[node] += share.cores();
        for (Amount amount : share.amounts()) {
            held.computeIfAbsent(amount.kind(), any -> new long[cores.length])[node] += amount.count();
            if (amount.kind().hasTypes()) {
                devices.computeIfAbsent(new Device(amount.kind(), amount.type()), any -> new int[cores.length])[node] +=
                        (int) amount.count();
            }
        }
    }

    public List<Job> running() {
        return running;
    }

    /** How many jobs run or wait. */
    public long unfinished() {
        return unfinished;
    }

    public int cores(int node) {
        return cores[node];
    }

    /** Where it {@linkplain #isKnown is not known}, this is only what the engine goes by. */
    public long amount(ResourceKind kind, int node) {
        long[] amounts = held.get(kind);
        return amounts == null ? 0 : amounts[node];
    }

    /** Of one type of device. */
    public long amount(ResourceKind kind, String type, int node) {
        int[] amounts = devices.get(new Device(kind, type));
        return amounts == null ? 0 : amounts[node];
    }

    /** False if a reading of the real cluster did not say how much of a kind the node has in use. */
    public boolean isKnown(ResourceKind kind, int node) {
        BitSet nodes = unknown.get(kind);
        return nodes == null || !nodes.get(node);
    }

    /** The id of the job that holds most of a node, or 0. */
    public long mainJob(int node) {
        return job[node];
    }

    /** Of a job that holds nodes. */
    public String labelOf(long id) {
        return labels.getOrDefault(id, "");
    }

    /** Those with no core left. */
    public NodeSet full() {
        return full;
    }

    public NodeSet busy() {
        return busy;
    }

    /** Those of which it is not known whether they are busy. */
    public NodeSet unknown() {
        return mayBeIdle;
    }

    /** Whether a node in some health is drained and still runs a job. Empty if that is not known. */
    public Optional<Boolean> isDraining(Health health, int node) {
        return health == Health.DRAINED && mayBeIdle.contains(node)
                ? Optional.empty()
                : Optional.of(health == Health.DRAINED && busy.contains(node));
    }

    /** A selector that can tell the idle, the busy and the draining nodes. */
    public Selector inform(Selector selector) {
        return selector.withUse(busy, mayBeIdle);
    }

    /** As "17 cores, memory unknown, 4 GPUs", or "nothing". */
    public String describe(NodeSet nodes) {
        return Supply.inUse(kind -> nodes.stream().allMatch(node -> isKnown(kind, node))
                ? OptionalLong.of(
                        nodes.stream().mapToLong(node -> amount(kind, node)).sum())
                : OptionalLong.empty());
    }
}
