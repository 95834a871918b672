package org.placewright.model.format.workload;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** The columns of sacct that are lists with commas, and so fall apart if the comma is the delimiter too. */
final class SacctLists {
    private static final Pattern TRES = Pattern.compile("[\\w/:.-]+=[\\d.]+[A-Z]?");
    private static final Pattern FLAG = Pattern.compile("(Sched|Start)[A-Z]\\w+");
    private static final Pattern HOSTS = Pattern.compile("[A-Za-z][\\w.-]*[\\d\\[][\\w.\\[\\]-]*");

    private SacctLists() {}

    /** How many of the fields after the first belong to the same list. */
    static int furtherItems(String column, List<String> fields) {
        Set<String> keys = new HashSet<>();
        BiPredicate<String, String> belongs = switch (column) {
            // The next column may be such a list too, and begins with a key that this one has had.
            case "reqtres", "alloctres" ->
                (before, item) -> TRES.matcher(item).matches() && keys.add(item.split("=", 2)[0]);
            case "flags" -> (before, item) -> FLAG.matcher(item).matches();
            case "nodelist" ->
                (before, item) -> before.lastIndexOf('[') > before.lastIndexOf(']')
                        || HOSTS.matcher(item).matches();
            default -> (before, item) -> false;
        };
        StringBuilder list = new StringBuilder();
        int count = 0;
        while (count < fields.size() && belongs.test(list.toString(), fields.get(count))) {
            list.append(fields.get(count++));
        }
        return Math.max(0, count - 1);
    }
}
