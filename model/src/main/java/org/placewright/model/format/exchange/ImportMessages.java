package org.placewright.model.format.exchange;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an import has to say. Warnings are faults in the files or between them; notes say what is not modelled. */
public final class ImportMessages {
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private boolean skipped;

    public void warn(String message) {
        warnings.add(message);
    }

    /** Warns of a file that was left out because it could not be read. */
    public void skip(String message) {
        skipped = true;
        warn(message);
    }

    public void addAll(ImportMessages others) {
        warnings.addAll(others.warnings);
        notes.addAll(others.notes);
    }

    public boolean hasSkipped() {
        return skipped;
    }

    public void note(String message) {
        notes.add(message);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }
}
