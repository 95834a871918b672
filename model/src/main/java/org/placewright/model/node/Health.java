package org.placewright.model.node;

/** Whether a node takes work. */
public enum Health {
    UP,
    /** The node answers but its fabric adapter is dead, so it takes one-node jobs only. */
    NO_FABRIC,
    DRAINED,
    DOWN;

    public boolean takesJobs() {
        return this == UP || this == NO_FABRIC;
    }
}
