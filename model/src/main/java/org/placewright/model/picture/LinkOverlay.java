package org.placewright.model.picture;

import java.util.List;
import org.placewright.model.layout.Edge;

/**
 * What is drawn over the links, and the words that say what it means.
 *
 * @param links the most important first, since only so many are drawn
 * @param route the switches that a route passes, in order
 * @param cables those of the selection, on a map of the racks
 * @param rail the one rail that is shown, or -1 for all
 */
public record LinkOverlay(
        List<LinkOverlay.Highlight> links, List<String> route, String note, List<Edge> cables, int rail) {
    public static final LinkOverlay NONE = new LinkOverlay(List.of(), List.of(), "");

    public record Highlight(Edge edge, int colour, double weight) {}

    public LinkOverlay(List<Highlight> links, List<String> route, String note) {
        this(links, route, note, List.of(), -1);
    }

    public LinkOverlay with(List<Edge> ofSelection, int shownRail) {
        return new LinkOverlay(links, route, note, ofSelection, shownRail);
    }

    public LinkOverlay withRoute(List<String> switches) {
        return new LinkOverlay(links, switches, note, cables, rail);
    }
}
