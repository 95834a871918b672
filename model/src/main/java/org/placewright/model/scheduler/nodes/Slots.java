package org.placewright.model.scheduler.nodes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;

/**
 * The order in which the engine counts a node's resources other than cores. Each of the hardware's amounts is a slot. An unknown
 * amount is a slot with a count of 0, so that what jobs take of it is recorded too.
 */
final class Slots {
    private Slots() {}

    static List<Amount> of(Hardware hardware) {
        List<Amount> slots = new ArrayList<>(hardware.resources().amounts());
        slots.removeIf(amount -> amount.kind().equals(ResourceKind.CORES));
        for (ResourceKind kind : ResourceKind.DECLARED) {
            if (kind.mayBeUnknown() && hardware.amount(kind) == 0) {
                slots.add(new Amount(kind, "", 0, 0));
            }
        }
        return slots;
    }

    /** How much of each slot is held. A type that is not known, or that an edit has renamed, fills the kind's slots in order. */
    static long[] counts(Hardware hardware, Resources held) {
        if (held.amounts().size() == 1 && held.cores() > 0) {
            return Allocation.ONLY_CORES;
        }
        List<Amount> slots = of(hardware);
        long[] counts = new long[slots.size()];
        for (Amount amount : held.amounts()) {
            int[] ofKind = IntStream.range(0, counts.length)
                    .filter(slot -> slots.get(slot).kind().equals(amount.kind()))
                    .toArray();
            int[] suitable = Arrays.stream(ofKind)
                    .filter(slot -> slots.get(slot).type().equals(amount.type()))
                    .limit(1)
                    .toArray();
            int[] used = suitable.length > 0 ? suitable : ofKind;
            long left = amount.count();
            for (int i = 0; i < used.length; i++) {
                long part = i == used.length - 1
                        ? left
                        : Math.min(left, Math.max(0, slots.get(used[i]).count() - counts[used[i]]));
                counts[used[i]] += part;
                left -= part;
            }
        }
        return counts;
    }

    /** The reverse of {@link #counts}. */
    static Resources held(Hardware hardware, int cores, long[] counts) {
        List<Amount> held = new ArrayList<>(List.of(new Amount(ResourceKind.CORES, "", cores, 0)));
        List<Amount> slots = counts.length == 0 ? List.of() : of(hardware);
        for (int slot = 0; slot < counts.length; slot++) {
            held.add(slots.get(slot).part(counts[slot]));
        }
        return Resources.of(held);
    }
}
