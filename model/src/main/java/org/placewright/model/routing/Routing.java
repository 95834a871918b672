package org.placewright.model.routing;

import org.placewright.model.fabric.Island;

/** A way of routing, by a model or by a site's tables. */
public interface Routing {
    /** Its name, which is shown beside every figure computed from it. */
    String label();

    Router on(Island island);
}
