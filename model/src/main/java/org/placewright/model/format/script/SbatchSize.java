package org.placewright.model.format.script;

import static org.placewright.model.resource.ResourceKind.GPUS;
import static org.placewright.model.resource.ResourceKind.MEMORY;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.slurm.SlurmValues;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Packing;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** The chunks that sbatch's counts of nodes, tasks, CPUs, memory and GPUs come to. The queue supplies the default memory. */
record SbatchSize(SbatchOptions options, Optional<Queue> queue, List<String> warnings) {
    private record Range(int least, int most) {}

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
        Optional<Range> range = options.get("nodes").map(directive -> directive.as(SbatchSize::range));
        Resources gathered = gpus("gpus");
        Resources fixed = gpusPerNode();
        Resources task = gpus("gpus-per-task");
        Optional<Integer> tasks = options.count("ntasks")
                .or(() -> options.count("ntasks-per-gpu")
                        .map(each -> each
                                * Math.max(
                                        1,
                                        Math.max(
                                                gpuCount(gathered),
                                                gpuCount(fixed)
                                                        * range.map(Range::least)
                                                                .orElse(1)))))
                .or(() -> Optional.of(gpuCount(gathered) / Math.max(1, gpuCount(task)))
                        .filter(count -> gpuCount(task) > 0 && count > 0));
        int least = range.map(Range::least).orElse(Math.max(1, implied));
        int most = range.map(Range::most).orElse(tasks.isPresent() || gpuCount(gathered) > 0 ? Packing.ANY : least);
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
            List<Features.Counted> counted, Optional<Range> range, Optional<Integer> tasks, int least, int most) {
        Optional<Integer> perNode = options.count("ntasks-per-node");
        Resources gathered = gpus("gpus");
        Resources fixed = gpusPerNode();
        Resources task = gpus("gpus-per-task");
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
                                                                range.map(Range::least)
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
            return List.of(all.packed(all.packing().onNodes(1, mostNodes)));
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

    private static Range range(String text) {
        String[] ends = text.split("-", 2);
        Range range = new Range(SlurmValues.nodeCount(ends[0]), SlurmValues.nodeCount(ends[ends.length - 1]));
        if (range.least() < 1 || range.most() < range.least()) {
            throw new Refusal(Words.quote(text) + " is not a number of nodes such as 4 or 2-8");
        }
        return range;
    }

    private long memoryPerCpu() {
        return memory("mem-per-cpu").or(() -> queueDefault("DefMemPerCPU")).orElse(0L);
    }

    private long memoryPerNode() {
        List<Directive> stated = Stream.of("mem", "mem-per-cpu", "mem-per-gpu")
                .flatMap(name -> options.get(name).stream())
                .toList();
        if (stated.size() > 1) {
            throw stated.get(1)
                    .error("it cannot be given together with " + stated.get(0).name());
        }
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
        return options.get(option)
                .map(directive -> directive.as(text -> {
                    if (!text.matches("(?i)\\d+([kmgt]i?b?)?")) {
                        throw new Refusal(Words.quote(text)
                                + " is not a size such as 4000M or 16G; Slurm takes whole numbers only");
                    }
                    return Sizes.parseMebibytes(text.replaceFirst("(?i)ib?$", ""));
                }));
    }

    /** As {@code 2} or {@code v100:2}. */
    private Resources gpus(String option) {
        return options.get(option)
                .map(directive -> gpus(directive, Words.list(directive.value())))
                .orElse(Resources.NONE);
    }

    private Resources gpusPerNode() {
        return !gpus("gpus-per-node").isEmpty() ? gpus("gpus-per-node") : gres();
    }

    private Resources gres() {
        return options.get("gres")
                .map(directive -> {
                    List<String> items = Words.list(directive.value()).stream()
                            .map(item -> item.replaceFirst("^gres[:/]", ""))
                            .filter(item -> !item.equalsIgnoreCase("none"))
                            .toList();
                    items.stream()
                            .filter(item -> !item.matches("gpu(:.*)?"))
                            .forEach(item -> warnings.add(
                                    directive.warning(item + " is not modelled, and is ignored; only GPUs are")));
                    return gpus(
                            directive,
                            items.stream()
                                    .filter(item -> item.matches("gpu(:.*)?"))
                                    .map(item -> item.equals("gpu") ? "1" : item.substring("gpu:".length()))
                                    .toList());
                })
                .orElse(Resources.NONE);
    }

    private Resources gpus(Directive directive, List<String> items) {
        List<Amount> types = items.stream()
                .map(item -> {
                    int colon = item.lastIndexOf(':');
                    boolean typeOnly = colon < 0
                            && item.matches("(?s).*[A-Za-z].*")
                            && directive.name().equals("--gres");
                    return typeOnly
                            ? new Amount(GPUS, item, 1, 0)
                            : new Amount(
                                    GPUS,
                                    colon < 0 ? "" : item.substring(0, colon),
                                    directive.<Integer>as(
                                            any -> Words.integer(item.substring(colon + 1), 0, 1_000_000)),
                                    0);
                })
                .toList();
        Resources all = Resources.NONE.plus(Resources.of(types));
        if (types.stream().map(Amount::type).distinct().count() < 2) {
            return all;
        }
        warnings.add(directive.warning(
                "asks for several types of GPU, which is not modelled; any " + gpuCount(all) + " will do"));
        return GPUS.of(gpuCount(all));
    }

    private static int gpuCount(Resources resources) {
        return Math.toIntExact(resources.amount(GPUS));
    }

    private static int share(int total, int parts) {
        return Math.floorDiv(total - 1, parts) + 1;
    }
}
