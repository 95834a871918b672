package org.placewright.model.fabric;

import java.util.Optional;

/** A connected fabric's diameter and bisection bandwidth. A scheduler's topology has no cables, and so no bisection. */
public record FabricExtent(Diameter diameter, Optional<Bisection> bisection) {}
