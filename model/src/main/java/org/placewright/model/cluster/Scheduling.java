package org.placewright.model.cluster;

import java.util.Optional;

/** How a cluster or a queue schedules. What a queue leaves open comes from the cluster. */
public record Scheduling(Optional<Policy> policy, Optional<Placement> placement, boolean wholeNodes) {
    public static final Scheduling UNSET = new Scheduling(Optional.empty(), Optional.empty(), false);

    public Scheduling orElse(Scheduling fallback) {
        return new Scheduling(
                policy.or(fallback::policy), placement.or(fallback::placement), wholeNodes || fallback.wholeNodes);
    }

    public Policy effectivePolicy() {
        return policy.orElse(Policy.EASY);
    }

    public Placement effectivePlacement() {
        return placement.orElse(Placement.COMPACT);
    }
}
