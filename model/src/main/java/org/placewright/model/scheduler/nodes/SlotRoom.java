package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.condor.MachineSlot;
import org.placewright.model.scheduler.condor.SlotMatch;
import org.placewright.model.scheduler.condor.SlotShape;

/** Reads what HTCondor's slots have left from the free resources of their nodes, and says what a job holds when it gets one. */
public final class SlotRoom {
    /** Where {@link FreeResources} counts what each slot has; -1 for a part of which it has none. */
    private final IdentityHashMap<MachineSlot, int[]> positions = new IdentityHashMap<>();

    /** Whether a slot of the node would take the job now. */
    public boolean isEnough(SlotMatch match, int node, FreeResources free) {
        return match.site().slotsOf(node).stream()
                .anyMatch(slot -> claim(match, node, slot, free).isPresent());
    }

    /** A job that was placed without slots holds only the node's amounts, so those bound what a slot has left too. */
    Optional<SlotMatch.Claim> claim(SlotMatch match, int node, MachineSlot slot, FreeResources free) {
        SlotShape shape = slot.shape();
        Hardware hardware = match.site().nodes().get(node).hardware();
        int[] at = positions.computeIfAbsent(slot, any -> positionsOf(slot, hardware));
        if (!shape.isPartitionable() && free.freeAt(node, at[0]) == 0) {
            return Optional.empty();
        }
        long[] room = shape.sizes();
        for (int part = 0; part < room.length; part++) {
            if (shape.isPartitionable() && at.length > 0 && at[part] >= 0) {
                room[part] = free.freeAt(node, at[part]);
            }
            ResourceKind kind = shape.parts().get(part).kind().orElse(null);
            if (kind != null
                    && room[part] > 0
                    && hardware.resources().amounts().stream()
                            .anyMatch(own -> own.kind().equals(kind))) {
                long ofNode = kind.equals(ResourceKind.CORES) ? free.freeCores(node) : free.freeOfDeclared(node, kind);
                if (ofNode < room[part] && !shape.isPartitionable()) {
                    return Optional.empty();
                }
                room[part] = Math.min(room[part], ofNode);
            }
        }
        return match.on(node, slot, room) instanceof SlotMatch.Claim claim ? Optional.of(claim) : Optional.empty();
    }

    private static int[] positionsOf(MachineSlot slot, Hardware hardware) {
        List<Amount> ofNode = Slots.of(hardware);
        return slot.shape().counted(slot.label(), slot.shape().sizes()).stream()
                .mapToInt(ofNode::indexOf)
                .toArray();
    }

    static Allocation allocation(SlotMatch match, int node, MachineSlot slot, long[] taken, FreeResources free) {
        SlotShape shape = slot.shape();
        Hardware hardware = match.site().nodes().get(node).hardware();
        List<Amount> others = new ArrayList<>(shape.counted(slot.label(), taken));
        int cores = 0;
        for (int at = 0; at < taken.length; at++) {
            SlotShape.Part part = shape.parts().get(at);
            ResourceKind kind = part.kind().orElse(null);
            if (ResourceKind.CORES.equals(kind)) {
                cores = (int) taken[at];
            } else if (kind != null) {
                boolean hasType = hardware.amounts(kind).stream()
                        .anyMatch(own -> own.type().equals(part.gpuType()));
                others.add(new Amount(kind, hasType ? part.gpuType() : "", taken[at], 0));
            }
        }
        return new Allocation(new int[] {node}, new int[] {cores}, new long[][] {free.slotsFor(node, others)});
    }
}
