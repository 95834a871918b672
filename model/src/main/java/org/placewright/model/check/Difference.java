package org.placewright.model.check;

import java.util.List;

/** One way in which a second cluster differs from a first. */
public record Difference(Area area, Change change, String name, String message, List<String> nodes) {
    public enum Area {
        CLUSTER,
        NODE,
        SWITCH,
        LINK,
        TAG,
        QUEUE,
        SET;

        public boolean isFabric() {
            return this == SWITCH || this == LINK;
        }
    }

    public enum Change {
        ADDED,
        REMOVED,
        CHANGED
    }

    @Override
    public String toString() {
        return switch (change) {
                    case ADDED -> "+ ";
                    case REMOVED -> "- ";
                    case CHANGED -> "~ ";
                }
                + message;
    }
}
