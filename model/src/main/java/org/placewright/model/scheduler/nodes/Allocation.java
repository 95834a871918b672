package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.Gpu;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;

/** What a job holds, node by node. GPUs are counted for each of a node's kinds of GPU. The spare nodes are held only to keep others off. */
public record Allocation(int[] nodes, int[] cores, long[] memoryMiB, int[][] gpus, NodeSet spare) {
    static final int[] NO_GPUS = {};

    Allocation(int[] nodes, int[] cores, long[] memoryMiB, int[][] gpus) {
        this(nodes, cores, memoryMiB, gpus, NodeSet.EMPTY);
    }

    /** The nodes that the job runs on. */
    public int[] working() {
        return spare.isEmpty()
                ? nodes
                : Arrays.stream(nodes).filter(node -> !spare.contains(node)).toArray();
    }

    /** Also holds all the cores of these nodes. */
    Allocation keeping(int[] kept, IntUnaryOperator coresOf) {
        NodeSet further = NodeSet.of(kept).minus(NodeSet.of(nodes));
        int size = further.size();
        Allocation all = sum(List.of(
                this,
                new Allocation(
                        further.toArray(), further.stream().map(coresOf).toArray(), new long[size], new int[size][0])));
        return new Allocation(all.nodes, all.cores, all.memoryMiB, all.gpus, further);
    }

    public static Allocation of(Run run, NodeTable table) {
        Allocation working = of(run.shares(), table);
        return run.spare().isEmpty()
                ? working
                : working.keeping(
                        table.named(run.spare()).toArray(),
                        node -> table.get(node).hardware().cores());
    }

    public long totalCores() {
        long total = 0;
        for (int some : cores) {
            total += some;
        }
        return total;
    }

    /** Several grants as one, in which each node stands once. */
    static Allocation sum(List<Allocation> allocations) {
        int[] nodes = allocations.stream()
                .flatMapToInt(allocation -> Arrays.stream(allocation.nodes))
                .distinct()
                .sorted()
                .toArray();
        Allocation sum = new Allocation(nodes, new int[nodes.length], new long[nodes.length], new int[nodes.length][0]);
        for (Allocation allocation : allocations) {
            for (int i = 0; i < allocation.nodes.length; i++) {
                int at = Arrays.binarySearch(nodes, allocation.nodes[i]);
                sum.cores[at] += allocation.cores[i];
                sum.memoryMiB[at] += allocation.memoryMiB[i];
                sum.gpus[at] = Arrays.copyOf(sum.gpus[at], Math.max(sum.gpus[at].length, allocation.gpus[i].length));
                for (int kind = 0; kind < allocation.gpus[i].length; kind++) {
                    sum.gpus[at][kind] += allocation.gpus[i][kind];
                }
            }
        }
        return sum;
    }

    public List<Share> shares(NodeTable table) {
        List<Share> shares = new ArrayList<>(nodes.length);
        for (int i = 0; i < nodes.length; i++) {
            Node node = table.get(nodes[i]);
            List<Gpu> held = new ArrayList<>();
            for (int kind = 0; kind < gpus[i].length; kind++) {
                if (gpus[i][kind] > 0) {
                    held.add(new Gpu(node.hardware().gpus().get(kind).type(), gpus[i][kind], 0));
                }
            }
            if (!spare.contains(nodes[i])) {
                shares.add(new Share(node.name(), cores[i], memoryMiB[i], held));
            }
        }
        return shares;
    }

    /** From stored shares, all of whose nodes exist. GPUs of a type that an edit has renamed count against the first kind. */
    private static Allocation of(List<Share> shares, NodeTable table) {
        int[] nodes =
                shares.stream().mapToInt(share -> table.indexOf(share.node())).toArray();
        int[][] gpus = new int[nodes.length][];
        for (int i = 0; i < nodes.length; i++) {
            List<String> types = table.get(nodes[i]).hardware().gpus().stream()
                    .map(Gpu::type)
                    .toList();
            gpus[i] = new int[types.size()];
            for (Gpu held : types.isEmpty() ? List.<Gpu>of() : shares.get(i).gpus()) {
                gpus[i][Math.max(0, types.indexOf(held.type()))] += held.count();
            }
        }
        return new Allocation(
                nodes,
                shares.stream().mapToInt(Share::cores).toArray(),
                shares.stream().mapToLong(Share::memoryMiB).toArray(),
                gpus);
    }
}
