package org.placewright.model.fabric;

/** How many cables should join two switches. */
record ExpectedCables(int lower, int upper, int expected) {
    int offBy(SwitchGraph graph) {
        return Math.abs(expected - graph.cablesBetween(lower, upper));
    }
}
