package org.placewright.model.fabric;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.wiring.Link;

/**
 * How a fabric's cabling falls short of a regular shape.
 *
 * @param missing cables that the shape has and the fabric lacks
 * @param misplaced cables that have no place in the shape
 * @param uneven faults between two groups of switches that cannot be put down to one cable
 */
public record CablingFaults(List<Link> missing, List<Link> misplaced, List<UnevenGroups> uneven) {
    public static final CablingFaults NONE = new CablingFaults(List.of(), List.of());

    /** With a larger share of faulty cables, a fabric is taken to have another design. */
    static final double MAX_FAULTY_SHARE = 0.1;

    public record UnevenGroups(List<String> group, List<String> other, int cables, int expected) {}

    CablingFaults(List<Link> missing, List<Link> misplaced) {
        this(missing, misplaced, List.of());
    }

    public boolean isEmpty() {
        return missing.isEmpty() && misplaced.isEmpty() && uneven.isEmpty();
    }

    /** In cables. */
    int count() {
        return missing.size()
                + misplaced.size()
                + uneven.stream()
                        .mapToInt(pair -> Math.abs(pair.cables - pair.expected))
                        .sum();
    }

    List<Link> repaired(List<Link> links) {
        List<Link> repaired = new ArrayList<>(links);
        misplaced.forEach(repaired::remove);
        repaired.addAll(missing);
        return repaired;
    }

    /** The commonest value; of several, the largest. */
    static int mostCommon(IntStream values) {
        return values.boxed().collect(Collectors.groupingBy(value -> value, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }
}
