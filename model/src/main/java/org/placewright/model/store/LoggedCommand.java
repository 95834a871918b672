package org.placewright.model.store;

import java.time.Instant;

/** A command that was run to change the real cluster. */
public record LoggedCommand(Instant time, String author, String command, String outcome) {

    /** On one line, without the time. */
    public String text() {
        return author + " ran " + command.replace("\n", "; ") + ": " + outcome;
    }
}
