package org.placewright.model.settings;

import java.util.List;
import org.placewright.model.text.Names;

/**
 * How jobs are kept within placement sets.
 *
 * @param keys the keys of the sets in use; empty is all of them
 * @param spans whether a job that fits no set may use any nodes
 * @param onlyExplicit whether the nodes in no set of a key are left out, or make up one more set
 */
public record Grouping(List<String> keys, boolean spans, boolean onlyExplicit) {
    public static final Grouping USUAL = new Grouping(List.of(), true, false);

    public Grouping {
        keys.forEach(key -> Names.checked("set key", key));
        keys = keys.stream().distinct().toList();
    }

    public Grouping withKeys(List<String> value) {
        return new Grouping(value, spans, onlyExplicit);
    }

    public Grouping orElse(Grouping fallback) {
        return new Grouping(
                keys.isEmpty() ? fallback.keys : keys, spans && fallback.spans, onlyExplicit || fallback.onlyExplicit);
    }

    /** The keys as stated, or else all that the cluster's sets have. */
    public List<String> keysOr(List<String> all) {
        return keys.isEmpty() ? all : keys;
    }
}
