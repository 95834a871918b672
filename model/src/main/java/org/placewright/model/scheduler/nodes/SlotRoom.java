package org.placewright.model.scheduler.nodes;

import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.scheduler.condor.CondorSite;
import org.placewright.model.scheduler.condor.MachineSlot;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.condor.SlotShape;

/** Reads what HTCondor's slots have left from the free resources of their nodes, and says what a job holds when it gets one. */
public final class SlotRoom {
    /** A slot that would take a job now. */
    record Offer(int node, MachineSlot slot, SlotMatch.Claim claim) {}

    /**
     * Where among a node's {@link Slots} one slot is counted.
     *
     * @param own for each amount that the engine counts of it, or -1 where that is none
     * @param ofNode for each part, the node's own amounts of its kind; none for cores, or for a kind that nodes do not have
     */
    private record Positions(int[] own, int[][] ofNode, long[] sizes) {}

    private record NodeState(IntBuffer classes, int cores, LongBuffer others) {}

    private final IdentityHashMap<MachineSlot, Positions> positions = new IdentityHashMap<>();

    /** Whether a slot of the node would take the job now. */
    public boolean isEnough(SlotMatch match, int node, FreeResources free) {
        return !offers(match, node, free).isEmpty();
    }

    List<Offer> offers(SlotMatch match, int node, FreeResources free) {
        List<Offer> offers = new ArrayList<>();
        long[] others = free.othersOf(node);
        for (MachineSlot slot : match.site().slotsOf(node)) {
            long[] room = room(
                    slot,
                    positions.computeIfAbsent(
                            slot,
                            any -> positionsOf(
                                    slot, match.site().nodes().get(node).hardware())),
                    free.freeCores(node),
                    others);
            if (room != null && match.on(node, slot, room) instanceof SlotMatch.Claim claim) {
                offers.add(new Offer(node, slot, claim));
            }
        }
        return offers;
    }

    /** Of the nodes that a job cannot tell apart and that have the same free, the first. */
    static BitSet examplesOf(BitSet nodes, SlotMatch match, FreeResources free) {
        Set<NodeState> seen = new HashSet<>();
        BitSet examples = new BitSet();
        for (int node = nodes.nextSetBit(0); node >= 0; node = nodes.nextSetBit(node + 1)) {
            if (seen.add(
                    new NodeState(match.classesOn(node), free.freeCores(node), LongBuffer.wrap(free.othersOf(node))))) {
                examples.set(node);
            }
        }
        return examples;
    }

    /** Null for a static slot that is not free. A job that was placed without slots holds only the node's amounts, so those bound a slot's too. */
    private static long @Nullable [] room(MachineSlot slot, Positions at, int cores, long[] others) {
        boolean isStatic = !slot.shape().isPartitionable();
        if (isStatic && others[at.own()[0]] <= 0) {
            return null;
        }
        long[] room = at.sizes().clone();
        for (int part = 0; part < room.length; part++) {
            long ofNode = part == SlotShape.CPUS_PART ? cores : at.ofNode()[part].length == 0 ? Long.MAX_VALUE : 0;
            for (int position : at.ofNode()[part]) {
                ofNode += Math.max(0, others[position]);
            }
            if (isStatic && ofNode < room[part]) {
                return null;
            }
            boolean isCounted = !isStatic && part < at.own().length && at.own()[part] >= 0;
            room[part] = Math.min(ofNode, isCounted ? Math.max(0, others[at.own()[part]]) : room[part]);
        }
        return room;
    }

    private static Positions positionsOf(MachineSlot slot, Hardware hardware) {
        List<Amount> counted = Slots.of(hardware);
        SlotShape shape = slot.shape();
        return new Positions(
                shape.counted(slot.label(), shape.sizes()).stream()
                        .mapToInt(counted::indexOf)
                        .toArray(),
                shape.parts().stream()
                        .map(SlotShape.Part::kind)
                        .map(kind -> IntStream.range(0, counted.size())
                                .filter(at ->
                                        kind.equals(Optional.of(counted.get(at).kind())))
                                .toArray())
                        .toArray(int[][]::new),
                shape.sizes());
    }

    static Allocation allocation(Offer offer, CondorSite site, FreeResources free) {
        SlotShape shape = offer.slot().shape();
        long[] taken = offer.claim().taken();
        Hardware hardware = site.nodes().get(offer.node()).hardware();
        List<Amount> others = new ArrayList<>(shape.counted(offer.slot().label(), taken));
        for (int at = SlotShape.CPUS_PART + 1; at < taken.length; at++) {
            SlotShape.Part part = shape.parts().get(at);
            long amount = taken[at];
            part.kind()
                    .ifPresent(kind -> others.add(new Amount(
                            kind,
                            hardware.amounts(kind).stream()
                                            .anyMatch(own -> own.type().equals(part.gpuType()))
                                    ? part.gpuType()
                                    : "",
                            amount,
                            0)));
        }
        return new Allocation(new int[] {offer.node()}, new int[] {(int) taken[SlotShape.CPUS_PART]}, new long[][] {
            free.slotsFor(offer.node(), others)
        });
    }
}
