package org.placewright.model.classad;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ClassAd functions on types, numbers and lists. One that is neither here nor among the {@link TextFunctions} has an unknown value. */
final class Functions {
    private static final Map<String, Class<? extends AdValue>> TYPE_TESTS = Map.of(
            "isundefined",
            AdValue.Undefined.class,
            "iserror",
            AdValue.Invalid.class,
            "isstring",
            AdValue.Text.class,
            "isinteger",
            AdValue.Whole.class,
            "isreal",
            AdValue.Real.class,
            "isboolean",
            AdValue.Bool.class,
            "islist",
            AdValue.Items.class,
            "isclassad",
            AdValue.Nested.class);
    private static final Pattern LEADING_NUMBER =
            Pattern.compile("\\s*+([-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)");

    private Functions() {}

    static AdValue call(String spelling, List<AdValue> arguments) {
        String name = spelling.toLowerCase(Locale.ROOT);
        Optional<AdValue> unknown = arguments.stream()
                .flatMap(argument ->
                        argument instanceof AdValue.Items items ? items.values().stream() : Stream.of(argument))
                .filter(AdValue.Unknown.class::isInstance)
                .findFirst();
        return unknown.or(() -> arguments.size() == 1 ? ofOne(name, arguments.get(0)) : Optional.empty())
                .or(() -> arguments.size() == 2 ? ofTwo(name, arguments.get(0), arguments.get(1)) : Optional.empty())
                .or(() -> TextFunctions.call(name, arguments))
                .orElseGet(() -> new AdValue.Unknown(spelling + "()"));
    }

    /** The result for arguments of the wrong type. */
    static AdValue failure(List<AdValue> arguments) {
        return arguments.stream()
                .filter(AdValue.Unknown.class::isInstance)
                .findFirst()
                .orElse(
                        arguments.contains(AdValues.UNDEFINED) && !arguments.contains(AdValues.ERROR)
                                ? AdValues.UNDEFINED
                                : AdValues.ERROR);
    }

    private static Optional<AdValue> ofOne(String name, AdValue value) {
        if (TYPE_TESTS.containsKey(name)) {
            return Optional.of(AdValue.of(TYPE_TESTS.get(name).isInstance(value)));
        }
        return Optional.ofNullable(
                switch (name) {
                    case AdValue.Unknown.FUNCTION ->
                        new AdValue.Unknown(value.text().orElse(""));
                    case "debug" -> value;
                    case "int" -> rounded(value, number -> (double) (long) number);
                    case "floor", "ceil", "ceiling", "round" ->
                        value instanceof AdValue.Undefined
                                ? AdValues.ERROR
                                : rounded(
                                        value,
                                        name.equals("floor")
                                                ? Math::floor
                                                : name.equals("round") ? Math::rint : Math::ceil);
                    case "real" ->
                        numberIn(value).isPresent()
                                ? new AdValue.Real(numberIn(value).getAsDouble())
                                : failure(List.of(value));
                    case "bool" -> truthIn(value);
                    case "size" -> size(value);
                    case "sum", "avg", "min", "max" ->
                        value instanceof AdValue.Items items ? summed(name, items.values()) : failure(List.of(value));
                    default -> null;
                });
    }

    private static Optional<AdValue> ofTwo(String name, AdValue first, AdValue second) {
        return Optional.ofNullable(
                switch (name) {
                    case "member" -> first instanceof AdValue.Undefined ? first : member(first, second, Operator.EQUAL);
                    case "identicalmember" -> member(first, second, Operator.IS);
                    case "pow" -> power(first, second);
                    case "quantize" -> quantized(first, second);
                    default -> null;
                });
    }

    private static OptionalDouble numberIn(AdValue value) {
        if (value.text().filter(text -> text.matches("(?i)-?nan")).isPresent()) {
            return OptionalDouble.of(Double.NaN);
        }
        Matcher number = LEADING_NUMBER.matcher(value.text().orElse(""));
        return number.lookingAt() ? OptionalDouble.of(Double.parseDouble(number.group(1))) : value.number();
    }

    private static AdValue rounded(AdValue value, DoubleUnaryOperator rounding) {
        if (value instanceof AdValue.Whole) {
            return value;
        }
        OptionalDouble number = numberIn(value);
        return number.isPresent()
                ? AdValue.of((long) rounding.applyAsDouble(number.getAsDouble()))
                : failure(List.of(value));
    }

    private static AdValue truthIn(AdValue value) {
        if (value instanceof AdValue.Text text) {
            return text.value().matches("(?i)true|false")
                    ? AdValue.of(Boolean.parseBoolean(text.value()))
                    : AdValues.UNDEFINED;
        }
        return value.number().isPresent() ? AdValue.of(value.isTrue()) : failure(List.of(value));
    }

    private static AdValue size(AdValue value) {
        if (value instanceof AdValue.Items items) {
            return AdValue.of(items.values().size());
        }
        if (value instanceof AdValue.Nested nested) {
            return AdValue.of(nested.ad().attributes().size());
        }
        return value.text()
                .map(text -> AdValue.of(text.getBytes(StandardCharsets.UTF_8).length))
                .orElseGet(() -> failure(List.of(value)));
    }

    private static AdValue summed(String name, List<AdValue> items) {
        List<AdValue> numbers = items.stream()
                .filter(item -> !(item instanceof AdValue.Undefined))
                .toList();
        if (numbers.stream().anyMatch(item -> item.number().isEmpty())) {
            return AdValues.ERROR;
        }
        AdValue sum = numbers.stream().reduce(AdValue.of(0), Operator.PLUS::apply);
        Comparator<AdValue> bySize =
                Comparator.comparingDouble(item -> item.number().orElseThrow());
        return switch (name) {
            case "sum" -> sum;
            case "avg" -> numbers.isEmpty() ? sum : Operator.DIVIDED.apply(sum, new AdValue.Real(numbers.size()));
            default ->
                numbers.stream()
                        .min(name.equals("min") ? bySize : bySize.reversed())
                        .map(best -> sum instanceof AdValue.Real
                                ? new AdValue.Real(best.number().orElseThrow())
                                : best)
                        .orElse(AdValues.UNDEFINED);
        };
    }

    private static AdValue member(AdValue wanted, AdValue list, Operator sameness) {
        if (!(list instanceof AdValue.Items items)
                || wanted instanceof AdValue.Items
                || wanted instanceof AdValue.Nested) {
            return failure(List.of(list));
        }
        return wanted instanceof AdValue.Invalid && sameness == Operator.EQUAL
                ? wanted
                : AdValue.of(items.values().stream()
                        .anyMatch(item -> sameness.apply(item, wanted).isTrue()));
    }

    private static AdValue power(AdValue base, AdValue exponent) {
        if (numberIn(base).isEmpty() || numberIn(exponent).isEmpty()) {
            return AdValues.ERROR;
        }
        double power = Math.pow(numberIn(base).getAsDouble(), numberIn(exponent).getAsDouble());
        return base instanceof AdValue.Whole && exponent instanceof AdValue.Whole whole && whole.value() >= 0
                ? AdValue.of(Math.round(power))
                : new AdValue.Real(power);
    }

    /** The first of some steps that is large enough, or else a multiple of the last. */
    private static AdValue quantized(AdValue value, AdValue steps) {
        List<AdValue> all = steps instanceof AdValue.Items items ? items.values() : List.of(steps);
        if (numberIn(value).isEmpty()) {
            return AdValues.ERROR;
        }
        double wanted = numberIn(value).getAsDouble();
        double size = 0;
        for (AdValue step : all) {
            if (numberIn(step).isEmpty()) {
                return AdValues.ERROR;
            }
            size = numberIn(step).getAsDouble();
            if (steps instanceof AdValue.Items && size >= wanted) {
                return step;
            }
        }
        if (size == 0) {
            return value;
        }
        double multiple = Math.ceil(wanted / size) * size;
        return value instanceof AdValue.Whole && all.get(all.size() - 1) instanceof AdValue.Whole
                ? AdValue.of((long) multiple)
                : new AdValue.Real(multiple);
    }
}
