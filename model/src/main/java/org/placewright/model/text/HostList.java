package org.placewright.model.text;

import java.util.Collection;
import java.util.List;

/**
 * Host lists such as {@code r[1-2]n[01-16],login1}. Zero padding is part of a name. A backslash protects a bracket,
 * comma or space that belongs to the name.
 */
public final class HostList {
    /** The most names in one list, and the most nodes in a cluster. */
    public static final int MAX_NAMES = 1 << 21;

    /** Tells a list that passes the limit from one that is badly written. */
    public static final class TooLong extends Refusal {
        TooLong(String message) {
            super(message);
        }
    }

    private HostList() {}

    public static FoldedNames parse(String hostList) {
        return new FoldedNames(hostList);
    }

    /** The names in the order written. The size is checked before any name is made. */
    public static List<String> expand(String hostList) {
        return parse(hostList).expand();
    }

    /** Folds in natural order, without repeats. */
    public static String fold(Collection<String> names) {
        return HostListFolder.sorted(names, true);
    }

    /** Folds only numbers that end a name, for programs that allow nothing after a bracket. */
    public static String foldTrailing(Collection<String> names) {
        return HostListFolder.sorted(names, false);
    }

    /** Folds so that expanding gives the same names in the same order. */
    public static String foldInOrder(List<String> names) {
        return HostListFolder.inOrder(names, false);
    }

    /** A folded list cut short for a message. */
    public static String brief(Collection<String> names) {
        String folded = fold(names);
        int room = 100;
        return folded.length() <= room
                ? folded
                : folded.substring(0, room) + "... (" + Words.number(names.size()) + " in all)";
    }
}
