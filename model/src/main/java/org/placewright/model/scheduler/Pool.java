package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.List;
import org.placewright.model.cluster.Gpu;
import org.placewright.model.cluster.Hardware;
import org.placewright.model.cluster.Health;
import org.placewright.model.cluster.Node;
import org.placewright.model.cluster.NodeTable;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Resources;
import org.placewright.model.placement.Offer;

/** The free cores, memory and GPUs of every node. */
final class Pool {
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

    Pool(NodeTable table) {
        this.table = table;
        List<Hardware> hardware = table.list().stream().map(Node::hardware).toList();
        cores = hardware.stream().mapToInt(Hardware::cores).toArray();
        memoryMiB = hardware.stream()
                .mapToLong(node -> node.memoryMiB() == 0 ? UNLIMITED : node.memoryMiB())
                .toArray();
        gpus = hardware.stream()
                .flatMap(node -> node.gpus().stream())
                .mapToInt(Gpu::count)
                .toArray();
        firstGpu = new int[table.size() + 1];
        for (int node = 0; node < table.size(); node++) {
            firstGpu[node + 1] = firstGpu[node] + hardware.get(node).gpus().size();
        }
        jobs = new int[table.size()];
        idle = table.all().toBitSet();
        withFreeCores = table.where(node -> node.hardware().cores() > 0).toBitSet();
        cutOff = table.where(node -> node.health() == Health.NO_FABRIC).toBitSet();
        freeCores = table.cores(table.all());
    }

    Pool(Pool other) {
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

    long freeCores() {
        return freeCores;
    }

    BitSet cutOff() {
        return cutOff;
    }

    /** How many of a chunk's units a node could take now. */
    int units(int node, Chunk chunk, boolean wholeNodes) {
        if (wholeNodes && jobs[node] > 0) {
            return 0;
        }
        Resources each = chunk.each();
        long units = each.cores() == 1 ? cores[node] : cores[node] / each.cores();
        if (each.memoryMiB() > 0) {
            units = Math.min(units, memoryMiB[node] / each.memoryMiB());
        }
        if (each.gpus() > 0) {
            int free = 0;
            for (int kind = 0; kind < kinds(node); kind++) {
                free += freeGpus(node, kind, each.gpuType());
            }
            units = Math.min(units, free / each.gpus());
        }
        return (int) Math.max(0, Math.min(units, chunk.unit() == Chunk.Unit.NODE ? 1 : chunk.count()));
    }

    Offer offer(Demand demand) {
        Chunk chunk = demand.chunk();
        BitSet nodes = (BitSet) demand.nodes().clone();
        nodes.and(demand.wholeNodes() ? idle : withFreeCores);
        if (demand.wholeNodes() && chunk.unit() == Chunk.Unit.NODE) {
            return Offer.ofWholeNodes(nodes, cutOff, chunk.count());
        }
        if (!demand.wholeNodes() && !chunk.each().equals(Resources.ONE_CORE)) {
            for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
                nodes.set(node, units(node, chunk, false) > 0);
            }
        }
        return new Offer(nodes, cutOff, chunk.count(), new Offer.Room() {
            @Override
            public boolean isUniform() {
                return false;
            }

            @Override
            public int units(int node) {
                return Pool.this.units(node, chunk, demand.wholeNodes());
            }

            @Override
            public int spareCores(int node) {
                return cores[node];
            }
        });
    }

    /** Deals the units out over the nodes. What they could hold beyond the job stays free on the roomiest. */
    Grant plan(Demand demand, int[] nodes) {
        int[] units = new int[nodes.length];
        long surplus = -demand.chunk().count();
        for (int i = 0; i < nodes.length; i++) {
            units[i] = units(nodes[i], demand.chunk(), demand.wholeNodes());
            surplus += units[i];
        }
        while (surplus > 0) {
            int roomiest = 0;
            for (int i = 1; i < nodes.length; i++) {
                roomiest = units[i] >= units[roomiest] ? i : roomiest;
            }
            int spared = (int) Math.min(surplus, units[roomiest] - 1);
            units[roomiest] -= spared;
            surplus -= spared;
        }
        Resources each = demand.chunk().each();
        Grant grant = new Grant(nodes, new int[nodes.length], new long[nodes.length], new int[nodes.length][]);
        for (int i = 0; i < nodes.length; i++) {
            grant.cores()[i] = demand.wholeNodes() ? cores[nodes[i]] : units[i] * each.cores();
            grant.memoryMiB()[i] = units[i] * each.memoryMiB();
            grant.gpus()[i] =
                    each.gpus() == 0 ? Grant.NO_GPUS : planGpus(nodes[i], units[i] * each.gpus(), each.gpuType());
        }
        return grant;
    }

    void take(Grant grant) {
        change(grant, -1);
    }

    void release(Grant grant) {
        change(grant, 1);
    }

    private void change(Grant grant, int sign) {
        for (int i = 0; i < grant.nodes().length; i++) {
            int node = grant.nodes()[i];
            // An edit can shrink a node below what its jobs hold; that deficit is not taken from other nodes.
            freeCores -= Math.max(0, cores[node]);
            cores[node] += sign * grant.cores()[i];
            freeCores += Math.max(0, cores[node]);
            memoryMiB[node] += sign * grant.memoryMiB()[i];
            for (int kind = 0; kind < grant.gpus()[i].length; kind++) {
                gpus[firstGpu[node] + kind] += sign * grant.gpus()[i][kind];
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
