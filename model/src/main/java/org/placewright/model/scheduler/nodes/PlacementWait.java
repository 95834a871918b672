package org.placewright.model.scheduler.nodes;

import org.placewright.model.job.Packing;
import org.placewright.model.text.Words;

/** Until some time, a job accepts only a place on few leaf switches, or one with few hops. */
public record PlacementWait(long until, int mostSwitches, double mostHops) {
    public static final PlacementWait NONE = new PlacementWait(0, Packing.ANY, Double.POSITIVE_INFINITY);

    /** A place is good enough with this many times the hops that the job would have on the empty cluster. */
    private static final double GOOD_ENOUGH = 1.1;

    public static PlacementWait forSwitches(long until, int count) {
        return new PlacementWait(until, count, Double.POSITIVE_INFINITY);
    }

    public static PlacementWait forHops(long until, double onTheEmptyCluster) {
        return new PlacementWait(until, Packing.ANY, GOOD_ENOUGH * onTheEmptyCluster);
    }

    /** What still holds for a start at this time. */
    public PlacementWait at(long start) {
        return start < until ? this : NONE;
    }

    public String place() {
        return Double.isInfinite(mostHops)
                ? "a place on " + Words.count(mostSwitches, "switch")
                : mostHops == 0
                        ? "a place on one switch"
                        : "a place with at most " + Words.decimal(mostHops, 2) + " hops between its nodes";
    }
}
