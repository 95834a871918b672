package org.placewright.model.site;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What came of a change of the real cluster, as reading it back has shown.
 *
 * @param notes which nodes or jobs changed, and what the commands said
 * @param output what the commands printed on standard output
 */
public record ChangeResult(ChangeResult.Status status, List<String> notes, String output) {
    public enum Status {
        DONE("done"),
        FAILED_IN_PART("failed in part"),
        FAILED("failed, and nothing was changed"),
        UNKNOWN("the result is unknown");

        private final String text;

        Status(String text) {
            this.text = text;
        }
    }

    public boolean isDone() {
        return status == Status.DONE;
    }

    /** On one line, the same for the command line, the console and the log. */
    public String text() {
        return Stream.concat(Stream.of(status.text), notes.stream())
                .filter(part -> !part.isEmpty())
                .map(part -> part.endsWith(".") ? part : part + ".")
                .collect(Collectors.joining(" "));
    }
}
