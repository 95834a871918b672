package org.placewright.views.map;

import org.placewright.model.picture.Surface;

/** One press, drag and release on the map. */
interface Gesture {
    default void drag(Pointer now) {}

    void drop(Pointer end);

    /** Paints what the drag will do, over the map. */
    default void paintFeedback(Pointer now, Surface surface) {}
}
