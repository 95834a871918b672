package org.placewright.model.job;

import java.util.OptionalLong;
import java.util.Set;
import org.placewright.model.resource.KnownAmounts;

/**
 * What a real scheduler says of one of its jobs, beside its request. A text that it does not give is empty.
 *
 * @param id what the scheduler calls the job
 * @param reason the scheduler's own word for why the job waits or ended, such as {@code Dependency}
 * @param dependency as the scheduler writes it, with its own ids
 * @param estimatedStart the scheduler's own estimate, which holds until our engine has made a pass
 * @param totals what the job holds on all its nodes together, or asks for while it waits
 * @param unknownTimes the events whose time it does not give, and for which the engine has taken the nearest one that is known
 */
public record SiteFacts(
        String id,
        OptionalLong priority,
        String reason,
        String dependency,
        OptionalLong estimatedStart,
        KnownAmounts totals,
        Set<JobEvent.Kind> unknownTimes) {
    public static final SiteFacts NONE = of("");

    public SiteFacts(
            String id,
            OptionalLong priority,
            String reason,
            String dependency,
            OptionalLong estimatedStart,
            KnownAmounts totals) {
        this(id, priority, reason, dependency, estimatedStart, totals, Set.of());
    }

    public static SiteFacts of(String id) {
        return new SiteFacts(id, OptionalLong.empty(), "", "", OptionalLong.empty(), KnownAmounts.UNKNOWN);
    }

    public SiteFacts withId(String value) {
        return value.equals(id)
                ? this
                : new SiteFacts(value, priority, reason, dependency, estimatedStart, totals, unknownTimes);
    }

    public SiteFacts withPriority(OptionalLong value) {
        return value.equals(priority)
                ? this
                : new SiteFacts(id, value, reason, dependency, estimatedStart, totals, unknownTimes);
    }

    public SiteFacts withReason(String value) {
        return new SiteFacts(id, priority, value, dependency, estimatedStart, totals, unknownTimes);
    }

    public SiteFacts withDependency(String value) {
        return new SiteFacts(id, priority, reason, value, estimatedStart, totals, unknownTimes);
    }

    public SiteFacts withEstimatedStart(OptionalLong value) {
        return value.equals(estimatedStart)
                ? this
                : new SiteFacts(id, priority, reason, dependency, value, totals, unknownTimes);
    }

    public SiteFacts withTotals(KnownAmounts value) {
        return new SiteFacts(id, priority, reason, dependency, estimatedStart, value, unknownTimes);
    }

    public SiteFacts withUnknownTimes(Set<JobEvent.Kind> value) {
        return value.equals(unknownTimes)
                ? this
                : new SiteFacts(id, priority, reason, dependency, estimatedStart, totals, Set.copyOf(value));
    }

    /** For a job whose state has changed since the scheduler gave its reason and its estimate. */
    SiteFacts outdated() {
        return reason.isEmpty() && estimatedStart.isEmpty()
                ? this
                : withReason("").withEstimatedStart(OptionalLong.empty());
    }
}
