package org.placewright.model.settings;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What values a setting takes, and how they are written. The cluster file, the command line and the inspector go by this. */
public sealed interface SettingType<T> {
    /** The value of a setting that nobody has stated. */
    T defaultValue();

    /** From what a user types in an option or a field. */
    T parse(String text);

    /** From a cluster file, which may also hold what a scheduler's own files allow. */
    default T read(String text) {
        return parse(text);
    }

    /** Empty for a value that is absent. */
    String format(T value);

    /** Whether the default is to have no value at all. */
    default boolean isOptional() {
        return format(defaultValue()).isEmpty();
    }

    /** The value as it is stored, or a refusal. */
    default T checked(T value, String label) {
        return value;
    }

    record Flag(Boolean defaultValue) implements SettingType<Boolean> {
        @Override
        public Boolean parse(String text) {
            return Words.flag(text);
        }

        @Override
        public String format(Boolean value) {
            return value ? "yes" : "no";
        }
    }

    /** A whole number that always has a value. */
    record Bounded(Integer defaultValue, int least, int most) implements SettingType<Integer> {
        @Override
        public Integer parse(String text) {
            return Words.integer(text, least, most);
        }

        @Override
        public String format(Integer value) {
            return value.toString();
        }

        @Override
        public Integer checked(Integer value, String label) {
            if (value < least || value > most) {
                throw new Refusal("a " + label + " is from " + least + " to " + Words.number(most) + ", not " + value);
            }
            return value;
        }
    }

    /** A limit on a number of things, or none. */
    record Count(int leastTyped) implements SettingType<OptionalInt> {
        @Override
        public OptionalInt defaultValue() {
            return OptionalInt.empty();
        }

        @Override
        public OptionalInt parse(String text) {
            return Words.isNoLimit(text)
                    ? OptionalInt.empty()
                    : OptionalInt.of(Words.integer(text, leastTyped, 10_000_000));
        }

        @Override
        public OptionalInt read(String text) {
            return OptionalInt.of(Words.integer(text, 0, Integer.MAX_VALUE));
        }

        @Override
        public String format(OptionalInt value) {
            return value.isPresent() ? Integer.toString(value.getAsInt()) : "";
        }
    }

    /** A length of time in seconds that always has a value. */
    record Time(Long defaultValue) implements SettingType<Long> {
        @Override
        public Long parse(String text) {
            return Durations.parse(text);
        }

        @Override
        public String format(Long value) {
            return Durations.format(value);
        }
    }

    /** A length of time in seconds, or none. */
    enum OptionalTime implements SettingType<OptionalLong> {
        /** At least a second. */
        POSITIVE,
        /** At least a second as typed. In a file it may be zero, as it may in Slurm. */
        LIMIT,
        /** Zero or more. */
        WAIT;

        @Override
        public OptionalLong defaultValue() {
            return OptionalLong.empty();
        }

        @Override
        public OptionalLong parse(String text) {
            if (this != WAIT) {
                return Durations.parseLimit(text);
            }
            return text.strip().matches("(?i)|none")
                    ? OptionalLong.empty()
                    : OptionalLong.of(text.strip().equals("0") ? 0 : Durations.parse(text));
        }

        @Override
        public OptionalLong read(String text) {
            return this == LIMIT ? OptionalLong.of(Durations.parse(text)) : parse(text);
        }

        @Override
        public String format(OptionalLong value) {
            return value.isPresent() ? Durations.format(value.getAsLong()) : "";
        }
    }

    /**
     * One of an enum's constants, or left open.
     *
     * @param fallback what applies where it is left open
     */
    record Choice<E extends Enum<E>>(E fallback) implements SettingType<Optional<E>> {
        @Override
        public Optional<E> defaultValue() {
            return Optional.empty();
        }

        @Override
        public Optional<E> parse(String text) {
            return text.equals("none") ? Optional.empty() : read(text);
        }

        @Override
        public Optional<E> read(String text) {
            return Optional.of(Words.constant(fallback.getDeclaringClass(), text));
        }

        @Override
        public String format(Optional<E> value) {
            return value.map(Words::of).orElse("");
        }

        public List<String> words() {
            return Stream.of(fallback.getDeclaringClass().getEnumConstants())
                    .map(Words::of)
                    .toList();
        }
    }

    /**
     * Names whose order is kept, though a diff ignores it.
     *
     * @param noun what one of them is, for a refusal
     */
    record NameList(String noun) implements SettingType<List<String>> {
        @Override
        public List<String> defaultValue() {
            return List.of();
        }

        @Override
        public List<String> parse(String text) {
            return Words.list(text);
        }

        @Override
        public String format(List<String> value) {
            return String.join(", ", value);
        }

        /** A file can spell out the empty list. */
        @Override
        public boolean isOptional() {
            return false;
        }

        @Override
        public List<String> checked(List<String> value, String label) {
            return value.stream()
                    .map(name -> Names.checked(noun, name))
                    .distinct()
                    .toList();
        }
    }

    record Text() implements SettingType<String> {
        @Override
        public String defaultValue() {
            return "";
        }

        @Override
        public String parse(String text) {
            return text;
        }

        @Override
        public String format(String value) {
            return value;
        }
    }
}
