package org.placewright.model.settings;

import java.util.Optional;
import java.util.OptionalLong;
import org.placewright.model.text.Durations;

/**
 * How a cluster or a queue schedules. What a queue leaves open comes from the cluster.
 *
 * @param placeWaitSeconds how long a job may wait for a place nearly as good as on the empty cluster
 */
public record Scheduling(
        Optional<Policy> policy,
        Optional<Placement> placement,
        boolean wholeNodes,
        Grouping grouping,
        OptionalLong placeWaitSeconds) {
    public static final Scheduling UNSET =
            new Scheduling(Optional.empty(), Optional.empty(), false, Grouping.USUAL, OptionalLong.empty());

    /** A wait as typed; blank or {@code none} leaves it open. */
    public static OptionalLong parseWait(String text) {
        return text.strip().matches("(?i)|none")
                ? OptionalLong.empty()
                : OptionalLong.of(text.strip().equals("0") ? 0 : Durations.parse(text));
    }

    public Scheduling orElse(Scheduling fallback) {
        return new Scheduling(
                policy.or(fallback::policy),
                placement.or(fallback::placement),
                wholeNodes || fallback.wholeNodes,
                grouping.orElse(fallback.grouping),
                placeWaitSeconds.isPresent() ? placeWaitSeconds : fallback.placeWaitSeconds);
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
        return new Scheduling(value, placement, wholeNodes, grouping, placeWaitSeconds);
    }

    public Scheduling withPlacement(Optional<Placement> value) {
        return new Scheduling(policy, value, wholeNodes, grouping, placeWaitSeconds);
    }

    public Scheduling withWholeNodes(boolean value) {
        return new Scheduling(policy, placement, value, grouping, placeWaitSeconds);
    }

    public Scheduling withGrouping(Grouping value) {
        return new Scheduling(policy, placement, wholeNodes, value, placeWaitSeconds);
    }

    public Scheduling withPlaceWait(OptionalLong value) {
        return new Scheduling(policy, placement, wholeNodes, grouping, value);
    }
}
