package org.placewright.model.routing;

import org.placewright.model.fabric.Island;

/** A way of routing, by a model or by a site's tables. */
public interface Routing {
    /** To be shown with every figure that rests on it. */
    String label();

    Router on(Island island);
}
