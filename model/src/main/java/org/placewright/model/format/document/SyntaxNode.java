package org.placewright.model.format.document;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.Place;

/** A value as it stands in a text, from the offset of its first character to the one after its last. */
sealed interface SyntaxNode {
    enum Style {
        PLAIN,
        SINGLE_QUOTED,
        DOUBLE_QUOTED,
        /** The lines under a {@code |} or {@code >}. */
        BLOCK
    }

    record Scalar(Doc.Kind kind, String text, Style style, int start, int end, Place place) implements SyntaxNode {}

    /** A list or a mapping. It is in flow style if it has brackets, as all of JSON has. */
    record Collection(boolean isMapping, boolean isFlow, List<Entry> entries, int start, int end, Place place)
            implements SyntaxNode {}

    /** A key with its value, or a list's item, which in block style starts at its dash. */
    record Entry(int start, @Nullable Scalar key, SyntaxNode value) {
        String name() {
            return key == null ? "" : key.text();
        }

        int end() {
            return value.end();
        }
    }

    int start();

    int end();

    Place place();

    default List<Entry> entries() {
        return List.of();
    }

    default boolean isBlock() {
        return this instanceof Collection collection && !collection.isFlow();
    }

    /** A field's value takes the line of its key. */
    default Doc toDoc(Place place, DocReader.Repeats repeats) {
        if (this instanceof Scalar scalar) {
            return new Doc.Scalar(scalar.kind(), scalar.text(), place);
        }
        if (!((Collection) this).isMapping()) {
            return new Doc.Items(
                    entries().stream()
                            .map(item -> item.value().toDoc(item.value().place(), repeats))
                            .toList(),
                    place);
        }
        Map<String, Doc> fields = new LinkedHashMap<>();
        for (Entry entry : entries()) {
            Scalar key = entry.key();
            fields.merge(
                    entry.name(),
                    entry.value().toDoc(key == null ? place : key.place(), repeats),
                    (earlier, later) -> repeats.merge(entry.name(), earlier, later));
        }
        return new Doc.Fields(fields, place);
    }
}
