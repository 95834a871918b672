package org.placewright.model.format.document;

import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Turns the changes of an {@link Editable} into splices of its text. It descends only into what was touched, so its
 * cost is that of the collections that hold a change.
 *
 * @param wholeFrom the depth from which a value with a change in it is written anew
 */
record TextPatch(ParsedText layout, NewText newText, Splices splices, int wholeFrom) {
    void entry(Editable entry, boolean inFlow) {
        if (!entry.isTouched()) {
            return;
        }
        SyntaxNode.Entry origin = Objects.requireNonNull(entry.origin());
        SyntaxNode.Scalar key = origin.key();
        if (key != null && !key.text().equals(entry.key())) {
            splices.replace(key.start(), key.end(), newText.renamed(key, entry.key(), inFlow));
        }
        if (entry.isReplaced() || (!entry.isScalar() && needsRewriting(entry, origin.value()))) {
            replace(entry, origin, inFlow);
        } else if (origin.value() instanceof SyntaxNode.Collection collection) {
            if (collection.isFlow()) {
                new FlowPatch(this, entry, collection).apply();
            } else {
                new BlockPatch(this, entry, collection).apply();
            }
        }
    }

    /** The text of a copied entry, from its start to the given offset. */
    String copy(Editable copy, int end, boolean inFlow) {
        int start = Objects.requireNonNull(copy.origin()).start();
        Splices own = Splices.withoutComments(layout, start, end);
        new TextPatch(layout, newText, own, wholeFrom).entry(copy, inFlow);
        return own.apply(start, end);
    }

    private boolean needsRewriting(Editable entry, SyntaxNode old) {
        List<Editable> children = entry.children();
        if (entry.depth() >= wholeFrom) {
            return true;
        }
        if (children.isEmpty()) {
            return !old.entries().isEmpty();
        }
        if (old.isBlock()) {
            return !layout.startsLine(old.start()) && !children.get(0).isInPlace();
        }
        boolean isPairWithoutBraces =
                !old.entries().isEmpty() && old.entries().get(0).start() == old.start();
        return isPairWithoutBraces || children.stream().noneMatch(Editable::isInPlace);
    }

    private void replace(Editable entry, SyntaxNode.Entry origin, boolean inFlow) {
        SyntaxNode old = origin.value();
        SyntaxNode.Scalar key = origin.key();
        String indent =
                inFlow || layout.isJson ? layout.indent(origin.start()) : " ".repeat(layout.column(origin.start()));
        boolean isBlock = !inFlow && newText.isBlock(entry);
        int colon = key == null ? -1 : layout.next(':', key.end());
        if (colon >= 0 && (isBlock || old.isBlock())) {
            replaceUnderKey(entry, old, colon + 1, indent, isBlock);
        } else if (isBlock && entry.depth() == 0) {

            if (old.isBlock()) {
                splices.deleteLines(old.start(), old.end());
            } else {
                splices.replace(old.start(), old.end(), "");
            }
            splices.insert(
                    old.start() == old.end() ? old.start() : layout.lineEnd(old.end()), newText.block(entry, ""));
        } else if (isBlock) {
            int column = layout.column(old.start());
            String lines = newText.block(entry, " ".repeat(column));
            int firstEnd = lines.indexOf('\n');
            splices.replace(old.start(), old.end(), lines.substring(column, firstEnd));
            splices.insert(layout.lineEnd(old.end()), lines.substring(firstEnd + 1));
        } else {
            String lead = key != null && colon < 0 ? ": " : old.start() == old.end() ? " " : "";
            Optional<String> refolded = old instanceof SyntaxNode.Scalar scalar && entry.isScalar()
                    ? YamlScalars.onTheSameLines(layout, scalar, entry.text(), inFlow)
                    : Optional.empty();
            int start = key != null && colon < 0 ? key.end() : old.start();
            splices.replace(
                    start,
                    key != null && colon < 0 ? start : old.end(),
                    lead + refolded.orElseGet(() -> newText.inline(entry, indent, inFlow)));
        }
    }

    /** The old value or the new one has lines of its own. A comment on the key's line stays there. */
    private void replaceUnderKey(Editable entry, SyntaxNode old, int afterColon, String indent, boolean isBlock) {
        if (layout.sameLine(afterColon, old.start())) {
            splices.replace(afterColon, old.end(), "");
        } else {
            splices.deleteLines(old.start(), old.end());
        }
        if (isBlock) {
            splices.insert(layout.lineEnd(old.end()), newText.block(entry, newText.indentUnder(entry, indent)));
        } else {
            splices.insert(afterColon, " " + newText.inline(entry, indent, false));
        }
    }
}
