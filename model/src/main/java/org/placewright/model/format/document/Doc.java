package org.placewright.model.format.document;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** A value in a YAML or JSON document. A scalar keeps its spelling, so {@code 007} and {@code no} can be names. */
public sealed interface Doc {
    Place NOWHERE = new Place("", 0);

    enum Kind {
        STRING,
        NUMBER,
        BOOLEAN,
        NULL
    }

    record Scalar(Kind kind, String text, Place place) implements Doc {}

    record Items(List<Doc> items, Place place) implements Doc {}

    record Fields(Map<String, Doc> fields, Place place) implements Doc {
        /** Adds a field while a document is being built. */
        public Fields put(String key, Doc value) {
            fields.put(key, value);
            return this;
        }

        public Fields put(String key, String value) {
            return put(key, of(value));
        }

        public Fields put(String key, long value) {
            return put(key, of(value));
        }

        /** Leaves out an empty text, list or mapping. */
        public Fields putIfAny(String key, Doc value) {
            return value.isEmpty() ? this : put(key, value);
        }

        public <T> Fields putEach(List<T> items, Function<T, String> key, ToLongFunction<T> number) {
            items.forEach(item -> put(key.apply(item), number.applyAsLong(item)));
            return this;
        }

        public Fields putIfAny(String key, String value) {
            return putIfAny(key, of(value));
        }

        public Optional<Doc> get(String key) {
            return Optional.ofNullable(fields.get(key))
                    .filter(value -> !(value instanceof Scalar scalar && scalar.kind() == Kind.NULL));
        }

        /** A value in nested mappings, by a path such as {@code maximums.time}. */
        public Optional<Doc> at(String path) {
            int dot = path.indexOf('.');
            return dot < 0
                    ? get(path)
                    : get(path.substring(0, dot))
                            .flatMap(inner -> inner instanceof Fields fields
                                    ? fields.at(path.substring(dot + 1))
                                    : Optional.empty());
        }

        public Doc require(String key) {
            return get(key).orElseThrow(() -> place.error("the key " + Words.quote(key) + " is missing here"));
        }

        public String text(String key) {
            return get(key).map(Doc::text).orElse("");
        }

        public List<Doc> items(String key) {
            return get(key).map(Doc::asList).orElse(List.of());
        }

        public Map<String, Doc> entries(String key) {
            return get(key).map(value -> value.asFields().fields()).orElse(Map.of());
        }

        /** Refuses any other key, since a misspelt one would be dropped in silence. */
        public Fields only(String... known) {
            List<String> allowed = List.of(known);
            fields.forEach((key, value) -> {
                if (!allowed.contains(key)) {
                    String hint = Names.hint(key, allowed);
                    throw value.place()
                            .error("unknown key " + Words.quote(key)
                                    + (hint.isEmpty() ? "; the keys here are " + String.join(", ", allowed) : hint));
                }
            });
            return this;
        }
    }

    Place place();

    static Doc none() {
        return new Scalar(Kind.NULL, "", NOWHERE);
    }

    static Doc of(String text) {
        return new Scalar(Kind.STRING, text, NOWHERE);
    }

    static Doc of(long number) {
        return new Scalar(Kind.NUMBER, Long.toString(number), NOWHERE);
    }

    static Doc of(BigDecimal number) {
        return new Scalar(Kind.NUMBER, number.toPlainString(), NOWHERE);
    }

    /** Null if it is not known. */
    static Doc of(OptionalLong number) {
        return number.isPresent() ? of(number.getAsLong()) : none();
    }

    static Doc of(boolean flag) {
        return new Scalar(Kind.BOOLEAN, Boolean.toString(flag), NOWHERE);
    }

    /** A measurement: rounded to six decimals, and always written with one. */
    static Doc measured(double number) {
        BigDecimal rounded = new BigDecimal(Words.decimal(number, 6));
        return of(rounded.setScale(Math.max(1, rounded.scale())));
    }

    static Doc list(Stream<? extends Doc> items) {
        return new Items(items.map(Doc.class::cast).toList(), NOWHERE);
    }

    static Doc texts(Collection<String> texts) {
        return list(texts.stream().map(Doc::of));
    }

    static Fields mapping() {
        return new Fields(new LinkedHashMap<>(), NOWHERE);
    }

    default boolean isEmpty() {
        if (this instanceof Scalar scalar) {
            return scalar.text().isEmpty();
        }
        return this instanceof Items list
                ? list.items().isEmpty()
                : asFields().fields().isEmpty();
    }

    default String text() {
        throw place().error("expected a single value here, not a " + (this instanceof Items ? "list" : "mapping"));
    }

    /** The scalar as read by a parser, whose refusal gets this line. */
    default <T> T as(Function<String, T> parser) {
        return place().locate(() -> parser.apply(text()));
    }

    default int asInt(int least, int most) {
        return as(text -> Words.integer(text, least, most));
    }

    default <E extends Enum<E>> E asConstant(Class<E> type) {
        return as(text -> Words.constant(type, text));
    }

    default boolean asFlag() {
        return as(Words::flag);
    }

    /** A list's items; anything else counts as a list of one. */
    default List<Doc> asList() {
        return this instanceof Items list ? list.items() : List.of(this);
    }

    default Fields asFields() {
        if (this instanceof Fields fields) {
            return fields;
        }
        if (this instanceof Scalar scalar && scalar.kind() == Kind.NULL) {
            return new Fields(Map.of(), place());
        }
        throw place().error("expected keys and values here, not "
                + (this instanceof Items ? "a list" : Words.quote(text())));
    }
}
