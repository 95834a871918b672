package org.placewright.model.format.script;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.SlurmSize;
import org.placewright.model.job.SlurmSize.Count;
import org.placewright.model.job.SlurmSize.Flag;
import org.placewright.model.node.Hardware;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Turns sbatch's options into the size that it sends to the controller, and refuses the combinations that it refuses. */
final class SbatchCounts {
    private static final Map<String, Count> PLAIN = Map.of(
            "ntasks",
            Count.TASKS,
            "cpus-per-task",
            Count.CPUS_PER_TASK,
            "mincpus",
            Count.CPUS_PER_NODE,
            "cpus-per-gpu",
            Count.CPUS_PER_GPU,
            "ntasks-per-node",
            Count.TASKS_PER_NODE,
            "ntasks-per-socket",
            Count.TASKS_PER_SOCKET,
            "ntasks-per-core",
            Count.TASKS_PER_CORE,
            "ntasks-per-gpu",
            Count.TASKS_PER_GPU);
    private static final Map<String, Count> SIZES = Map.of(
            "mem",
            Count.MEMORY_PER_NODE,
            "mem-per-cpu",
            Count.MEMORY_PER_CPU,
            "mem-per-gpu",
            Count.MEMORY_PER_GPU,
            "tmp",
            Count.TMP_DISK);
    private static final Map<String, Flag> FLAGS = Map.of(
            "overcommit",
            Flag.OVERCOMMIT,
            "contiguous",
            Flag.CONTIGUOUS,
            "spread-job",
            Flag.SPREAD,
            "use-min-nodes",
            Flag.USE_MIN_NODES,
            "core-spec",
            Flag.CORE_SPEC,
            "thread-spec",
            Flag.CORE_SPEC);

    /** In the order of {@code --extra-node-info}. */
    private static final List<Map.Entry<String, Count>> LAYOUT = List.of(
            Map.entry("sockets-per-node", Count.SOCKETS_PER_NODE),
            Map.entry("cores-per-socket", Count.CORES_PER_SOCKET),
            Map.entry("threads-per-core", Count.THREADS_PER_CORE));

    private static final List<List<String>> EXCLUDE_EACH_OTHER = Stream.of(
                    "mem mem-per-cpu",
                    "mem mem-per-gpu",
                    "mem-per-cpu mem-per-gpu",
                    "cpus-per-task cpus-per-gpu",
                    "tres-per-task ntasks-per-gpu",
                    "gpus-per-task ntasks-per-gpu",
                    "gpus-per-socket ntasks-per-gpu",
                    "ntasks-per-node ntasks-per-gpu",
                    "exclusive oversubscribe",
                    "core-spec thread-spec",
                    "bb bbf")
            .map(pair -> List.of(pair.split(" ", 2)))
            .toList();

    private final SbatchOptions options;
    private final Map<Count, Long> counts = new EnumMap<>(Count.class);
    private final Set<Flag> flags = EnumSet.noneOf(Flag.class);

    private SbatchCounts(SbatchOptions options) {
        this.options = options;
    }

    /** @param listed the hosts of {@code --nodelist}, each as often as it is given */
    static SlurmSize of(SbatchOptions options, List<String> listed) {
        return new SbatchCounts(options).read(listed);
    }

    static long mebibytes(Directive directive) {
        return directive.as(text -> {
            if (!text.matches("(?i)\\d+([kmgt]i?b?)?")) {
                throw new Refusal(
                        Words.quote(text) + " is not a size such as 4000M or 16G; Slurm takes whole numbers only");
            }
            return Sizes.parseMebibytes(text.replaceFirst("(?i)ib?$", ""));
        });
    }

    private SlurmSize read(List<String> listed) {
        EXCLUDE_EACH_OTHER.stream()
                .filter(pair -> options.has(pair.get(0)) && options.has(pair.get(1)))
                .findFirst()
                .ifPresent(pair -> {
                    throw options.get(pair.get(1))
                            .orElseThrow()
                            .error("it cannot be given together with --" + pair.get(0));
                });
        PLAIN.forEach((option, count) -> options.count(option).ifPresent(value -> counts.put(count, (long) value)));
        SIZES.forEach(
                (option, count) -> options.get(option).ifPresent(directive -> counts.put(count, mebibytes(directive))));
        FLAGS.forEach((option, flag) -> options.get(option).ifPresent(any -> flags.add(flag)));
        options.get("exclusive").map(SbatchCounts::exclusive).ifPresent(flags::add);
        readLayout();
        Optional<NodeRange> range = options.get("nodes").map(directive -> directive.as(NodeRange::parse));
        range.ifPresent(nodes -> {
            counts.put(Count.MIN_NODES, (long) nodes.least());
            counts.put(Count.MAX_NODES, (long) nodes.most());
        });
        if (!listed.isEmpty()) {
            counts.putIfAbsent(Count.MIN_NODES, listed.stream().distinct().count());
        }
        options.get("distribution").ifPresent(directive -> readDistribution(directive, listed));
        settleTasksAndNodes();
        List<SlurmSize.Gres> gres = new SbatchGres(options, counts).read();
        if (!flags.contains(Flag.OVERCOMMIT)) {
            counts.merge(Count.MIN_CPUS, count(Count.TASKS, 1) * count(Count.CPUS_PER_TASK, 1), Math::max);
        }
        if (flags.contains(Flag.SPREAD) && counts.containsKey(Count.TASKS)) {
            counts.putIfAbsent(Count.MAX_NODES, count(Count.TASKS, 1));
        }
        return new SlurmSize(counts, flags, gres, range.map(NodeRange::only).orElse(List.of()));
    }

    /** Without an MCS plugin, a job that asks for nodes of its own category shares them with any. */
    private static @Nullable Flag exclusive(Directive directive) {
        return switch (directive.value().toLowerCase(Locale.ROOT)) {
            case "", "exclusive" -> Flag.EXCLUSIVE;
            case "user" -> Flag.EXCLUSIVE_USER;
            case "topo" -> Flag.EXCLUSIVE_TOPOLOGY;
            case "mcs", "oversubscribe" -> null;
            default -> throw directive.error(Words.quote(directive.value()) + " is not user, mcs or topo");
        };
    }

    private void readLayout() {
        options.get("extra-node-info").ifPresent(directive -> {
            String[] parts = directive.value().split(":", 3);
            for (int at = 0; at < parts.length; at++) {
                readLeast(
                        new Directive(directive.name(), parts[at], directive.place()),
                        LAYOUT.get(at).getValue());
            }
        });
        LAYOUT.forEach(
                part -> options.get(part.getKey()).ifPresent(directive -> readLeast(directive, part.getValue())));
        if (count(Count.TASKS_PER_CORE, 0) > count(Count.THREADS_PER_CORE, Long.MAX_VALUE)) {
            throw options.get("ntasks-per-core").orElseThrow().error("it cannot be more than --threads-per-core");
        }
        // sbatch drops a hint beside any of these, and otherwise the sockets and cores for the hint.
        if (Stream.of("ntasks-per-core", "threads-per-core", "extra-node-info").noneMatch(options::has)) {
            options.get("hint").ifPresent(directive -> {
                counts.keySet().removeAll(Set.of(Count.SOCKETS_PER_NODE, Count.CORES_PER_SOCKET));
                Words.list(directive.value()).forEach(hint -> readHint(directive, hint));
            });
        }
    }

    private void readLeast(Directive directive, Count count) {
        if (!directive.value().matches("\\*?")) {
            counts.put(count, (long)
                    directive.as(text -> Words.integer(text.replaceFirst("-.*", ""), 1, Hardware.MAX_CORES)));
        }
    }

    private void readHint(Directive directive, String hint) {
        switch (hint.toLowerCase(Locale.ROOT)) {
            case "multithread" -> flags.add(Flag.MULTITHREAD);
            case "nomultithread", "compute_bound" -> counts.put(Count.THREADS_PER_CORE, 1L);
            case "memory_bound" -> counts.putAll(Map.of(Count.THREADS_PER_CORE, 1L, Count.CORES_PER_SOCKET, 1L));

            default ->
                throw directive.error(
                        Words.quote(hint) + " is not compute_bound, memory_bound, multithread or nomultithread");
        }
    }

    private void readDistribution(Directive directive, List<String> listed) {
        if (directive.value().startsWith("arbitrary")) {
            if (options.has("nodes") || listed.isEmpty()) {
                throw directive.error("arbitrary needs --nodelist, and cannot be given together with --nodes");
            }
            counts.putIfAbsent(Count.TASKS, (long) listed.size());
            counts.put(Count.MAX_NODES, count(Count.MIN_NODES, 1));
        } else if (directive.value().startsWith("plane=")) {
            long plane =
                    directive.as(text -> Words.integer(text.replaceAll("^plane=|[,:].*", ""), 1, Integer.MAX_VALUE));
            if ((count(Count.MIN_NODES, 1) - 1) * plane >= count(Count.TASKS, 1)) {
                throw directive.error("there are too few tasks to give each node a plane");
            }
        }
    }

    private void settleTasksAndNodes() {
        long nodes = count(Count.MIN_NODES, 1);
        boolean isFixed = count(Count.MAX_NODES, nodes) == nodes;
        long perNode = count(Count.TASKS_PER_NODE, 0);
        long tasks = count(Count.TASKS, 0);
        if (tasks == 0
                && perNode == 0
                && isFixed
                && (counts.containsKey(Count.MIN_NODES) || options.has("extra-node-info"))) {
            List<Long> layout = LAYOUT.stream()
                    .map(Map.Entry::getValue)
                    .filter(counts::containsKey)
                    .map(counts::get)
                    .toList();
            tasks = layout.stream().reduce(nodes, (product, count) -> Math.min(Integer.MAX_VALUE, product * count));
            if (!layout.isEmpty()) {
                counts.put(Count.TASKS, tasks);
            }
        } else if (tasks == 0) {
            tasks = perNode > 0 && isFixed ? nodes * perNode : 1;
        } else if (counts.containsKey(Count.MIN_NODES)) {
            counts.computeIfPresent(Count.MAX_NODES, (same, most) -> Math.min(most, count(Count.TASKS, 0)));
            if (tasks < nodes) {
                counts.putAll(Map.of(Count.MIN_NODES, tasks, Count.MAX_NODES, tasks));
            }
        } else if (perNode > 0) {
            counts.put(Count.MIN_NODES, (tasks - 1) / perNode + 1);
        }
        counts.put(Count.MIN_CPUS, flags.contains(Flag.OVERCOMMIT) ? nodes : tasks * count(Count.CPUS_PER_TASK, 1));
    }

    private long count(Count count, long otherwise) {
        return counts.getOrDefault(count, otherwise);
    }
}
