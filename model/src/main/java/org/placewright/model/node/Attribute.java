package org.placewright.model.node;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.text.Sizes;

/** The typed value of a node attribute. */
public sealed interface Attribute {
    /** The value as it is typed and shown. */
    String text();

    /** Takes the type from the spelling. Quotes force text, and {@code 007} stays text. */
    static Attribute parse(String typed) {
        String text = typed.strip();
        if (text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
            return new Text(text.substring(1, text.length() - 1));
        }
        if (text.equals("true") || text.equals("false")) {
            return new Flag(text.equals("true"));
        }
        if (text.matches("-?(0|[1-9][0-9]{0,17})(\\.[0-9]{1,18})?")) {
            return new Quantity(new BigDecimal(text));
        }
        if (text.startsWith("[") && text.endsWith("]")) {
            return new Several(Stream.of(text.substring(1, text.length() - 1).split(",", -1))
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .toList());
        }
        return Size.isSpelt(text) ? new Size(Sizes.parseBytes(text, 1)) : new Text(text);
    }

    /** The spelling from which {@link #parse} gives this value again. */
    default String typed() {
        return this instanceof Text && !parse(text()).equals(this) ? '"' + text() + '"' : text();
    }

    record Text(String text) implements Attribute {}

    record Flag(boolean value) implements Attribute {
        @Override
        public String text() {
            return Boolean.toString(value);
        }
    }

    record Quantity(BigDecimal value) implements Attribute {
        @Override
        public String text() {
            return value.toPlainString();
        }
    }

    record Size(long bytes) implements Attribute {
        public static boolean isSpelt(String text) {
            return text.matches(
                    "(?i)[0-9]{1,3}(\\.[0-9]{1,9})? ?Pi?B|[0-9]{1,6}(\\.[0-9]{1,9})? ?Ti?B|[0-9]{1,9}(\\.[0-9]{1,9})? ?[KMG]i?B|(?-i)[0-9]{1,18}B");
        }

        @Override
        public String text() {
            return Sizes.exact(bytes);
        }
    }

    record Several(List<String> values) implements Attribute {
        public Several {
            values = List.copyOf(values);
        }

        @Override
        public String text() {
            return "[" + String.join(", ", values) + "]";
        }
    }
}
