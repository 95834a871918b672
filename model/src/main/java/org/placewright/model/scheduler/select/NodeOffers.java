package org.placewright.model.scheduler.select;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.SlurmSize.Count;
import org.placewright.model.job.SlurmSize.Gres;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.slurm.Demand;
import org.placewright.model.scheduler.slurm.Memory;
import org.placewright.model.scheduler.slurm.NodeLayout;
import org.placewright.model.scheduler.slurm.NodeLayouts;
import org.placewright.model.scheduler.slurm.Partition;

/**
 * What a node can give one job, by Slurm's rules for sockets, cores, threads, memory and generic resources. Only the number of a
 * node's free CPUs is known, so they are taken to lie evenly over its sockets. Each answer takes constant time, and that for an
 * idle node is remembered for its layout.
 */
final class NodeOffers {
    private static final List<ResourceKind> GPU_SHARES =
            List.of(ResourceKind.ofGres("shard"), ResourceKind.ofGres("mps"));

    final Demand demand;
    final NodeLayouts layouts;
    final List<Gres> gres;
    final ResourceKind[] kinds;

    private final Partition.Unit unit;
    private final boolean handsOutMemory;
    private final int mostCpusPerNode;
    private final int mostCpusPerSocket;
    private final int leastSockets;
    private final int leastCoresPerSocket;
    private final int threadsPerCore;
    private final int tasksPerCore;
    private final int tasksPerSocket;
    private final int tasksPerNode;
    private final int tasksPerGpu;
    private final int leastTasks;

    /** A job that asks for devices by the socket gets no core of any further socket. */
    private final boolean keepsToItsSockets;

    private final boolean needsAFreeGpu;
    private final boolean mayMeetShares;

    /** By layout; -1 until it is asked for. */
    private final int[] whenIdle;

    /** By layout: whether it has all that does not get used up. */
    private final boolean[] suits;

    NodeOffers(Demand demand, NodeLayouts layouts) {
        this.demand = demand;
        this.layouts = layouts;
        SlurmSize size = demand.size();
        gres = size.gres();
        kinds = gres.stream().map(one -> ResourceKind.ofGres(one.name())).toArray(ResourceKind[]::new);
        unit = demand.partition().unit();
        handsOutMemory = demand.partition().handsOutMemory();
        mostCpusPerNode = demand.partition().mostCpusPerNode();
        mostCpusPerSocket = demand.partition().mostCpusPerSocket();
        leastSockets = size.count(Count.SOCKETS_PER_NODE);
        leastCoresPerSocket = size.count(Count.CORES_PER_SOCKET);
        threadsPerCore = size.count(Count.THREADS_PER_CORE);
        tasksPerCore = demand.tasksPerCore();
        tasksPerSocket = size.count(Count.TASKS_PER_SOCKET);
        tasksPerNode = demand.tasksPerNode();
        tasksPerGpu = size.count(Count.TASKS_PER_GPU);
        int ofOneNode = size.count(Count.MAX_NODES) == 1 ? demand.tasks() : 0;
        leastTasks = tasksPerNode > 0
                ? tasksPerNode
                : demand.overcommits()
                        ? 1
                        : IntStream.of(
                                        1,
                                        ofOneNode,
                                        tasksPerSocket > 0
                                                ? tasksPerSocket
                                                : tasksPerCore > 0 ? tasksPerCore : tasksPerGpu)
                                .max()
                                .orElseThrow();
        keepsToItsSockets = gres.stream().anyMatch(one -> one.perSocket() > 0) && !demand.wholeNodes();
        needsAFreeGpu = gres.stream().anyMatch(Gres::isGpu)
                && layouts.distinct().stream()
                        .allMatch(layout -> layout.unconsumed().isEmpty());
        mayMeetShares = !gres.isEmpty()
                && layouts.distinct().stream()
                        .anyMatch(layout -> GPU_SHARES.stream()
                                .anyMatch(share -> layout.hardware().amount(share) > 0));
        whenIdle = new int[layouts.distinct().size()];
        Arrays.fill(whenIdle, -1);
        suits = new boolean[whenIdle.length];
        for (int at = 0; at < suits.length; at++) {
            suits[at] = suits(layouts.distinct().get(at));
        }
    }

    private boolean suits(NodeLayout layout) {
        long memory = layout.hardware().memoryMiB();
        return leastSockets <= layout.sockets()
                && leastCoresPerSocket <= layout.coresPerSocket()
                && threadsPerCore <= layout.threadsPerCore()
                && tasksPerSocket <= layout.coresPerSocket() * layout.cpusPerCore()
                && demand.size().get(Count.TMP_DISK, 0) <= layout.tmpDiskMiB()
                && (memory == 0
                        || demand.memory().per() == Memory.Per.GPU
                        || demand.memory().mebibytes() <= memory)
                && gres.stream().allMatch(one -> layout.amountOf(one) >= leastOnANode(one));
    }

    /** Takes away nodes that surely have no room for the job. */
    void narrow(BitSet nodes, FreeResources free) {
        nodes.and(free.open(demand.wholeNodes()));
        if (needsAFreeGpu) {
            nodes.and(free.withFreeGpus());
        }
    }

    /** What a node must have free at least. */
    long leastFreeGpus() {
        return needsAFreeGpu
                ? gres.stream()
                        .filter(Gres::isGpu)
                        .mapToLong(this::leastOnANode)
                        .max()
                        .orElseThrow()
                : 0;
    }

    /** The CPUs that the job could have there; 0 if it cannot use the node. */
    int cpus(int node, FreeResources free) {
        int layout = layouts.indexOf(node);
        if (!suits[layout] || (needsAFreeGpu && !free.withFreeGpus().get(node))) {
            return 0;
        }
        if (!free.isIdle(node)) {
            return count(node, free);
        }
        whenIdle[layout] = whenIdle[layout] < 0 ? count(node, free) : whenIdle[layout];
        return whenIdle[layout];
    }

    private int count(int node, FreeResources free) {
        NodeLayout layout = layouts.of(node);
        int freeCpus = free.freeCores(node);
        int inUse = layout.cpus() - freeCpus;
        if (freeCpus < demand.cpusPerNode() || (demand.wholeNodes() && (inUse > 0 || freeCpus > mostCpusPerNode))) {
            return 0;
        }
        int cpus = Math.min(
                cpusOfCores(layout, freeCpus / layout.cpusPerCore(), inUse),
                mostCpusPerNode - free.coresHeldIn(demand.queue(), node));
        if (keepsToItsSockets) {
            cpus = Math.min(cpus, leastSockets * layout.coresPerSocket() * cpusPerCore(layout));
        }
        if (handsOutMemory && cpus > 0) {
            cpus = withinMemory(cpus, layout, free.free(node, ResourceKind.MEMORY, ""));
        }
        for (int at = 0; at < kinds.length && cpus > 0; at++) {
            cpus = cpusWithDevices(at, node, free, cpus);
        }
        return cpus < Math.max((long) leastTasks * demand.cpusPerTask(), gres.isEmpty() ? 0 : demand.cpusPerNode())
                ? 0
                : cpus;
    }

    /** Of so many CPUs, those that go with the node's devices of one generic resource. */
    private int cpusWithDevices(int index, int node, FreeResources free, int cpus) {
        Gres one = gres.get(index);
        long offered = devices(index, node, free, cpus);
        long devices = one.perJob() > 0 ? Math.min(offered, one.perJob()) : offered;
        long tasks = one.perTask() > 0
                ? devices / one.perTask()
                : one.isGpu() && tasksPerGpu > 0 ? devices * tasksPerGpu : cpus;
        // A whole node must have the CPUs and the memory for all its GPUs.
        boolean lacksForAll =
                demand.wholeNodes() && one.isGpu() && gpusPaidFor(node, free, cpus) < freeDevices(index, node, free);
        if (offered < leastOnANode(one) || tasks < leastTasks || lacksForAll) {
            return 0;
        }
        if (!one.isGpu() || demand.cpusPerGpu() == 0) {
            long whole = Math.min(tasks, cpus / demand.cpusPerTask()) * demand.cpusPerTask();
            return (int) (demand.hasRaisedCpus() ? Math.max(whole, Math.min(cpus, demand.cpusPerNode())) : whole);
        }
        int perCore = cpusPerCore(layouts.of(node));
        long wanted = Math.max(
                devices * demand.cpusPerGpu(),
                Math.max(one.perJob() > 0 ? 0 : demand.cpusPerNode(), (long) leastTasks * demand.cpusPerTask()));
        return unit == Partition.Unit.SOCKET || demand.wholeNodes()
                ? cpus
                : (int) Math.min(cpus, (wanted + perCore - 1) / perCore * perCore);
    }

    private int cpusOfCores(NodeLayout layout, int freeCores, int inUse) {
        int perCore = cpusPerCore(layout);
        int perTask = demand.cpusPerTask();
        int cores = freeCores;
        long tasks = (long) cores * perCore;
        if (unit == Partition.Unit.SOCKET && inUse > 0) {
            cores -= cores % layout.coresPerSocket();
        }
        if (leastSockets > 1
                || leastCoresPerSocket > 1
                || tasksPerSocket > 0
                || mostCpusPerSocket < Integer.MAX_VALUE
                || cores < freeCores) {
            int sockets = unit == Partition.Unit.SOCKET
                    ? (cores + layout.coresPerSocket() - 1) / layout.coresPerSocket()
                    : layout.sockets();
            int all = cores;
            int usable = 0;
            cores = 0;
            tasks = 0;
            for (int socket = 0; socket < sockets; socket++) {
                int own = (all + socket) / sockets;
                own = (layout.coresPerSocket() - own) * layout.cpusPerCore() >= mostCpusPerSocket
                        ? 0
                        : Math.min(own, mostCpusPerSocket / layout.cpusPerCore());
                if (own >= Math.max(1, leastCoresPerSocket)) {
                    usable++;
                    cores += own;
                    tasks += tasksPerSocket > 0 ? Math.min(own * perCore, tasksPerSocket) : own * perCore;
                }
            }
            if (usable < leastSockets) {
                return 0;
            }
        }
        if (cores * perCore < demand.cpusPerNode() || (tasksPerNode > tasks && !demand.overcommits())) {
            return 0;
        }
        if (!gres.isEmpty()) {
            return (int) Math.min(
                    (long) cores * perCore,
                    demand.cpusPerGpu() > 0 || (tasksPerNode == 0 && tasksPerSocket == 0)
                            ? Integer.MAX_VALUE
                            : Math.max(demand.cpusPerNode(), (tasksPerNode > 0 ? tasksPerNode : tasks) * perTask));
        }
        // With one task to a core, a task's last core is not shared with the next task.
        int fitting = tasksPerCore == 1 && perTask > perCore
                ? cores / ((perTask + perCore - 1) / perCore)
                : cores * perCore / perTask;
        int cpus = (int) Math.min(fitting, tasksPerNode > 0 ? Math.min(tasks, tasksPerNode) : tasks) * perTask;
        return cpus >= demand.cpusPerNode() ? cpus : demand.hasRaisedCpus() ? demand.cpusPerNode() : 0;
    }

    private int withinMemory(int cpus, NodeLayout layout, long free) {
        Memory memory = demand.memory();
        if (memory.per() == Memory.Per.NODE) {
            return free >= (memory.equals(Memory.ALL) ? layout.hardware().memoryMiB() : memory.mebibytes()) ? cpus : 0;
        }
        if (memory.per() == Memory.Per.GPU || memory.mebibytes() == 0) {
            return cpus;
        }
        long paidFor = free / memory.mebibytes();
        if (paidFor < demand.cpusPerNode() || (demand.wholeNodes() && paidFor < cpus)) {
            return 0;
        }
        int step = unit == Partition.Unit.CPU
                ? 1
                : cpusPerCore(layout) * (unit == Partition.Unit.SOCKET ? layout.coresPerSocket() : 1);
        if (unit != Partition.Unit.CPU && tasksPerCore == 1 && demand.cpusPerTask() == 1) {
            return (int) Math.min(cpus, paidFor / layout.cpusPerCore());
        }
        long left = paidFor >= cpus ? cpus : Math.max(0, cpus - (cpus - paidFor + step - 1) / step * step);
        // Memory is taken for every CPU of a core or socket that it holds.
        left = Math.min(left, paidFor / step * step);
        return (int) (left - left % demand.cpusPerTask());
    }

    /** How many of one of its generic resources the job could have on a node, with so many CPUs there. */
    long devices(int index, int node, FreeResources free, int cpus) {
        Gres one = gres.get(index);
        long devices = freeDevices(index, node, free);
        if (one.isGpu()) {
            devices = Math.min(devices, gpusPaidFor(node, free, cpus));
        }
        if (one.isGpu() && demand.cpusPerGpu() == 0 && tasksPerGpu > 0) {
            devices = Math.min(devices, (demand.hasCpusForOneTask() ? 1 : cpus / demand.cpusPerTask()) / tasksPerGpu);
        }
        long fixed = demand.hasCpusForOneTask() && one.perTask() > 0 ? one.perTask() : fixedOnANode(one);
        return fixed > 0 ? Math.min(devices, fixed) : devices;
    }

    /** How many GPUs so many CPUs and the node's free memory are enough for. */
    private long gpusPaidFor(int node, FreeResources free, int cpus) {
        Memory memory = demand.memory();
        return Math.min(
                demand.cpusPerGpu() > 0 ? cpus / demand.cpusPerGpu() : Long.MAX_VALUE,
                handsOutMemory && memory.per() == Memory.Per.GPU && memory.mebibytes() > 0
                        ? free.free(node, ResourceKind.MEMORY, "") / memory.mebibytes()
                        : Long.MAX_VALUE);
    }

    private long freeDevices(int index, int node, FreeResources free) {
        Gres one = gres.get(index);
        NodeLayout layout = layouts.of(node);
        if (layout.unconsumed().amount(kinds[index]) > 0) {
            return layout.amountOf(one);
        }
        long devices = free.free(node, kinds[index], one.type());

        for (ResourceKind share : mayMeetShares ? GPU_SHARES : List.<ResourceKind>of()) {
            long gpus = layout.hardware().amount(ResourceKind.GPUS);
            long ofAGpu = gpus == 0 ? 0 : layout.hardware().amount(share) / gpus;
            if (ofAGpu > 0) {
                long taken = layout.hardware().amount(share) - free.free(node, share, "");
                long freeGpus = free.free(node, ResourceKind.GPUS, "");
                // A GPU is given either whole or in shares, and a job's shares all come from one.
                devices = one.isGpu()
                        ? Math.min(devices, freeGpus - (taken + ofAGpu - 1) / ofAGpu)
                        : share.equals(kinds[index]) ? Math.min(ofAGpu, freeGpus * ofAGpu - taken) : devices;
            }
        }
        return devices;
    }

    /** The amount that it has on each of its nodes, or 0 if that may vary. */
    long fixedOnANode(Gres one) {
        return Math.max(one.perNode(), one.perSocket() * leastSockets);
    }

    private long leastOnANode(Gres one) {
        return Math.max(Math.max(1, fixedOnANode(one)), one.perTask() * Math.max(1, tasksPerNode));
    }

    /** How many of a core's CPUs the job uses. */
    int cpusPerCore(NodeLayout layout) {
        int cpus = layout.cpusPerCore();
        cpus = tasksPerCore > 0 ? (int) Math.min(cpus, (long) tasksPerCore * demand.cpusPerTask()) : cpus;
        return threadsPerCore > 0 ? Math.min(cpus, threadsPerCore) : cpus;
    }

    /** The CPUs that a job keeps from others when it uses so many. */
    int held(int used, NodeLayout layout) {
        int cores = (used + cpusPerCore(layout) - 1) / cpusPerCore(layout);
        int step = unit == Partition.Unit.SOCKET ? layout.coresPerSocket() : 1;
        return demand.wholeNodes() ? layout.cpus() : (cores + step - 1) / step * step * layout.cpusPerCore();
    }

    /** What it takes of a node's memory, with so many CPUs used and held and so many GPUs. */
    long memory(NodeLayout layout, int used, int held, long gpus) {
        Memory memory = demand.memory();
        if (!handsOutMemory) {
            return 0;
        }
        return switch (memory.per()) {
            case NODE -> memory.equals(Memory.ALL) ? layout.hardware().memoryMiB() : memory.mebibytes();
            case GPU -> memory.mebibytes() * gpus;
            case CPU ->
                memory.mebibytes()
                        * (unit == Partition.Unit.CPU && !demand.wholeNodes()
                                ? used
                                : threadsPerCore > 0 ? held / layout.cpusPerCore() * cpusPerCore(layout) : held);
        };
    }
}
