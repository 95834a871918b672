package org.placewright.model.layout;

/** One island as laid out, and how each link between two of its switches is drawn. */
record Arrangement(Block block, Arrangement.Links links) {
    enum LinkStyle {
        WHEN_PICKED,
        STRAIGHT,
        ARCHED
    }

    interface Links {
        LinkStyle between(int one, int other);
    }
}
