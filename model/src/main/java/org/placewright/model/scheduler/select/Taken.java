package org.placewright.model.scheduler.select;

import java.util.stream.IntStream;

/** The candidates that a job gets, as their places in the order in which they were chosen. */
record Taken(Candidates among, int[] places) {
    IntStream nodes() {
        return IntStream.of(places).map(at -> among.nodes[at]);
    }
}
