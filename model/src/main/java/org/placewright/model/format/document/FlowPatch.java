package org.placewright.model.format.document;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Adds and removes the entries between a pair of brackets, of which at least one stays, and sees to the commas. */
final class FlowPatch {
    private final TextPatch patch;
    private final ParsedText layout;
    private final Splices splices;
    private final Editable owner;
    private final SyntaxNode.Collection old;

    FlowPatch(TextPatch patch, Editable owner, SyntaxNode.Collection old) {
        this.patch = patch;
        this.owner = owner;
        this.old = old;
        layout = patch.layout();
        splices = patch.splices();
    }

    void apply() {
        List<Editable> children = owner.children();
        List<SyntaxNode.Entry> entries = old.entries();
        int next = 0;
        for (int at = 0; at < children.size(); at++) {
            Editable child = children.get(at);
            if (!child.isInPlace()) {
                continue;
            }
            SyntaxNode.Entry entry = Objects.requireNonNull(child.origin());
            if (next == 0) {
                addBefore(entry, children.subList(0, at));
            }
            int from = next;
            while (entries.get(next).start() != entry.start()) {
                next++;
            }
            remove(entries.subList(from, next++));
            patch.entry(child, true);
            int end = at + 1;
            while (end < children.size() && !children.get(end).isInPlace()) {
                end++;
            }
            boolean endsInComma = end < children.size() || comma(entries.get(entries.size() - 1)) >= 0;
            addAfter(entry, children.subList(at + 1, end), endsInComma);
        }
        remove(entries.subList(next, entries.size()));
    }

    private void addBefore(SyntaxNode.Entry entry, List<Editable> added) {
        for (String text : texts(added, entry)) {
            splices.insert(entry.start(), text + separator(entry));
        }
    }

    private void addAfter(SyntaxNode.Entry entry, List<Editable> added, boolean endsInComma) {
        List<String> texts = texts(added, entry);
        int comma = comma(entry);
        if (!texts.isEmpty() && hasOwnLines(entry, entry) && comma < endWithComma(entry)) {
            String indent = layout.indent(entry.start());
            splices.insert(entry.end(), comma < 0 ? "," : "");
            splices.insert(
                    layout.lineEnd(entry.end()),
                    indent + String.join(",\n" + indent, texts) + (endsInComma ? ",\n" : "\n"));
            return;
        }
        texts.forEach(text -> splices.insert(entry.end(), separator(entry) + text));
        if (endsInComma && comma < 0) {
            splices.insert(entry.end(), ",");
        } else if (!endsInComma && comma >= 0) {
            splices.delete(comma, comma + 1);
        }
    }

    private List<String> texts(List<Editable> added, SyntaxNode.Entry neighbour) {
        List<String> texts = new ArrayList<>();
        for (Editable child : added) {
            SyntaxNode.Entry copied = child.origin();
            texts.add(
                    copied != null
                            ? patch.copy(child, copied.end(), true)
                            : patch.newText().flowEntry(child, layout.indent(neighbour.start()), neighbour));
        }
        return texts;
    }

    private String separator(SyntaxNode.Entry neighbour) {
        List<SyntaxNode.Entry> entries = old.entries();
        boolean oneALine = entries.size() == 1
                ? layout.startsLine(neighbour.start())
                : entries.stream().skip(1).allMatch(entry -> layout.startsLine(entry.start()));
        if (!oneALine) {
            return patch.newText().comma(old);
        }
        return ",\n"
                + (layout.startsLine(neighbour.start())
                        ? layout.indent(neighbour.start())
                        : " ".repeat(layout.column(neighbour.start())));
    }

    /** Removes a run of entries, a line's worth at a time. */
    private void remove(List<SyntaxNode.Entry> run) {
        int first = 0;
        for (int at = 0; at < run.size(); at++) {
            if (at + 1 == run.size()
                    || !layout.sameLine(run.get(at).end(), run.get(at + 1).start())) {
                remove(run.get(first), run.get(at));
                first = at + 1;
            }
        }
    }

    private void remove(SyntaxNode.Entry first, SyntaxNode.Entry last) {
        int comma = comma(last);
        if (comma >= 0) {
            splices.delete(comma, comma + 1);
        }
        if (hasOwnLines(first, last)) {
            splices.deleteLines(first.start(), last.end());
            return;
        }
        int end = endWithComma(last);
        int next = ParsedText.nextToken(layout.text, end);
        boolean isLast = next == old.end() - 1;
        if (!isLast
                && (layout.sameLine(end, next)
                        || first.start() == old.entries().get(0).start())) {
            splices.replace(first.start(), layout.comments(end, next).isEmpty() ? next : end, "");
            return;
        }
        int start = layout.beforeSpaces(first.start());
        boolean joinsLineAbove = layout.startsLine(start)
                && layout.comments(layout.lineStart(start - 1), start).isEmpty();
        splices.replace(joinsLineAbove ? start - 1 : layout.startsLine(start) ? first.start() : start, end, "");
    }

    private boolean hasOwnLines(SyntaxNode.Entry first, SyntaxNode.Entry last) {
        return layout.startsLine(first.start()) && layout.endsLine(endWithComma(last));
    }

    private int endWithComma(SyntaxNode.Entry entry) {
        int comma = comma(entry);
        return comma >= 0 && layout.sameLine(entry.end(), comma) ? comma + 1 : entry.end();
    }

    private int comma(SyntaxNode.Entry entry) {
        return layout.next(',', entry.end());
    }
}
