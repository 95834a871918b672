package org.placewright.model.scheduler.pbs;

import java.util.stream.Stream;

/** A vnode's attribute {@code sharing}, and what it makes of a job's place. */
public enum Sharing {
    DEFAULT_SHARED,
    DEFAULT_EXCL,
    DEFAULT_EXCLHOST,
    FORCE_EXCL,
    FORCE_EXCLHOST,
    IGNORE_EXCL;

    static Sharing named(String word) {
        return Stream.of(values())
                .filter(sharing -> sharing.name().equalsIgnoreCase(word))
                .findFirst()
                .orElse(DEFAULT_SHARED);
    }

    /** Whether the job has the vnode to itself. */
    public boolean isExclusive(PlaceSpec place) {
        return switch (this) {
            case FORCE_EXCL, FORCE_EXCLHOST -> true;
            case IGNORE_EXCL -> false;
            case DEFAULT_EXCL, DEFAULT_EXCLHOST -> place.use() != PlaceSpec.Use.SHARED;
            case DEFAULT_SHARED -> place.isExclusive();
        };
    }

    /** Whether the job gets all the vnodes of the host. */
    public boolean givesHost(PlaceSpec place) {
        return this == FORCE_EXCLHOST
                || place.use() == PlaceSpec.Use.EXCLHOST
                || (this == DEFAULT_EXCLHOST && place.use() == PlaceSpec.Use.UNSTATED);
    }
}
