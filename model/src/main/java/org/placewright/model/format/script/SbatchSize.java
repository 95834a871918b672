package org.placewright.model.format.script;

import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** The chunks that sbatch's counts of nodes, tasks, CPUs, memory and GPUs come to. The queue supplies the default memory. */
record SbatchSize(SbatchOptions options, SlurmSize size, Optional<Queue> queue, List<String> warnings) {
    boolean takesAllMemory() {
        return memory("mem").equals(Optional.of(0L));
    }

    /** On a whole node, the memory for each CPU is asked for every CPU that the node has. */
    List<String> tooSmallWhenWhole(NodeTable nodes) {
        long perCpu = memory("mem-per-cpu").orElse(0L);
        List<String> small = perCpu == 0
                ? List.of()
                : nodes.names(nodes.all().filter(node -> {
                    Hardware hardware = nodes.get(node).spec().hardware();
                    return hardware.memoryMiB() > 0 && hardware.memoryMiB() / Math.max(1, hardware.cores()) < perCpu;
                }));
        if (!small.isEmpty()) {
            warnings.add(options.get("mem-per-cpu")
                    .orElseThrow()
                    .warning("counts every core of a node in an exclusive job, which rules out "
                            + HostList.brief(small)));
        }
        return small;
    }

    /** Each counted feature becomes a chunk of nodes. Without a count of its own it has at least so many nodes. */
    List<Chunk> chunks(List<Features.Counted> counted, int named, int implied) {
        warnOfGres();
        Optional<NodeRange> range = options.get("nodes").map(directive -> directive.as(NodeRange::parse));
        Resources gathered = gpusPerJob();
        Resources fixed = gpus(SlurmSize.Gres::perNode);
        Resources task = gpus(SlurmSize.Gres::perTask);
        Optional<Integer> tasks = options.count("ntasks")
                .or(() -> options.count("ntasks-per-gpu")
                        .map(each -> each
                                * Math.max(
                                        1,
                                        Math.max(
                                                gpuCount(gathered),
                                                gpuCount(fixed)
                                                        * range.map(NodeRange::least)
                                                                .orElse(1)))))
                .or(() -> Optional.of(gpuCount(gathered) / Math.max(1, gpuCount(task)))
                        .filter(count -> gpuCount(task) > 0 && count > 0));
        long cpusPerGpu = size.get(SlurmSize.Count.CPUS_PER_GPU, 0);
        long memoryPerGpu = size.get(SlurmSize.Count.MEMORY_PER_GPU, 0);
        if (range.isEmpty()
                && tasks.isEmpty()
                && counted.isEmpty()
                && gpuCount(gathered) > 0
                && gpuCount(fixed) == 0
                && cpusPerGpu + memoryPerGpu > 0) {
            // Each GPU brings its CPUs and memory to whichever node it is on.
            int cpus = (int) Math.max(1, cpusPerGpu);
            return List.of(Chunk.of(
                            gpuCount(gathered),
                            Chunk.Unit.TASK,
                            Resources.ofCores(cpus)
                                    .plus(GPUS.of(1, gathered.type(GPUS)))
                                    .plus(MEMORY.of(memoryPerGpu))
                                    .plus(MEMORY.of(memoryPerCpu()).times(cpus)))
                    .packed(new Packing(
                            MEMORY.of(memoryPerNode()),
                            Packing.ANY,
                            Math.max(1, implied),
                            Packing.ANY,
                            Resources.NONE)));
        }
        int least = range.map(NodeRange::least).orElse(Math.max(1, implied));
        int most = range.map(NodeRange::most).orElse(tasks.isPresent() || gpuCount(gathered) > 0 ? Packing.ANY : least);
        if (tasks.isPresent() && tasks.get() < least && range.isPresent() && named <= tasks.get()) {
            warnings.add(options.get("nodes")
                    .orElseThrow()
                    .warning("is more than the " + Words.count(tasks.get(), "task") + ", so as in Slurm the job gets "
                            + Words.count(tasks.get(), "node")));
            least = tasks.get();
            most = least;
        }
        least = tasks.isEmpty() ? Math.max(least, Math.min(most, implied)) : least;
        if (range.isEmpty() && implied > named) {
            tasks = tasks.map(count -> Math.max(count, implied));
        }
        if (!counted.isEmpty()) {
            options.get("ntasks")
                    .ifPresent(directive -> warnings.add(directive.warning(
                            "with a count of features is not modelled; the tasks are spread evenly")));
        }
        return sized(counted, range, tasks, least, most);
    }

    private List<Chunk> sized(
            List<Features.Counted> counted, Optional<NodeRange> range, Optional<Integer> tasks, int least, int most) {
        Optional<Integer> perNode = options.count("ntasks-per-node");
        Resources gathered = gpusPerJob();
        Resources fixed = gpus(SlurmSize.Gres::perNode);
        Resources task = gpus(SlurmSize.Gres::perTask);
        int gpusPerNode =
                gpuCount(gathered) > 0 && gpuCount(task) == 0 ? share(gpuCount(gathered), least) : gpuCount(fixed);
        int cpus = options.count("cpus-per-task")
                .or(() -> options.count("cpus-per-gpu")
                        .map(each -> gpuCount(task) > 0
                                ? each * gpuCount(task)
                                : Math.max(
                                        1,
                                        share(
                                                (int) Math.min(
                                                        Integer.MAX_VALUE, (long) each * Math.max(1, gpusPerNode)),
                                                tasks.map(count -> share(
                                                                count,
                                                                range.map(NodeRange::least)
                                                                        .orElse(1)))
                                                        .or(() -> perNode)
                                                        .orElse(1)))))
                .orElse(1);
        long perGpu = memory("mem-per-gpu").orElse(0L);
        Resources each = Resources.ofCores(cpus)
                .plus(task)
                .plus(MEMORY.of(memoryPerCpu()).times(cpus))
                .plus(MEMORY.of(perGpu).times(gpuCount(task)));
        boolean gathers = gpuCount(gathered) > 0 && gpuCount(task) == 0 && gpuCount(fixed) == 0;
        if (gpuCount(gathered) > 0 && gpuCount(fixed) > 0 && range.isEmpty()) {
            least = share(gpuCount(gathered), gpuCount(fixed));
            most = least;
        }
        Resources onEachNode = MEMORY.of(memoryPerNode())
                .plus(fixed)
                .plus(GPUS.of(gathers ? 1 : 0, gathered.type(GPUS)))
                .plus(MEMORY.of(perGpu).times(gpusPerNode));
        Packing packing = new Packing(
                onEachNode, perNode.orElse(Packing.ANY), least, most, GPUS.of(gathers ? gpuCount(gathered) : 0));
        Chunk chunk = tasks.isPresent()
                        && counted.isEmpty()
                        && options.get("segment").isEmpty()
                        && options.get("mincpus").isEmpty()
                ? ofTasks(tasks.get(), each, packing, range.isPresent())
                : ofNodes(tasks, each, packing, counted);
        return counted.isEmpty() ? List.of(chunk) : split(chunk, counted, range.isPresent() ? most : Packing.ANY);
    }

    /** With a number of tasks for each node, Slurm takes just the nodes that this comes to, and only those that could hold as many. */
    private static Chunk ofTasks(int tasks, Resources each, Packing packing, boolean nodesGiven) {
        int perNode = packing.mostPerNode();
        if (perNode == Packing.ANY) {
            return new Chunk(tasks, Chunk.Unit.TASK, each, packing, new Selection.All());
        }
        int nodes = Math.max(packing.leastNodes(), share(tasks, perNode));
        if ((long) nodes * perNode == tasks
                && nodes <= packing.mostNodes()
                && packing.total().isEmpty()) {
            return Chunk.of(nodes, Chunk.Unit.NODE, each.times(perNode).plus(packing.perNode()));
        }
        return new Chunk(
                tasks,
                Chunk.Unit.TASK,
                each,
                nodesGiven ? packing : packing.onNodes(nodes, Packing.ANY),
                new Selection.Comparison(
                        "cores",
                        Selection.Operator.AT_LEAST,
                        Integer.toString(each.times(perNode).cores())));
    }

    private Chunk ofNodes(Optional<Integer> tasks, Resources each, Packing packing, List<Features.Counted> counted) {
        int asked = Math.max(packing.leastNodes(), (int) Math.min(
                Packing.ANY - 1,
                counted.stream().mapToLong(Features.Counted::nodes).sum()));
        int nodes = packing.mostPerNode() == Packing.ANY
                ? asked
                : Math.max(asked, share(tasks.orElse(0), packing.mostPerNode()));
        int perNode = packing.mostPerNode() == Packing.ANY ? share(tasks.orElse(1), nodes) : packing.mostPerNode();
        Resources node = each.times(perNode);
        Resources padded =
                node.plus(Resources.ofCores(Math.max(0, options.count("mincpus").orElse(0) - node.cores())));
        return !packing.total().isEmpty() && counted.isEmpty()
                ? new Chunk(
                        nodes,
                        Chunk.Unit.NODE,
                        padded,
                        new Packing(packing.perNode(), Packing.ANY, 1, packing.mostNodes(), packing.total()),
                        new Selection.All())
                : Chunk.of(
                                nodes,
                                Chunk.Unit.NODE,
                                padded.plus(packing.perNode())
                                        .plus(GPUS.of(Math.max(0, share(packing.totalCount(), nodes) - 1))))
                        .packed(Packing.FREE.onNodes(
                                1,
                                tasks.isPresent() || options.get("segment").isPresent()
                                        ? nodes
                                        : Math.max(nodes, packing.mostNodes())));
    }

    private static List<Chunk> split(Chunk all, List<Features.Counted> counted, int mostNodes) {
        if (all.count() > mostNodes) {
            return List.of(all.packed(all.packing().onNodes(1, mostNodes))
                    .requiring(counted.get(0).features()));
        }
        List<Chunk> chunks = new ArrayList<>(counted.stream()
                .map(part -> all.resized(part.nodes()).requiring(part.features()))
                .toList());
        int rest = all.count() - chunks.stream().mapToInt(Chunk::count).sum();
        if (rest > 0) {
            chunks.add(all.resized(rest));
        }
        return chunks;
    }

    private long memoryPerCpu() {
        return memory("mem-per-cpu").or(() -> queueDefault("DefMemPerCPU")).orElse(0L);
    }

    private long memoryPerNode() {
        return memory("mem").or(() -> queueDefault("DefMemPerNode")).orElse(0L);
    }

    private Optional<Long> queueDefault(String key) {
        return queue.filter(any -> Stream.of("mem", "mem-per-cpu", "mem-per-gpu")
                        .allMatch(name -> options.get(name).isEmpty()))
                .map(known -> known.passthrough()
                        .of(PassthroughSettings.Dialect.SLURM)
                        .get(key))
                .filter(value -> value.matches("\\d{1,9}"))
                .map(Long::valueOf);
    }

    private Optional<Long> memory(String option) {
        return options.get(option).map(SbatchCounts::mebibytes);
    }

    private Resources gpusPerJob() {
        return options.has("gpus") ? gpus(SlurmSize.Gres::perJob) : Resources.NONE;
    }

    /** A chunk has one type of GPU. */
    private Resources gpus(ToLongFunction<SlurmSize.Gres> amount) {
        List<Amount> types = size.gres().stream()
                .filter(gres -> gres.isGpu() && amount.applyAsLong(gres) > 0)
                .map(gres -> new Amount(GPUS, gres.type(), amount.applyAsLong(gres), 0))
                .toList();
        Resources all = Resources.NONE.plus(Resources.of(types));
        return types.size() < 2 ? all : GPUS.of(gpuCount(all));
    }

    private void warnOfGres() {
        Stream.of("gres", "gpus", "gpus-per-node", "gpus-per-task")
                .flatMap(name -> options.get(name).stream())
                .findFirst()
                .ifPresent(directive -> {
                    size.gres().stream()
                            .filter(gres -> !gres.isGpu())
                            .forEach(gres -> warnings.add(directive.warning(
                                    gres.label() + " is not modelled, and is ignored; only GPUs are")));
                    if (size.gres().stream().filter(SlurmSize.Gres::isGpu).count() > 1) {
                        warnings.add(
                                directive.warning("asks for several types of GPU, which is not modelled; any will do"));
                    }
                });
    }

    private static int gpuCount(Resources resources) {
        return Math.toIntExact(resources.amount(GPUS));
    }

    private static int share(int total, int parts) {
        return Math.floorDiv(total - 1, parts) + 1;
    }
}
