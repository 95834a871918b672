package org.placewright.model.rules;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** Amounts of Slurm's trackable resources, by names such as {@code cpu}, {@code gres/gpu:a100} or {@code license/x}. Memory is in MiB. */
public record Tres(SortedMap<String, Long> amounts) {
    public static final Tres NONE = new Tres(new TreeMap<>());

    private static final Pattern ITEM = Pattern.compile("(?i)([^=\\s]+)=(?:-1|(\\d{1,18}(?:\\.\\d{1,9})?)([kmgtp]?))");
    private static final String UNITS = "kmgtp";

    public Tres {
        amounts = Collections.unmodifiableSortedMap(new TreeMap<>(amounts));
    }

    /** An amount of -1 is no limit, and is left out. */
    static Tres parse(String text) {
        SortedMap<String, Long> amounts = new TreeMap<>();
        for (String item : RuleType.split(text)) {
            Matcher parts = ITEM.matcher(item.toLowerCase(Locale.ROOT));
            if (!parts.matches()) {
                throw new Refusal(Words.quote(item) + " is not an amount such as cpu=16 or mem=64G");
            }
            if (parts.group(2) != null) {
                amounts.put(parts.group(1), amount(parts.group(1), new BigDecimal(parts.group(2)), parts.group(3)));
            }
        }
        return new Tres(amounts);
    }

    private static long amount(String name, BigDecimal number, String unit) {
        boolean isInMebibytes = name.equals("mem") || name.startsWith("bb/");
        int powers = unit.isEmpty() ? 0 : UNITS.indexOf(unit) + (isInMebibytes ? -1 : 1);
        return number.multiply(BigDecimal.valueOf(1024).pow(powers, MathContext.DECIMAL128))
                .setScale(0, RoundingMode.HALF_UP)
                .min(BigDecimal.TEN.pow(18).subtract(BigDecimal.ONE))
                .longValueExact();
    }

    /** These amounts, and the other's for each resource that has none here. */
    public Tres orElse(Tres other) {
        SortedMap<String, Long> all = new TreeMap<>(other.amounts);
        all.putAll(amounts);
        return new Tres(all);
    }

    /** The amounts that pass a test of name and amount. */
    public Tres only(BiPredicate<String, Long> kept) {
        SortedMap<String, Long> rest = new TreeMap<>(amounts);
        rest.entrySet().removeIf(entry -> !kept.test(entry.getKey(), entry.getValue()));
        return new Tres(rest);
    }

    @Override
    public String toString() {
        return amounts.entrySet().stream()
                .map(entry -> entry.getKey() + "=" + text(entry.getKey(), entry.getValue()))
                .collect(Collectors.joining(","));
    }

    private static String text(String name, long amount) {
        if (!name.equals("mem")) {
            return Long.toString(amount);
        }
        return amount > 0 && amount % 1024 == 0 ? amount / 1024 + "G" : amount + "M";
    }
}
