package org.placewright.model.classad;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Collectors;

/** What a ClassAd expression comes to. Each prints as HTCondor writes it. */
public sealed interface AdValue {
    record Bool(boolean value) implements AdValue {
        @Override
        public String toString() {
            return Boolean.toString(value);
        }
    }

    record Whole(long value) implements AdValue {
        @Override
        public String toString() {
            return Long.toString(value);
        }
    }

    record Real(double value) implements AdValue {
        @Override
        public String toString() {
            return Double.isFinite(value) ? Double.toString(value) : "real(\"" + value + "\")";
        }
    }

    record Text(String value) implements AdValue {
        /** A backslash before the closing quote would escape it. */
        @Override
        public String toString() {
            return value.endsWith("\\")
                    ? "substr(" + new Text(value + " ") + ",0,-1)"
                    : '"' + value.replace("\"", "\\\"") + '"';
        }
    }

    record Items(List<AdValue> values) implements AdValue {
        @Override
        public String toString() {
            return values.stream().map(AdValue::toString).collect(Collectors.joining(",", "{ ", " }"));
        }
    }

    record Nested(Ad ad) implements AdValue {
        @Override
        public String toString() {
            return ad.toString();
        }
    }

    record Undefined() implements AdValue {
        @Override
        public String toString() {
            return "undefined";
        }
    }

    record Invalid() implements AdValue {
        @Override
        public String toString() {
            return "error";
        }
    }

    /** HTCondor would have a value here, and we do not know which. The cause names the attribute, function or text that is lacking. */
    record Unknown(String cause) implements AdValue {
        static final String FUNCTION = "unknown";

        @Override
        public String toString() {
            return FUNCTION + "(" + new Text(cause) + ")";
        }
    }

    static AdValue of(boolean value) {
        return value ? AdValues.TRUE : AdValues.FALSE;
    }

    static AdValue of(long value) {
        return new Whole(value);
    }

    static AdValue of(String value) {
        return new Text(value);
    }

    /** True and false count as 1 and 0. */
    default OptionalDouble number() {
        if (this instanceof Whole whole) {
            return OptionalDouble.of((double) whole.value());
        }
        if (this instanceof Real real) {
            return OptionalDouble.of(real.value());
        }
        return this instanceof Bool bool ? OptionalDouble.of(bool.value() ? 1 : 0) : OptionalDouble.empty();
    }

    /** Without any fraction. */
    default OptionalLong whole() {
        if (this instanceof Whole whole) {
            return OptionalLong.of(whole.value());
        }
        return number().isPresent() ? OptionalLong.of((long) number().getAsDouble()) : OptionalLong.empty();
    }

    default Optional<String> text() {
        return this instanceof Text text ? Optional.of(text.value()) : Optional.empty();
    }

    default boolean isTrue() {
        return number().orElse(0) != 0;
    }

    default boolean isFalse() {
        return number().orElse(1) == 0;
    }

    /** Whether a condition of this value is taken to hold. */
    default boolean mayHold() {
        return isTrue() || this instanceof Unknown;
    }
}
