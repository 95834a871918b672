package org.placewright.model.format.slurmplan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.plan.FileEdit;

/** Gathers the edits of statements, and makes the new files from them. */
final class ConfEdits {
    private static final Pattern CONTINUED = Pattern.compile("[^#]*\\\\\\s*(#|\\z)");

    /** What stands in place of some bytes of a file, and the new lines around that. */
    private static final class Spot {
        final int end;
        final List<String> above = new ArrayList<>();
        final List<String> below = new ArrayList<>();
        Optional<String> replacement = Optional.empty();

        Spot(int end) {
            this.end = end;
        }
    }

    private final ConfTree tree;
    private final Map<String, SortedMap<Integer, Spot>> spots = new LinkedHashMap<>();

    private final Map<String, String> lineEnds = new HashMap<>();

    ConfEdits(ConfTree tree) {
        this.tree = tree;
    }

    /** A statement that would be left without a setting is removed. */
    void change(ConfStatement statement, Map<String, Optional<String>> settings) {
        if (statement.settings().keySet().stream()
                .allMatch(key -> settings.entrySet().stream()
                        .anyMatch(edit -> edit.getKey().equalsIgnoreCase(key)
                                && edit.getValue().isEmpty()))) {
            remove(statement);
        } else if (!settings.isEmpty()) {
            spot(statement).replacement = Optional.of(statement.with(settings));
        }
    }

    void remove(ConfStatement statement) {
        spot(statement).replacement =
                Optional.of(statement.removed(lineEnds.computeIfAbsent(statement.file(), this::lineEnd)));
    }

    void copyBelow(ConfStatement statement, Map<String, Optional<String>> settings) {
        spot(statement).below.add(statement.copyWith(settings));
    }

    void addBelow(ConfStatement statement, String line) {
        spot(statement).below.add(FileEdit.bytesOf(line));
    }

    void addAbove(ConfStatement statement, String line) {
        spot(statement).above.add(FileEdit.bytesOf(line));
    }

    /** At the end of a file, which is made if need be. */
    void append(String file, String line) {
        int end = tree.contents().getOrDefault(file, "").length();
        spot(file, end, end).below.add(FileEdit.bytesOf(line));
    }

    /** Below the last statement of a kind, or else at the end of the file. */
    void addTo(String kind, String file, String line) {
        tree.statements(kind)
                .reduce((earlier, later) -> later)
                .ifPresentOrElse(last -> addBelow(last, line), () -> append(file, line));
    }

    private Spot spot(ConfStatement statement) {
        return spot(statement.file(), statement.span().start(), statement.span().end());
    }

    private Spot spot(String file, int start, int end) {
        return spots.computeIfAbsent(file, any -> new TreeMap<>()).computeIfAbsent(start, any -> new Spot(end));
    }

    /** The one that most of its lines have. */
    private String lineEnd(String file) {
        String text = tree.contents().getOrDefault(file, "");
        return 2L * (text.split("\r\n", -1).length - 1)
                        > text.chars().filter(one -> one == '\n').count()
                ? "\r\n"
                : "\n";
    }

    List<FileEdit> files() {
        return spots.keySet().stream()
                .map(this::edit)
                .filter(edit -> !edit.before().equals(edit.after()))
                .toList();
    }

    private FileEdit edit(String file) {
        Optional<String> before = Optional.ofNullable(tree.contents().get(file))
                .or(() -> tree.folder().read(file));
        if (before.isPresent() && !tree.contents().containsKey(file)) {
            throw new Place(file, 0)
                    .error("the design needs this file, but the one that is there does not read as Slurm's");
        }
        String old = before.orElse("");
        String lineEnd = lineEnd(file);
        StringBuilder text = new StringBuilder();
        int at = 0;
        for (Map.Entry<Integer, Spot> entry :
                Objects.requireNonNull(spots.get(file)).entrySet()) {
            Spot spot = entry.getValue();
            text.append(old, at, entry.getKey());
            spot.above.forEach(line -> text.append(line).append(lineEnd));
            text.append(spot.replacement.orElse(old.substring(entry.getKey(), spot.end)));
            for (String line : spot.below) {
                text.append(text.isEmpty() || text.charAt(text.length() - 1) == '\n' ? "" : lineEnd);
                text.append(isContinued(text) ? lineEnd : "").append(line).append(line.endsWith("\n") ? "" : lineEnd);
            }
            at = spot.end;
        }
        return new FileEdit(
                file, before, Optional.of(text.append(old, at, old.length()).toString()));
    }

    /** A file may end with a backslash, which would join a new line to its last one. An empty line ends that. */
    private static boolean isContinued(StringBuilder lines) {
        return CONTINUED
                .matcher(lines.substring(lines.lastIndexOf("\n", lines.length() - 2) + 1))
                .lookingAt();
    }
}
