package org.placewright.model.scheduler.vnodes;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.placewright.model.node.NodeSet;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.nodes.FreeResources;
import org.placewright.model.scheduler.pbs.Stock;

/** What is left on each vnode while one job's chunks are being placed, and what they have taken. */
final class Ledger {
    private record Holding(int node, ResourceKind kind) {}

    private final FreeResources resources;

    /** By the vnode whose amount it is. */
    private final Map<Holding, Long> drawn = new HashMap<>();

    private final BitSet drawnOn = new BitSet();

    /** By the vnode that the job has it on. */
    private final SortedMap<Integer, Map<ResourceKind, Long>> held = new TreeMap<>();

    Ledger(FreeResources resources) {
        this.resources = resources;
    }

    FreeResources resources() {
        return resources;
    }

    long left(int node, Stock stock) {
        long free = stock.kind().equals(ResourceKind.CORES)
                ? resources.freeCores(node)
                : stock.free(node, one -> resources.free(one, stock.kind(), ""));
        int holder = stock.holderOf(node);
        return drawnOn.get(holder) ? free - drawn.getOrDefault(new Holding(holder, stock.kind()), 0L) : free;
    }

    boolean hasRoom(int node, ChunkNeed chunk) {
        return room(node, chunk) > 0;
    }

    /** How many such chunks fit. */
    long room(int node, ChunkNeed chunk) {
        long room = Long.MAX_VALUE;
        for (int at = 0; at < chunk.amounts().size() && room > 0; at++) {
            ChunkNeed.Wanted wanted = chunk.amounts().get(at);
            room = wanted.amount() == 0 ? room : Math.min(room, left(node, wanted.stock()) / wanted.amount());
        }
        return room;
    }

    void take(int node, Stock stock, long amount) {
        drawnOn.set(stock.holderOf(node));
        drawn.merge(new Holding(stock.holderOf(node), stock.kind()), amount, Long::sum);
        Map<ResourceKind, Long> onNode = add(node);
        if (stock.isHeld()) {
            onNode.merge(stock.kind(), amount, Long::sum);
        }
    }

    void take(int node, ChunkNeed chunk, long times) {
        add(node);
        chunk.amounts().forEach(wanted -> take(node, wanted.stock(), wanted.amount() * times));
    }

    /** Makes a vnode one of the job's. */
    Map<ResourceKind, Long> add(int node) {
        return held.computeIfAbsent(node, any -> new HashMap<>());
    }

    /** The job has all the free cores of each vnode that it has to itself, so that no other starts there. */
    Allocation allocation(BitSet up, IntPredicate isExclusive) {
        int[] nodes = held.keySet().stream()
                .mapToInt(Integer::intValue)
                .filter(up::get)
                .toArray();
        Allocation allocation =
                new Allocation(nodes, new int[nodes.length], new long[nodes.length][], NodeSet.EMPTY, "");
        for (int at = 0; at < nodes.length; at++) {
            Map<ResourceKind, Long> amounts = add(nodes[at]);
            int free = resources.freeCores(nodes[at]);
            allocation.cores()[at] = isExclusive.test(nodes[at])
                    ? free
                    : (int) Math.min(free, amounts.getOrDefault(ResourceKind.CORES, 0L));
            allocation.others()[at] = resources.slotsFor(
                    nodes[at],
                    amounts.entrySet().stream()
                            .map(amount -> new Amount(amount.getKey(), "", amount.getValue(), 0))
                            .toList());
        }
        return allocation;
    }
}
