package org.placewright.model.format.report;

import java.util.List;
import org.placewright.model.picture.Plot;

/** The result of a study, once for the terminal, an HTML page and the console. */
public record Report(String title, List<Report.Part> parts) {
    public sealed interface Part {}

    public record Heading(String text) implements Part {}

    public record Text(String text) implements Part {}

    /** Lines to copy into a file. */
    public record Code(List<String> lines) implements Part {}

    /** Small print. */
    public record Notes(List<String> items) implements Part {}

    public record Charts(List<Plot> plots) implements Part {}

    /** Something that was found, what shows it, and what to do about it. */
    public record Callout(String title, String evidence, String advice) implements Part {}

    /** Its first columns are text, and the others figures. */
    public record Table(int textColumns, List<String> heading, List<List<String>> rows) implements Part {}
}
