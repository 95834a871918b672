package org.placewright.model.rules;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** A quality of service. Its values also have the keys of {@link Limits}. */
public record Qos(String name, RuleValues values) {
    public static final RuleKey<Long> PRIORITY = new RuleKey<>("Priority", RuleType.COUNT, "0");
    public static final RuleKey<List<String>> FLAGS = new RuleKey<>("Flags", RuleType.NAMES);

    /** The QOS whose jobs it may preempt. */
    public static final RuleKey<List<String>> PREEMPT = new RuleKey<>("Preempt", RuleType.WORDS);

    public static final RuleKey<List<String>> PREEMPT_MODE = new RuleKey<>("PreemptMode", RuleType.WORDS, "cluster");
    public static final RuleKey<Long> PREEMPT_EXEMPT_TIME = new RuleKey<>("PreemptExemptTime", RuleType.TIME);
    public static final RuleKey<Long> GRACE_TIME = new RuleKey<>("GraceTime", RuleType.SECONDS, "0");
    public static final RuleKey<BigDecimal> USAGE_FACTOR = new RuleKey<>("UsageFactor", RuleType.DECIMAL, "1");
    public static final RuleKey<BigDecimal> USAGE_THRESHOLD = new RuleKey<>("UsageThreshold", RuleType.DECIMAL);
    public static final RuleKey<BigDecimal> LIMIT_FACTOR = new RuleKey<>("LimitFactor", RuleType.DECIMAL);
    public static final RuleKey<Long> MAX_JOBS_PER_USER = new RuleKey<>("MaxJobsPerUser", RuleType.COUNT);
    public static final RuleKey<Long> MAX_JOBS_ACCRUE_PER_USER = new RuleKey<>("MaxJobsAccruePerUser", RuleType.COUNT);
    public static final RuleKey<Long> MAX_SUBMIT_JOBS_PER_USER = new RuleKey<>("MaxSubmitJobsPerUser", RuleType.COUNT);
    public static final RuleKey<Tres> MAX_TRES_PER_USER = new RuleKey<>("MaxTRESPerUser", RuleType.TRES);
    public static final RuleKey<Tres> MAX_TRES_RUN_MINS_PER_USER =
            new RuleKey<>("MaxTRESRunMinsPerUser", RuleType.TRES);
    public static final RuleKey<Long> MAX_JOBS_PER_ACCOUNT = new RuleKey<>("MaxJobsPerAccount", RuleType.COUNT);
    public static final RuleKey<Long> MAX_JOBS_ACCRUE_PER_ACCOUNT =
            new RuleKey<>("MaxJobsAccruePerAccount", RuleType.COUNT);
    public static final RuleKey<Long> MAX_SUBMIT_JOBS_PER_ACCOUNT =
            new RuleKey<>("MaxSubmitJobsPerAccount", RuleType.COUNT);
    public static final RuleKey<Tres> MAX_TRES_PER_ACCOUNT = new RuleKey<>("MaxTRESPerAccount", RuleType.TRES);
    public static final RuleKey<Tres> MAX_TRES_RUN_MINS_PER_ACCOUNT =
            new RuleKey<>("MaxTRESRunMinsPerAccount", RuleType.TRES);
    public static final RuleKey<Tres> MIN_TRES_PER_JOB = new RuleKey<>("MinTRESPerJob", RuleType.TRES);

    static final List<RuleKey<?>> KEYS = Stream.concat(
                    Stream.of(
                            PRIORITY,
                            FLAGS,
                            PREEMPT,
                            PREEMPT_MODE,
                            PREEMPT_EXEMPT_TIME,
                            GRACE_TIME,
                            USAGE_FACTOR,
                            USAGE_THRESHOLD,
                            LIMIT_FACTOR,
                            MAX_JOBS_PER_USER,
                            MAX_JOBS_ACCRUE_PER_USER,
                            MAX_SUBMIT_JOBS_PER_USER,
                            MAX_TRES_PER_USER,
                            MAX_TRES_RUN_MINS_PER_USER,
                            MAX_JOBS_PER_ACCOUNT,
                            MAX_JOBS_ACCRUE_PER_ACCOUNT,
                            MAX_SUBMIT_JOBS_PER_ACCOUNT,
                            MAX_TRES_PER_ACCOUNT,
                            MAX_TRES_RUN_MINS_PER_ACCOUNT,
                            MIN_TRES_PER_JOB),
                    Limits.KEYS.stream())
            .toList();

    /** The flag is spelt as Slurm prints it, such as {@code DenyOnLimit}. */
    public boolean hasFlag(String flag) {
        return values.list(FLAGS).stream().anyMatch(flag::equalsIgnoreCase);
    }
}
