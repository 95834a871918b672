package org.placewright.model.wiring;

/** A place on the map. */
public record Point(double x, double y) {}
