package org.placewright.model.routing;

/** Forwarding on one island. As in InfiniBand, the way on depends on the switch and the destination alone. */
public interface Router {
    /** The neighbour to which a switch passes what is meant for a node, which stands on the last switch. */
    int next(int at, int node, int last);

    /** Whether all the nodes of a switch are reached by the same routes. */
    default boolean routesBySwitch() {
        return false;
    }
}
