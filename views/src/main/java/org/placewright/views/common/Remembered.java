package org.placewright.views.common;

import java.util.Optional;
import java.util.OptionalInt;

/** What the console keeps from one run to the next, such as the widths of panes and columns. */
public interface Remembered {
    Optional<String> get(String key);

    /** An empty value forgets the key. */
    void put(String key, String value);

    default OptionalInt number(String key) {
        return get(key).filter(text -> text.matches("\\d{1,9}")).stream()
                .mapToInt(Integer::parseInt)
                .findFirst();
    }

    default boolean flag(String key, boolean otherwise) {
        return get(key).map(Boolean::parseBoolean).orElse(otherwise);
    }
}
