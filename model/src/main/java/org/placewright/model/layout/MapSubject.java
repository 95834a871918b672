package org.placewright.model.layout;

/** What a map shows. */
public sealed interface MapSubject {
    MapSubject USUAL = new OfNetwork("", true);

    /** An empty name, or one that no network has, stands for the one that decides placement. */
    record OfNetwork(String name, boolean foldsDirectors) implements MapSubject {}

    enum OfRacks implements MapSubject {
        FRONTS,
        FLOOR
    }
}
