package org.placewright.model.format.document;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Refusal;

/** A YAML or JSON text that is being edited. What is not changed through {@link #root} keeps every character. */
public final class EditedText {
    private final Path path;
    private final boolean endsWithNewline;
    private final ParsedText layout;
    private final Set<String> rowSections;
    private final Editable root;
    private final Editable lastAsWritten;
    private final Set<Integer> droppedComments = new HashSet<>();

    /** The items of the sections named as rows take one line each, where the text has none to take after. */
    public EditedText(SourceFile source, Set<String> rowSections) {
        path = source.path();
        endsWithNewline = source.text().endsWith("\n");
        layout = ParsedText.of(source);
        this.rowSections = rowSections;
        root = new Editable(this, null, new SyntaxNode.Entry(layout.root.start(), null, layout.root));
        lastAsWritten = root.last();
    }

    public Editable root() {
        return root;
    }

    /**
     * Writes the changes into the text. It is empty if the result is bad YAML or lacks a comment.
     *
     * @param wholeFrom the depth from which a value with a change in it is written anew; the root's is 0
     */
    public Optional<SourceFile> write(int wholeFrom) {
        Splices splices = new Splices(layout, droppedComments);
        new TextPatch(layout, new NewText(layout, rowSections), splices, wholeFrom).entry(root, false);
        String text = splices.apply(0, layout.text.length());
        SourceFile file = new SourceFile(
                path, needsLastNewline() || !text.endsWith("\n") ? text : text.substring(0, text.length() - 1));
        try {
            return Optional.of(file)
                    .filter(any -> layout.isJson
                            || comments(ParsedText.of(file), Set.of()).equals(comments(layout, droppedComments)));
        } catch (Refusal unreadable) {
            return Optional.empty();
        }
    }

    /** A last value under a {@code |} that has no line end would gain one when a line is added, so this writes it anew. */
    public void rewriteLastBlock() {
        if (!endsWithNewline && lastAsWritten.isBlockScalar()) {
            lastAsWritten.set(lastAsWritten.doc());
        }
    }

    /** A missing last line end stays away, unless it has become part of the last value. */
    private boolean needsLastNewline() {
        Editable last = root.last();
        return endsWithNewline || (last.isBlockScalar() && last.text().endsWith("\n"));
    }

    ParsedText layout() {
        return layout;
    }

    /** A comment is an entry's own if the entry has the line to itself, and the comment is not set out to its left. */
    void dropComments(SyntaxNode.Entry entry) {
        boolean ownsLastLine = layout.startsLine(entry.start())
                && (layout.endsLine(entry.end()) || layout.endsLine(layout.next(',', entry.end()) + 1));
        for (int comment : layout.comments(entry.start(), ownsLastLine ? layout.lineEnd(entry.end()) : entry.end())) {
            if (!layout.startsLine(comment) || layout.column(comment) > layout.column(entry.start())) {
                droppedComments.add(comment);
            }
        }
    }

    private static List<String> comments(ParsedText layout, Set<Integer> without) {
        return layout.comments(0, layout.text.length()).stream()
                .filter(comment -> !without.contains(comment))
                .map(layout::comment)
                .sorted()
                .toList();
    }
}
