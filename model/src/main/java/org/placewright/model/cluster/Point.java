package org.placewright.model.cluster;

/** A place on the map. */
public record Point(double x, double y) {}
