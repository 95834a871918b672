package org.placewright.model.format.document;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.Tag;

/** Writes new values in the style of a model: the old value, the nearest neighbour, or one like it elsewhere. */
final class NewText {
    private final ParsedText layout;
    private final TextStyle textStyle;
    private final IdentityHashMap<Editable, Optional<SyntaxNode>> models = new IdentityHashMap<>();

    NewText(ParsedText layout, Set<String> rowSections) {
        this.layout = layout;
        textStyle = new TextStyle(layout, rowSections);
    }

    boolean isBlock(Editable value) {
        return !layout.isJson
                && !value.isEmpty()
                && model(value).map(SyntaxNode::isBlock).orElseGet(() -> !textStyle.isRow(value));
    }

    /** The indentation of a block under a key. */
    String indentUnder(Editable value, String keyIndent) {
        return keyIndent + " ".repeat(textStyle.indentOf(value.shape()));
    }

    /** The lines of a collection. */
    String block(Editable value, String indent) {
        SyntaxNode.Entry like = firstEntry(value, true);
        return inModelOrder(value).stream()
                .map(child -> blockEntry(child, indent, like))
                .collect(Collectors.joining());
    }

    /** The lines of a field or item. */
    String blockEntry(Editable entry, String indent, SyntaxNode.@Nullable Entry like) {
        if (isField(entry)) {
            String key = indent + key(entry, like, false) + ":";
            return isBlock(entry)
                    ? key + "\n" + block(entry, indentUnder(entry, indent))
                    : key + padding(entry, key.length() - indent.length()) + inline(entry, indent, false) + "\n";
        }
        int width = like != null && layout.sameLine(like.start(), like.value().start())
                ? Math.max(2, like.value().start() - like.start())
                : textStyle.dashWidth();
        String inner = indent + " ".repeat(width);
        return indent + "-" + " ".repeat(width - 1)
                + (isBlock(entry)
                        ? block(entry, inner).substring(inner.length())
                        : inline(entry, indent, false) + "\n");
    }

    /** A field or item between brackets, on a line with the given indentation. */
    String flowEntry(Editable entry, String indent, SyntaxNode.@Nullable Entry like) {
        return (isField(entry) ? key(entry, like, true) + colon(like) : "") + inline(entry, indent, true);
    }

    /** A scalar or a collection in brackets, which starts on a line with the given indentation. */
    String inline(Editable value, String indent, boolean inFlow) {
        if (value.isScalar()) {
            return scalar(value, inFlow);
        }
        String open = value.isMapping() ? "{" : "[";
        String close = value.isMapping() ? "}" : "]";
        if (value.isEmpty()) {
            return open + close;
        }
        Optional<SyntaxNode> model = model(value).filter(like -> !like.isBlock());
        SyntaxNode.Entry like = firstEntry(value, false);
        Optional<String> step = model.isPresent() || !layout.isJson || textStyle.isRow(value)
                ? model.flatMap(this::step)
                : step(layout.root);
        String inner = indent + step.orElse("");
        List<String> entries = inModelOrder(value).stream()
                .map(child -> flowEntry(child, inner, like))
                .toList();
        if (step.isPresent()) {
            return open + "\n" + inner + String.join(",\n" + inner, entries) + "\n" + indent + close;
        }
        String pad = model.or(() -> textStyle.flowRow().filter(row -> row.isMapping() == value.isMapping()))
                        .filter(row -> layout.text.charAt(row.start() + 1) == ' ')
                        .isPresent()
                ? " "
                : "";
        return open + pad + String.join(comma(model.orElse(layout.root)), entries) + pad + close;
    }

    /** What stands between two entries on one line. */
    String comma(SyntaxNode collection) {
        List<SyntaxNode.Entry> entries =
                collection.isBlock() || collection.entries().size() < 2
                        ? textStyle.flowRow().map(SyntaxNode::entries).orElse(List.of())
                        : collection.entries();
        return entries.size() > 1 && entries.get(1).start() == entries.get(0).end() + 1 ? "," : ", ";
    }

    String renamed(SyntaxNode.Scalar key, String name, boolean inFlow) {
        return text(name, key.style(), Tag.STR, inFlow);
    }

    /** A flag or number that is not spelt as in JSON, such as {@code yes} or {@code 36:00:00}, is text that needs no quotes. */
    private String scalar(Editable value, boolean inFlow) {
        Doc.Kind kind = value.scalar().kind();
        if (kind != Doc.Kind.STRING && kind == YamlSyntax.kindOf(value.text())) {
            return value.text().isEmpty() ? "null" : value.text();
        }
        SyntaxNode.Style style = model(value)
                .map(SyntaxNode.Scalar.class::cast)
                .filter(model -> model.kind() == Doc.Kind.STRING)
                .map(model -> value.written() instanceof SyntaxNode.Scalar
                        ? model.style()
                        : chosenStyle(model, defaultStyle(), inFlow))
                .orElseGet(this::defaultStyle);
        return text(value.text(), style, kind == Doc.Kind.STRING ? Tag.STR : YamlScalars.typeOf(value.text()), inFlow);
    }

    private String key(Editable field, SyntaxNode.@Nullable Entry like, boolean inFlow) {
        SyntaxNode.Scalar model = like == null ? null : like.key();
        SyntaxNode.Style style =
                model == null ? SyntaxNode.Style.PLAIN : chosenStyle(model, SyntaxNode.Style.PLAIN, inFlow);
        return text(field.key(), style, Tag.STR, inFlow);
    }

    /** Quotes that the model needed anyway say nothing of its author's style. */
    private static SyntaxNode.Style chosenStyle(SyntaxNode.Scalar model, SyntaxNode.Style otherwise, boolean inFlow) {
        return model.style() == SyntaxNode.Style.PLAIN
                        || (YamlScalars.fitsPlain(model.text(), inFlow)
                                && YamlScalars.typeOf(model.text()).equals(Tag.STR))
                ? model.style()
                : otherwise;
    }

    private SyntaxNode.Style defaultStyle() {
        return textStyle.quotesEveryText() ? textStyle.quotes() : SyntaxNode.Style.PLAIN;
    }

    /** @param plainType what other YAML readers may take it for, if not for text */
    private String text(String text, SyntaxNode.Style style, Tag plainType, boolean inFlow) {
        boolean isQuoted = style == SyntaxNode.Style.SINGLE_QUOTED || style == SyntaxNode.Style.DOUBLE_QUOTED;
        if (!layout.isJson
                && !isQuoted
                && YamlScalars.fitsPlain(text, inFlow)
                && YamlSyntax.kindOf(text) == Doc.Kind.STRING
                && (YamlScalars.typeOf(text).equals(Tag.STR)
                        || YamlScalars.typeOf(text).equals(plainType))) {
            return text;
        }
        return YamlScalars.quoted(text, isQuoted ? style : textStyle.quotes(), layout.isJson);
    }

    private String colon(SyntaxNode.@Nullable Entry like) {
        SyntaxNode.Entry field = like != null ? like : textStyle.flowField().orElse(null);
        SyntaxNode.Scalar key = field == null ? null : field.key();
        String colon = field == null || key == null
                ? ""
                : layout.text.substring(key.end(), field.value().start());
        return layout.isJson && colon.matches(" ?: ?") ? colon : ": ";
    }

    /** The spaces after a key's colon: one, unless the values round it stand in a column. */
    private String padding(Editable field, int keyWidth) {
        Editable parent = field.parent();
        List<SyntaxNode.Entry> fields = (parent == null ? Optional.<SyntaxNode>empty() : model(parent))
                .filter(SyntaxNode::isBlock).map(SyntaxNode::entries).orElse(List.of()).stream()
                        .limit(8)
                        .filter(entry -> !entry.value().isBlock()
                                && layout.sameLine(entry.start(), entry.value().start()))
                        .toList();
        Set<Integer> columns = fields.stream()
                .map(entry -> entry.value().start() - entry.start())
                .collect(Collectors.toSet());
        boolean isAligned = columns.size() == 1
                && fields.stream()
                        .anyMatch(entry ->
                                layout.text.startsWith("  ", entry.value().start() - 2));
        return " ".repeat(isAligned ? Math.max(1, columns.iterator().next() - keyWidth) : 1);
    }

    /** How much further than its bracket's line a collection indents its entries, if they start on the next. */
    private Optional<String> step(SyntaxNode collection) {
        return collection.entries().stream()
                .limit(1)
                .filter(first -> !layout.sameLine(collection.start(), first.start()))
                .map(first -> layout.indent(first.start()))
                .map(inner -> inner.substring(Math.min(
                        inner.length(), layout.indent(collection.start()).length())))
                .findFirst();
    }

    private SyntaxNode.@Nullable Entry firstEntry(Editable value, boolean inBlock) {
        return model(value)
                .filter(model -> model.isBlock() == inBlock)
                .map(model -> model.entries().get(0))
                .orElse(null);
    }

    /** The fields that the model has too take its order, in the places that they have among the others. */
    private List<Editable> inModelOrder(Editable value) {
        List<Editable> children = new ArrayList<>(value.children());
        if (value.isMapping() && value.depth() > 1 && value.origin() == null) {
            List<String> order = model(value).map(SyntaxNode::entries).orElse(List.of()).stream()
                    .map(SyntaxNode.Entry::name)
                    .toList();
            Iterator<Editable> shared = children.stream()
                    .filter(child -> order.contains(child.key()))
                    .sorted(Comparator.comparingInt(child -> order.indexOf(child.key())))
                    .toList()
                    .iterator();
            children.replaceAll(child -> order.contains(child.key()) ? shared.next() : child);
        }
        return children;
    }

    private static boolean isField(Editable entry) {
        Editable parent = entry.parent();
        return parent != null && parent.isMapping();
    }

    private Optional<SyntaxNode> model(Editable value) {
        Editable parent = value.parent();
        if (!models.containsKey(value) && parent != null) {
            findModels(parent);
        }
        return models.getOrDefault(value, Optional.of(layout.root).filter(root -> fits(root, value)));
    }

    /** The items of a list, and the entries of a section, take after the one before them. */
    private void findModels(Editable parent) {
        boolean areAlike = parent.isList() || parent.depth() == 1;
        List<SyntaxNode.Entry> examples = model(parent).map(SyntaxNode::entries).orElse(List.of());
        Map<Editable.Shape, SyntaxNode> nearest = new EnumMap<>(Editable.Shape.class);
        examples.stream()
                .map(SyntaxNode.Entry::value)
                .filter(example -> areAlike && showsStyle(example))
                .forEach(example -> nearest.putIfAbsent(Editable.Shape.of(example), example));
        for (Editable child : parent.children()) {
            Optional<SyntaxNode> own = Optional.ofNullable(child.written()).filter(written -> fits(written, child));
            own.filter(written -> areAlike).ifPresent(written -> nearest.put(child.shape(), written));
            models.put(
                    child,
                    own.or(() -> areAlike
                                    ? Optional.ofNullable(nearest.get(child.shape()))
                                    : examples.stream()
                                            .filter(example -> example.name().equals(child.key()))
                                            .map(SyntaxNode.Entry::value)
                                            .filter(example -> fits(example, child))
                                            .findFirst())
                            .or(() -> textStyle.example(child)));
        }
    }

    private static boolean fits(SyntaxNode model, Editable value) {
        return Editable.Shape.of(model) == value.shape() && showsStyle(model);
    }

    private static boolean showsStyle(SyntaxNode model) {
        return model instanceof SyntaxNode.Scalar || !model.entries().isEmpty();
    }
}
