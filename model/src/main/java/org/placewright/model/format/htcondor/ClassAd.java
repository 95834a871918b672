package org.placewright.model.format.htcondor;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Attribute;

/** What is kept of the ad of a slot or a job: attributes, each as the text of its expression. */
final class ClassAd {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}(\\.\\d{1,18})?([eE][-+]?\\d{1,2})?");

    private final Place place;
    private final boolean isTableRow;
    private final @Nullable String[] known = new String[AdKey.COUNT];
    private final Map<String, String> others = new LinkedHashMap<>();
    private final Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** @param isTableRow whether it holds only the columns of an {@link AdTable} */
    ClassAd(Place place, boolean isTableRow) {
        this.place = place;
        this.isTableRow = isTableRow;
    }

    Place place() {
        return place;
    }

    boolean isTableRow() {
        return isTableRow;
    }

    @SuppressWarnings("EnumOrdinal") // An EnumMap for each of 100,000 ads costs more.
    void put(AdKey key, String expression) {
        known[key.ordinal()] = expression;
    }

    void putOther(String name, String expression) {
        others.put(name, expression);
    }

    /** Every attribute of an ad that was printed whole. Whoever keeps the ad for long clears these. */
    Map<String, String> all() {
        return all;
    }

    /** The attributes that describe a machine or its devices, as they are spelled. */
    Map<String, String> others() {
        return Collections.unmodifiableMap(others);
    }

    /** Empty if the ad lacks it. */
    @SuppressWarnings("EnumOrdinal")
    String expression(AdKey key) {
        String expression = known[key.ordinal()];
        return expression == null ? "" : expression;
    }

    boolean has(AdKey key) {
        return !expression(key).isEmpty();
    }

    /** Empty unless the expression is a plain string. */
    String text(AdKey key) {
        return string(expression(key)).orElse("");
    }

    /** Rounded down. Empty unless the expression is a plain number. */
    OptionalLong number(AdKey key) {
        return number(expression(key));
    }

    boolean isTrue(AdKey key) {
        return expression(key).equalsIgnoreCase("true");
    }

    /** The value, if the expression is a plain one. */
    static Optional<Attribute> literal(String expression) {
        if (expression.equalsIgnoreCase("true") || expression.equalsIgnoreCase("false")) {
            return Optional.of(new Attribute.Flag(expression.equalsIgnoreCase("true")));
        }
        return NUMBER.matcher(expression).matches()
                ? Optional.of(new Attribute.Quantity(new BigDecimal(expression)))
                : string(expression).map(Attribute.Text::new);
    }

    /** A backslash escapes only a quote, and not the last one. */
    static Optional<String> string(String expression) {
        int last = expression.length() - 1;
        if (last < 1 || expression.charAt(0) != '"' || expression.charAt(last) != '"') {
            return Optional.empty();
        }
        for (int at = expression.indexOf('"', 1); at < last; at = expression.indexOf('"', at + 1)) {
            if (expression.charAt(at - 1) != '\\') {
                return Optional.empty();
            }
        }
        return Optional.of(expression.substring(1, last).replace("\\\"", "\""));
    }

    static String quoted(String text) {
        return '"' + text.replace("\"", "\\\"") + '"';
    }

    static OptionalLong number(String expression) {
        int digits = 0;
        while (digits < expression.length() && expression.charAt(digits) >= '0' && expression.charAt(digits) <= '9') {
            digits++;
        }
        if (digits == expression.length() && digits <= 18) {
            return digits == 0 ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(expression));
        }
        return NUMBER.matcher(expression).matches()
                ? OptionalLong.of((long) Double.parseDouble(expression))
                : OptionalLong.empty();
    }
}
