package org.placewright.model.picture;

import java.util.List;
import org.placewright.model.layout.Edge;

/**
 * What is drawn over the links, and the words that say what it means.
 *
 * @param links the most important first, since only so many are drawn
 * @param route the switches that a route passes, in order
 */
public record LinkOverlay(List<LinkOverlay.Highlight> links, List<String> route, String note) {
    public static final LinkOverlay NONE = new LinkOverlay(List.of(), List.of(), "");

    public record Highlight(Edge edge, int colour, double weight) {}

    public LinkOverlay withRoute(List<String> switches) {
        return new LinkOverlay(links, switches, note);
    }
}
