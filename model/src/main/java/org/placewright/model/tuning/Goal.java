package org.placewright.model.tuning;

import java.util.List;
import java.util.stream.Stream;

/** What a search is to lower. */
public enum Goal {
    WAIT,
    SLOWDOWN,
    HOPS;

    public Measure measure() {
        return Measure.valueOf(name());
    }

    /** Those that must not get much worse for its sake. */
    public List<Measure> guards() {
        return Stream.of(Measure.values()).filter(other -> other != measure()).toList();
    }
}
