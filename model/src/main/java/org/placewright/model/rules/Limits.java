package org.placewright.model.rules;

import java.util.List;

/** The limits that both a QOS and an association may set. One that has no value is no limit. */
public final class Limits {
    public static final RuleKey<Long> GRP_JOBS = new RuleKey<>("GrpJobs", RuleType.COUNT);
    public static final RuleKey<Long> GRP_JOBS_ACCRUE = new RuleKey<>("GrpJobsAccrue", RuleType.COUNT);
    public static final RuleKey<Long> GRP_SUBMIT_JOBS = new RuleKey<>("GrpSubmitJobs", RuleType.COUNT);
    public static final RuleKey<Tres> GRP_TRES = new RuleKey<>("GrpTRES", RuleType.TRES);
    public static final RuleKey<Tres> GRP_TRES_MINS = new RuleKey<>("GrpTRESMins", RuleType.TRES);
    public static final RuleKey<Tres> GRP_TRES_RUN_MINS = new RuleKey<>("GrpTRESRunMins", RuleType.TRES);
    public static final RuleKey<Long> GRP_WALL = new RuleKey<>("GrpWall", RuleType.TIME);
    public static final RuleKey<Tres> MAX_TRES_PER_JOB = new RuleKey<>("MaxTRESPerJob", RuleType.TRES);
    public static final RuleKey<Tres> MAX_TRES_PER_NODE = new RuleKey<>("MaxTRESPerNode", RuleType.TRES);
    public static final RuleKey<Tres> MAX_TRES_MINS_PER_JOB = new RuleKey<>("MaxTRESMinsPerJob", RuleType.TRES);
    public static final RuleKey<Long> MAX_WALL = new RuleKey<>("MaxWall", RuleType.TIME);
    public static final RuleKey<Long> MIN_PRIO_THRESHOLD = new RuleKey<>("MinPrioThreshold", RuleType.COUNT);

    /** The names of columns with a value that this version of Placewright does not know. */
    public static final RuleKey<List<String>> OTHER_KEYS = new RuleKey<>("OtherKeys", RuleType.WORDS);

    static final List<RuleKey<?>> KEYS = List.of(
            GRP_JOBS,
            GRP_JOBS_ACCRUE,
            GRP_SUBMIT_JOBS,
            GRP_TRES,
            GRP_TRES_MINS,
            GRP_TRES_RUN_MINS,
            GRP_WALL,
            MAX_TRES_PER_JOB,
            MAX_TRES_PER_NODE,
            MAX_TRES_MINS_PER_JOB,
            MAX_WALL,
            MIN_PRIO_THRESHOLD,
            OTHER_KEYS);

    private Limits() {}
}
