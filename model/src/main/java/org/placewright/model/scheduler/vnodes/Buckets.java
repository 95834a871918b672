package org.placewright.model.scheduler.vnodes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.pbs.Stock;

/**
 * PBS's other way to place a job, which it takes for an exclusive one on hosts of one vnode. Like nodes make up a bucket, and each
 * kind of chunk takes idle nodes from one bucket after another. Linear in the nodes for each kind of chunk.
 */
record Buckets(VnodeRequest request, VnodeOrder order, NodeTable table) {
    private record Kind(Hardware hardware, int priority) {}

    /** Whether those of the nodes that are up could hold each kind of chunk, taken alone. */
    boolean couldHold(NodeSet nodes, BitSet up) {
        return request.chunks().stream()
                .allMatch(chunk -> nodes.stream()
                                .filter(up::get)
                                .mapToLong(node -> fitting(chunk, node))
                                .sum()
                        >= chunk.count());
    }

    /** The nodes are in the scheduler's order. */
    Optional<Ledger> on(int[] nodes, FreeResources resources, BitSet offered) {
        Map<Kind, List<Integer>> buckets = new LinkedHashMap<>();
        for (int node : nodes) {
            List<Integer> idle = buckets.computeIfAbsent(
                    new Kind(table.get(node).hardware(), order.priority(node)), any -> new ArrayList<>());
            if (offered.get(node) && resources.isIdle(node)) {
                idle.add(node);
            }
        }
        List<Integer> idle = buckets.values().stream().flatMap(List::stream).toList();
        Ledger ledger = new Ledger(resources);
        BitSet taken = new BitSet();
        for (ChunkNeed chunk : request.chunks()) {
            long missing = chunk.count();
            for (int at = 0; at < idle.size() && missing > 0; at++) {
                int node = idle.get(at);
                long here = taken.get(node) ? 0 : Math.min(missing, fitting(chunk, node));
                if (here > 0) {
                    ledger.take(node, chunk, here);
                    taken.set(node);
                    missing -= here;
                }
            }
            if (missing > 0) {
                return Optional.empty();
            }
        }
        return Optional.of(ledger);
    }

    /** If one chunk fits, OpenPBS 23.06 counts how many do by the chunk's last amount alone. By an amount of 0 it finds room for none. */
    private long fitting(ChunkNeed chunk, int node) {
        ChunkNeed.Wanted last = chunk.amounts().get(chunk.amounts().size() - 1);
        if (!chunk.nodes().get(node) || chunk.fittingOn(node) == 0 || last.amount() == 0) {
            return 0;
        }
        long total = last.stock().totals()[node];
        return request.place().scatters()
                ? 1
                : total == Stock.UNLIMITED ? chunk.fittingOn(node) : total / last.amount();
    }
}
