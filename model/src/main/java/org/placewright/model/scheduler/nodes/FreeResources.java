package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.job.Chunk;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * What is free on every node, in dense arrays. Cores have an array of their own, since every job takes some and they decide
 * which nodes are open. All other kinds lie in one array, node after node, in the order of each node's {@link Slots}. Asking
 * about a node, taking and releasing cost a few steps for each slot, and allocate nothing.
 */
public final class FreeResources {
    private static final long UNLIMITED = Long.MAX_VALUE / 2;

    private final int[] cores;
    private final long[] others;

    /** The kind and type that each element of {@code others} counts. */
    private final Amount[] slots;

    /** Where each node's slots start, and then the end. */
    private final int[] firstSlot;

    /** The nodes by their hardware. */
    private final List<NodeSet> alike;

    private final int[] jobs;
    private final BitSet idle;
    private final BitSet withFreeCores;
    private final BitSet withGpus;
    private final BitSet withFreeGpus;
    private final BitSet cutOff;

    /** For the queues that may have only so many of a node's cores: how many their jobs hold on each. */
    private final Map<String, int[]> heldInQueue = new HashMap<>();

    private long freeCores;
    private long changes;

    /** The node of the latest change, or -1 if that was no loss. */
    private int lastTakenFrom = -1;

    public FreeResources(NodeTable table, BitSet cutOff) {
        this.cutOff = cutOff;
        int size = table.size();
        cores = new int[size];

        firstSlot = new int[size + 1];
        jobs = new int[size];
        idle = new BitSet(size);
        idle.set(0, size);
        withFreeCores = new BitSet(size);
        withGpus = table.having(spec -> spec.hardware().amount(ResourceKind.GPUS) > 0)
                .toBitSet();
        withFreeGpus = (BitSet) withGpus.clone();
        Map<Hardware, BitSet> byHardware = new HashMap<>();
        BitSet same = new BitSet();
        List<Amount> all = new ArrayList<>();
        List<Amount> ofNode = List.of();
        for (int node = 0; node < size; node++) {
            Hardware hardware = table.get(node).hardware();
            cores[node] = hardware.cores();
            if (node == 0 || !hardware.equals(table.get(node - 1).hardware())) {
                ofNode = Slots.of(hardware);
                same = byHardware.computeIfAbsent(hardware, any -> new BitSet());
            }
            same.set(node);
            all.addAll(ofNode);
            firstSlot[node + 1] = all.size();
            withFreeCores.set(node, cores[node] > 0);
            freeCores += cores[node];
        }
        alike = byHardware.values().stream()
                .map(nodes -> NodeSet.of(nodes.stream()))
                .toList();
        slots = all.toArray(Amount[]::new);
        others = all.stream()
                .mapToLong(slot -> slot.count() == 0 ? UNLIMITED : slot.count())
                .toArray();
    }

    public FreeResources(FreeResources other) {
        cores = other.cores.clone();
        others = other.others.clone();
        slots = other.slots;
        alike = other.alike;
        firstSlot = other.firstSlot;
        jobs = other.jobs.clone();
        idle = (BitSet) other.idle.clone();
        withFreeCores = (BitSet) other.withFreeCores.clone();
        withGpus = other.withGpus;
        withFreeGpus = (BitSet) other.withFreeGpus.clone();
        cutOff = other.cutOff;
        freeCores = other.freeCores;
        other.heldInQueue.forEach((queue, held) -> heldInQueue.put(queue, held.clone()));
    }

    /** No job of the queue must run yet. */
    public void countCoresOf(String queue) {
        heldInQueue.put(queue, new int[size()]);
    }

    /** It is 0 for a queue whose cores are not counted. */
    public int coresHeldIn(String queue, int node) {
        int[] held = heldInQueue.get(queue);
        return held == null ? 0 : held[node];
    }

    public long freeCores() {
        return freeCores;
    }

    /** It rises with each change of a node. */
    public long changes() {
        return changes;
    }

    public boolean hasOnlyTakenFrom(int node, long since) {
        return changes == since + 1 && lastTakenFrom == node;
    }

    BitSet cutOff() {
        return cutOff;
    }

    public int freeCores(int node) {
        return Math.max(0, cores[node]);
    }

    /** What is left of a kind other than cores; of an unknown amount, nothing. */
    public long knownFree(int node, ResourceKind kind) {
        long free = 0;
        for (int slot = firstSlot[node]; slot < firstSlot[node + 1]; slot++) {
            free += slots[slot].count() > 0 && slots[slot].kind().equals(kind) ? others[slot] : 0;
        }
        return free;
    }

    /** How much a node has free of a kind other than cores. An empty type is any. */
    public long free(int node, ResourceKind kind, String type) {
        long free = 0;
        for (int slot = firstSlot[node]; slot < firstSlot[node + 1]; slot++) {
            free += freeInSlot(slot, kind, type);
        }
        return free;
    }

    /** What is left of each of a node's {@link Slots}, in a new array. */
    long[] othersOf(int node) {
        return Arrays.copyOfRange(others, firstSlot[node], firstSlot[node + 1]);
    }

    int slotCount(int node) {
        return firstSlot[node + 1] - firstSlot[node];
    }

    ResourceKind kindAt(int node, int position) {
        return slots[firstSlot[node] + position].kind();
    }

    /** What is left at this position among a node's {@link Slots}, if that has this type. An empty type is any. */
    long freeAt(int node, int position, String type) {
        return freeInSlot(firstSlot[node] + position, kindAt(node, position), type);
    }

    public int size() {
        return cores.length;
    }

    /** A new array. */
    public int[] jobsOnEach() {
        return jobs.clone();
    }

    public int jobsOn(int node) {
        return jobs[node];
    }

    public boolean isIdle(int node) {
        return jobs[node] == 0;
    }

    /** These amounts as an {@link Allocation} counts them, each from the node's first slots that have some free. */
    public long[] slotsFor(int node, List<Amount> amounts) {
        long[] taken = new long[firstSlot[node + 1] - firstSlot[node]];
        for (Amount amount : amounts) {
            long missing = amount.count();
            for (int i = 0; i < taken.length; i++) {
                long part = Math.min(
                        missing, Math.max(0, freeInSlot(firstSlot[node] + i, amount.kind(), amount.type()) - taken[i]));
                taken[i] += part;
                missing -= part;
            }
        }
        return taken;
    }

    /** The GPUs that an allocation holds on the node at one of its places. */
    public int gpusOf(Allocation allocation, int at) {
        long gpus = 0;
        long[] held = allocation.others()[at];
        for (int slot = 0; slot < held.length; slot++) {
            gpus += kindAt(allocation.nodes()[at], slot).equals(ResourceKind.GPUS) ? held[slot] : 0;
        }
        return (int) gpus;
    }

    /** Whether all that an allocation holds is free. */
    public boolean covers(Allocation allocation) {
        for (int i = 0; i < allocation.nodes().length; i++) {
            int node = allocation.nodes()[i];
            for (int slot = 0; slot < allocation.others()[i].length; slot++) {
                if (allocation.others()[i][slot] > Math.max(0, others[firstSlot[node] + slot])) {
                    return false;
                }
            }
            if (allocation.cores()[i] > freeCores(node)) {
                return false;
            }
        }
        return true;
    }

    /** The nodes that a job could have some of. Callers must not change the set. */
    public BitSet open(boolean wholeNodes) {
        return wholeNodes ? idle : withFreeCores;
    }

    /** No other node has a GPU free. Callers must not change the set. */
    public BitSet withFreeGpus() {
        return withFreeGpus;
    }

    /** How many of a chunk's units a node could take now. */
    public int units(int node, Chunk chunk, boolean wholeNodes) {
        if (cores[node] <= 0 || (wholeNodes && jobs[node] > 0)) {
            return 0;
        }
        Resources each = chunk.each();
        long units = each.cores() == 1 ? cores[node] : cores[node] / each.cores();
        if (needsMoreThanCores(chunk)) {
            units = Math.min(
                    units,
                    Math.min(unitsBy(each, node, chunk), unitsBy(chunk.packing().perNode(), node, chunk)));
        }
        return (int) Math.max(
                0,
                Math.min(
                        units,
                        chunk.unit() == Chunk.Unit.NODE
                                ? 1
                                : Math.min(chunk.count(), chunk.packing().mostPerNode())));
    }

    /** Of these nodes, those that could hold a unit. All nodes must be idle, so that one answers for all with its hardware. */
    public NodeSet holdingAUnit(NodeSet among, Chunk chunk) {
        return among.and(NodeSet.union(alike.stream().filter(nodes -> units(nodes.first(), chunk, false) > 0)));
    }

    /** How many units these nodes could hold in all. All nodes must be idle. */
    public long unitsOn(NodeSet among, Chunk chunk) {
        return alike.stream()
                .mapToLong(nodes -> (long) units(nodes.first(), chunk, false) * nodes.shared(among))
                .sum();
    }

    static boolean needsMoreThanCores(Chunk chunk) {
        return chunk.each().amounts().size() > 1 || !chunk.packing().perNode().isEmpty();
    }

    /** How many units fit by the kinds that these needs name, cores aside. */
    private long unitsBy(Resources needs, int node, Chunk chunk) {
        long units = Long.MAX_VALUE;
        for (int i = 0; i < needs.amounts().size(); i++) {
            ResourceKind kind = needs.amounts().get(i).kind();
            if (!kind.equals(ResourceKind.CORES)) {
                long left = free(node, kind, chunk.type(kind))
                        - chunk.packing().perNode().amount(kind);
                long each = chunk.each().amount(kind);
                units = left < 0 ? 0 : each == 0 ? units : Math.min(units, left / each);
            }
        }
        return units;
    }

    /** On one node, has free what the other has. */
    public void copy(FreeResources other, int node) {
        setCores(node, other.cores[node]);
        System.arraycopy(other.others, firstSlot[node], others, firstSlot[node], firstSlot[node + 1] - firstSlot[node]);
        setJobs(node, other.jobs[node]);
        heldInQueue.forEach((queue, held) -> held[node] = other.coresHeldIn(queue, node));
        withFreeGpus.set(node, other.withFreeGpus.get(node));
    }

    /** On one node, keeps only what the other has free too. */
    public void lowerTo(FreeResources other, int node) {
        setCores(node, Math.min(cores[node], other.cores[node]));
        for (int slot = firstSlot[node]; slot < firstSlot[node + 1]; slot++) {
            others[slot] = Math.min(others[slot], other.others[slot]);
        }
        setJobs(node, Math.max(jobs[node], other.jobs[node]));
        heldInQueue.forEach((queue, held) -> held[node] = Math.max(held[node], other.coresHeldIn(queue, node)));
    }

    public void take(Allocation allocation) {
        change(allocation, -1);
    }

    public void release(Allocation allocation) {
        change(allocation, 1);
    }

    private void change(Allocation allocation, int sign) {
        for (int at = 0; at < allocation.nodes().length; at++) {
            change(allocation, at, sign);
        }
    }

    /** Releases, or with the sign -1 takes, what an allocation holds on the node at one of its places. */
    public void change(Allocation allocation, int at, int sign) {
        int node = allocation.nodes()[at];
        setCores(node, cores[node] + sign * allocation.cores()[at]);
        long[] held = allocation.others()[at];
        for (int slot = 0; slot < held.length; slot++) {
            others[firstSlot[node] + slot] += sign * held[slot];
        }
        if (held.length > 0 && withGpus.get(node)) {
            withFreeGpus.set(node, sign > 0 || free(node, ResourceKind.GPUS, "") > 0);
        }
        setJobs(node, jobs[node] - sign);
        int[] inQueue = heldInQueue.isEmpty() ? null : heldInQueue.get(allocation.queue());
        if (inQueue != null) {
            inQueue[node] -= sign * allocation.cores()[at];
        }
    }

    /** An edit can shrink a node below what its jobs hold; that deficit is not taken from other nodes. */
    private void setCores(int node, int free) {
        changes++;
        lastTakenFrom = free < cores[node] ? node : -1;
        freeCores += Math.max(0, free) - freeCores(node);
        if ((free > 0) != (cores[node] > 0)) {
            withFreeCores.set(node, free > 0);
        }
        cores[node] = free;
    }

    private void setJobs(int node, int count) {
        if ((count == 0) != (jobs[node] == 0)) {
            idle.set(node, count == 0);
        }
        jobs[node] = count;
    }

    private long freeInSlot(int slot, ResourceKind kind, String type) {
        boolean suits = slots[slot].kind().equals(kind)
                && (type.isEmpty() || slots[slot].type().equalsIgnoreCase(type));
        return suits ? Math.max(0, others[slot]) : 0;
    }
}
