package org.placewright.model.job;

import org.placewright.model.text.Words;

/** What kind of thing the engine found that a job waits for. */
public enum WaitCause {
    RESOURCES("running jobs hold the resources that it needs"),
    PRIORITY("earlier jobs go first"),
    LIMIT("it is at a limit"),
    LICENCE("it waits for a licence"),
    DEPENDENCY("it waits for a job that it depends on"),
    BEGIN_TIME("its begin time has not come"),
    RESERVATION("it waits for a reservation to begin or to end"),
    /** Nodes that are out of use, or a queue that starts no jobs. */
    UNAVAILABLE("what it needs is out of use"),
    HELD("it is held until someone releases it"),
    NOT_MODELLED("its scheduler keeps it waiting by a rule that Placewright does not model"),
    IMPOSSIBLE("it can never run"),
    /** No pass has looked at it yet. */
    UNKNOWN("no reason is known yet");

    private final String words;

    WaitCause(String words) {
        this.words = words;
    }

    /** The reason of a job about which there is no more to say. */
    public String words() {
        return words;
    }

    public String title() {
        return switch (this) {
            case UNAVAILABLE -> "Out of use";
            case NOT_MODELLED -> "Other";
            case IMPOSSIBLE -> "Can never run";
            case UNKNOWN -> "No reason yet";
            default -> Words.capitalised(Words.of(this).replace('-', ' '));
        };
    }

    /** Whether the job is ready, so that its wait is the cluster's doing and not its own. */
    public boolean isReady() {
        return this != HELD && this != IMPOSSIBLE && this != DEPENDENCY && this != BEGIN_TIME;
    }
}
