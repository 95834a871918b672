package org.placewright.model.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings of {@code slurm.conf} that bear on scheduling, from that file or from {@code scontrol show config}. A count has
 * the unit that the file gives it. Hosts, ports, paths and passwords have no key here, and are never stored.
 */
public record SlurmConfig(RuleValues values) {
    /** The minutes by which Slurm means an overrun without a limit. */
    public static final long UNLIMITED_OVERRUN = 65_535;

    private static final List<RuleKey<?>> DECLARED = new ArrayList<>();

    private static final RuleType<String> PLUGIN =
            RuleType.WORD.mapped(text -> text.matches("(?i)(.*/)?none") ? "" : text);

    /** Only whether there is one. */
    private static final RuleType<Boolean> PROGRAM =
            RuleType.FLAG.mapped(text -> text.matches("(?i)|\\(null\\)|no|false") ? "no" : "yes");

    private static final RuleType<String> ENFORCEMENT = RuleType.WORD.mapped(
            text -> text.matches("(?i)yes|up|true|1") ? "any" : text.matches("(?i)down|false|0") ? "no" : text);

    private static final RuleType<Long> OVERRUN =
            RuleType.COUNT.mapped(text -> SlurmTime.isUnlimited(text) ? Long.toString(UNLIMITED_OVERRUN) : text);

    private static final RuleType<List<String>> EXTRA_TRES = RuleType.WORDS.mapped(text -> RuleType.split(text).stream()
            .filter(name ->
                    !name.matches("(?i)cpu|mem|energy|node|billing|fs/disk|vmem|pages|gres/gpumem|gres/gpuutil"))
            .collect(Collectors.joining(",")));

    public static final RuleKey<String> CLUSTER_NAME = declare("ClusterName", RuleType.WORD, "");

    /** Slurm's own, as 24.11.5. Only a running controller tells it. */
    public static final RuleKey<String> VERSION = declare("Version", RuleType.TEXT, "");

    /** Whether this is the whole configuration, so that what it leaves out has Slurm's default. */
    public static final RuleKey<Boolean> WHOLE = declare("Whole", RuleType.FLAG, "no");

    public static final RuleKey<List<String>> ACCOUNTING_STORAGE_ENFORCE =
            declare("AccountingStorageEnforce", RuleType.WORDS, "none");

    /** Those beyond the ones that Slurm always tracks. */
    public static final RuleKey<List<String>> ACCOUNTING_STORAGE_TRES =
            declare("AccountingStorageTRES", EXTRA_TRES, "");

    public static final RuleKey<String> ACCOUNTING_STORAGE_TYPE = declare("AccountingStorageType", PLUGIN, "");
    public static final RuleKey<Boolean> ALLOW_SPEC_RESOURCES_USAGE =
            declare("AllowSpecResourcesUsage", RuleType.FLAG, "no");
    public static final RuleKey<String> BURST_BUFFER_TYPE = declare("BurstBufferType", PLUGIN, "");
    public static final RuleKey<List<String>> CLI_FILTER_PLUGINS = declare("CliFilterPlugins", RuleType.WORDS, "");
    public static final RuleKey<Long> COMPLETE_WAIT = declare("CompleteWait", RuleType.COUNT, "0");
    public static final RuleKey<Long> DEF_CPU_PER_GPU = declare("DefCpuPerGPU", RuleType.COUNT, "");
    public static final RuleKey<Long> DEF_MEM_PER_CPU = declare("DefMemPerCPU", RuleType.COUNT, "0");
    public static final RuleKey<Long> DEF_MEM_PER_GPU = declare("DefMemPerGPU", RuleType.COUNT, "");
    public static final RuleKey<Long> DEF_MEM_PER_NODE = declare("DefMemPerNode", RuleType.COUNT, "0");
    public static final RuleKey<Parameters> DEPENDENCY_PARAMETERS =
            declare("DependencyParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<Boolean> DISABLE_ROOT_JOBS = declare("DisableRootJobs", RuleType.FLAG, "no");
    public static final RuleKey<String> ENFORCE_PART_LIMITS = declare("EnforcePartLimits", ENFORCEMENT, "no");
    public static final RuleKey<Long> FAIR_SHARE_DAMPENING_FACTOR =
            declare("FairShareDampeningFactor", RuleType.COUNT, "1");
    public static final RuleKey<Long> FAST_SCHEDULE = declare("FastSchedule", RuleType.COUNT, "1");
    public static final RuleKey<Parameters> FEDERATION_PARAMETERS =
            declare("FederationParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<List<String>> GRES_TYPES = declare("GresTypes", RuleType.NAMES, "");
    public static final RuleKey<Boolean> JOB_REQUEUE = declare("JobRequeue", RuleType.FLAG, "yes");
    public static final RuleKey<List<String>> JOB_SUBMIT_PLUGINS = declare("JobSubmitPlugins", RuleType.WORDS, "");
    public static final RuleKey<Long> KILL_WAIT = declare("KillWait", RuleType.COUNT, "30");
    public static final RuleKey<Parameters> LICENSE_PARAMETERS = declare("LicenseParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<Long> MAX_ARRAY_SIZE = declare("MaxArraySize", RuleType.COUNT, "1001");
    public static final RuleKey<Long> MAX_BATCH_REQUEUE = declare("MaxBatchRequeue", RuleType.COUNT, "5");
    public static final RuleKey<Long> MAX_JOB_COUNT = declare("MaxJobCount", RuleType.COUNT, "10000");
    public static final RuleKey<Long> MAX_MEM_PER_CPU = declare("MaxMemPerCPU", RuleType.COUNT, "0");
    public static final RuleKey<Long> MAX_MEM_PER_NODE = declare("MaxMemPerNode", RuleType.COUNT, "0");
    public static final RuleKey<Long> MAX_TASKS_PER_NODE = declare("MaxTasksPerNode", RuleType.COUNT, "512");
    public static final RuleKey<String> MCS_PARAMETERS = declare("MCSParameters", RuleType.TEXT, "");
    public static final RuleKey<String> MCS_PLUGIN = declare("MCSPlugin", PLUGIN, "");
    public static final RuleKey<Long> MIN_JOB_AGE = declare("MinJobAge", RuleType.COUNT, "300");
    public static final RuleKey<List<String>> NODE_FEATURES_PLUGINS =
            declare("NodeFeaturesPlugins", RuleType.WORDS, "");
    public static final RuleKey<Long> OVER_TIME_LIMIT = declare("OverTimeLimit", OVERRUN, "0");
    public static final RuleKey<Boolean> PLUG_STACK_CONFIG = declare("PlugStackConfig", PROGRAM, "no");
    public static final RuleKey<Long> PREEMPT_EXEMPT_TIME = declare("PreemptExemptTime", RuleType.TIME, "0");
    public static final RuleKey<List<String>> PREEMPT_MODE = declare("PreemptMode", RuleType.FLAGS, "OFF");
    public static final RuleKey<Parameters> PREEMPT_PARAMETERS = declare("PreemptParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<String> PREEMPT_TYPE = declare("PreemptType", PLUGIN, "");
    public static final RuleKey<Long> PRIORITY_CALC_PERIOD = declare("PriorityCalcPeriod", RuleType.TIME, "5");
    public static final RuleKey<Long> PRIORITY_DECAY_HALF_LIFE = declare("PriorityDecayHalfLife", RuleType.TIME, "7-0");
    public static final RuleKey<Boolean> PRIORITY_FAVOR_SMALL = declare("PriorityFavorSmall", RuleType.FLAG, "no");
    public static final RuleKey<List<String>> PRIORITY_FLAGS = declare("PriorityFlags", RuleType.FLAGS, "");
    public static final RuleKey<Long> PRIORITY_MAX_AGE = declare("PriorityMaxAge", RuleType.TIME, "7-0");
    public static final RuleKey<Parameters> PRIORITY_PARAMETERS =
            declare("PriorityParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<String> PRIORITY_SITE_FACTOR_PARAMETERS =
            declare("PrioritySiteFactorParameters", RuleType.TEXT, "");
    public static final RuleKey<String> PRIORITY_SITE_FACTOR_PLUGIN = declare("PrioritySiteFactorPlugin", PLUGIN, "");

    /** Its default became priority/multifactor in 23.11. */
    public static final RuleKey<String> PRIORITY_TYPE = declare("PriorityType", RuleType.WORD, "");

    public static final RuleKey<String> PRIORITY_USAGE_RESET_PERIOD =
            declare("PriorityUsageResetPeriod", RuleType.WORD, "none");
    public static final RuleKey<Long> PRIORITY_WEIGHT_AGE = declare("PriorityWeightAge", RuleType.COUNT, "0");
    public static final RuleKey<Long> PRIORITY_WEIGHT_ASSOC = declare("PriorityWeightAssoc", RuleType.COUNT, "0");
    public static final RuleKey<Long> PRIORITY_WEIGHT_FAIRSHARE =
            declare("PriorityWeightFairshare", RuleType.COUNT, "0");
    public static final RuleKey<Long> PRIORITY_WEIGHT_JOB_SIZE = declare("PriorityWeightJobSize", RuleType.COUNT, "0");
    public static final RuleKey<Long> PRIORITY_WEIGHT_PARTITION =
            declare("PriorityWeightPartition", RuleType.COUNT, "0");
    public static final RuleKey<Long> PRIORITY_WEIGHT_QOS = declare("PriorityWeightQOS", RuleType.COUNT, "0");
    public static final RuleKey<Parameters> PRIORITY_WEIGHT_TRES =
            declare("PriorityWeightTRES", RuleType.PARAMETERS, "");
    public static final RuleKey<List<String>> PRIVATE_DATA = declare("PrivateData", RuleType.WORDS, "none");
    public static final RuleKey<List<String>> PROLOG_FLAGS = declare("PrologFlags", RuleType.WORDS, "");
    public static final RuleKey<Boolean> PROLOG_SLURMCTLD = declare("PrologSlurmctld", PROGRAM, "no");
    public static final RuleKey<Boolean> RESUME_PROGRAM = declare("ResumeProgram", PROGRAM, "no");
    public static final RuleKey<Long> RESUME_RATE = declare("ResumeRate", RuleType.COUNT, "300");
    public static final RuleKey<Long> RESUME_TIMEOUT = declare("ResumeTimeout", RuleType.COUNT, "60");
    public static final RuleKey<Long> RESV_OVER_RUN = declare("ResvOverRun", OVERRUN, "0");
    public static final RuleKey<Long> RETURN_TO_SERVICE = declare("ReturnToService", RuleType.COUNT, "0");
    public static final RuleKey<Parameters> SCHEDULER_PARAMETERS =
            declare("SchedulerParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<Long> SCHEDULER_TIME_SLICE = declare("SchedulerTimeSlice", RuleType.COUNT, "30");
    public static final RuleKey<String> SCHEDULER_TYPE = declare("SchedulerType", RuleType.WORD, "sched/backfill");

    /** Its default became select/cons_tres in 23.11. */
    public static final RuleKey<String> SELECT_TYPE = declare("SelectType", RuleType.WORD, "");

    public static final RuleKey<List<String>> SELECT_TYPE_PARAMETERS =
            declare("SelectTypeParameters", RuleType.FLAGS, "NONE");
    public static final RuleKey<Parameters> SLURMCTLD_PARAMETERS =
            declare("SlurmctldParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<Parameters> SLURMD_PARAMETERS = declare("SlurmdParameters", RuleType.PARAMETERS, "");
    public static final RuleKey<Boolean> SUSPEND_PROGRAM = declare("SuspendProgram", PROGRAM, "no");
    public static final RuleKey<Long> SUSPEND_TIME = declare("SuspendTime", RuleType.COUNT, "");
    public static final RuleKey<Parameters> TOPOLOGY_PARAM = declare("TopologyParam", RuleType.PARAMETERS, "");
    public static final RuleKey<String> TOPOLOGY_PLUGIN = declare("TopologyPlugin", RuleType.WORD, "");
    public static final RuleKey<Boolean> TRACK_WCKEY = declare("TrackWCKey", RuleType.FLAG, "no");

    /** The names of settings that this version of Placewright does not know, or whose values it could not read. */
    public static final RuleKey<List<String>> OTHER_KEYS = declare("OtherKeys", RuleType.NAMES, "");

    static final List<RuleKey<?>> KEYS = List.copyOf(DECLARED);

    /** Its value, or else the default that all of Slurm's versions share. */
    public <T> Optional<T> get(RuleKey<T> key) {
        return values.get(key);
    }

    public boolean isWhole() {
        return values.is(WHOLE);
    }

    public boolean hasAccounting() {
        return get(ACCOUNTING_STORAGE_TYPE)
                .filter(type -> type.endsWith("slurmdbd"))
                .isPresent();
    }

    private static <T> RuleKey<T> declare(String name, RuleType<T> type, String defaultText) {
        RuleKey<T> key = new RuleKey<>(name, type, defaultText);
        DECLARED.add(key);
        return key;
    }

    /** Where the files do not name the plugin, a weight shows that it is this one. */
    public boolean hasMultifactorPriority() {
        return get(PRIORITY_TYPE)
                .map(type -> type.endsWith("multifactor"))
                .orElseGet(() -> SlurmVersion.of(this).isEmpty()
                        && Stream.of(
                                        PRIORITY_WEIGHT_AGE,
                                        PRIORITY_WEIGHT_ASSOC,
                                        PRIORITY_WEIGHT_FAIRSHARE,
                                        PRIORITY_WEIGHT_JOB_SIZE,
                                        PRIORITY_WEIGHT_PARTITION,
                                        PRIORITY_WEIGHT_QOS,
                                        PRIORITY_WEIGHT_TRES)
                                .anyMatch(values::has));
    }

    /** Whether a job that breaks its partition's limits is refused at submission. */
    public boolean enforcesPartitionLimits() {
        return values.has(ENFORCE_PART_LIMITS);
    }
}
