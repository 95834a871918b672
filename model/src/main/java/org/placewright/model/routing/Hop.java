package org.placewright.model.routing;

/** One direction of all the cables between two switches. */
public record Hop(String from, String to, int cables) {}
