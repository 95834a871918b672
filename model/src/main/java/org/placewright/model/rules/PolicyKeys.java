package org.placewright.model.rules;

import java.util.List;
import java.util.stream.Stream;

/** The rules that make up a site's policy, and that can be edited and exported, each with a few words on what it means. */
public final class PolicyKeys {
    public record Key(RuleKey<?> rule, String help) {}

    public static final List<Key> PRIORITY = List.of(
            new Key(SlurmConfig.PRIORITY_TYPE, "priority/multifactor, or priority/basic for first come, first served"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_FAIRSHARE, "Points for having used less than one's share"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_AGE, "Points for having waited"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_QOS, "Points for the priority of the job's QOS"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_JOB_SIZE, "Points for the job's size"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_PARTITION, "Points for the queue's PriorityJobFactor"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_ASSOC, "Points for the priority of the account or user"),
            new Key(SlurmConfig.PRIORITY_WEIGHT_TRES, "Points for each resource, as cpu=1000,gres/gpu=3000"),
            new Key(SlurmConfig.PRIORITY_MAX_AGE, "The wait that earns all the points for age"),
            new Key(SlurmConfig.PRIORITY_DECAY_HALF_LIFE, "The time in which past usage halves"),
            new Key(SlurmConfig.PRIORITY_USAGE_RESET_PERIOD, "How often past usage is cleared"),
            new Key(SlurmConfig.PRIORITY_FAVOR_SMALL, "Whether small jobs get the points for size"),
            new Key(SlurmConfig.PRIORITY_FLAGS, "Such as NO_FAIR_TREE or ACCRUE_ALWAYS"),
            new Key(SlurmConfig.SCHEDULER_PARAMETERS, "How far the scheduler looks, as bf_window=2880,bf_continue"));

    public static final List<Key> ENFORCEMENT = List.of(
            new Key(SlurmConfig.ACCOUNTING_STORAGE_ENFORCE, "What is enforced, as associations,limits,qos"),
            new Key(SlurmConfig.ACCOUNTING_STORAGE_TRES, "Further resources that a limit can name, as gres/gpu"));

    public static final List<Key> PREEMPTION = List.of(
            new Key(SlurmConfig.PREEMPT_TYPE, "preempt/qos or preempt/partition_prio"),
            new Key(SlurmConfig.PREEMPT_MODE, "CANCEL, REQUEUE, SUSPEND,GANG or OFF"),
            new Key(SlurmConfig.PREEMPT_EXEMPT_TIME, "How long a job runs before it may be preempted"));

    private static final List<Key> CONFIG =
            Stream.of(PRIORITY, ENFORCEMENT, PREEMPTION).flatMap(List::stream).toList();

    private static final List<Key> LIMITS = List.of(
            new Key(Limits.GRP_TRES, "Held by all its jobs together, as cpu=512,gres/gpu=8"),
            new Key(Limits.GRP_JOBS, "Running jobs, in all"),
            new Key(Limits.GRP_SUBMIT_JOBS, "Running and waiting jobs, in all"),
            new Key(Limits.MAX_WALL, "The longest job, as 2-00:00:00"),
            new Key(Limits.MAX_TRES_PER_JOB, "Held by one job"),
            new Key(Limits.MAX_TRES_PER_NODE, "Held by one job on one node"),
            new Key(Limits.MAX_TRES_MINS_PER_JOB, "Resource minutes of one job"),
            new Key(Limits.GRP_TRES_MINS, "Resource minutes used, in all"),
            new Key(Limits.GRP_TRES_RUN_MINS, "Resource minutes that its running jobs have left"),
            new Key(Limits.GRP_WALL, "Running time used, in all"),
            new Key(Limits.GRP_JOBS_ACCRUE, "Waiting jobs that gain age, in all"),
            new Key(Limits.MIN_PRIO_THRESHOLD, "The priority that a job needs to have nodes kept for it"));

    private static final List<Key> ASSOCIATION = Stream.of(
                    List.of(
                            new Key(Association.PARENT, "The account above it"),
                            new Key(Association.DEFAULT, "Whether this is the user's default account"),
                            new Key(Association.FAIRSHARE, "Its shares, or parent"),
                            new Key(Association.PRIORITY, "Counts by PriorityWeightAssoc"),
                            new Key(Association.QOS, "The QOS that its jobs may use"),
                            new Key(Association.DEFAULT_QOS, "The QOS of a job that names none"),
                            new Key(Association.MAX_JOBS, "Running jobs of each user"),
                            new Key(Association.MAX_SUBMIT_JOBS, "Running and waiting jobs of each user")),
                    LIMITS,
                    List.of(new Key(Association.MAX_JOBS_ACCRUE, "Waiting jobs of each user that gain age")))
            .flatMap(List::stream)
            .toList();

    private static final List<Key> QOS = Stream.of(
                    List.of(
                            new Key(Qos.PRIORITY, "Counts by PriorityWeightQOS"),
                            new Key(Qos.MAX_JOBS_PER_USER, "Running jobs of each user"),
                            new Key(Qos.MAX_SUBMIT_JOBS_PER_USER, "Running and waiting jobs of each user"),
                            new Key(Qos.MAX_TRES_PER_USER, "Held by each user, as cpu=512,gres/gpu=8"),
                            new Key(Qos.MAX_JOBS_PER_ACCOUNT, "Running jobs of each account"),
                            new Key(Qos.MAX_SUBMIT_JOBS_PER_ACCOUNT, "Running and waiting jobs of each account"),
                            new Key(Qos.MAX_TRES_PER_ACCOUNT, "Held by each account")),
                    LIMITS,
                    List.of(
                            new Key(Qos.PREEMPT, "The QOS whose jobs it may preempt"),
                            new Key(Qos.PREEMPT_MODE, "What becomes of its preempted jobs: cancel, requeue or cluster"),
                            new Key(Qos.PREEMPT_EXEMPT_TIME, "How long its jobs run before they may be preempted"),
                            new Key(Qos.GRACE_TIME, "How long a preempted job may go on"),
                            new Key(Qos.FLAGS, "Such as DenyOnLimit or OverPartQOS"),
                            new Key(Qos.MIN_TRES_PER_JOB, "The least that a job may ask for"),
                            new Key(Qos.USAGE_FACTOR, "What its jobs' usage is multiplied by"),
                            new Key(Qos.USAGE_THRESHOLD, "The fair share below which jobs wait"),
                            new Key(Qos.LIMIT_FACTOR, "What the associations' limits are multiplied by"),
                            new Key(Qos.MAX_TRES_RUN_MINS_PER_USER, "Resource minutes that each user's jobs have left"),
                            new Key(
                                    Qos.MAX_TRES_RUN_MINS_PER_ACCOUNT,
                                    "Resource minutes that each account's jobs have left"),
                            new Key(Qos.MAX_JOBS_ACCRUE_PER_USER, "Waiting jobs of each user that gain age"),
                            new Key(Qos.MAX_JOBS_ACCRUE_PER_ACCOUNT, "Waiting jobs of each account that gain age")))
            .flatMap(List::stream)
            .toList();

    private PolicyKeys() {}

    /** Those of one entry of a table. */
    public static List<Key> of(RuleTable table, String name) {
        return switch (table) {
            case CONFIG -> CONFIG;
            case QOS -> QOS;
            case LICENCES -> List.of(new Key(Licence.TOTAL, "How many there are"));
            case ASSOCIATIONS ->
                ASSOCIATION.stream()
                        .filter(key -> key.rule.equals(Association.DEFAULT)
                                ? name.contains("/")
                                : !key.rule.equals(Association.PARENT)
                                        || !(name.contains("/") || name.equals(Association.ROOT)))
                        .toList();
            case RESERVATIONS, LICENCE_USAGE, USAGE -> List.of();
        };
    }

    /** The values that differ from their defaults, as {@code GrpTRES=cpu=512}. */
    public static List<String> stated(List<Key> keys, RuleValues values) {
        return keys.stream()
                .map(Key::rule)
                .filter(values::has)
                .map(key -> key + "=" + values.text(key))
                .toList();
    }
}
