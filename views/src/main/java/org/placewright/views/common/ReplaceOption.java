package org.placewright.views.common;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.io.Outputs;

/** A sheet's box that permits replacing a file, as --force does on the command line. */
public final class ReplaceOption {
    private final Field<Boolean> box;
    private final List<String> notes = new CopyOnWriteArrayList<>();

    public ReplaceOption(Form form, String text) {
        box = form.check("replace", text, false);
    }

    /** Reads the box now; the result is for any thread. */
    public Outputs outputs() {
        return new Outputs(box.get(), "choose another place, or tick the box to replace it", List.of(), notes::add);
    }

    /** What was done, and which copies were kept. */
    public String status(String done) {
        return Stream.concat(Stream.of(done), notes.stream()).collect(Collectors.joining("; "));
    }
}
