package org.placewright.model.format.exchange;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What an import has to say. Warnings are faults in the files or between them; notes say what is not modelled. */
public final class Remarks {
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();

    public void warn(String message) {
        warnings.add(message);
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
