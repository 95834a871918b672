package org.placewright.model.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A valid host list that has not been expanded, so that its size costs no memory. */
public final class FoldedNames {
    private final String source;
    private final int size;

    FoldedNames(String source) {
        this.source = source;
        size = HostListParser.size(source);
    }

    public int size() {
        return size;
    }

    /** In the order written. */
    public void forEach(Consumer<String> action) {
        HostListParser.forEach(source, size, action);
    }

    public List<String> expand() {
        return first(size);
    }

    public List<String> first(int most) {
        List<String> names = new ArrayList<>(Math.min(size, most));
        HostListParser.forEach(source, most, names::add);
        return names;
    }
}
