package org.placewright.model.site;

import java.util.Set;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;

/** A real node's health and reason, with the states that its scheduler lists. */
record NodeStatus(Condition condition, Set<SiteNode.State> states) {
    boolean isDrained() {
        return states.contains(SiteNode.State.DRAINED);
    }

    boolean isSetDown() {
        return states.contains(SiteNode.State.SET_DOWN);
    }

    Health health() {
        return condition.health();
    }

    String reason() {
        return condition.reason();
    }
}
