package org.placewright.model.site;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.Import;

/**
 * What a reading could not see, in sentences.
 *
 * @param brief all of it in a few words, or empty
 * @param warnings what the site has, but did not show
 * @param notes what the site does not have
 */
public record Unseen(String brief, List<String> warnings, List<String> notes) {
    public static final Unseen NOTHING = new Unseen("", List.of(), List.of());

    public boolean hidesJobs() {
        return brief.matches(".*other users' (waiting )?jobs.*");
    }

    public List<String> all() {
        return Stream.concat(warnings.stream(), notes.stream()).toList();
    }

    /** The import with these messages too. */
    Import addedTo(Import read) {
        return new Import(
                read.cluster(),
                read.parts(),
                read.conflicts(),
                read.recognised(),
                Stream.concat(read.warnings().stream(), warnings.stream()).toList(),
                Stream.concat(read.notes().stream(), notes.stream()).toList());
    }
}
