package org.placewright.model.fabric;

import java.util.Optional;

/** How far and how wide a connected fabric is. A scheduler's topology has no cables, and so no bisection. */
public record Span(Diameter diameter, Optional<Bisection> bisection) {}
