package org.placewright.model.format.exchange;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.text.Words;

/** Gathers what an export cannot express, one note for each kind of loss. */
public final class ExportNotes {
    private final Map<String, Set<String>> subjects = new LinkedHashMap<>();

    public void add(String note) {
        subjects.putIfAbsent(note, new LinkedHashSet<>());
    }

    public void add(String note, String subject) {
        subjects.computeIfAbsent(note, key -> new LinkedHashSet<>()).add(subject);
    }

    public List<String> list() {
        return subjects.entrySet().stream()
                .map(note -> note.getValue().isEmpty()
                        ? note.getKey()
                        : note.getKey() + ": " + Words.some(note.getValue(), 12))
                .toList();
    }
}
