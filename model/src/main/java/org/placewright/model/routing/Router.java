package org.placewright.model.routing;

/** Forwarding on one island. As in InfiniBand, the next hop depends only on the switch and the destination. */
public interface Router {
    /** The next hop from switch {@code at} towards {@code node}, which is cabled to switch {@code last}. */
    int next(int at, int node, int last);

    /** Whether all the nodes of a switch are reached by the same routes. */
    default boolean routesBySwitch() {
        return false;
    }
}
