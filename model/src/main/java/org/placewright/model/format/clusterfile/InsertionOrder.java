package org.placewright.model.format.clusterfile;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.NaturalOrder;

/** Where a person would put a new name among those of a list: beside its series, in order if the list is, or last. */
final class InsertionOrder<T> {
    private static final Pattern LAST_NUMBER = Pattern.compile("[0-9]+(?=[^0-9]*$)");

    private final NavigableMap<String, T> byName = new TreeMap<>(NaturalOrder.NAMES);
    private Optional<T> last = Optional.empty();
    private boolean isSorted = true;

    /** What the names of a series such as {@code c[1-4]} have in common. */
    static String series(String name) {
        return LAST_NUMBER.matcher(name).replaceFirst("\n");
    }

    /** Takes note of an entry, in the order written, by the first of its names. */
    void see(String name, T entry) {
        isSorted &= byName.ceilingKey(name) == null;
        byName.put(name, entry);
        last = Optional.of(entry);
    }

    /** The entry of the same series that comes before the name. */
    Optional<T> before(String name) {
        return inSeries(byName.floorEntry(name), name);
    }

    Optional<T> after(String name) {
        return inSeries(byName.ceilingEntry(name), name);
    }

    /** Adds an entry through a function that is given the one to follow, or nothing for the start. */
    void add(String name, Function<Optional<T>, T> insert) {
        // Two entries are in order by chance as often as not.
        boolean inOrder = isSorted && (byName.size() > 2 || after(name).isPresent());
        Optional<T> previous = inOrder
                ? Optional.ofNullable(byName.floorEntry(name)).map(Map.Entry::getValue)
                : before(name).or(() -> last);
        T entry = insert.apply(previous);
        last = previous.equals(last) ? Optional.of(entry) : last;
        isSorted &= inOrder || byName.ceilingKey(name) == null;
        byName.put(name, entry);
    }

    private Optional<T> inSeries(Map.@Nullable Entry<String, T> neighbour, String name) {
        return Optional.ofNullable(neighbour)
                .filter(entry -> series(entry.getKey()).equals(series(name)))
                .map(Map.Entry::getValue);
    }
}
