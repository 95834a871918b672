package org.placewright.model.node;

import org.placewright.model.text.Words;

/** A node's health, and the administrator's reason for it. */
public record Condition(Health health, String reason) {
    public static final Condition UP = new Condition(Health.UP, "");

    @Override
    public String toString() {
        return (health == Health.NO_FABRIC ? "without its fabric adapter" : Words.of(health))
                + (reason.isEmpty() ? "" : " (" + reason.replaceAll("\\p{Cntrl}", " ") + ")");
    }
}
