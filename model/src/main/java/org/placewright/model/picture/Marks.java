package org.placewright.model.picture;

import java.util.List;
import org.placewright.model.layout.Edge;

/**
 * What is drawn over the links, and the words that say what it means.
 *
 * @param links the most important first, since only so many are drawn
 * @param route the switches that a route passes, in order
 */
public record Marks(List<Marks.Tint> links, List<String> route, String note) {
    public static final Marks NONE = new Marks(List.of(), List.of(), "");

    public record Tint(Edge edge, int colour, double weight) {}

    public Marks withRoute(List<String> switches) {
        return new Marks(links, switches, note);
    }
}
