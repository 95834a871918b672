package org.placewright.model.cluster;

/** A node's health, and the administrator's reason for it. */
public record Condition(Health health, String reason) {
    public static final Condition UP = new Condition(Health.UP, "");
}
