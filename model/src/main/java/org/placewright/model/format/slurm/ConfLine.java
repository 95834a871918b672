package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.FoldedNames;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** One logical line of a Slurm configuration file: {@code Key=value} pairs, whose keys match in any case. */
record ConfLine(Place place, List<ConfLine.Pair> pairs) {
    static final Pattern PAIR = Pattern.compile(
            "\\G\\s*+(?<key>[A-Za-z][A-Za-z0-9_.]*+)\\s*+(?<sign>[-*+/]?=)(?:\\s*+\"(?<quoted>[^\"]*+)\"|(?:\\s++(?![A-Za-z][A-Za-z0-9_]*+=))?(?<plain>[^\\s\"]\\S*+|(?:\"[^\"]*+\"[^\\s\"]*+)++)|)(?=\\s|$)");
    /** What a value cannot hold, since Slurm has no escape for it. */
    static final Pattern UNWRITABLE = Pattern.compile("[\"\\p{Cc}\\p{Z}\\uFEFF&&[^ ]]");

    record Pair(String key, String value) {}

    static ConfLine of(Place place, Map<String, String> settings) {
        return new ConfLine(
                place,
                settings.entrySet().stream()
                        .map(setting -> new Pair(setting.getKey(), setting.getValue()))
                        .toList());
    }

    static ConfLine parse(String text, Place place) {
        List<Pair> pairs = new ArrayList<>();
        Matcher pair = PAIR.matcher(text);
        int end = 0;
        while (pair.find()) {
            pairs.add(new Pair(pair.group("key"), valueOf(pair)));
            end = pair.end();
        }
        requireNothingUnread(text.substring(end).strip(), place);
        return new ConfLine(place, pairs);
    }

    static ConfLine of(ConfText.Statement statement, Place place) {
        requireNothingUnread(statement.unread(), place);
        return new ConfLine(
                place,
                statement.settings().stream()
                        .map(setting -> new Pair(setting.key(), setting.value()))
                        .toList());
    }

    /** Of a match of {@link #PAIR}. */
    static String valueOf(Matcher pair) {
        String quoted = pair.group("quoted");
        return quoted != null ? quoted : Objects.requireNonNullElse(pair.group("plain"), "");
    }

    private static void requireNothingUnread(String rest, Place place) {
        if (!rest.isEmpty()) {
            boolean openQuote = rest.chars().filter(c -> c == '"').count() % 2 == 1;
            throw place.error(
                    openQuote
                            ? "a quote is never closed in " + Words.quote(rest)
                            : "expected Key=value, not " + Words.quote(rest));
        }
    }

    /** The first key, in lower case, which says what the line defines. */
    String kind() {
        return pairs.isEmpty() ? "" : pairs.get(0).key().toLowerCase(Locale.ROOT);
    }

    String subject() {
        if (pairs.get(0).value().isBlank()) {
            throw place.error(pairs.get(0).key() + "= has no value");
        }
        return pairs.get(0).value();
    }

    /** The last value given for a key. */
    Optional<String> get(String key) {
        for (int at = pairs.size() - 1; at >= 0; at--) {
            if (pairs.get(at).key().equalsIgnoreCase(key)) {
                return Optional.of(pairs.get(at).value());
            }
        }
        return Optional.empty();
    }

    <T> Optional<T> get(String key, Function<String, T> parser) {
        return get(key).map(value -> {
            try {
                return parser.apply(value);
            } catch (Refusal refusal) {
                throw new InputError(place, key + "=: " + refusal.reason(), refusal);
            }
        });
    }

    Optional<Integer> count(String key, int least, int most) {
        return get(key, value -> Words.integer(decimal(value), least, most));
    }

    /** Slurm reads a number as C does, so 010 is 8 and 0x10 is 16. */
    static String decimal(String number) {
        return number.matches("0[0-7]{1,18}|0[xX]\\p{XDigit}{1,15}")
                ? Long.decode(number).toString()
                : number;
    }

    List<String> hosts(String key) {
        return get(
                        key,
                        list -> HostList.expand(list).stream()
                                .map(name -> Names.checked("node or switch", name))
                                .toList())
                .orElse(List.of());
    }

    FoldedNames folded(String key) {
        return get(key, HostList::parse).orElseGet(() -> HostList.parse(""));
    }

    /** This line, with the settings of a DEFAULT line for the keys that it leaves out. */
    ConfLine over(ConfLine defaults) {
        return defaults.pairs.isEmpty()
                ? this
                : new ConfLine(
                        place,
                        Stream.concat(
                                        pairs.stream(),
                                        defaults.pairs.stream()
                                                .skip(1)
                                                .filter(pair -> get(pair.key()).isEmpty()))
                                .toList());
    }

    /** The settings other than these, which are given in lower case. */
    Map<String, String> except(Set<String> keys) {
        Map<String, String> rest = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        pairs.stream()
                .filter(pair -> !keys.contains(pair.key().toLowerCase(Locale.ROOT)))
                .forEach(pair -> rest.put(Words.capitalised(pair.key()), pair.value()));
        return rest;
    }

    /** {@code Key=value} as Slurm reads it back. A quote or a line break cannot be escaped, and is replaced. */
    static String setting(String key, String value) {
        String safe = UNWRITABLE
                .matcher(value.replace('"', '\''))
                .replaceAll(" ")
                .replace("\\", "\\\\")
                .replace("#", "\\#");
        return key + "=" + (safe.isEmpty() || safe.contains(" ") || safe.endsWith("\\") ? '"' + safe + '"' : safe);
    }
}
