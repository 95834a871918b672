package org.placewright.model.format.document;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the author of a text indents and quotes, and an example of each kind of value. */
final class TextStyle {
    /** Stands for any item of a list, and for any name in a section. */
    private static final String ANY = "*";

    /** How many entries of a section are looked at. */
    private static final int MAX_SAMPLED = 200;

    private record Role(List<String> path, Editable.Shape shape, boolean listsScalars) {}

    private final ParsedText layout;
    private final Set<String> rowSections;
    private final Map<Role, SyntaxNode> examples = new HashMap<>();
    private int mappingIndent = -1;
    private int listIndent = -1;
    private int dashWidth = -1;
    private int plainTexts;
    private int singleQuoted;
    private int doubleQuoted;
    private SyntaxNode.@Nullable Entry flowField;
    private SyntaxNode.@Nullable Collection flowRow;

    TextStyle(ParsedText layout, Set<String> rowSections) {
        this.layout = layout;
        this.rowSections = rowSections;
        sample(layout.root, List.of());
    }

    /** A value that plays the same part elsewhere in the text, or for a section's entry one of another section. */
    Optional<SyntaxNode> example(Editable value) {
        List<String> path = path(value);
        return Optional.ofNullable(examples.get(new Role(path, value.shape(), listsScalars(value))))
                .or(() -> Optional.ofNullable(
                        examples.get(new Role(inAnySection(path), value.shape(), listsScalars(value)))));
    }

    /** Whether a new collection goes on one line when there is no example, as {@link YamlWriter} has it. */
    boolean isRow(Editable value) {
        List<String> path = path(value);
        return path.size() >= (!path.isEmpty() && rowSections.contains(path.get(0)) ? 2 : 4) || listsScalars(value);
    }

    int indentOf(Editable.Shape shape) {
        int ofMapping = mappingIndent > 0 ? mappingIndent : Math.max(2, listIndent);
        return shape == Editable.Shape.LIST && listIndent >= 0 ? listIndent : ofMapping;
    }

    /** The columns from a list's dash to its item. */
    int dashWidth() {
        return Math.max(2, dashWidth);
    }

    SyntaxNode.Style quotes() {
        return layout.isJson || doubleQuoted > singleQuoted
                ? SyntaxNode.Style.DOUBLE_QUOTED
                : SyntaxNode.Style.SINGLE_QUOTED;
    }

    boolean quotesEveryText() {
        return layout.isJson || (plainTexts == 0 && singleQuoted + doubleQuoted > 2);
    }

    /** A field between braces, to show the spaces round its colon. */
    Optional<SyntaxNode.Entry> flowField() {
        return Optional.ofNullable(flowField);
    }

    /** A collection with two entries on a line, to show the space after a comma. */
    Optional<SyntaxNode.Collection> flowRow() {
        return Optional.ofNullable(flowRow);
    }

    private static boolean listsScalars(Editable value) {
        return value.isList() && value.children().stream().allMatch(Editable::isScalar);
    }

    private List<String> inAnySection(List<String> path) {
        return path.size() < 2 || rowSections.contains(path.get(0))
                ? path
                : with(List.of(ANY), path.subList(1, path.size()));
    }

    private static List<String> path(Editable value) {
        Editable parent = value.parent();
        return parent == null ? List.of() : child(path(parent), parent.isMapping(), value.key());
    }

    private static List<String> child(List<String> path, boolean inMapping, String key) {
        return with(path, List.of(inMapping && path.size() != 1 ? key : ANY));
    }

    private static List<String> with(List<String> head, List<String> tail) {
        return Stream.concat(head.stream(), tail.stream()).toList();
    }

    private void sample(SyntaxNode value, List<String> path) {
        if (value instanceof SyntaxNode.Scalar scalar) {
            plainTexts += scalar.style() == SyntaxNode.Style.PLAIN && scalar.kind() == Doc.Kind.STRING ? 1 : 0;
            singleQuoted += scalar.style() == SyntaxNode.Style.SINGLE_QUOTED ? 1 : 0;
            doubleQuoted += scalar.style() == SyntaxNode.Style.DOUBLE_QUOTED ? 1 : 0;
        } else if (value.entries().isEmpty()) {
            return;
        }
        Editable.Shape shape = Editable.Shape.of(value);
        boolean listsScalars = shape == Editable.Shape.LIST
                && value.entries().stream().allMatch(item -> item.value() instanceof SyntaxNode.Scalar);
        if (examples.putIfAbsent(new Role(path, shape, listsScalars), value) == null) {
            examples.putIfAbsent(new Role(inAnySection(path), shape, listsScalars), value);
        }
        if (value instanceof SyntaxNode.Collection collection) {
            List<SyntaxNode.Entry> entries = collection.entries();
            if (collection.isFlow()) {
                flowField = flowField == null && collection.isMapping() ? entries.get(0) : flowField;
                boolean isRow = entries.size() > 1
                        && layout.sameLine(entries.get(0).end(), entries.get(1).start());
                flowRow = flowRow == null && isRow ? collection : flowRow;
            }
            for (SyntaxNode.Entry entry : entries.subList(0, Math.min(entries.size(), MAX_SAMPLED))) {
                if (!collection.isFlow()) {
                    sampleIndent(entry);
                }
                sample(entry.value(), child(path, collection.isMapping(), entry.name()));
            }
        }
    }

    private void sampleIndent(SyntaxNode.Entry entry) {
        SyntaxNode value = entry.value();
        int indent = layout.column(value.start()) - layout.column(entry.start());
        if (entry.key() == null) {
            dashWidth = dashWidth < 0 && layout.sameLine(entry.start(), value.start()) ? indent : dashWidth;
        } else if (value.isBlock() && Editable.Shape.of(value) == Editable.Shape.LIST) {
            listIndent = listIndent < 0 ? indent : listIndent;
        } else if (value.isBlock()) {
            mappingIndent = mappingIndent < 0 ? indent : mappingIndent;
        }
    }
}
