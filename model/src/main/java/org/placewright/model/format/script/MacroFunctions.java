package org.placewright.model.format.script;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.classad.AdValue;
import org.placewright.model.classad.Expression;
import org.placewright.model.text.Words;

/** The functions of a submit file's macros, such as {@code $INT(n)}. */
final class MacroFunctions {
    private static final Pattern WHOLE_FORMAT = Pattern.compile("[^%]*+%(0[1-9]|[1-9])?d[^%]*+");

    private MacroFunctions() {}

    /**
     * Empty where the value rests on chance, on the environment, or on a form that is not modelled.
     *
     * @param resolved gives a macro's value for its name, and any other text as it is
     */
    static Optional<String> call(String function, List<String> arguments, UnaryOperator<String> resolved) {
        String first = resolved.apply(arguments.get(0));
        List<String> rest = arguments.subList(1, arguments.size());
        return switch (function) {
            case "INT" ->
                whole(first)
                        .filter(any -> rest.isEmpty()
                                || WHOLE_FORMAT.matcher(rest.get(0)).matches())
                        .map(number ->
                                rest.isEmpty() ? number.toString() : String.format(Locale.ROOT, rest.get(0), number));
            case "REAL" ->
                value(first).number().stream()
                        .filter(Double::isFinite)
                        .filter(any -> rest.isEmpty())
                        .mapToObj(number ->
                                BigDecimal.valueOf(number).stripTrailingZeros().toPlainString())
                        .findFirst();
            case "STRING", "EVAL" ->
                Optional.of(value(first))
                        .filter(value -> rest.isEmpty()
                                && (value.text().isPresent() || value.number().isPresent()))
                        .map(value -> value.text().orElse(value.toString()));
            case "CHOICE" -> {
                List<String> choices = rest.size() == 1 ? Words.list(resolved.apply(rest.get(0))) : rest;
                yield whole(first).filter(at -> at >= 0 && at < choices.size()).map(at -> choices.get(at.intValue()));
            }
            case "SUBSTR" ->
                new Expression.Call(
                                "substr",
                                Stream.concat(
                                                Stream.of(Expression.of(first)),
                                                rest.stream().map(resolved).map(Expression::parseOrUnknown))
                                        .toList())
                        .constant()
                        .text()
                        .filter(any -> !first.contains(SubmitMacros.UNKNOWN));
            case "DIRNAME" -> ofPath("p", first);
            case "BASENAME" -> ofPath("nx", first).filter(any -> rest.isEmpty());
            default -> function.matches("F[pnxq]*") ? ofPath(function.substring(1), first) : Optional.empty();
        };
    }

    private static AdValue value(String text) {
        return Expression.parseOrUnknown(text).constant();
    }

    private static Optional<Long> whole(String text) {
        return value(text).whole().stream().boxed().findFirst();
    }

    /** The letters choose the folder, the name, the extension and quotes. */
    private static Optional<String> ofPath(String letters, String path) {
        int name = path.lastIndexOf('/') + 1;
        int extension = path.lastIndexOf('.') > name ? path.lastIndexOf('.') : path.length();
        String chosen = letters.matches("q?")
                ? path
                : (letters.contains("p") ? path.substring(0, name) : "")
                        + (letters.contains("n") ? path.substring(name, extension) : "")
                        + (letters.contains("x") ? path.substring(extension) : "");
        return Optional.of(letters.contains("q") ? '"' + chosen + '"' : chosen)
                .filter(any -> !path.contains(SubmitMacros.UNKNOWN));
    }
}
