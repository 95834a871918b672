package org.placewright.model.format.document;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds and removes the entries of a list or mapping in block style, by whole lines. */
final class BlockPatch {
    private final TextPatch patch;
    private final ParsedText layout;
    private final Splices splices;
    private final Editable owner;
    private final List<SyntaxNode.Entry> entries;
    private final String indent;

    BlockPatch(TextPatch patch, Editable owner, SyntaxNode.Collection old) {
        this.patch = patch;
        this.owner = owner;
        layout = patch.layout();
        splices = patch.splices();
        entries = old.entries();
        indent = " ".repeat(layout.column(old.start()));
    }

    void apply() {
        List<Editable> children = owner.children();
        int previous = -1;
        for (Editable child : children) {
            if (child.isInPlace()) {
                int start = Objects.requireNonNull(child.origin()).start();
                do {
                    previous++;
                } while (entries.get(previous).start() != start);
                patch.entry(child, false);
            } else {
                add(child, previous, children.stream().anyMatch(Editable::isInPlace));
            }
        }
        Set<Integer> staying = children.stream()
                .filter(Editable::isInPlace)
                .map(child -> Objects.requireNonNull(child.origin()).start())
                .collect(Collectors.toSet());
        int first = 0;
        for (int at = 0; at <= entries.size(); at++) {
            if (at == entries.size() || staying.contains(entries.get(at).start())) {
                remove(first, at);
                first = at + 1;
            }
        }
    }

    private void add(Editable child, int previous, boolean othersStay) {
        SyntaxNode.Entry copied = child.origin();
        String lines = copied != null
                ? indent + patch.copy(child, layout.bottom(copied), false)
                : patch.newText().blockEntry(child, indent, entries.get(Math.max(0, previous)));
        String gap = othersStay && isSetApart(child, previous) ? "\n" : "";
        SyntaxNode.Entry first = entries.get(0);
        if (previous >= 0) {
            splices.insert(layout.bottom(entries.get(previous)), gap + lines);
        } else if (owner.depth() == 0) {
            splices.insert(layout.lineStart(first.start()), lines + gap);
        } else {
            splices.insert(layout.top(first), lines + gap);
        }
    }

    /** Whether the nearest entry like it has a blank line above it. At the root, sections have one and settings none. */
    private boolean isSetApart(Editable child, int previous) {
        if (owner.depth() > 1) {
            return false;
        }
        for (int distance = 0; distance < entries.size(); distance++) {
            for (int at : new int[] {previous - distance, previous + distance + 1}) {
                if (at > 0
                        && at < entries.size()
                        && (owner.depth() == 1
                                || child.isScalar() == entries.get(at).value() instanceof SyntaxNode.Scalar)) {
                    return layout.followsBlankLine(layout.top(entries.get(at)));
                }
            }
        }
        return false;
    }

    /** Removes a run of entries, and the blank lines on one side of it if it has them on both. */
    private void remove(int from, int to) {
        if (from == to) {
            return;
        }
        int start = entries.get(from).start();
        int end = entries.get(to - 1).end();
        if (!layout.startsLine(start)) {
            int next = entries.get(to).start();
            splices.replace(start, next, "");
            return;
        }
        if (splices.deleteLines(start, end)) {
            return;
        }
        int above = layout.lineStart(start);
        int below = layout.lineEnd(end);
        if (to == entries.size() && !layout.isCommentLine(below)) {
            while (from > 0 && layout.followsBlankLine(above)) {
                above = layout.lineStart(above - 1);
            }
        } else if (layout.followsBlankLine(above) || (from == 0 && layout.top(entries.get(0)) == above)) {
            while (layout.isBlankLine(below)) {
                below = layout.lineEnd(below);
            }
        }
        splices.delete(above, below);
    }
}
