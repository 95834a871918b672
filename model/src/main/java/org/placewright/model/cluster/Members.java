package org.placewright.model.cluster;

import java.util.Collection;
import java.util.List;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.NaturalOrder;

/** The nodes of a tag, queue or set: a fixed list, or a rule that follows later edits. */
public sealed interface Members {
    Members NONE = new Listed(List.of());
    Members ALL = new Rule(new Selection.All());

    static Members listed(Collection<String> names) {
        return new Listed(List.copyOf(names));
    }

    /** The list may name nodes that do not exist; a check reports those. */
    record Listed(List<String> names) implements Members {
        public Listed {
            names = NaturalOrder.sortedDistinct(names);
        }
    }

    record Rule(Selection selection) implements Members {}
}
