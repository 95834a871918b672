package org.placewright.model.cluster;

import java.util.List;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;

/** Tags that exclude each other. Each node in the scope has exactly one of them, and any other node at most one. */
public record TagGroup(String name, List<String> tags, Selection scope) {
    public TagGroup {
        Names.checked("tag group", name);
        tags = NaturalOrder.sortedDistinct(tags);
    }
}
