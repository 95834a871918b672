package org.placewright.model.node;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Dates;
import org.placewright.model.text.Words;

/**
 * A node's health, and the administrator's reason for it. Only a reading of a real scheduler gives the rest, and no design holds it.
 *
 * @param by who set it
 * @param since when it was set. It must be a time that the scheduler keeps, so that two readings of an unchanged node are equal.
 */
public record Condition(
        Health health, String reason, Optional<String> by, Optional<Instant> since, Set<Condition.Flag> flags) {
    public static final Condition UP = new Condition(Health.UP, "");

    /** What a scheduler says of a node beside its health. */
    public enum Flag {
        NOT_RESPONDING("not responding"),
        EXPECTED_TO_FAIL("expected to fail"),
        INVALID_REGISTRATION("registered with less than is configured"),
        REBOOT_REQUESTED("to be rebooted"),
        REBOOTING("rebooting"),
        POWERED_DOWN("powered down"),
        POWERING_UP("powering up"),
        POWERING_DOWN("powering down"),
        UNREGISTERED("not registered yet"),
        BLOCKED("blocked by a job that has its block to itself"),
        FUTURE("a future node"),
        UNLISTED("not listed by the scheduler");

        private final String text;

        Flag(String text) {
            this.text = text;
        }

        public String text() {
            return text;
        }

        /** Whether no job starts on a node that has it, even if the node is up. */
        private boolean keepsJobsOff() {
            return this == POWERING_DOWN || this == UNREGISTERED || this == BLOCKED;
        }
    }

    public Condition {
        flags = Set.copyOf(flags);
    }

    public Condition(Health health, String reason) {
        this(health, reason, Optional.empty(), Optional.empty());
    }

    public Condition(Health health, String reason, Optional<String> by, Optional<Instant> since) {
        this(health, reason, by, since, Set.of());
    }

    /** Whether a job may start on the node now. */
    public boolean takesJobs() {
        return health.takesJobs() && (flags.isEmpty() || flags.stream().noneMatch(Flag::keepsJobsOff));
    }

    public boolean hasOrigin() {
        return by.isPresent() || since.isPresent();
    }

    public Condition withOrigin(Optional<String> user, Optional<Instant> time) {
        return new Condition(health, reason, user, time, flags);
    }

    /** Without who set it and when, by which nodes are not told apart in a message. */
    public Condition withoutOrigin() {
        return hasOrigin() ? withOrigin(Optional.empty(), Optional.empty()) : this;
    }

    public Condition withFlags(Set<Flag> value) {
        return new Condition(health, reason, by, since, value);
    }

    /** The part that a design can hold. */
    public Condition healthAndReason() {
        return hasOrigin() || !flags.isEmpty() ? new Condition(health, reason) : this;
    }

    /** In a word or a few, given whether the node is drained and still runs a job, if that is known. */
    public String word(Optional<Boolean> draining) {
        return switch (health) {
            case NO_FABRIC -> "without its fabric adapter";
            case DRAINED -> draining.map(busy -> busy ? "draining" : "drained").orElse("drained or draining");
            case UP, DOWN -> Words.of(health);
        };
    }

    public List<String> flagTexts() {
        return flags.stream().sorted().map(Flag::text).toList();
    }

    /** As "draining, not responding". */
    public String state(Optional<Boolean> draining) {
        // Slurm gives a reason once it sets a silent node down. Until then, as just after a resume, it is only silent.
        boolean isOnlySilent = health == Health.DOWN && reason.isEmpty() && flags.contains(Flag.NOT_RESPONDING);
        return Stream.concat(Stream.of(word(draining)).filter(any -> !isOnlySilent), flagTexts().stream())
                .collect(Collectors.joining(", "));
    }

    /** As "by ann on 2026-03-02 10:15:00", or empty. */
    public String origin() {
        return Stream.concat(
                        by.map(user -> "by " + printable(user)).stream(),
                        since.map(time -> "on " + Dates.local(time)).stream())
                .collect(Collectors.joining(" "));
    }

    /** The state with its reason, and who set it and when. */
    public String describe(Optional<Boolean> draining) {
        return state(draining) + reasonInBrackets() + (hasOrigin() ? ", set " + origin() : "");
    }

    @Override
    public String toString() {
        return state(Optional.of(false)) + reasonInBrackets();
    }

    private String reasonInBrackets() {
        return reason.isEmpty() ? "" : " (" + printable(reason) + ")";
    }

    private static String printable(String text) {
        return text.replaceAll("\\p{Cntrl}", " ");
    }
}
