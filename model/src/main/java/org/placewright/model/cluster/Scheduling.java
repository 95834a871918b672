package org.placewright.model.cluster;

import java.util.Optional;

/** How a cluster or a queue schedules. What a queue leaves open comes from the cluster. */
public record Scheduling(
        Optional<Policy> policy, Optional<Placement> placement, boolean wholeNodes, Grouping grouping) {
    public static final Scheduling UNSET = new Scheduling(Optional.empty(), Optional.empty(), false, Grouping.USUAL);

    public Scheduling orElse(Scheduling fallback) {
        return new Scheduling(
                policy.or(fallback::policy),
                placement.or(fallback::placement),
                wholeNodes || fallback.wholeNodes,
                grouping.orElse(fallback.grouping));
    }

    public Policy effectivePolicy() {
        return policy.orElse(Policy.EASY);
    }

    public Placement effectivePlacement() {
        return placement.orElse(Placement.COMPACT);
    }

    /** An isolated job's nodes would otherwise carry other jobs' traffic. */
    public boolean givesWholeNodes() {
        return wholeNodes || effectivePlacement() == Placement.ISOLATED;
    }

    public Scheduling withPolicy(Optional<Policy> value) {
        return new Scheduling(value, placement, wholeNodes, grouping);
    }

    public Scheduling withPlacement(Optional<Placement> value) {
        return new Scheduling(policy, value, wholeNodes, grouping);
    }

    public Scheduling withWholeNodes(boolean value) {
        return new Scheduling(policy, placement, value, grouping);
    }

    public Scheduling withGrouping(Grouping value) {
        return new Scheduling(policy, placement, wholeNodes, value);
    }
}
