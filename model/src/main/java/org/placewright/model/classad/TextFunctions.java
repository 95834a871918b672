package org.placewright.model.classad;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Words;

/** The ClassAd functions on texts, and on the lists that a text holds. */
final class TextFunctions {
    private static final int MAX_LENGTH = 1 << 16;
    private static final String SEPARATORS = ", ";

    private TextFunctions() {}

    /** Empty for a function that is not known, or that has another number of arguments. The name is in lower case. */
    static Optional<AdValue> call(String name, List<AdValue> arguments) {
        int count = arguments.size();
        return Optional.ofNullable(
                switch (name) {
                    case "strcat" ->
                        arguments.stream()
                                .filter(part -> asText(part).text().isEmpty())
                                .findFirst()
                                .map(first -> Functions.failure(List.of(first)))
                                .orElseGet(() -> converted(arguments, texts -> joined("", texts)));
                    case "join" -> count == 0 ? null : join(arguments);
                    case "string" -> count != 1 ? null : converted(arguments, texts -> AdValue.of(texts.get(0)));
                    case "toupper" ->
                        count != 1
                                ? null
                                : converted(
                                        arguments,
                                        texts -> AdValue.of(texts.get(0).toUpperCase(Locale.ROOT)));
                    case "tolower" ->
                        count != 1
                                ? null
                                : converted(
                                        arguments,
                                        texts -> AdValue.of(texts.get(0).toLowerCase(Locale.ROOT)));
                    case "strcmp" ->
                        count != 2
                                ? null
                                : converted(
                                        arguments,
                                        texts -> AdValue.of(
                                                Integer.signum(texts.get(0).compareTo(texts.get(1)))));
                    case "stricmp" ->
                        count != 2
                                ? null
                                : converted(
                                        arguments,
                                        texts -> AdValue.of(
                                                Integer.signum(texts.get(0).compareToIgnoreCase(texts.get(1)))));
                    case "versioncmp" ->
                        count != 2
                                ? null
                                : converted(
                                        arguments,
                                        texts -> AdValue.of(Integer.signum(
                                                NaturalOrder.NAMES.compare(texts.get(0), texts.get(1)))));
                    case "versioneq" -> versions(arguments, Operator.EQUAL);
                    case "versionlt" -> versions(arguments, Operator.LESS);
                    case "versionle" -> versions(arguments, Operator.AT_MOST);
                    case "versiongt" -> versions(arguments, Operator.MORE);
                    case "versionge" -> versions(arguments, Operator.AT_LEAST);
                    case "substr" -> count < 2 || count > 3 ? null : part(arguments);
                    case "regexp" ->
                        count < 2 || count > 3
                                ? null
                                : ofTexts(
                                        arguments,
                                        texts -> Regexes.finds(texts.get(0), at(texts, 2, ""), List.of(texts.get(1))));
                    case "split" ->
                        count < 1 || count > 2
                                ? null
                                : strictly(arguments, texts -> items(list(texts.get(0), at(texts, 1, ", \t"))));
                    case "splitusername", "splitslotname" ->
                        count != 1
                                ? null
                                : strictly(arguments, texts -> atSign(texts.get(0), name.equals("splitusername")));
                    case "stringlistsize" ->
                        count < 1 || count > 2
                                ? null
                                : strictly(
                                        arguments,
                                        texts -> AdValue.of(list(texts.get(0), at(texts, 1, SEPARATORS))
                                                .size()));
                    case "stringlistmember", "stringlistimember", "stringlistsubsetmatch", "stringlistisubsetmatch" ->
                        count < 2 || count > 3 ? null : contained(name, arguments);
                    case "stringlistsintersect" ->
                        count < 2 || count > 3
                                ? null
                                : ofTexts(
                                        arguments,
                                        texts -> AdValue.of(!Collections.disjoint(
                                                new HashSet<>(list(texts.get(0), at(texts, 2, SEPARATORS))),
                                                list(texts.get(1), at(texts, 2, SEPARATORS)))));
                    case "stringlist_regexpmember" ->
                        count < 2 || count > 4
                                ? null
                                : strictly(
                                        arguments,
                                        texts -> Regexes.finds(
                                                texts.get(0),
                                                at(texts, 3, ""),
                                                list(texts.get(1), at(texts, 2, SEPARATORS))));
                    default -> null;
                });
    }

    private static AdValue ofTexts(List<AdValue> arguments, Function<List<String>, AdValue> function) {
        List<String> texts =
                arguments.stream().flatMap(argument -> argument.text().stream()).toList();
        return texts.size() == arguments.size() ? function.apply(texts) : Functions.failure(arguments);
    }

    /** For a function to which an undefined argument is an error too. */
    private static AdValue strictly(List<AdValue> arguments, Function<List<String>, AdValue> function) {
        return arguments.contains(AdValues.UNDEFINED) ? AdValues.ERROR : ofTexts(arguments, function);
    }

    private static AdValue converted(List<AdValue> arguments, Function<List<String>, AdValue> function) {
        return ofTexts(arguments.stream().map(TextFunctions::asText).toList(), function);
    }

    private static AdValue asText(AdValue value) {
        if (value instanceof AdValue.Real real) {
            return AdValue.of(real.value() == 0 ? "0.0" : String.format(Locale.ROOT, "%.15E", real.value()));
        }
        return value.number().isPresent() ? AdValue.of(value.toString()) : value;
    }

    private static AdValue joined(String between, List<String> texts) {
        return texts.stream()
                                .mapToLong(text -> (long) text.length() + between.length())
                                .sum()
                        > MAX_LENGTH
                ? new AdValue.Unknown("a text of more than " + Words.number(MAX_LENGTH) + " characters")
                : AdValue.of(String.join(between, texts));
    }

    private static AdValue join(List<AdValue> arguments) {
        if (arguments.equals(List.of(AdValues.UNDEFINED, items(List.of())))
                || (arguments.size() == 2
                        && arguments.get(1) instanceof AdValue.Undefined
                        && !arguments.contains(AdValues.ERROR))) {
            return AdValues.UNDEFINED;
        }
        AdValue between = arguments.size() == 1 || arguments.get(0) instanceof AdValue.Undefined
                ? AdValue.of("")
                : arguments.get(0);
        Stream<AdValue> parts =
                arguments.size() <= 2 && arguments.get(arguments.size() - 1) instanceof AdValue.Items items
                        ? items.values().stream()
                        : arguments.stream().skip(1);
        return converted(
                Stream.concat(Stream.of(between), parts.filter(part -> !(part instanceof AdValue.Undefined)))
                        .toList(),
                texts -> joined(texts.get(0), texts.subList(1, texts.size())));
    }

    private static AdValue versions(List<AdValue> arguments, Operator comparison) {
        return arguments.contains(AdValues.UNDEFINED)
                ? AdValues.UNDEFINED
                : comparison.apply(call("versioncmp", arguments).orElse(AdValues.ERROR), AdValue.of(0));
    }

    /** A negative offset or length counts from the end. */
    private static AdValue part(List<AdValue> arguments) {
        if (!(arguments.get(0) instanceof AdValue.Text text)
                || !arguments.stream().skip(1).allMatch(AdValue.Whole.class::isInstance)) {
            return arguments.contains(AdValues.UNDEFINED) ? AdValues.UNDEFINED : AdValues.ERROR;
        }
        long size = text.value().length();
        long offset = arguments.get(1).whole().orElseThrow();
        long from = Math.min(size, offset < 0 ? Math.max(0, size + offset) : offset);
        long length = arguments.size() == 3 ? arguments.get(2).whole().orElseThrow() : size;
        return AdValue.of(text.value().substring((int) from, (int)
                (length < 0 ? Math.max(from, size + length) : from + Math.min(length, size - from))));
    }

    private static AdValue atSign(String text, boolean isUser) {
        int at = text.indexOf('@');
        return items(
                at >= 0
                        ? List.of(text.substring(0, at), text.substring(at + 1))
                        : isUser ? List.of(text, "") : List.of("", text));
    }

    /** One undefined argument stands for an empty text. */
    private static AdValue contained(String name, List<AdValue> arguments) {
        if (arguments.get(0) instanceof AdValue.Undefined && arguments.get(1) instanceof AdValue.Undefined) {
            return AdValues.UNDEFINED;
        }
        return ofTexts(
                arguments.stream()
                        .map(argument -> argument instanceof AdValue.Undefined ? AdValue.of("") : argument)
                        .toList(),
                texts -> {
                    Set<String> all = name.startsWith("stringlisti") ? Ad.names() : new HashSet<>();
                    all.addAll(list(texts.get(1), at(texts, 2, SEPARATORS)));
                    return AdValue.of(all.containsAll(
                            name.endsWith("member")
                                    ? List.of(texts.get(0))
                                    : list(texts.get(0), at(texts, 2, SEPARATORS))));
                });
    }

    private static List<String> list(String text, String separators) {
        return Collections.list(new StringTokenizer(text, separators)).stream()
                .map(item -> item.toString().strip())
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static AdValue items(List<String> texts) {
        return new AdValue.Items(texts.stream().map(AdValue::of).toList());
    }

    private static String at(List<String> texts, int index, String otherwise) {
        return index < texts.size() ? texts.get(index) : otherwise;
    }
}
