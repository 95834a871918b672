package org.placewright.model.job;

import org.placewright.model.text.Words;

/** What another job, or every job of an array, must have done first. A singleton has no id. */
public record Dependency(Dependency.Kind kind, long id) {
    public enum Kind {
        /** It has started. */
        AFTER,
        AFTERANY,
        AFTEROK,
        AFTERNOTOK,
        /** The element of the same index has completed. */
        AFTERCORR,
        /** Every earlier job of the same name and user has ended. */
        SINGLETON
    }

    @Override
    public String toString() {
        return kind == Kind.SINGLETON ? "singleton" : Words.of(kind) + ":" + id;
    }
}
