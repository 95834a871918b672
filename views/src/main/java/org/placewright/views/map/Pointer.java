package org.placewright.views.map;

/** A mouse position in the map's pixels, and whether Shift or Control is held. */
record Pointer(double x, double y, boolean modified) {
    double distanceTo(Pointer other) {
        return Math.hypot(x - other.x, y - other.y);
    }
}
