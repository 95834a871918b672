package org.placewright.model.job;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * A request's size in Slurm's own terms, as sbatch hands it to the controller. What it comes to depends on each node's sockets,
 * cores and threads, so a request's chunks only come near it.
 *
 * @param nodeCounts the only numbers of nodes that it accepts, rising; empty for any within its range
 */
public record SlurmSize(Map<Count, Long> counts, Set<Flag> flags, List<Gres> gres, List<Integer> nodeCounts) {
    public static final String GPU = "gpu";

    /** Sizes are in MiB. */
    public enum Count {
        MIN_NODES,
        MAX_NODES,
        TASKS,
        /** On all its nodes together. */
        MIN_CPUS,
        CPUS_PER_TASK,
        CPUS_PER_NODE,
        CPUS_PER_GPU,
        TASKS_PER_NODE,
        TASKS_PER_SOCKET,
        TASKS_PER_CORE,
        TASKS_PER_GPU,
        SOCKETS_PER_NODE,
        CORES_PER_SOCKET,
        THREADS_PER_CORE,
        /** With 0, all of each node's. */
        MEMORY_PER_NODE,
        MEMORY_PER_CPU,
        MEMORY_PER_GPU,
        TMP_DISK
    }

    public enum Flag {
        EXCLUSIVE,
        EXCLUSIVE_USER,
        EXCLUSIVE_TOPOLOGY,
        OVERCOMMIT,
        CONTIGUOUS,
        SPREAD,
        USE_MIN_NODES,
        MULTITHREAD,
        CORE_SPEC
    }

    /** A generic resource, such as a GPU. An empty type is any, and an amount of 0 is not given. */
    public record Gres(String name, String type, long perJob, long perNode, long perSocket, long perTask) {
        public boolean isGpu() {
            return name.equals(GPU);
        }

        public Gres ofType(String value) {
            return new Gres(name, value, perJob, perNode, perSocket, perTask);
        }

        /** As in {@code gpu:a100}. */
        public String label() {
            return type.isEmpty() ? name : name + ":" + type;
        }
    }

    public SlurmSize {
        counts = Map.copyOf(counts);
        flags = Set.copyOf(flags);
        gres = List.copyOf(gres);
        nodeCounts = List.copyOf(nodeCounts);
    }

    /** For a chunk that was not written for Slurm. */
    public static SlurmSize of(Chunk chunk, boolean wholeNodes) {
        Resources each = chunk.each();
        Packing packing = chunk.packing();
        boolean ofNodes = chunk.unit() == Chunk.Unit.NODE;
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        counts.put(Count.MIN_NODES, (long) chunk.leastNodes());
        counts.put(Count.MIN_CPUS, chunk.cores());
        counts.put(Count.CPUS_PER_TASK, (long) each.cores());
        if (packing.mostNodes() < Packing.ANY) {
            counts.put(Count.MAX_NODES, (long) packing.mostNodes());
        }
        if (!ofNodes) {
            counts.put(Count.TASKS, (long) chunk.count());
        }
        if (!ofNodes && packing.mostPerNode() < Packing.ANY) {
            counts.put(Count.TASKS_PER_NODE, (long) packing.mostPerNode());
        }
        long memory = each.amount(ResourceKind.MEMORY);
        long nodeMemory = packing.perNode().amount(ResourceKind.MEMORY) + (ofNodes ? memory : 0);
        if (nodeMemory > 0) {
            counts.put(Count.MEMORY_PER_NODE, nodeMemory);
        } else if (memory > 0) {
            counts.put(Count.MEMORY_PER_CPU, (memory - 1) / each.cores() + 1);
        }
        long gpus = each.amount(ResourceKind.GPUS);
        long total = packing.total().amount(ResourceKind.GPUS);
        long perNode = total > 0 ? 0 : packing.perNode().amount(ResourceKind.GPUS) + (ofNodes ? gpus : 0);
        long perTask = ofNodes ? 0 : gpus;
        return new SlurmSize(
                counts,
                wholeNodes ? Set.of(Flag.EXCLUSIVE) : Set.of(),
                total + perNode + perTask == 0
                        ? List.of()
                        : List.of(new Gres(
                                GPU,
                                chunk.type(ResourceKind.GPUS),
                                Math.max(total, perTask * chunk.count()),
                                perNode,
                                0,
                                perTask)),
                List.of());
    }

    public boolean has(Count count) {
        return counts.containsKey(count);
    }

    public long get(Count count, long otherwise) {
        return counts.getOrDefault(count, otherwise);
    }

    /** It is 0 if it is not given. */
    public int count(Count count) {
        return (int) Math.min(Integer.MAX_VALUE, get(count, 0));
    }

    public boolean is(Flag flag) {
        return flags.contains(flag);
    }

    public SlurmSize withGres(List<Gres> value) {
        return new SlurmSize(counts, flags, value, nodeCounts);
    }

    /** With so many nodes or tasks in place of more, and as much as before for each. */
    public SlurmSize resized(Chunk.Unit unit, int before, int after) {
        Map<Count, Long> fewer = new EnumMap<>(Count.class);
        fewer.putAll(counts);
        LongUnaryOperator scaled = amount -> (amount * after + before - 1) / before;
        Stream.of(Count.TASKS, Count.MIN_CPUS)
                .forEach(count -> fewer.computeIfPresent(count, (same, amount) -> scaled.applyAsLong(amount)));
        Stream.of(Count.MIN_NODES, Count.MAX_NODES)
                .forEach(count -> fewer.computeIfPresent(
                        count, (same, nodes) -> unit == Chunk.Unit.NODE ? after : Math.min(nodes, after)));
        return new SlurmSize(
                fewer,
                flags,
                gres.stream()
                        .map(one -> new Gres(
                                one.name,
                                one.type,
                                scaled.applyAsLong(one.perJob),
                                one.perNode,
                                one.perSocket,
                                one.perTask))
                        .toList(),
                List.of());
    }
}
