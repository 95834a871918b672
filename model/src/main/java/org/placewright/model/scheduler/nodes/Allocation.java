package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.placewright.model.job.Run;
import org.placewright.model.job.Share;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Resources;

/**
 * What a job holds, node by node.
 *
 * @param others for each node, how much it holds of each of the node's {@link Slots}, or an empty array for nothing
 * @param spare the nodes that it holds only to keep other jobs off
 * @param queue the job's, or empty where no limit on a queue's cores could concern it
 */
public record Allocation(int[] nodes, int[] cores, long[][] others, NodeSet spare, String queue) {
    static final long[] ONLY_CORES = {};

    Allocation(int[] nodes, int[] cores, long[][] others) {
        this(nodes, cores, others, NodeSet.EMPTY, "");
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
                new Allocation(further.toArray(), further.stream().map(coresOf).toArray(), new long[size][0])));
        return new Allocation(all.nodes, all.cores, all.others, further, queue);
    }

    public static Allocation of(Run run, NodeTable table) {
        Allocation shares = of(run.shares(), table);
        Allocation working = new Allocation(shares.nodes, shares.cores, shares.others, NodeSet.EMPTY, run.queue());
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

    /** Several allocations as one, in which each node stands once. */
    public static Allocation sum(List<Allocation> allocations) {
        int[] nodes = allocations.stream()
                .flatMapToInt(allocation -> Arrays.stream(allocation.nodes))
                .distinct()
                .sorted()
                .toArray();
        Allocation sum = new Allocation(nodes, new int[nodes.length], new long[nodes.length][0]);
        for (Allocation allocation : allocations) {
            for (int i = 0; i < allocation.nodes.length; i++) {
                int at = Arrays.binarySearch(nodes, allocation.nodes[i]);
                sum.cores[at] += allocation.cores[i];
                long[] others = allocation.others[i];
                sum.others[at] = Arrays.copyOf(sum.others[at], Math.max(sum.others[at].length, others.length));
                for (int slot = 0; slot < others.length; slot++) {
                    sum.others[at][slot] += others[slot];
                }
            }
        }
        return sum;
    }

    public List<Share> shares(NodeTable table) {
        List<Share> shares = new ArrayList<>(nodes.length);
        Resources held = Resources.NONE;
        for (int i = 0; i < nodes.length; i++) {
            Node node = table.get(nodes[i]);
            // Most of a job's nodes hold the same, and share one instance.
            if (i == 0
                    || cores[i] != cores[i - 1]
                    || !Arrays.equals(others[i], others[i - 1])
                    || (others[i].length > 0
                            && !node.hardware().equals(table.get(nodes[i - 1]).hardware()))) {
                held = Slots.held(node.hardware(), cores[i], others[i]);
            }
            if (!spare.contains(nodes[i])) {
                shares.add(new Share(node.name(), held));
            }
        }
        return shares;
    }

    /** From stored shares, all of whose nodes exist. */
    public static Allocation of(List<Share> shares, NodeTable table) {
        int[] nodes =
                shares.stream().mapToInt(share -> table.indexOf(share.node())).toArray();
        long[][] others = new long[nodes.length][];
        Arrays.setAll(
                others,
                i -> Slots.counts(table.get(nodes[i]).hardware(), shares.get(i).held()));
        return new Allocation(nodes, shares.stream().mapToInt(Share::cores).toArray(), others);
    }

    /** What a job keeps while it is suspended. */
    public Allocation withoutCores() {
        return new Allocation(nodes, new int[nodes.length], others, spare, queue);
    }
}
