package org.placewright.model.node;

import java.time.Instant;
import java.util.Optional;
import org.placewright.model.text.Words;

/**
 * A node's health, and the administrator's reason for it.
 *
 * @param by who set it, where a real scheduler says so
 * @param since when it was set. It must be a time that the scheduler keeps, so that two readings of an unchanged node are equal.
 */
public record Condition(Health health, String reason, Optional<String> by, Optional<Instant> since) {
    public static final Condition UP = new Condition(Health.UP, "");

    public Condition(Health health, String reason) {
        this(health, reason, Optional.empty(), Optional.empty());
    }

    public boolean hasOrigin() {
        return by.isPresent() || since.isPresent();
    }

    public Condition withOrigin(Optional<String> user, Optional<Instant> time) {
        return new Condition(health, reason, user, time);
    }

    /** Without who set it and when, which no design holds, and by which nodes are not told apart in a message. */
    public Condition withoutOrigin() {
        return hasOrigin() ? new Condition(health, reason) : this;
    }

    @Override
    public String toString() {
        return (health == Health.NO_FABRIC ? "without its fabric adapter" : Words.of(health))
                + (reason.isEmpty() ? "" : " (" + reason.replaceAll("\\p{Cntrl}", " ") + ")");
    }
}
