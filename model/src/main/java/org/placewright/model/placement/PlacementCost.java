package org.placewright.model.placement;

/** Prices hops and best fit as one number, in which no amount of fit outweighs a hop. */
record PlacementCost(int total, long hop, int fit) {
    /** A node left over in a leaf counts as this many free in the subtree above it. The result is not sensitive to it. */
    static final int LEFT_OVER_WEIGHT = 4;

    /** For jobs so large that both would overflow, fit counts for nothing. */
    static PlacementCost of(int total, long freeOverAllSubtrees) {
        long hop = (LEFT_OVER_WEIGHT + 1) * freeOverAllSubtrees + 1;
        boolean fits = 64.0 * total * total * hop < CostTable.IMPOSSIBLE;
        return fits ? new PlacementCost(total, hop, 1) : new PlacementCost(total, 1, 0);
    }

    /** The cost of a link that has {@code held} of the job's nodes below it. */
    long link(int held) {
        return hop * held * (total - held);
    }

    long entering(int free) {
        return (long) fit * free;
    }

    long leftOver(int nodes) {
        return (long) fit * LEFT_OVER_WEIGHT * nodes;
    }
}
