package org.placewright.model.picture;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Names that stand side by side. One that does not fit loses what it shares with its neighbours, at its start and at its end, and
 * never the part that tells it from them. If that part does not fit either, it is left out.
 */
final class ShortNames {
    /** What the names of one first letter share, and the length of the longest. */
    private record Shared(String first, int start, int end, int longest) {
        Shared with(String name) {
            int same = 0;
            while (same < Math.min(start, name.length()) && name.charAt(same) == first.charAt(same)) {
                same++;
            }
            int tail = 0;
            while (tail < Math.min(end, name.length())
                    && name.charAt(name.length() - 1 - tail) == first.charAt(first.length() - 1 - tail)) {
                tail++;
            }
            return new Shared(first, same, tail, Math.max(longest, name.length()));
        }
    }

    private final Map<Character, Shared> groups = new HashMap<>();

    ShortNames(Stream<String> names) {
        names.filter(name -> !name.isEmpty())
                .forEach(name -> groups.compute(
                        name.charAt(0),
                        (letter, shared) -> shared == null
                                ? new Shared(name, name.length(), name.length(), name.length())
                                : shared.with(name)));
    }

    /** Neighbours lose the same parts, so that they look alike. */
    String fitted(String name, double width) {
        int room = (int) (width / Labels.width("n", Labels.SMALLEST_FITTED) + 1e-6);
        Shared shared = name.isEmpty() ? null : groups.get(name.charAt(0));
        if (shared == null || shared.longest <= room) {
            return name;
        }
        if (shared.start == shared.longest) {
            // It has no neighbour to be mistaken for.
            return room < 5 ? "" : "\u2026" + name.substring(name.length() - room + 1);
        }

        // A range keeps both of its brackets, or loses both.
        int bracket = name.lastIndexOf('[');
        int end = bracket >= shared.start ? name.length() : Math.max(shared.start, name.length() - shared.end);
        while (end < name.length() && !isBoundary(name, end)) {
            end++;
        }
        int least = shared.longest - (name.length() - end) - room;
        for (int start = Math.max(name.indexOf(']', end) < 0 ? 0 : bracket + 1, least);
                start <= shared.start && start < end;
                start++) {
            if (isBoundary(name, start) && Character.isLetterOrDigit(name.charAt(start))) {
                return name.substring(start, end);
            }
        }
        return least < shared.start
                ? "\u2026" + name.substring(Math.max(0, least) + 1, end)
                : name.length() <= room ? name : "";
    }

    /** Whether a word or a number starts here. */
    private static boolean isBoundary(String name, int at) {
        return at == 0
                || !Character.isLetterOrDigit(name.charAt(at - 1))
                || !Character.isLetterOrDigit(name.charAt(at))
                || Character.isDigit(name.charAt(at)) != Character.isDigit(name.charAt(at - 1));
    }
}
