package org.placewright.model.fabric;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.placewright.model.cluster.Link;

/**
 * How a fabric's cabling falls short of a regular shape.
 *
 * @param missing cables that the shape has and the fabric lacks
 * @param stray cables that have no place in the shape
 */
public record Damage(List<Link> missing, List<Link> stray) {
    public static final Damage NONE = new Damage(List.of(), List.of());

    public boolean isNone() {
        return missing.isEmpty() && stray.isEmpty();
    }

    List<Link> mended(List<Link> links) {
        Set<Link> gone = new HashSet<>(stray);
        return Stream.concat(links.stream().filter(link -> !gone.contains(link)), missing.stream())
                .toList();
    }
}
