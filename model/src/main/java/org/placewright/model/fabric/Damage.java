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
 * @param stray cables that have no place in the shape
 * @param uneven faults between two groups of switches that cannot be put down to one cable
 */
public record Damage(List<Link> missing, List<Link> stray, List<Uneven> uneven) {
    public static final Damage NONE = new Damage(List.of(), List.of());

    /** With a larger share of its cables amiss, a fabric is taken to be of another design. */
    static final double MOST = 0.1;

    public record Uneven(List<String> group, List<String> other, int cables, int usual) {}

    Damage(List<Link> missing, List<Link> stray) {
        this(missing, stray, List.of());
    }

    public boolean isNone() {
        return missing.isEmpty() && stray.isEmpty() && uneven.isEmpty();
    }

    List<Link> mended(List<Link> links) {
        List<Link> mended = new ArrayList<>(links);
        stray.forEach(mended::remove);
        mended.addAll(missing);
        return mended;
    }

    /** The commonest value; of several, the largest. */
    static int usual(IntStream values) {
        return values.boxed().collect(Collectors.groupingBy(value -> value, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }
}
