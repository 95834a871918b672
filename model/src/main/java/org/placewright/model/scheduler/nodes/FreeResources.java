package org.placewright.model.scheduler.nodes;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Resources;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeTable;
import org.placewright.model.placement.PlacementRequest;

/** The free cores, memory and GPUs of every node. */
public final class FreeResources {
    private static final long UNLIMITED = Long.MAX_VALUE / 2;

    private final NodeTable table;
    private final int[] cores;
    private final long[] memoryMiB;
    private final int[] gpus;

    /** Where each node's kinds of GPU start in {@code gpus}. */
    private final int[] firstGpu;

    private final int[] jobs;
    private final BitSet idle;
    private final BitSet withFreeCores;
    private final BitSet cutOff;
    private long freeCores;

    public FreeResources(NodeTable table, BitSet cutOff) {
        this.table = table;
        this.cutOff = cutOff;
        int size = table.size();
        cores = new int[size];
        memoryMiB = new long[size];
        firstGpu = new int[size + 1];
        jobs = new int[size];
        idle = new BitSet(size);
        idle.set(0, size);
        withFreeCores = new BitSet(size);
        IntStream.Builder gpuCounts = IntStream.builder();
        for (int node = 0; node < size; node++) {
            Hardware hardware = table.get(node).hardware();
            cores[node] = hardware.cores();
            memoryMiB[node] = hardware.memoryMiB() == 0 ? UNLIMITED : hardware.memoryMiB();
            hardware.gpus().forEach(gpu -> gpuCounts.add(gpu.count()));
            firstGpu[node + 1] = firstGpu[node] + hardware.gpus().size();
            withFreeCores.set(node, cores[node] > 0);
            freeCores += cores[node];
        }
        gpus = gpuCounts.build().toArray();
    }

    public FreeResources(FreeResources other) {
        table = other.table;
        cores = other.cores.clone();
        memoryMiB = other.memoryMiB.clone();
        gpus = other.gpus.clone();
        firstGpu = other.firstGpu;
        jobs = other.jobs.clone();
        idle = (BitSet) other.idle.clone();
        withFreeCores = (BitSet) other.withFreeCores.clone();
        cutOff = other.cutOff;
        freeCores = other.freeCores;
    }

    public long freeCores() {
        return freeCores;
    }

    BitSet cutOff() {
        return cutOff;
    }

    public int freeCores(int node) {
        return Math.max(0, cores[node]);
    }

    /** Of a node whose memory is not known, none. */
    long freeMemoryMiB(int node) {
        return memoryMiB[node] > UNLIMITED / 2 ? 0 : memoryMiB[node];
    }

    int freeGpus(int node, String type) {
        int free = 0;
        for (int kind = 0; kind < kinds(node); kind++) {
            free += freeGpus(node, kind, type);
        }
        return free;
    }

    /** The nodes that a job could have some of. Callers must not change the set. */
    public BitSet open(boolean wholeNodes) {
        return wholeNodes ? idle : withFreeCores;
    }

    /** How many of a chunk's units a node could take now. */
    public int units(int node, Chunk chunk, boolean wholeNodes) {
        if (cores[node] <= 0 || (wholeNodes && jobs[node] > 0)) {
            return 0;
        }
        Resources each = chunk.each();
        Resources fixed = chunk.packing().perNode();
        long units = each.cores() == 1 ? cores[node] : cores[node] / each.cores();
        if (each.memoryMiB() + fixed.memoryMiB() > 0) {
            units = Math.min(units, times(memoryMiB[node] - fixed.memoryMiB(), each.memoryMiB()));
        }
        if (each.gpus() > 0 || fixed.gpus() > 0) {
            units = Math.min(units, times((long) freeGpus(node, gpuType(chunk)) - fixed.gpus(), each.gpus()));
        }
        return (int) Math.max(
                0,
                Math.min(
                        units,
                        chunk.unit() == Chunk.Unit.NODE
                                ? 1
                                : Math.min(chunk.count(), chunk.packing().mostPerNode())));
    }

    static String gpuType(Chunk chunk) {
        return chunk.each().gpuType().isEmpty()
                ? chunk.packing().perNode().gpuType()
                : chunk.each().gpuType();
    }

    private static long times(long free, long each) {
        return free < 0 ? 0 : each == 0 ? Long.MAX_VALUE : free / each;
    }

    /** The candidates must each be able to hold a unit when idle. They are cut down to those that can now, in place. */
    PlacementRequest offer(Chunk chunk, boolean wholeNodes, BitSet candidates) {
        candidates.and(open(wholeNodes));
        if (wholeNodes && chunk.unit() == Chunk.Unit.NODE) {
            return PlacementRequest.ofWholeNodes(candidates, cutOff, chunk.count());
        }
        if (!wholeNodes
                && !(chunk.each().equals(Resources.ONE_CORE)
                        && chunk.packing().perNode().equals(Resources.NONE))) {
            for (int node = candidates.nextSetBit(0); node >= 0; node = candidates.nextSetBit(node + 1)) {
                candidates.set(node, units(node, chunk, false) > 0);
            }
        }
        return new PlacementRequest(candidates, cutOff, chunk.count(), new PlacementRequest.Capacity() {
            @Override
            public boolean isUniform() {
                return false;
            }

            @Override
            public int units(int node) {
                return FreeResources.this.units(node, chunk, wholeNodes);
            }

            @Override
            public int spareCores(int node) {
                return cores[node];
            }
        });
    }

    /** Deals a chunk out over nodes that can hold it, each getting at least one unit. */
    Allocation plan(Chunk chunk, boolean wholeNodes, int[] nodes) {
        int[] room = new int[nodes.length];
        for (int i = 0; i < nodes.length; i++) {
            room[i] = units(nodes[i], chunk, wholeNodes);
        }
        int[] units = chunk.packing().leastNodes() > 1
                ? UnitDistribution.evenly(room, chunk.count())
                : UnitDistribution.tightly(room, chunk.count());
        Resources each = chunk.each();
        Resources fixed = chunk.packing().perNode();
        String type = gpuType(chunk);
        int[] gpuCounts = chunk.packing().gpus() == 0
                ? null
                : UnitDistribution.evenly(
                        Arrays.stream(nodes).map(node -> freeGpus(node, type)).toArray(),
                        chunk.packing().gpus());
        Allocation allocation =
                new Allocation(nodes, new int[nodes.length], new long[nodes.length], new int[nodes.length][]);
        for (int i = 0; i < nodes.length; i++) {
            allocation.cores()[i] = wholeNodes ? cores[nodes[i]] : units[i] * each.cores();
            allocation.memoryMiB()[i] = units[i] * each.memoryMiB() + fixed.memoryMiB();
            int wanted = gpuCounts == null ? units[i] * each.gpus() + fixed.gpus() : gpuCounts[i];
            allocation.gpus()[i] = wanted == 0 ? Allocation.NO_GPUS : planGpus(nodes[i], wanted, type);
        }
        return allocation;
    }

    /** On these nodes, keeps only what the other pool has free too. */
    public void lowerTo(FreeResources other, int[] nodes) {
        for (int node : nodes) {
            freeCores -= freeCores(node);
            cores[node] = Math.min(cores[node], other.cores[node]);
            freeCores += freeCores(node);
            memoryMiB[node] = Math.min(memoryMiB[node], other.memoryMiB[node]);
            for (int kind = firstGpu[node]; kind < firstGpu[node + 1]; kind++) {
                gpus[kind] = Math.min(gpus[kind], other.gpus[kind]);
            }
            jobs[node] = Math.max(jobs[node], other.jobs[node]);
            idle.set(node, jobs[node] == 0);
            withFreeCores.set(node, cores[node] > 0);
        }
    }

    public void take(Allocation allocation) {
        change(allocation, -1);
    }

    public void release(Allocation allocation) {
        change(allocation, 1);
    }

    private void change(Allocation allocation, int sign) {
        for (int i = 0; i < allocation.nodes().length; i++) {
            int node = allocation.nodes()[i];
            // An edit can shrink a node below what its jobs hold; that deficit is not taken from other nodes.
            freeCores -= Math.max(0, cores[node]);
            cores[node] += sign * allocation.cores()[i];
            freeCores += Math.max(0, cores[node]);
            memoryMiB[node] += sign * allocation.memoryMiB()[i];
            for (int kind = 0; kind < allocation.gpus()[i].length; kind++) {
                gpus[firstGpu[node] + kind] += sign * allocation.gpus()[i][kind];
            }
            jobs[node] -= sign;
            idle.set(node, jobs[node] == 0);
            withFreeCores.set(node, cores[node] > 0);
        }
    }

    private int[] planGpus(int node, int wanted, String type) {
        int[] taken = new int[kinds(node)];
        int missing = wanted;
        for (int kind = 0; kind < taken.length; kind++) {
            taken[kind] = Math.min(missing, freeGpus(node, kind, type));
            missing -= taken[kind];
        }
        return taken;
    }

    private int kinds(int node) {
        return firstGpu[node + 1] - firstGpu[node];
    }

    private int freeGpus(int node, int kind, String type) {
        boolean suits = type.isEmpty()
                || table.get(node).hardware().gpus().get(kind).type().equalsIgnoreCase(type);
        return suits ? Math.max(0, gpus[firstGpu[node] + kind]) : 0;
    }
}
