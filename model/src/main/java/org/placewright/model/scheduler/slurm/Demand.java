package org.placewright.model.scheduler.slurm;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.SlurmSize.Count;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/**
 * A request's size as Slurm's controller completes it for one partition: with its default memory and CPUs, the further CPUs that
 * its largest memory brings, and its numbers of nodes. A count of 0 is not given.
 */
public final class Demand {
    /** So many of the job's nodes must be among these. */
    public record FeatureCount(BitSet nodes, int count) {}

    /** Where it may lie. Callers must not change the sets. */
    public record Nodes(BitSet allowed, BitSet required, List<FeatureCount> counted, int segment) {}

    private final SlurmSize size;
    private final String queue;
    private final Partition partition;
    private final Nodes nodes;
    private final boolean wholeNodes;
    private final int tasks;
    private final int tasksPerNode;
    private final int leastNodes;
    private final int mostNodes;
    private final int cpusPerGpu;
    private final boolean hasCpusForOneTask;
    private Memory memory;
    private int cpusPerTask;
    private int cpusPerNode;
    private long cpus;
    private boolean hasRaisedCpus;
    private boolean exceedsMostMemory;

    /** The queue's definition has the cluster's settings filled in. */
    public Demand(
            SlurmSize size, Queue queue, Partition partition, SlurmVersion version, boolean wholeNodes, Nodes nodes) {
        this.size = size;
        this.queue = queue.name();
        this.partition = partition;
        this.nodes = nodes;
        this.wholeNodes = wholeNodes || partition.givesWholeNodes();
        tasks = size.count(Count.TASKS);
        tasksPerNode = size.count(Count.TASKS_PER_NODE);
        leastNodes = IntStream.of(
                        1,
                        size.count(Count.MIN_NODES),
                        queue.get(Settings.MIN_NODES).orElse(1),
                        nodes.required().cardinality(),
                        tasksPerNode > 0 ? (tasks + tasksPerNode - 1) / tasksPerNode : 0)
                .max()
                .orElseThrow();
        long most = Math.min(
                size.get(Count.MAX_NODES, Integer.MAX_VALUE),
                queue.get(Settings.MAX_NODES).orElse(Integer.MAX_VALUE));
        for (SlurmSize.Gres gres : size.gres()) {
            most = gres.perJob() > 0 ? Math.min(most, gres.perJob()) : most;
        }
        mostNodes = (int) (tasks > 0 && tasksPerNode == 0 ? Math.min(most, Math.max(tasks, leastNodes)) : most);
        boolean hasGpus = size.gres().stream().anyMatch(SlurmSize.Gres::isGpu);
        cpusPerGpu = size.has(Count.CPUS_PER_GPU) || size.has(Count.CPUS_PER_TASK) || !hasGpus
                ? size.count(Count.CPUS_PER_GPU)
                : partition.defaultCpusPerGpu();
        cpusPerTask = Math.max(1, size.count(Count.CPUS_PER_TASK));
        boolean lacksTasks = size.has(Count.TASKS_PER_GPU)
                && tasks <= cpusPerTask
                && !size.has(Count.MIN_NODES)
                && !version.isAtLeast(SlurmVersion.WITH_YAML);
        boolean hasGpusByTask =
                size.has(Count.TASKS_PER_GPU) || size.gres().stream().anyMatch(gres -> gres.perTask() > 0);
        hasCpusForOneTask =
                tasks > 1 && cpusPerGpu == 0 && (lacksTasks || (overcommits() && hasGpusByTask && !this.wholeNodes));
        cpus = Math.max(size.get(Count.MIN_CPUS, 1), 1);
        cpusPerNode = Math.max(
                size.count(Count.CPUS_PER_NODE),
                capped((long) cpusPerTask * (overcommits() || tasks < 2 ? 1 : Math.max(1, tasksPerNode))));
        memory = size.has(Count.MEMORY_PER_NODE)
                ? new Memory(Memory.Per.NODE, size.get(Count.MEMORY_PER_NODE, 0))
                : size.has(Count.MEMORY_PER_GPU)
                        ? new Memory(Memory.Per.GPU, size.get(Count.MEMORY_PER_GPU, 0))
                        : size.get(Count.MEMORY_PER_CPU, 1) == 0
                                ? Memory.ALL
                                : size.has(Count.MEMORY_PER_CPU)
                                        ? new Memory(Memory.Per.CPU, size.get(Count.MEMORY_PER_CPU, 0))
                                        : partition.defaultMemory(hasGpus);
    }

    /** Slurm gives a job more CPUs where it would have more than the most memory for each. */
    public void withinMostMemory(long nodeMemoryMiB, int nodeCpus) {
        partition.mostMemory().filter(any -> memory.per() != Memory.Per.GPU).ifPresent(most -> {
            // Even where memory is not handed out, a job without any counts as asking for all of it.
            Memory own = memory.equals(Memory.NONE) && partition.knowsDefaultMemory() ? Memory.ALL : memory;
            long asked = own.equals(Memory.ALL) ? nodeMemoryMiB : own.mebibytes();
            if (most.per() == Memory.Per.NODE) {
                exceedsMostMemory = Resources.product(
                                asked, own.per() == Memory.Per.NODE ? 1 : wholeNodes ? nodeCpus : usualCpusPerNode())
                        > most.mebibytes();
            } else if (own.per() == Memory.Per.CPU) {
                splitMemory(capped((asked + most.mebibytes() - 1) / most.mebibytes()));
            } else {
                raiseCpusPerNode(capped((asked + most.mebibytes() - 1) / most.mebibytes()));
            }
        });
    }

    private int usualCpusPerNode() {
        long most = size.get(Count.MAX_NODES, Integer.MAX_VALUE);
        return Math.max(
                cpusPerNode, capped(cpusPerTask * Math.max(Math.max(1, tasksPerNode()), (tasks() + most - 1) / most)));
    }

    private void splitMemory(int parts) {
        if (parts > 1) {
            cpusPerTask = capped((long) cpusPerTask * parts);
            memory = new Memory(Memory.Per.CPU, (memory.mebibytes() + parts - 1) / parts);
            cpus = tasks() > 0 ? (long) tasks() * cpusPerTask : cpus;
            cpusPerNode = Math.max(cpusPerNode, cpusPerTask);
        }
    }

    private void raiseCpusPerNode(int needed) {
        if (needed <= Math.max(cpusPerNode, (long) cpusPerTask * tasksPerNode)) {
            return;
        }
        hasRaisedCpus = true;
        cpusPerNode = needed;
        cpus = Math.max(cpus, needed);
        if (tasksPerNode() > 0) {
            cpusPerTask = (needed + tasksPerNode() - 1) / tasksPerNode();
            cpusPerNode = cpusPerTask * tasksPerNode();
        } else if (tasks() > 0) {
            cpusPerTask = capped(((long) needed * leastNodes + tasks() - 1) / tasks());
            cpusPerNode = capped((long) cpusPerTask * tasks() / leastNodes);
            cpus = Math.max(cpus, (long) cpusPerTask * tasks());
        } else {
            cpusPerTask = needed;
        }
    }

    private static int capped(long cpus) {
        return (int) Math.min(Hardware.MAX_CORES + 1, cpus);
    }

    public SlurmSize size() {
        return size;
    }

    public String queue() {
        return queue;
    }

    public Partition partition() {
        return partition;
    }

    public Nodes nodes() {
        return nodes;
    }

    public boolean wholeNodes() {
        return wholeNodes;
    }

    public int leastNodes() {
        return leastNodes;
    }

    /** How many it takes if they are free. */
    public int wantedNodes() {
        return size.has(Count.MAX_NODES)
                        && !size.is(SlurmSize.Flag.USE_MIN_NODES)
                        && nodes.counted().isEmpty()
                        && size.gres().stream().allMatch(gres -> gres.perJob() == 0)
                ? Math.max(leastNodes, mostNodes)
                : leastNodes;
    }

    public int mostNodes() {
        return mostNodes;
    }

    /** The fewest on all its nodes together. */
    public long cpus() {
        return cpus;
    }

    /** The fewest on each of its nodes. */
    public int cpusPerNode() {
        return cpusPerNode;
    }

    /**
     * Whether each node gives it the CPUs of one task alone, as with --overcommit. Slurm 24.11 also does not count the further tasks of --ntasks-per-gpu unless
     * they outnumber the CPUs of one.
     */
    public boolean hasCpusForOneTask() {
        return hasCpusForOneTask;
    }

    public boolean hasRaisedCpus() {
        return hasRaisedCpus;
    }

    public int cpusPerTask() {
        return cpusPerTask;
    }

    public int cpusPerGpu() {
        return cpusPerGpu;
    }

    public int tasks() {
        return tasks;
    }

    public int tasksPerNode() {
        return tasksPerNode;
    }

    public int tasksPerCore() {
        return size.has(Count.TASKS_PER_CORE)
                        || cpusPerGpu > 0
                        || !partition.givesATaskACore()
                        || size.is(SlurmSize.Flag.MULTITHREAD)
                ? size.count(Count.TASKS_PER_CORE)
                : 1;
    }

    public boolean overcommits() {
        return size.is(SlurmSize.Flag.OVERCOMMIT);
    }

    public Memory memory() {
        return memory;
    }

    /** The partition's largest memory, if the job asks for more. */
    public Optional<Memory> exceededMemory() {
        return partition.mostMemory().filter(any -> exceedsMostMemory);
    }

    /** The least that it needs of each node, in words. */
    public String onANode() {
        long perNode = Math.max(
                cpusPerNode,
                (long) cpusPerTask
                        * (size.count(Count.MAX_NODES) == 1 && !overcommits()
                                ? Math.max(tasks(), tasksPerNode())
                                : tasksPerNode()));
        List<String> needs = new ArrayList<>(List.of(
                wholeNodes
                        ? "a whole node of " + Words.count(perNode, "CPU") + " or more"
                        : Words.count(perNode, "CPU")));
        if (!memory.equals(Memory.NONE)) {
            needs.add(
                    memory.per() == Memory.Per.NODE && !memory.equals(Memory.ALL)
                            ? Sizes.roughMebibytes(memory.mebibytes())
                            : memory.toString());
        }
        size.gres()
                .forEach(gres -> needs.add(Words.count(
                        LongStream.of(
                                        1,
                                        gres.perNode(),
                                        gres.perTask(),
                                        gres.perSocket() * size.count(Count.SOCKETS_PER_NODE))
                                .max()
                                .orElseThrow(),
                        (gres.type().isEmpty() ? "" : gres.type() + " ") + (gres.isGpu() ? "GPU" : gres.name()))));
        Stream.of(
                        Count.SOCKETS_PER_NODE,
                        Count.CORES_PER_SOCKET,
                        Count.THREADS_PER_CORE,
                        Count.TASKS_PER_SOCKET,
                        Count.TMP_DISK)
                .filter(size::has)
                .forEach(count -> needs.add(Words.of(count) + "=" + size.get(count, 0)));
        if (hasCpusForOneTask) {
            needs.add("GPUs for the one task that Slurm finds CPUs for");
        }
        if (cpusPerGpu > 0) {
            needs.add(Words.count(cpusPerGpu, "CPU") + " for each GPU");
        }
        return String.join(", ", needs)
                + (partition.mostCpusPerNode() < Integer.MAX_VALUE
                        ? ", within MaxCPUsPerNode=" + partition.mostCpusPerNode()
                        : "");
    }

    /** The least that it takes of a generic resource, on all its nodes together. */
    public long total(SlurmSize.Gres gres) {
        return Math.max(
                gres.perJob(),
                Resources.product(
                        Math.max(gres.perNode(), gres.perSocket() * size.count(Count.SOCKETS_PER_NODE)), leastNodes));
    }

    /** What Slurm counts against limits before it has chosen nodes. Memory is 0 where that depends on the nodes. */
    public Resources least() {
        List<Amount> amounts = new ArrayList<>();
        size.gres()
                .forEach(
                        gres -> amounts.add(new Amount(ResourceKind.ofGres(gres.name()), gres.type(), total(gres), 0)));
        int gpus = (int) Math.min(Integer.MAX_VALUE, Resources.of(amounts).amount(ResourceKind.GPUS));
        int allCpus = (int) Math.min(Integer.MAX_VALUE, cpus);
        amounts.add(new Amount(ResourceKind.CORES, "", allCpus, 0));
        amounts.add(new Amount(
                ResourceKind.MEMORY,
                "",
                Resources.product(
                        memory.mebibytes(),
                        switch (memory.per()) {
                            case NODE -> leastNodes;
                            case CPU -> allCpus;
                            case GPU -> gpus;
                        }),
                0));
        return Resources.of(amounts);
    }
}
