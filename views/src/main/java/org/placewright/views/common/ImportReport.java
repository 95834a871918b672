package org.placewright.views.common;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.placewright.model.format.Import;
import org.placewright.model.format.merge.Conflict;
import org.placewright.model.text.Words;

/** What an import or a capture holds and would change, as text to read before it is made. */
public final class ImportReport {
    private ImportReport() {}

    public static String of(Import read, List<String> changes) {
        Map<String, List<String>> sections = new LinkedHashMap<>();
        sections.put("RECOGNISED", read.recognised());
        sections.put(
                "CONFLICTS: THE SITE'S VERSION IS TAKEN, AND UNDO BRINGS YOURS BACK",
                listed(read.conflicts().stream().map(Conflict::toString).toList()));
        sections.put("WHAT CHANGES", changes);
        sections.put("FAULTS AND DISAGREEMENTS", listed(read.warnings()));
        sections.put("NOT MODELLED", listed(read.notes()));
        return sections.entrySet().stream()
                .filter(section -> !section.getValue().isEmpty())
                .map(section -> section.getKey() + "\n" + String.join("\n", section.getValue()))
                .collect(Collectors.joining("\n\n"));
    }

    /** For the status bar, once it is made. */
    public static String status(String step, Import read) {
        return read.conflicts().isEmpty()
                ? step
                : step + ": the site's version was taken in "
                        + Words.count(read.conflicts().size(), "conflict");
    }

    private static List<String> listed(List<String> messages) {
        return messages.stream()
                .map(message -> "\u2022 " + Words.sentence(message))
                .toList();
    }
}
