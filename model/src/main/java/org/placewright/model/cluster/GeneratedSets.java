package org.placewright.model.cluster;

import java.util.OptionalInt;
import java.util.Set;

/**
 * The placement sets that were made from the fabric, and are made anew when it changes.
 *
 * @param names one without a set was deleted or renamed by hand, and is not made again
 * @param budget empty for every switch and every nested group
 */
public record GeneratedSets(Set<String> names, OptionalInt budget) {
    public static final GeneratedSets NONE = new GeneratedSets(Set.of(), OptionalInt.empty());

    public GeneratedSets {
        names = Set.copyOf(names);
        budget = names.isEmpty() ? OptionalInt.empty() : budget;
    }
}
