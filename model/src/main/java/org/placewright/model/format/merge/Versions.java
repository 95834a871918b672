package org.placewright.model.format.merge;

import java.util.function.Function;

/**
 * The versions of a cluster, or of a part of one, that go into a merge.
 *
 * @param base what the families of files that are given now said last time
 * @param site what they say now
 * @param mine what the user has
 * @param lastImport what all files said last time; a value that the user has from there is no edit
 * @param otherSources what the other families still say, which stays when the given files drop it
 */
record Versions<T>(T base, T site, T mine, T lastImport, T otherSources) {
    <V> Versions<V> map(Function<T, V> part) {
        return new Versions<>(
                part.apply(base), part.apply(site), part.apply(mine), part.apply(lastImport), part.apply(otherSources));
    }

    Versions<T> withBase(T value) {
        return new Versions<>(value, site, mine, lastImport, otherSources);
    }

    Versions<T> withSite(T value) {
        return new Versions<>(base, value, mine, lastImport, otherSources);
    }

    Versions<T> withMine(T value) {
        return new Versions<>(base, site, value, lastImport, otherSources);
    }
}
