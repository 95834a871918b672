package org.placewright.model.scheduler;

import org.placewright.model.cluster.Words;
import org.placewright.model.job.Packing;

/** The place that a job holds out for until some time: on few leaf switches, or with few hops. */
record Patience(long until, int mostSwitches, double mostHops) {
    static final Patience NONE = new Patience(0, Packing.ANY, Double.POSITIVE_INFINITY);

    /** A place is good enough with this many times the hops that the job would have on the empty cluster. */
    private static final double GOOD_ENOUGH = 1.1;

    static Patience forSwitches(long until, int count) {
        return new Patience(until, count, Double.POSITIVE_INFINITY);
    }

    static Patience forHops(long until, double onTheEmptyCluster) {
        return new Patience(until, Packing.ANY, GOOD_ENOUGH * onTheEmptyCluster);
    }

    String place() {
        return Double.isInfinite(mostHops)
                ? "a place on " + Words.count(mostSwitches, "switch")
                : mostHops == 0
                        ? "a place on one switch"
                        : "a place with at most " + Words.decimal(mostHops, 2) + " hops between its nodes";
    }
}
