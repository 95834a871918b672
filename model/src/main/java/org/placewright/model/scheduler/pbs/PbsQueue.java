package org.placewright.model.scheduler.pbs;

import java.util.List;
import org.placewright.model.cluster.Queue;
import org.placewright.model.settings.Settings;

/** A queue as its server sees it. Each list has the queue's own limits, and then the server's. */
public record PbsQueue(
        Queue definition, PbsAttributes attributes, List<EntityLimit> runLimits, List<EntityLimit> queuedLimits) {
    public boolean routes() {
        return attributes.text("queue_type").matches("(?i)r.*")
                || !definition.destinations().isEmpty();
    }

    /** The cluster's own priority starts at 1 and is never below 0, so the kept one counts for as long as it agrees. */
    public int priority() {
        int own = definition.get(Settings.PRIORITY);
        int kept = attributes.number("Priority").orElse(0);
        return Math.max(0, kept) == own
                        || (own == Settings.PRIORITY.defaultValue()
                                && attributes.get("Priority").isEmpty())
                ? kept
                : own;
    }
}
