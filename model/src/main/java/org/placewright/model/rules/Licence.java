package org.placewright.model.rules;

import java.util.List;

/** A pool of licences. Its usage has the keys from {@link #USED} on, and holds only for the moment of the reading. */
public record Licence(String name, RuleValues values, RuleValues usage) {
    public static final RuleKey<Long> TOTAL = new RuleKey<>("Total", RuleType.COUNT);

    /** Whether slurmdbd hands it out, and not slurm.conf. */
    public static final RuleKey<Boolean> REMOTE = new RuleKey<>("Remote", RuleType.FLAG, "no");

    /** The nodes on which it may be used; all if it has no value. */
    public static final RuleKey<List<String>> NODES = new RuleKey<>("Nodes", RuleType.HOSTS);

    public static final RuleKey<Long> USED = new RuleKey<>("Used", RuleType.COUNT);
    public static final RuleKey<Long> RESERVED = new RuleKey<>("Reserved", RuleType.COUNT, "0");

    /** What the licence's own server last reported as in use, by anybody. */
    public static final RuleKey<Long> LAST_CONSUMED = new RuleKey<>("LastConsumed", RuleType.COUNT, "0");

    public static final RuleKey<Long> LAST_DEFICIT = new RuleKey<>("LastDeficit", RuleType.COUNT, "0");

    static final List<RuleKey<?>> KEYS = List.of(TOTAL, REMOTE, NODES);
    static final List<RuleKey<?>> USAGE_KEYS = List.of(USED, RESERVED, LAST_CONSUMED, LAST_DEFICIT);
}
