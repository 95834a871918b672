package org.placewright.model.cluster;

import org.placewright.model.selection.Selection;
import org.placewright.model.text.Words;

/** A named set of nodes: a tag, a queue or a placement set. */
public sealed interface NodeGroup permits Tag, Queue, PlacementSet {
    String name();

    Members members();

    /** The word for this kind of group in a message. */
    String kind();

    /** The selection that names this group. */
    Selection selection();

    default String label() {
        return kind() + " " + Words.quote(name());
    }
}
