package org.placewright.model.classad;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** An immutable ClassAd. Two are equal if they print alike. */
public final class Ad implements AttributeSource {
    public static final Ad EMPTY = new Ad(Map.of());
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final SortedMap<String, Expression> attributes = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable String text;

    public Ad(Map<String, Expression> attributes) {
        this.attributes.putAll(attributes);
    }

    /** From {@code [ Name = value; ... ]}. Refuses anything else. */
    public static Ad parse(String text) {
        if (Expression.parse(text) instanceof Expression.Literal literal
                && literal.value() instanceof AdValue.Nested nested) {
            return nested.ad();
        }
        throw new Refusal("expected '[ Name = value; ... ]', not " + Words.quote(text));
    }

    public static boolean isPlainName(String name) {
        return PLAIN_NAME.matcher(name).matches();
    }

    static String spelled(String name) {
        return isPlainName(name) ? name : "'" + name + "'";
    }

    /** An empty set of names that match in any case. */
    public static SortedSet<String> names() {
        return new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    }

    /** The attributes of these names, with all that they refer to, directly or not. The function gives null for one that is absent. */
    public static Ad reachedFrom(Collection<String> first, AttributeSource source) {
        Map<String, Expression> reached = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Deque<String> open = new ArrayDeque<>(first);
        while (!open.isEmpty()) {
            String name = open.remove();
            Expression found = reached.containsKey(name) ? null : source.find(name);
            if (found != null) {
                reached.put(name, found);
                found.names()
                        .filter(used -> used.side() != Expression.Side.TARGET)
                        .forEach(used -> open.add(used.name()));
            }
        }
        return new Ad(reached);
    }

    @Override
    public @Nullable Expression find(String name) {
        return attributes.get(name);
    }

    public Optional<Expression> get(String name) {
        return Optional.ofNullable(find(name));
    }

    public boolean has(String name) {
        return attributes.containsKey(name);
    }

    public SortedMap<String, Expression> attributes() {
        return Collections.unmodifiableSortedMap(attributes);
    }

    /** Without a target. */
    public AdValue value(String name) {
        return new Evaluation(this, EMPTY).of(name);
    }

    public Ad with(String name, Expression value) {
        return with(Map.of(name, value));
    }

    public Ad with(Map<String, Expression> more) {
        Ad changed = new Ad(attributes);
        changed.attributes.putAll(more);
        return changed;
    }

    public Ad without(Predicate<String> unwanted) {
        Ad changed = new Ad(attributes);
        changed.attributes.keySet().removeIf(unwanted);
        return changed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Ad ad && toString().equals(ad.toString()));
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        if (text == null) {
            text = attributes.entrySet().stream()
                    .map(one -> spelled(one.getKey()) + " = " + one.getValue())
                    .collect(Collectors.joining("; ", "[ ", " ]"));
        }
        return text;
    }
}
