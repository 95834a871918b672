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
    private final Layout layout;
    private final Habits habits;
    private final IdentityHashMap<Editable, Optional<Written>> models = new IdentityHashMap<>();

    NewText(Layout layout, Set<String> rowSections) {
        this.layout = layout;
        habits = new Habits(layout, rowSections);
    }

    boolean isBlock(Editable value) {
        return !layout.isJson
                && !value.isEmpty()
                && model(value).map(Written::isBlock).orElseGet(() -> !habits.isRow(value));
    }

    /** The indentation of a block under a key. */
    String indentUnder(Editable value, String keyIndent) {
        return keyIndent + " ".repeat(habits.indentOf(value.shape()));
    }

    /** The lines of a collection. */
    String block(Editable value, String indent) {
        Written.Entry like = firstEntry(value, true);
        return inModelOrder(value).stream()
                .map(child -> blockEntry(child, indent, like))
                .collect(Collectors.joining());
    }

    /** The lines of a field or item. */
    String blockEntry(Editable entry, String indent, Written.@Nullable Entry like) {
        if (isField(entry)) {
            String key = indent + key(entry, like, false) + ":";
            return isBlock(entry)
                    ? key + "\n" + block(entry, indentUnder(entry, indent))
                    : key + padding(entry, key.length() - indent.length()) + inline(entry, indent, false) + "\n";
        }
        int width = like != null && layout.sameLine(like.start(), like.value().start())
                ? Math.max(2, like.value().start() - like.start())
                : habits.dashWidth();
        String inner = indent + " ".repeat(width);
        return indent + "-" + " ".repeat(width - 1)
                + (isBlock(entry)
                        ? block(entry, inner).substring(inner.length())
                        : inline(entry, indent, false) + "\n");
    }

    /** A field or item between brackets, on a line with the given indentation. */
    String flowEntry(Editable entry, String indent, Written.@Nullable Entry like) {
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
        Optional<Written> model = model(value).filter(like -> !like.isBlock());
        Written.Entry like = firstEntry(value, false);
        Optional<String> step = model.isPresent() || !layout.isJson || habits.isRow(value)
                ? model.flatMap(this::step)
                : step(layout.root);
        String inner = indent + step.orElse("");
        List<String> entries = inModelOrder(value).stream()
                .map(child -> flowEntry(child, inner, like))
                .toList();
        if (step.isPresent()) {
            return open + "\n" + inner + String.join(",\n" + inner, entries) + "\n" + indent + close;
        }
        String pad = model.or(() -> habits.flowRow().filter(row -> row.isMapping() == value.isMapping()))
                        .filter(row -> layout.text.charAt(row.start() + 1) == ' ')
                        .isPresent()
                ? " "
                : "";
        return open + pad + String.join(comma(model.orElse(layout.root)), entries) + pad + close;
    }

    /** What stands between two entries on one line. */
    String comma(Written collection) {
        List<Written.Entry> entries =
                collection.isBlock() || collection.entries().size() < 2
                        ? habits.flowRow().map(Written::entries).orElse(List.of())
                        : collection.entries();
        return entries.size() > 1 && entries.get(1).start() == entries.get(0).end() + 1 ? "," : ", ";
    }

    String renamed(Written.Scalar key, String name, boolean inFlow) {
        return text(name, key.style(), Tag.STR, inFlow);
    }

    /** A flag or number that is not spelt as in JSON, such as {@code yes} or {@code 36:00:00}, is text that needs no quotes. */
    private String scalar(Editable value, boolean inFlow) {
        Doc.Kind kind = value.scalar().kind();
        if (kind != Doc.Kind.STRING && kind == YamlSyntax.kindOf(value.text())) {
            return value.text().isEmpty() ? "null" : value.text();
        }
        Written.Style style = model(value)
                .map(Written.Scalar.class::cast)
                .filter(model -> model.kind() == Doc.Kind.STRING)
                .map(model -> value.written() instanceof Written.Scalar
                        ? model.style()
                        : chosenStyle(model, usualStyle(), inFlow))
                .orElseGet(this::usualStyle);
        return text(value.text(), style, kind == Doc.Kind.STRING ? Tag.STR : Scalars.typeOf(value.text()), inFlow);
    }

    private String key(Editable field, Written.@Nullable Entry like, boolean inFlow) {
        Written.Scalar model = like == null ? null : like.key();
        Written.Style style = model == null ? Written.Style.PLAIN : chosenStyle(model, Written.Style.PLAIN, inFlow);
        return text(field.key(), style, Tag.STR, inFlow);
    }

    /** Quotes that a model could not do without say nothing of its author's taste. */
    private static Written.Style chosenStyle(Written.Scalar model, Written.Style otherwise, boolean inFlow) {
        return model.style() == Written.Style.PLAIN
                        || (Scalars.fitsPlain(model.text(), inFlow)
                                && Scalars.typeOf(model.text()).equals(Tag.STR))
                ? model.style()
                : otherwise;
    }

    private Written.Style usualStyle() {
        return habits.quotesEveryText() ? habits.quotes() : Written.Style.PLAIN;
    }

    /** @param plainType what other YAML readers may take it for, if not for text */
    private String text(String text, Written.Style style, Tag plainType, boolean inFlow) {
        boolean isQuoted = style == Written.Style.SINGLE_QUOTED || style == Written.Style.DOUBLE_QUOTED;
        if (!layout.isJson
                && !isQuoted
                && Scalars.fitsPlain(text, inFlow)
                && YamlSyntax.kindOf(text) == Doc.Kind.STRING
                && (Scalars.typeOf(text).equals(Tag.STR) || Scalars.typeOf(text).equals(plainType))) {
            return text;
        }
        return Scalars.quoted(text, isQuoted ? style : habits.quotes(), layout.isJson);
    }

    private String colon(Written.@Nullable Entry like) {
        Written.Entry field = like != null ? like : habits.flowField().orElse(null);
        Written.Scalar key = field == null ? null : field.key();
        String colon = field == null || key == null
                ? ""
                : layout.text.substring(key.end(), field.value().start());
        return layout.isJson && colon.matches(" ?: ?") ? colon : ": ";
    }

    /** The spaces after a key's colon: one, unless the values round it stand in a column. */
    private String padding(Editable field, int keyWidth) {
        Editable parent = field.parent();
        List<Written.Entry> fields = (parent == null ? Optional.<Written>empty() : model(parent))
                .filter(Written::isBlock).map(Written::entries).orElse(List.of()).stream()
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
    private Optional<String> step(Written collection) {
        return collection.entries().stream()
                .limit(1)
                .filter(first -> !layout.sameLine(collection.start(), first.start()))
                .map(first -> layout.indent(first.start()))
                .map(inner -> inner.substring(Math.min(
                        inner.length(), layout.indent(collection.start()).length())))
                .findFirst();
    }

    private Written.@Nullable Entry firstEntry(Editable value, boolean inBlock) {
        return model(value)
                .filter(model -> model.isBlock() == inBlock)
                .map(model -> model.entries().get(0))
                .orElse(null);
    }

    /** The fields that the model has too take its order, in the places that they have among the others. */
    private List<Editable> inModelOrder(Editable value) {
        List<Editable> children = new ArrayList<>(value.children());
        if (value.isMapping() && value.depth() > 1 && value.origin() == null) {
            List<String> order = model(value).map(Written::entries).orElse(List.of()).stream()
                    .map(Written.Entry::name)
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

    private Optional<Written> model(Editable value) {
        Editable parent = value.parent();
        if (!models.containsKey(value) && parent != null) {
            findModels(parent);
        }
        return models.getOrDefault(value, Optional.of(layout.root).filter(root -> fits(root, value)));
    }

    /** The items of a list, and the entries of a section, take after the one before them. */
    private void findModels(Editable parent) {
        boolean areAlike = parent.isList() || parent.depth() == 1;
        List<Written.Entry> examples = model(parent).map(Written::entries).orElse(List.of());
        Map<Editable.Shape, Written> nearest = new EnumMap<>(Editable.Shape.class);
        examples.stream()
                .map(Written.Entry::value)
                .filter(example -> areAlike && isTelling(example))
                .forEach(example -> nearest.putIfAbsent(Editable.Shape.of(example), example));
        for (Editable child : parent.children()) {
            Optional<Written> own = Optional.ofNullable(child.written()).filter(written -> fits(written, child));
            own.filter(written -> areAlike).ifPresent(written -> nearest.put(child.shape(), written));
            models.put(
                    child,
                    own.or(() -> areAlike
                                    ? Optional.ofNullable(nearest.get(child.shape()))
                                    : examples.stream()
                                            .filter(example -> example.name().equals(child.key()))
                                            .map(Written.Entry::value)
                                            .filter(example -> fits(example, child))
                                            .findFirst())
                            .or(() -> habits.example(child)));
        }
    }

    private static boolean fits(Written model, Editable value) {
        return Editable.Shape.of(model) == value.shape() && isTelling(model);
    }

    private static boolean isTelling(Written model) {
        return model instanceof Written.Scalar || !model.entries().isEmpty();
    }
}
