package org.placewright.model.rules;

import java.util.List;

/** What an association had used at the moment of a reading. */
public record Usage(RuleValues values) {

    /** Billing units times seconds, after decay. */
    public static final RuleKey<Long> RAW_USAGE = new RuleKey<>("RawUsage", RuleType.COUNT);

    /** The minutes of each resource that count against GrpTRESMins. */
    public static final RuleKey<Tres> GRP_TRES_RAW = new RuleKey<>("GrpTRESRaw", RuleType.TRES);

    static final List<RuleKey<?>> KEYS = List.of(RAW_USAGE, GRP_TRES_RAW);
}
