package org.placewright.model.text;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** What a name may be, and which known name an unknown one was meant to be. */
public final class Names {
    public static final int MAX_LENGTH = 255;

    private Names() {}

    /** Any printable text is a name. Exports map what their target forbids. */
    public static String checked(String kind, String name) {
        if (name.isBlank()) {
            throw new Refusal("a " + kind + " needs a name");
        }
        if (name.length() > MAX_LENGTH) {
            throw new Refusal(
                    "the " + kind + " name " + Words.quote(name) + " is longer than " + MAX_LENGTH + " characters");
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                throw new Refusal("the " + kind + " name " + Words.quote(name)
                        + " holds a line break or another control character");
            }
        }
        return name;
    }

    public static Refusal unknown(String kind, String name, Collection<String> known) {
        return new Refusal("there is no " + kind + " " + Words.quote(name) + hint(name, known));
    }

    /** A "did you mean" clause to end a message with, or nothing. */
    public static String hint(String name, Collection<String> known) {
        String wanted = name.toLowerCase(Locale.ROOT);
        String best = "";
        int bestDistance = Math.min(2, Math.max(1, name.length() / 2)) + 1;
        for (String candidate : known) {
            if (Math.abs(candidate.length() - name.length()) < bestDistance) {
                int distance = editDistance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (distance < bestDistance) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return best.isEmpty() ? "" : "; did you mean " + Words.quote(best) + "?";
    }

    /** The wanted name, or the first numbered form of it that is not taken. */
    public static String unused(String wanted, Predicate<String> taken) {
        String name = wanted;
        for (int n = 2; taken.test(name); n++) {
            name = wanted + "-" + n;
        }
        return name;
    }

    /** A star stands for any text. Unlike a regular expression, this never backtracks. */
    public static Predicate<String> matching(String patternWithStars) {
        List<String> parts = List.of(patternWithStars.split("\\*+", -1));
        String last = parts.get(parts.size() - 1);
        return name -> {
            int at = name.startsWith(parts.get(0)) ? parts.get(0).length() : -1;
            for (int i = 1; at >= 0 && i < parts.size() - 1; i++) {
                at = name.indexOf(parts.get(i), at);
                at = at < 0 ? at : at + parts.get(i).length();
            }
            return at >= 0 && name.length() - last.length() >= at && name.endsWith(last);
        };
    }

    /** Sorts by name, and refuses a name that stands twice. */
    public static <T> List<T> sortedUnique(String kind, Collection<T> items, Function<T, String> name) {
        List<T> given = List.copyOf(items);
        if (isAscending(given, NaturalOrder.by(name))) {
            return given;
        }
        List<T> sorted = given.stream().sorted(NaturalOrder.by(name)).toList();
        for (int i = 1; i < sorted.size(); i++) {
            if (name.apply(sorted.get(i)).equals(name.apply(sorted.get(i - 1)))) {
                throw new Refusal("there is already a " + kind + " named " + Words.quote(name.apply(sorted.get(i))));
            }
        }
        return sorted;
    }

    /** Most lists come in order, and need be neither sorted nor searched for repeats. */
    public static <T> boolean isAscending(List<T> items, Comparator<T> order) {
        for (int i = 1; i < items.size(); i++) {
            if (order.compare(items.get(i - 1), items.get(i)) >= 0) {
                return false;
            }
        }
        return true;
    }

    /** Binary search in a list sorted by name; negative if the name is absent. */
    public static <T> int search(List<T> sorted, Function<T, String> name, String wanted) {
        int low = 0;
        int high = sorted.size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = NaturalOrder.compare(name.apply(sorted.get(middle)), wanted);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    public static <T> Optional<T> find(List<T> sorted, Function<T, String> name, String wanted) {
        int at = search(sorted, name, wanted);
        return at < 0 ? Optional.empty() : Optional.of(sorted.get(at));
    }

    /** Edits between two words, where swapping two neighbouring letters is one edit. */
    private static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    public static String commonStart(String one, String other) {
        int differsAt = Arrays.mismatch(one.toCharArray(), other.toCharArray());
        return differsAt < 0 ? one : one.substring(0, differsAt);
    }

    /** What the names of one series share. */
    public static String withoutDigits(String name) {
        return name.replaceAll("[0-9]", "");
    }
}
