package org.placewright.model.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Orders names as people do: {@code n2} before {@code n10}. Only equal names compare as equal. */
public final class NaturalOrder {
    public static final Comparator<String> NAMES = NaturalOrder::compare;

    private NaturalOrder() {}

    public static <T> Comparator<T> by(Function<T, String> name) {
        return (left, right) -> compare(name.apply(left), name.apply(right));
    }

    public static List<String> sortedDistinct(Collection<String> names) {
        List<String> given = List.copyOf(names);
        return Names.isAscending(given, NAMES)
                ? given
                : given.stream().sorted(NAMES).distinct().toList();
    }

    public static int compare(String left, String right) {
        if (left.equals(right)) {
            return 0;
        }
        int i = sharedStart(left, right);
        int j = i;
        while (i < left.length() && j < right.length()) {
            if (isDigit(left.charAt(i)) && isDigit(right.charAt(j))) {
                int leftEnd = endOfDigits(left, i);
                int rightEnd = endOfDigits(right, j);
                // The shorter number is read with zeros in front.
                for (int place = Math.max(leftEnd - i, rightEnd - j); place > 0; place--) {
                    int order = (leftEnd - place < i ? '0' : left.charAt(leftEnd - place))
                            - (rightEnd - place < j ? '0' : right.charAt(rightEnd - place));
                    if (order != 0) {
                        return order;
                    }
                }
                i = leftEnd;
                j = rightEnd;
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

    /** How far two names are the same, short of a number in which they differ. Most of a cluster's names start alike. */
    private static int sharedStart(String left, String right) {
        int length = Math.min(left.length(), right.length());
        int shared = 0;
        for (int at = 0; at < length; at++) {
            char next = left.charAt(at);
            if (next != right.charAt(at)) {
                break;
            }
            shared = isDigit(next) ? shared : at + 1;
        }
        return shared;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static int endOfDigits(String text, int from) {
        int at = from;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
