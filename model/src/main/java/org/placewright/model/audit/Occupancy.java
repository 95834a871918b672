package org.placewright.model.audit;

import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.placement.PlacementRequest;
import org.placewright.model.placement.Placer;

/** What is free on each node as a log's runs start and end. A log may have two runs on the same cores, so less than nothing may be free. */
final class Occupancy {
    private record Held(long end, int[] nodes, Need need) {}

    private final long[][] sizes;
    private final long[][] free;
    private final int[] runs;
    private final BitSet inUse = new BitSet();
    private final BitSet withFreeCores = new BitSet();
    private final Placer placer;
    private final PriorityQueue<Held> firstToEnd = new PriorityQueue<>(Comparator.comparingLong(Held::end));

    Occupancy(long[][] sizes, Placer placer) {
        this.sizes = sizes;
        this.placer = placer;
        free = Stream.of(sizes).map(long[]::clone).toArray(long[][]::new);
        runs = new int[sizes.length];
    }

    void advanceTo(long time) {
        while (!firstToEnd.isEmpty() && firstToEnd.element().end <= time) {
            count(firstToEnd.remove(), -1);
        }
    }

    void take(int[] nodes, Need need, long end) {
        Held held = new Held(end, nodes, need);
        firstToEnd.add(held);
        count(held, 1);
    }

    /** The placer's choice among the suitable nodes that have room. The run's real nodes count as suitable. */
    Optional<int[]> place(Need need, int[] real) {
        BitSet offered = (BitSet) need.suitable().clone();
        IntStream.of(real).forEach(offered::set);
        BitSet shared = (BitSet) withFreeCores.clone();
        shared.and(offered);
        offered.andNot(inUse);
        int idle = offered.cardinality();
        shared.stream()
                .filter(node -> !need.takesWholeNodes() && hasRoom(node, need))
                .forEach(offered::set);
        boolean isUniform =
                offered.cardinality() == idle && (real.length > 1 || need.amounts()[0] >= sizes[real[0]][0]);
        return placer.place(new PlacementRequest(offered, new BitSet(), real.length, new PlacementRequest.Capacity() {
            @Override
            public boolean isUniform() {
                return isUniform;
            }

            @Override
            public int units(int node) {
                return 1;
            }

            @Override
            public int spareCores(int node) {
                return (int) free[node][0];
            }
        }));
    }

    private boolean hasRoom(int node, Need need) {
        return IntStream.range(0, need.amounts().length)
                .allMatch(kind -> need.amounts()[kind] == 0 || free[node][kind] >= need.amounts()[kind]);
    }

    private void count(Held held, int sign) {
        for (int node : held.nodes) {
            for (int kind = 0; kind < free[node].length; kind++) {
                free[node][kind] -= sign
                        * (held.need.takesWholeNodes()
                                ? sizes[node][kind]
                                : held.need.amounts()[kind]);
            }
            runs[node] += sign;
            inUse.set(node, runs[node] > 0);
            withFreeCores.set(node, runs[node] > 0 && free[node][0] > 0);
        }
    }
}
