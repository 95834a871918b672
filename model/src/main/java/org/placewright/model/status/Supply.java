package org.placewright.model.status;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.function.Function;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Words;

/**
 * How much of one resource some nodes have. A figure is empty if a part of it is not known.
 *
 * @param idle what is not in use on the nodes that take jobs, which is what Slurm counts as idle
 * @param free the part of that which jobs could get: not on a node that the simulation has set aside, or that has no core left
 * @param reserved the part of what is free that only the jobs of a real reservation could get
 */
public record Supply(
        OptionalLong total, OptionalLong used, OptionalLong idle, OptionalLong free, OptionalLong reserved) {
    /** For a queue that hands out none of it. */
    Supply withNoneFree() {
        return new Supply(total, used, idle, OptionalLong.of(0), OptionalLong.of(0));
    }

    /** As "192", or "192 (12 reserved)". */
    public String freeText(ResourceKind kind) {
        return kind.figure(free)
                + (reserved.orElse(0) > 0
                        ? " (" + (reserved.equals(free) ? "all" : kind.figure(reserved)) + " reserved)"
                        : "");
    }

    /** As " (1g.5gb: 4)", where there are several types and some of them are free. */
    public static String freeTypes(SortedMap<String, Supply> types) {
        List<String> free = types.entrySet().stream()
                .filter(type -> type.getValue().free().orElse(0) > 0)
                .map(type -> (type.getKey().isEmpty() ? "untyped" : type.getKey()) + ": "
                        + Words.number(type.getValue().free().orElseThrow()))
                .toList();
        return types.size() < 2 || free.isEmpty() ? "" : " (" + String.join(", ", free) + ")";
    }

    /** As "17 cores, memory unknown, 4 GPUs". */
    static String inUse(Function<ResourceKind, OptionalLong> amounts) {
        List<String> parts = new ArrayList<>();
        for (ResourceKind kind : ResourceKind.DECLARED) {
            OptionalLong used = amounts.apply(kind);
            if (used.isEmpty() && kind.equals(ResourceKind.CORES)) {
                return Words.UNKNOWN;
            }
            if (used.orElse(1) > 0) {
                parts.add(kind.describe(used));
            }
        }
        return parts.isEmpty() ? "nothing" : String.join(", ", parts);
    }
}
