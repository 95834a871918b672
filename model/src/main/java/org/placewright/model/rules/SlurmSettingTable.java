package org.placewright.model.rules;

import static org.placewright.model.rules.SlurmSettingTable.Scope.ASSOCIATION;
import static org.placewright.model.rules.SlurmSettingTable.Scope.CONTROLLER;
import static org.placewright.model.rules.SlurmSettingTable.Scope.NODE;
import static org.placewright.model.rules.SlurmSettingTable.Scope.PARTITION;
import static org.placewright.model.rules.SlurmSettingTable.Scope.QOS;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.text.Words;

/**
 * Every key of slurm.conf from Slurm 22.05 to 26.05, and every field of a QOS and an association, with what the engine makes of it.
 * Where that depends on the value, each word of the value has a row too. As in Slurm, the case of a name does not count.
 */
public final class SlurmSettingTable {
    public enum Scope {
        CONTROLLER,
        NODE,
        PARTITION,
        QOS,
        ASSOCIATION
    }

    /** When a setting that is not modelled could change a verdict. */
    public enum Bearing {
        ANY,
        /** It could refuse a job that we would take. */
        REFUSES,
        /** It could keep a job waiting that we would start. */
        DELAYS,
        /** It could start a job that we would keep waiting. */
        HASTENS,
        /** While other jobs wait. */
        ORDER,
        RUNNING_JOBS,
        /** For a job that asks for a feature. */
        FEATURES,
        GRES,
        LICENCES,
        /** While the jobs are nearly as many as the controller takes. */
        JOB_COUNT,
        HIDDEN_JOBS,
        /** For a job that gets a node which is powered down. */
        POWERED_DOWN
    }

    public sealed interface Support {}

    public record Modelled() implements Support {}

    /** It cannot change whether a job starts now, later or never. */
    public record Harmless() implements Support {}

    /** The effect is a sentence that says what the setting does. */
    public record NotModelled(Bearing bearing, String effect) implements Support {}

    private record Row(Scope scope, String name) {
        Row {
            name = name.toLowerCase(Locale.ROOT);
        }
    }

    private static final String FEW_AGE = "only so many waiting jobs gain priority with age";
    private static final String PAST_USE = "Slurm does not tell how much of this has been used already";
    private static final Map<Row, Support> ROWS = new HashMap<>();
    private static final Set<Row> BY_WORD = new HashSet<>();

    static {
        modelled(CONTROLLER, """
                AccountingStorageEnforce AccountingStorageTRES AccountingStorageType AllowSpecResourcesUsage DefCpuPerGPU
                DefMemPerCPU DefMemPerGPU DefMemPerNode DisableRootJobs DownNodes EnforcePartLimits FairShareDampeningFactor
                GresTypes JobDefaults JobRequeue Licenses MaxArraySize MaxMemPerCPU MaxMemPerNode NodeName NodeSet PartitionName
                PreemptExemptTime PreemptMode PreemptParameters PreemptType PriorityCalcPeriod PriorityDecayHalfLife
                PriorityFavorSmall PriorityFlags PriorityMaxAge PriorityType PriorityWeightAge PriorityWeightAssoc
                PriorityWeightFairshare PriorityWeightJobSize PriorityWeightPartition PriorityWeightQOS PriorityWeightTRES
                SchedulerParameters SchedulerType SelectType SelectTypeParameters SLURM_VERSION TopologyParam TopologyPlugin""");
        harmless(CONTROLLER, """
                AccountingStorageBackupHost AccountingStorageExternalHost AccountingStorageHost AccountingStorageLoc
                AccountingStorageParameters AccountingStoragePass AccountingStoragePort AccountingStorageUser
                AccountingStoreFlags AccountingStoreJobComment AcctGatherEnergyType AcctGatherFilesystemType
                AcctGatherInfinibandType AcctGatherInterconnectType AcctGatherNodeFreq AcctGatherProfileType AuthAltParameters
                AuthAltTypes AuthInfo AuthType BackupAddr BackupController BatchStartTimeout BcastExclude BcastParameters
                BOOT_TIME BurstBufferParameters BurstBufferType CacheGroups CertgenParameters CertgenType CertmgrParameters
                CertmgrType CheckpointType ChosLoc CliFilterParameters ClusterName CommunicationParameters ControlAddr
                ControlMachine CoreSpecPlugin CpuFreqDef CpuFreqGovernors CredType CryptoType DataParserParameters DebugFlags
                DefaultStorageHost DefaultStorageLoc DefaultStoragePass DefaultStoragePort DefaultStorageType DefaultStorageUser
                DependencyParameters DynAllocPort EioTimeout Epilog EpilogMsgTime EpilogSlurmctld EpilogTimeout ExtSensorsFreq
                ExtSensorsType FirstJobId FrontendName GetEnvTimeout GpuFreqDef GroupUpdateForce GroupUpdateTime HASH_VAL
                HashPlugin HealthCheckInterval HealthCheckNodeState HealthCheckProgram HealthCheckTimeout HttpParserType
                InactiveLimit InteractiveStepOptions JobAcctGatherFrequency JobAcctGatherParams JobAcctGatherType
                JobCheckpointDir JobCompHost JobCompLoc JobCompParams JobCompPass JobCompPassScript JobCompPort JobCompType
                JobCompUser JobContainerType JobCredentialPrivateKey JobCredentialPublicCertificate JobFileAppend KeepAliveTime
                KillOnBadExit KillWait LaunchParameters LaunchType Layouts LicensesUsed LogTimeFormat MailDomain MailProg
                MaxBatchRequeue MaxDBDMsgs MaxJobId MaxNodeCount MaxStepCount MaxTasksPerNode MCSParameters MemLimitEnforce
                MessageTimeout MetricsAuthUsers MetricsParameters MetricsType MinJobAge MpiDefault MpiParams
                MsgAggregationParams MULTIPLE_SLURMD NamespaceType NEXT_JOB_ID OverTimeLimit PluginDir PowerParameters
                PowerPlugin PrEpParameters PrEpPlugins PriorityParameters PrioritySiteFactorParameters PriorityUsageResetPeriod
                ProctrackType Prolog PrologEpilogTimeout PrologFlags PrologSlurmctld PrologTimeout PropagatePrioProcess
                PropagateResourceLimits PropagateResourceLimitsExcept RebootProgram ReconfigFlags RequeueExit RequeueExitHold
                ResumeFailProgram ResumeRate ResumeTimeout ResvEpilog ResvOverRun ResvProlog ReturnToService RoutePlugin
                SallocDefaultCommand SbcastParameters SchedulerAuth SchedulerPort SchedulerRootFilter SchedulerTimeSlice
                ScronParameters SLURM_CONF SlurmctldAddr SlurmctldDebug SlurmctldHost SlurmctldHttpAuthParameters
                SlurmctldLogFile SlurmctldParameters SlurmctldPidFile SlurmctldPlugstack SlurmctldPort SlurmctldPrimaryOffProg
                SlurmctldPrimaryOnProg SlurmctldSyslogDebug SlurmctldTimeout SlurmdDebug SlurmdHttpAuthParameters SlurmdLogFile
                SlurmdParameters SlurmdPidFile SlurmdPort SlurmdSpoolDir SlurmdSyslogDebug SlurmdTimeout SlurmdUser
                SlurmSchedLogFile SlurmSchedLogLevel SlurmUser SrunEpilog SrunPortRange SrunProlog StateSaveLocation StorageHost
                StorageLoc StoragePass StoragePort StorageType StorageUser SuspendExcNodes SuspendExcParts SuspendExcStates
                SuspendProgram SuspendRate SuspendTime SuspendTimeout SwitchParameters SwitchType TaskEpilog TaskPlugin
                TaskPluginParam TaskProlog TCPTimeout TLSParameters TLSType TmpFS TrackWCKey TreeWidth UnkillableStepProgram
                UnkillableStepTimeout UrlParserType UsePAM VSizeFactor WaitTime X11Parameters""");
        notModelled(CONTROLLER, "JobSubmitPlugins", Bearing.ANY, "a plugin may change the job or refuse it");
        notModelled(CONTROLLER, "CliFilterPlugins", Bearing.ANY, "a plugin may change the options or refuse them");
        notModelled(CONTROLLER, "PlugStackConfig", Bearing.ANY, "a SPANK plugin may change the options or refuse them");
        notModelled(CONTROLLER, "FastSchedule", Bearing.ANY, "the nodes may report other sizes than the files give");
        notModelled(CONTROLLER, "NodeFeaturesPlugins", Bearing.FEATURES, "a node may be rebooted to get a feature");
        notModelled(CONTROLLER, "MCSPlugin", Bearing.RUNNING_JOBS, "jobs with different labels may be kept apart");
        notModelled(
                CONTROLLER, "CompleteWait", Bearing.RUNNING_JOBS, "no job starts for a while after another has ended");
        notModelled(CONTROLLER, "PrioritySiteFactorPlugin", Bearing.ORDER, "a plugin adds to the jobs' priorities");
        notModelled(
                CONTROLLER,
                "FederationParameters",
                Bearing.HASTENS,
                "another cluster of the federation may run the job");
        notModelled(CONTROLLER, "LicenseParameters", Bearing.LICENCES, "a licence may go by another name");
        notModelled(
                CONTROLLER, "MaxJobCount", Bearing.JOB_COUNT, "the controller refuses new jobs once it has so many");
        notModelled(CONTROLLER, "PrivateData", Bearing.HIDDEN_JOBS, "jobs that we cannot see may go first");
        notModelled(CONTROLLER, "ResumeProgram", Bearing.POWERED_DOWN, "its nodes have to boot first, and may fail to");

        words(CONTROLLER, "SchedulerParameters", """
                assoc_limit_stop bf_interval bf_job_part_count_reserve bf_max_job_array_resv bf_max_job_assoc bf_max_job_part
                bf_max_job_start bf_max_job_test bf_max_job_user bf_max_job_user_part bf_min_age_reserve bf_min_prio_reserve
                bf_resolution bf_window bf_window_linear default_queue_depth defer ignore_prefer_validation max_array_tasks max_switch_wait
                pack_serial_at_end partition_job_depth sched_interval""", """
                assoc_limit_continue batch_sched_delay bb_array_stage_cnt bf_continue bf_hetjob_immediate bf_max_time
                bf_node_space_size bf_running_job_reserve bf_topopt_iterations bf_yield_interval
                bf_yield_rpc_cnt bf_yield_sleep build_queue_timeout correspond_after_task_cnt defer_batch disable_hetjob_steps
                disable_job_shrink enable_hetjob_steps enable_job_state_cache enable_user_top extra_constraints Ignore_NUMA
                kill_invalid_depend max_rpc_cnt max_sched_time max_script_size max_submit_line_size no_backup_scheduling
                no_env_cache nohold_on_prolog_fail preempt_reorder_count preempt_strict_order preempt_youngest_first
                requeue_delay requeue_on_resume_failure requeue_setup_env_fail salloc_wait_nodes sbatch_wait_nodes
                sched_max_job_start sched_min_interval spec_cores_first step_retry_count step_retry_time time_min_as_soft_limit
                whole_hetjob""");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=allow_zero_lic",
                Bearing.LICENCES,
                "a job may ask for none of a licence");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=bf_licenses",
                Bearing.LICENCES,
                "the backfill scheduler keeps licences for waiting jobs");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=bf_allow_magnetic_slot",
                Bearing.ORDER,
                "waiting jobs may be planned in magnetic reservations");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=bf_busy_nodes",
                Bearing.ORDER,
                "waiting jobs are planned on nodes that are busy");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=bf_hetjob_prio",
                Bearing.ORDER,
                "the parts of a heterogeneous job share one priority");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=bf_one_resv_per_job",
                Bearing.ORDER,
                "a job is planned in only one of its partitions");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=bf_topopt_enable",
                Bearing.ORDER,
                "a job may be held back for a better place");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=delay_boot",
                Bearing.FEATURES,
                "a node is not rebooted for a feature at once");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=ignore_constraint_validation",
                Bearing.FEATURES,
                "a job with a feature that no node has is taken, and waits");
        notModelled(
                CONTROLLER,
                "SchedulerParameters=reduce_completing_frag",
                Bearing.RUNNING_JOBS,
                "a partition starts no job while one is ending");

        words(CONTROLLER, "SelectTypeParameters", """
                CR_Core CR_Core_Memory CR_CPU CR_CPU_Memory CR_LLN CR_ONE_TASK_PER_CORE CR_Socket CR_Socket_Memory NONE""", """
                CR_CORE_DEFAULT_DIST_BLOCK CR_NO_DIST_TOPO_BLOCK CR_Pack_Nodes LL_SHARED_GRES OTHER_CONS_RES OTHER_CONS_TRES""");
        notModelled(CONTROLLER, "SelectTypeParameters=CR_Memory", Bearing.HASTENS, "jobs share the cores of a node");
        notModelled(
                CONTROLLER,
                "SelectTypeParameters=MULTIPLE_SHARING_GRES_PJ",
                Bearing.GRES,
                "a job's shards may come from several GPUs");
        notModelled(
                CONTROLLER,
                "SelectTypeParameters=ENFORCE_BINDING_GRES",
                Bearing.GRES,
                "a job gets only the cores that lie near its GPUs");
        notModelled(
                CONTROLLER,
                "SelectTypeParameters=ONE_TASK_PER_SHARING_GRES",
                Bearing.GRES,
                "each task needs a GPU of its own for its shards");

        words(CONTROLLER, "SelectType", """
                select/cons_res select/cons_tres select/linear""", "");

        words(CONTROLLER, "SchedulerType", """
                sched/backfill sched/builtin""", "");

        words(CONTROLLER, "PriorityType", """
                priority/basic priority/multifactor""", "");

        words(CONTROLLER, "PreemptType", """
                preempt/partition_prio preempt/qos""", "");

        words(CONTROLLER, "TopologyPlugin", """
                topology/block topology/default topology/flat topology/none topology/ring topology/tree""", """
                topology/3d_torus topology/hypercube topology/node_rank""");

        words(CONTROLLER, "TopologyParam", """
                TopoOptional""", """
                BlockAsNodeRank Dragonfly RoutePart RouteTree SwitchAsNodeRank TopoMaxSizeUnroll""");

        words(CONTROLLER, "PriorityFlags", """
                ACCRUE_ALWAYS MAX_TRES NO_FAIR_TREE NO_NORMAL_ALL NO_NORMAL_ASSOC NO_NORMAL_PART NO_NORMAL_QOS NO_NORMAL_TRES
                SMALL_RELATIVE_TO_TIME""", """
                CALCULATE_RUNNING FAIR_TREE""");
        notModelled(CONTROLLER, "PriorityFlags=DEPTH_OBLIVIOUS", Bearing.ORDER, "fair share follows another formula");
        notModelled(CONTROLLER, "PriorityFlags=INCR_ONLY", Bearing.ORDER, "a priority never falls");
        notModelled(CONTROLLER, "PriorityFlags=MAX_TRES_GRES", Bearing.ORDER, "jobs are billed otherwise");

        words(CONTROLLER, "PreemptMode", """
                CANCEL CLUSTER OFF REQUEUE SUSPEND""", """
                GANG""");
        notModelled(CONTROLLER, "PreemptMode=WITHIN", Bearing.RUNNING_JOBS, "jobs of one QOS may preempt each other");
        notModelled(
                CONTROLLER,
                "PreemptMode=PRIORITY",
                Bearing.RUNNING_JOBS,
                "a job preempts only those of a lower priority");

        words(
                CONTROLLER,
                "PreemptParameters",
                "",
                "reorder_count send_user_signal strict_order suspend_grace_time youngest_first");
        notModelled(
                CONTROLLER,
                "PreemptParameters=min_exempt_priority",
                Bearing.RUNNING_JOBS,
                "jobs of a high priority are not preempted");
        notModelled(
                CONTROLLER,
                "PreemptParameters=reclaim_licenses",
                Bearing.LICENCES,
                "a job may be preempted for its licences");

        words(CONTROLLER, "AccountingStorageEnforce", """
                associations limits none qos safe""", """
                nojobs nosteps""");
        notModelled(
                CONTROLLER,
                "AccountingStorageEnforce=wckeys",
                Bearing.REFUSES,
                "a job needs a wckey that its user may use");

        modelled(NODE, """
                Boards CoreSpecCount CoresPerSocket CPUs CpuSpecList Feature Features Gres MemSpecLimit NodeName Procs
                RealMemory Sockets SocketsPerBoard State ThreadsPerCore TmpDisk Weight""");
        harmless(NODE, """
                BcastAddr CpuBind NodeAddr NodeHostname Parameters Port Reason SuspendTime""");
        notModelled(NODE, "RestrictedCoresPerGPU", Bearing.REFUSES, "some cores are only for jobs with a GPU");
        notModelled(NODE, "Topology", Bearing.ANY, "the node's place in the topology comes from its own line");

        modelled(PARTITION, """
                AllowAccounts AllowQos Alternate Default DefaultTime DefCpuPerGPU DefMemPerCPU DefMemPerGPU DefMemPerNode
                DenyAccounts DenyQos DisableRootJobs Exclusive ExclusiveTopo ExclusiveUser GraceTime LLN MaxCPUsPerNode
                MaxCPUsPerSocket MaxMemPerCPU MaxMemPerNode MaxNodes MaxTime MinNodes Nodes OverSubscribe PartitionName
                PreemptMode Priority PriorityJobFactor PriorityTier QOS ReqResv RootOnly SelectTypeParameters Shared State
                Topology TRESBillingWeights""");
        harmless(PARTITION, """
                CpuBind Hidden OverTimeLimit PowerDownOnIdle ResumeTimeout SuspendTime SuspendTimeout""");
        notModelled(PARTITION, "AllowGroups", Bearing.REFUSES, "the user must be in one of these groups");
        notModelled(PARTITION, "AllocNodes", Bearing.REFUSES, "the job must be submitted from one of these hosts");
        for (String key : List.of("OverSubscribe", "Shared")) {
            words(PARTITION, key, "NO EXCLUSIVE", "FORCE:1 YES:1");
            notModelled(PARTITION, key + "=FORCE", Bearing.HASTENS, "several jobs share the same cores");
            notModelled(PARTITION, key + "=YES", Bearing.HASTENS, "jobs that ask for it share the same cores");
        }

        modelled(QOS, """
                Flags GraceTime GrpJobs GrpSubmitJobs GrpTRES GrpTRESRunMins LimitFactor MaxJobsPerAccount MaxJobsPerUser
                MaxSubmitJobsPerAccount MaxSubmitJobsPerUser MaxTRESMinsPerJob MaxTRESPerAccount MaxTRESPerJob MaxTRESPerNode
                MaxTRESPerUser MaxTRESRunMinsPerAccount MaxTRESRunMinsPerUser MaxWall MinPrioThreshold MinTRESPerJob Preempt
                PreemptExemptTime PreemptMode Priority UsageFactor""");
        for (String key : List.of("GrpJobsAccrue", "MaxJobsAccruePerUser", "MaxJobsAccruePerAccount")) {
            notModelled(QOS, key, Bearing.ORDER, FEW_AGE);
        }
        notModelled(QOS, "GrpTRESMins", Bearing.DELAYS, PAST_USE);
        notModelled(QOS, "GrpWall", Bearing.DELAYS, PAST_USE);
        notModelled(
                QOS,
                "UsageThreshold",
                Bearing.DELAYS,
                "an account that has used more than its share may be kept waiting");
        words(QOS, "Flags", """
                DenyOnLimit NoReserve OverPartQOS PartitionMaxNodes PartitionMinNodes PartitionTimeLimit RequiresReservation""", "EnforceUsageThreshold NoDecay PartitionQOS UsageFactorSafe");
        notModelled(QOS, "Flags=Relative", Bearing.ANY, "its limits are percentages");
        words(QOS, "PreemptMode", "OFF CANCEL REQUEUE SUSPEND CLUSTER", "GANG");
        notModelled(QOS, "PreemptMode=WITHIN", Bearing.RUNNING_JOBS, "its jobs may preempt each other");

        modelled(ASSOCIATION, """
                Default DefaultQOS Fairshare GrpJobs GrpSubmitJobs GrpTRES GrpTRESMins GrpTRESRunMins MaxJobs MaxSubmitJobs
                MaxTRESMinsPerJob MaxTRESPerJob MaxTRESPerNode MaxWall MinPrioThreshold Parent Priority QOS""");
        harmless(ASSOCIATION, "MaxTRESRunMins");
        notModelled(ASSOCIATION, "GrpJobsAccrue", Bearing.ORDER, FEW_AGE);
        notModelled(ASSOCIATION, "MaxJobsAccrue", Bearing.ORDER, FEW_AGE);
        notModelled(ASSOCIATION, "GrpWall", Bearing.DELAYS, PAST_USE);
    }

    private SlurmSettingTable() {}

    /** Empty for a key that is not known. */
    public static Optional<Support> of(Scope scope, String key) {
        return Optional.ofNullable(ROWS.get(new Row(scope, key)));
    }

    /** The modelled words of a setting of the controller, in lower case and in order. */
    public static List<String> modelledWords(String key) {
        String prefix = key.toLowerCase(Locale.ROOT) + "=";
        return ROWS.entrySet().stream()
                .filter(row -> row.getKey().scope() == Scope.CONTROLLER
                        && row.getKey().name().startsWith(prefix)
                        && row.getValue() instanceof Modelled)
                .map(row -> row.getKey().name().substring(prefix.length()))
                .sorted()
                .toList();
    }

    /** What is not modelled of one setting with this value: the key itself, or else words of the value, as {@code Key=word}. */
    public static Map<String, NotModelled> notModelled(Scope scope, String key, String value) {
        Map<String, NotModelled> found = new LinkedHashMap<>();
        for (String name : BY_WORD.contains(new Row(scope, key))
                ? Words.list(value).stream().map(word -> key + "=" + word).toList()
                : List.of(key)) {
            Support support = of(scope, name)
                    .or(() -> of(scope, name.replaceFirst("(=[^=:]*)[=:].*", "$1")))
                    .orElse(new NotModelled(Bearing.ANY, "this version of Placewright does not know it"));
            if (support instanceof NotModelled lack) {
                found.put(name, lack);
            }
        }
        return found;
    }

    private static void modelled(Scope scope, String keys) {
        add(scope, "", keys, new Modelled());
    }

    private static void harmless(Scope scope, String keys) {
        add(scope, "", keys, new Harmless());
    }

    private static void notModelled(Scope scope, String name, Bearing bearing, String effect) {
        add(scope, "", name, new NotModelled(bearing, effect));
    }

    private static void words(Scope scope, String key, String modelled, String harmless) {
        BY_WORD.add(new Row(scope, key));
        add(scope, key + "=", modelled, new Modelled());
        add(scope, key + "=", harmless, new Harmless());
    }

    private static void add(Scope scope, String prefix, String names, Support support) {
        Words.list(names.replaceAll("\\s+", ",")).forEach(name -> ROWS.put(new Row(scope, prefix + name), support));
    }
}
