package org.placewright.model.format.document;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** Replacements in a text, given by its old offsets. Deletions may overlap, and insertions at one place come first, in their order. */
final class Splices {
    private record Splice(int start, int end, String text) {}

    private final ParsedText layout;
    private final Set<Integer> droppedComments;
    private final List<Splice> splices = new ArrayList<>();

    Splices(ParsedText layout, Set<Integer> droppedComments) {
        this.layout = layout;
        this.droppedComments = droppedComments;
    }

    /** For a copy of a range, which has none of its comments. */
    static Splices withoutComments(ParsedText layout, int from, int to) {
        Splices splices = new Splices(layout, layout.comments(from, to));
        for (int comment : layout.comments(from, to)) {
            splices.delete(
                    layout.beforeSpaces(comment), layout.lineEnd(comment) - (layout.startsLine(comment) ? 0 : 1));
        }
        return splices;
    }

    void insert(int at, String text) {
        splices.add(new Splice(at, at, text));
    }

    void delete(int start, int end) {
        splices.add(new Splice(start, end, ""));
    }

    /** The comments in the range move to lines of their own above it. */
    void replace(int start, int end, String text) {
        String comments = comments(start, end, layout.indent(start));
        if (!comments.isEmpty()) {
            insert(layout.lineStart(start), comments);
        }
        splices.add(new Splice(start, end, text));
    }

    /** Deletes whole lines but for their comments, and says whether any are left. */
    boolean deleteLines(int first, int last) {
        String comments = comments(layout.lineStart(first), layout.lineEnd(last), layout.indent(first));
        splices.add(new Splice(layout.lineStart(first), layout.lineEnd(last), comments));
        return !comments.isEmpty();
    }

    String apply(int from, int to) {
        splices.sort(Comparator.comparingInt(Splice::start).thenComparing(splice -> splice.end() > splice.start()));
        StringBuilder result = new StringBuilder();
        int at = from;
        for (Splice splice : splices) {
            result.append(layout.text, at, Math.max(at, splice.start())).append(splice.text());
            at = Math.max(at, splice.end());
        }
        return result.append(layout.text, at, Math.max(at, to)).toString();
    }

    private String comments(int from, int to, String indent) {
        StringBuilder lines = new StringBuilder();
        for (int comment : layout.comments(from, to)) {
            if (!droppedComments.contains(comment)) {
                lines.append(layout.startsLine(comment) ? layout.indent(comment) : indent)
                        .append(layout.comment(comment))
                        .append('\n');
            }
        }
        return lines.toString();
    }
}
