package org.placewright.model.rules;

import java.math.BigDecimal;
import java.util.List;

/** What an association had used at the moment of a reading. */
public record Usage(RuleValues values) {

    /** Billing units times seconds, after decay. */
    public static final RuleKey<Long> RAW_USAGE = new RuleKey<>("RawUsage", RuleType.COUNT);

    /** The minutes of each resource that count against GrpTRESMins. */
    public static final RuleKey<Tres> GRP_TRES_RAW = new RuleKey<>("GrpTRESRaw", RuleType.TRES);

    /** A user's factor as Slurm last worked it out, which was before the latest of this usage. */
    public static final RuleKey<BigDecimal> FAIR_SHARE = new RuleKey<>("FairShare", RuleType.DECIMAL);

    static final List<RuleKey<?>> KEYS = List.of(RAW_USAGE, GRP_TRES_RAW, FAIR_SHARE);
}
