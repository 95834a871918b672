package org.placewright.model.format.scan;

import java.util.List;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/** Reads the output of a fabric scanner, a line at a time, into a {@link Discovery}. */
abstract class ScanReader {
    final SourceFile file;
    final Discovery discovery;
    final ImportBuilder builder;

    private final String program;

    ScanReader(String program, SourceFile file, Discovery discovery, ImportBuilder builder) {
        this.program = program;
        this.file = file;
        this.discovery = discovery;
        this.builder = builder;
    }

    final void read() {
        List<String> lines = file.lines();
        for (int number = 1; number <= lines.size(); number++) {
            readLine(lines.get(number - 1).strip(), file.place(number));
        }
        finish(file.place(lines.size()));
    }

    /** Until the subnet manager gives a port its LID, it has one of these. */
    static boolean isUnassigned(String lid) {
        return lid.equals("0") || lid.equals("65535");
    }

    abstract void readLine(String line, Place place);

    abstract void finish(Place lastLine);

    /** A banner or a prompt may come before the output, but an unknown line within it means that the file is damaged. */
    final void unknownLine(String line, Place place, boolean withinOutput) {
        if (withinOutput) {
            throw place.error("this is not a line of " + program + "'s output: " + Words.quote(line));
        }
        builder.warn(place, "ignored before the first device: " + Words.quote(line));
    }
}
