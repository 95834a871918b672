package org.placewright.model.format.htcondor;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The attributes of HTCondor's own that are read. */
enum AdKey {
    // Of any ad
    MY_TYPE("MyType"),
    NAME("Name"),
    MACHINE("Machine"),
    OWNER("Owner"),
    GLOBAL_JOB_ID("GlobalJobId"),
    REQUIREMENTS("Requirements"),
    MAX_JOB_RETIREMENT_TIME("MaxJobRetirementTime"),
    JOB_UNIVERSE("JobUniverse"),
    ACCOUNTING_GROUP("AccountingGroup"),

    // Of a slot, or of its master
    STATE("State"),
    ACTIVITY("Activity"),
    PARTITIONABLE_SLOT("PartitionableSlot"),
    DYNAMIC_SLOT("DynamicSlot"),
    SLOT_TYPE("SlotType"),
    BACKFILL_SLOT("BackfillSlot"),
    CPUS("Cpus"),
    MEMORY("Memory"),
    GPUS("GPUs"),
    TOTAL_CPUS("TotalCpus"),
    TOTAL_MEMORY("TotalMemory"),
    TOTAL_GPUS("TotalGPUs"),
    DETECTED_CPUS("DetectedCpus"),
    ASSIGNED_GPUS("AssignedGPUs"),
    MACHINE_RESOURCES("MachineResources"),
    STARTER_ABILITY_LIST("StarterAbilityList"),
    JOB_ID("JobId"),
    JOB_START("JobStart"),
    REMOTE_USER("RemoteUser"),
    NICE_USER("NiceUser"),
    RETIREMENT_TIME_REMAINING("RetirementTimeRemaining"),
    DRAINING("Draining"),
    DRAIN_REASON("DrainReason"),
    LAST_DRAIN_START_TIME("LastDrainStartTime"),
    ABSENT("Absent"),
    OFFLINE("Offline"),
    START("Start"),
    PARALLEL_SCHEDULING_GROUP("ParallelSchedulingGroup"),
    DEDICATED_SCHEDULER("DedicatedScheduler"),
    PLACEWRIGHT_DRAIN_REASON("PlacewrightDrainReason"),
    PLACEWRIGHT_DRAIN_TIME("PlacewrightDrainTime"),
    PLACEWRIGHT_RESUMED("PlacewrightResumed"),
    STARTD_START_TIME("STARTD_StartTime"),

    // Of a job
    CLUSTER_ID("ClusterId"),
    PROC_ID("ProcId"),
    JOB_STATUS("JobStatus"),
    JOB_BATCH_NAME("JobBatchName"),
    CMD("Cmd"),
    Q_DATE("QDate"),
    JOB_CURRENT_START_DATE("JobCurrentStartDate"),
    COMPLETION_DATE("CompletionDate"),
    MIN_HOSTS("MinHosts"),
    REQUEST_CPUS("RequestCpus"),
    REQUEST_MEMORY("RequestMemory"),
    REQUEST_GPUS("RequestGPUs"),
    REQUIRE_GPUS("RequireGPUs"),
    CPUS_PROVISIONED("CpusProvisioned"),
    MEMORY_PROVISIONED("MemoryProvisioned"),
    GPUS_PROVISIONED("GPUsProvisioned"),
    REMOTE_HOST("RemoteHost"),
    REMOTE_HOSTS("RemoteHosts"),
    ALL_REMOTE_HOSTS("AllRemoteHosts"),
    HOLD_REASON("HoldReason"),
    LAST_REJ_MATCH_REASON("LastRejMatchReason"),
    ACCT_GROUP("AcctGroup"),
    JOB_PRIO("JobPrio"),
    DEFERRAL_TIME("DeferralTime"),
    CONCURRENCY_LIMITS("ConcurrencyLimits"),
    ALLOWED_EXECUTE_DURATION("AllowedExecuteDuration"),
    /** In a table, the attributes of a waiting job that a match may use. */
    AD_TO_MATCH("PlacewrightAdToMatch");

    static final int COUNT = values().length;

    private static final Map<String, AdKey> BY_NAME =
            Stream.of(values()).collect(Collectors.toMap(key -> key.attribute.toLowerCase(Locale.ROOT), key -> key));

    private final String attribute;

    AdKey(String attribute) {
        this.attribute = attribute;
    }

    /** In any case, as HTCondor matches names. */
    static Optional<AdKey> named(String name) {
        return Optional.ofNullable(BY_NAME.get(name.toLowerCase(Locale.ROOT)));
    }

    String attribute() {
        return attribute;
    }
}
