package org.placewright.model.format.exchange;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Gathers what an export cannot express, one note for each kind of loss, and what makes the target refuse it. */
public final class ExportNotes {
    private static final int MOST_CAUSES = 5;

    private final Set<String> refusals = new LinkedHashSet<>();
    private final Map<String, Set<String>> subjects = new LinkedHashMap<>();

    public void add(String note) {
        subjects.putIfAbsent(note, new LinkedHashSet<>());
    }

    public void add(String note, String subject) {
        subjects.computeIfAbsent(note, key -> new LinkedHashSet<>()).add(subject);
    }

    /** Gives a cause for which the target would not take the export. {@link #export} then refuses, with every such cause. */
    public void refuse(String cause) {
        refusals.add(cause);
    }

    /** The export of these files with these notes, unless the target, named as a message names it, would refuse them. */
    public Export export(String target, Map<String, String> files) {
        if (!refusals.isEmpty()) {
            throw new Refusal(target + " would refuse this export: "
                    + String.join("; ", refusals.stream().limit(MOST_CAUSES).toList())
                    + (refusals.size() > MOST_CAUSES ? "; and " + (refusals.size() - MOST_CAUSES) + " more" : ""));
        }
        return new Export(files, list());
    }

    public List<String> list() {
        return subjects.entrySet().stream()
                .map(note -> note.getValue().isEmpty()
                        ? note.getKey()
                        : note.getKey() + ": " + Words.some(note.getValue(), 12))
                .toList();
    }
}
