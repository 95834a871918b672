package org.placewright.model.cluster;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Orders names as people do: {@code n2} before {@code n10}. Only equal names compare as equal. */
public final class NaturalOrder {
    public static final Comparator<String> NAMES = NaturalOrder::compare;

    private NaturalOrder() {}

    public static <T> Comparator<T> by(Function<T, String> name) {
        return Comparator.comparing(name, NAMES);
    }

    public static List<String> sortedDistinct(Collection<String> names) {
        return names.stream().sorted(NAMES).distinct().toList();
    }

    public static int compare(String left, String right) {
        int i = 0;
        int j = 0;
        while (i < left.length() && j < right.length()) {
            if (isDigit(left.charAt(i)) && isDigit(right.charAt(j))) {
                i = skipZeros(left, i);
                j = skipZeros(right, j);
                int order = Integer.compare(endOfDigits(left, i) - i, endOfDigits(right, j) - j);
                while (order == 0 && i < left.length() && isDigit(left.charAt(i))) {
                    order = left.charAt(i++) - right.charAt(j++);
                }
                if (order != 0) {
                    return order;
                }
            } else {
                int order = Character.toLowerCase(left.charAt(i++)) - Character.toLowerCase(right.charAt(j++));
                if (order != 0) {
                    return order;
                }
            }
        }
        int order = Integer.compare(left.length() - i, right.length() - j);
        return order != 0 ? order : left.compareTo(right);
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static int skipZeros(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) == '0') {
            at++;
        }
        return at;
    }

    private static int endOfDigits(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
