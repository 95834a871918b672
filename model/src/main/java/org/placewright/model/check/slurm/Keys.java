package org.placewright.model.check.slurm;

import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.placewright.model.rules.Releases;
import org.placewright.model.text.Words;

/** The keys of each kind of line. A word of a table is a key, the form of its value, and the releases that brought and dropped it. */
enum Keys {
    CONTROLLER("slurm.conf", """
            AccountingStorageBackupHost AccountingStorageEnforce AccountingStorageExternalHost AccountingStorageHost
            AccountingStorageLoc<20.11 AccountingStorageParameters>20.11 AccountingStoragePass
            AccountingStoragePort:short AccountingStorageTRES AccountingStorageType AccountingStorageUser
            AccountingStoreFlags>21.08 AccountingStoreJobComment:flag<21.08 AcctGatherEnergyType
            AcctGatherFilesystemType AcctGatherInfinibandType AcctGatherInterconnectType AcctGatherNodeFreq:short
            AcctGatherProfileType AllowSpecResourcesUsage:flag AuthAltParameters>20.11 AuthAltTypes AuthInfo AuthType
            BackupAddr BackupController BatchStartTimeout:short BcastExclude>21.08 BcastParameters>21.08
            BurstBufferParameters BurstBufferType CacheGroups:short<21.08 CertgenParameters>25.05 CertgenType>25.05
            CertmgrParameters>24.11 CertmgrType>24.11 CheckpointType<21.08 ChosLoc<20.11 CliFilterParameters>25.11
            CliFilterPlugins ClusterName CommunicationParameters CompleteWait:short ControlAddr ControlMachine
            CoreSpecPlugin CpuFreqDef CpuFreqGovernors CredType CryptoType DataParserParameters>24.11 DebugFlags
            DefaultStorageHost<21.08 DefaultStorageLoc<21.08 DefaultStoragePass<21.08 DefaultStoragePort:int<21.08
            DefaultStorageType<21.08 DefaultStorageUser<21.08 DefCPUPerGPU:long DefMemPerCPU:long DefMemPerGPU:long
            DefMemPerNode:long DependencyParameters DisableRootJobs:flag DynAllocPort:short<15.08 EioTimeout:short
            EnforcePartLimits:enforcement Epilog EpilogMsgTime:int EpilogSlurmctld EpilogTimeout:short>25.05
            ExtSensorsFreq ExtSensorsType FairShareDampeningFactor:short FastSchedule:short FederationParameters
            FirstJobId:int FrontendName<25.05 GetEnvTimeout GpuFreqDef GresTypes GroupUpdateForce:short
            GroupUpdateTime:short HashPlugin>24.05 HealthCheckInterval:short HealthCheckNodeState HealthCheckProgram
            HealthCheckTimeout:short>26.05 HttpParserType>25.11 InactiveLimit:short InteractiveStepOptions>20.11
            JobAcctGatherFrequency JobAcctGatherParams JobAcctGatherType JobCheckpointDir<21.08 JobCompHost JobCompLoc
            JobCompParams JobCompPass JobCompPassScript>25.11 JobCompPort:int JobCompType JobCompUser JobContainerType
            JobCredentialPrivateKey JobCredentialPublicCertificate JobFileAppend:short JobRequeue:short JobSubmitPlugins
            KeepAliveTime:int KillOnBadExit:short KillWait:short LaunchParameters LaunchType Layouts<20.11
            LicenseParameters>26.05 Licenses:licences LogTimeFormat MailDomain MailProg MaxArraySize:int
            MaxBatchRequeue:int>23.02 MaxDBDMsgs:int MaxJobCount:int MaxJobId:int MaxMemPerCPU:long MaxMemPerNode:long
            MaxNodeCount:int>22.05 MaxStepCount:int MaxTasksPerNode:short MCSParameters MCSPlugin MemLimitEnforce<21.08
            MessageTimeout:short MetricsAuthUsers>26.05 MetricsParameters>26.05 MetricsType>25.11 MinJobAge:int
            MpiDefault MpiParams MsgAggregationParams<20.11 NamespaceType>25.11 NodeFeaturesPlugins OverTimeLimit:short
            PluginDir PlugStackConfig PowerAction>26.05 PowerParameters PowerPlugin PreemptExemptTime:time PreemptMode
            PreemptParameters>23.02 PreemptType PrEpParameters PrEpPlugins PriorityCalcPeriod:time
            PriorityDecayHalfLife:time PriorityFavorSmall:flag PriorityFlags PriorityMaxAge:time PriorityParameters
            PrioritySiteFactorParameters PrioritySiteFactorPlugin PriorityType PriorityUsageResetPeriod:period
            PriorityWeightAge:int PriorityWeightAssoc:int PriorityWeightFairshare:int PriorityWeightJobSize:int
            PriorityWeightPartition:int PriorityWeightQOS:int PriorityWeightTRES PrivateData ProctrackType Prolog
            PrologEpilogTimeout:short PrologFlags PrologSlurmctld PrologTimeout:short>25.05 PropagatePrioProcess:short
            PropagateResourceLimits PropagateResourceLimitsExcept RebootProgram ReconfigFlags RequeueExit
            RequeueExitHold ResumeFailProgram ResumeProgram ResumeRate:short ResumeTimeout:short ResvEpilog
            ResvOverRun:short ResvProlog ReturnToService:short RoutePlugin SallocDefaultCommand<20.11 SbcastParameters
            SchedulerAuth<24.05 SchedulerParameters SchedulerPort:short<21.08 SchedulerRootFilter:short<21.08
            SchedulerTimeSlice:short SchedulerType ScronParameters>20.11 SelectType SelectTypeParameters SlurmctldAddr
            SlurmctldDebug:level SlurmctldHost SlurmctldHttpAuthParameters>26.05 SlurmctldLogFile SlurmctldParameters
            SlurmctldPidFile SlurmctldPlugstack<23.02 SlurmctldPort:ports SlurmctldPrimaryOffProg SlurmctldPrimaryOnProg
            SlurmctldSyslogDebug:level SlurmctldTimeout:short SlurmdDebug:level SlurmdHttpAuthParameters>26.05
            SlurmdLogFile SlurmdParameters SlurmdPidFile SlurmdPlugstack<17.11 SlurmdPort:int SlurmdSpoolDir
            SlurmdSyslogDebug:level SlurmdTimeout:short SlurmdUser SlurmSchedLogFile SlurmSchedLogLevel:short SlurmUser
            SrunEpilog SrunPortRange SrunProlog StateSaveLocation SuspendExcNodes SuspendExcParts SuspendExcStates>23.02
            SuspendProgram SuspendRate:short SuspendTime SuspendTimeout:short SwitchParameters>21.08 SwitchType
            TaskEpilog TaskPlugin TaskPluginParam TaskProlog TCPTimeout:short TLSParameters>24.05 TLSType>24.05 TmpFS
            TopologyParam TopologyPlugin TrackWCKey:flag TreeWidth:short UnkillableStepProgram
            UnkillableStepTimeout:short UrlParserType>25.11 UsePAM:flag VSizeFactor:short WaitTime:short X11Parameters"""),
    NODE("a node", """
            BcastAddr:hosts Boards:short CoreSpecCount:short CoresPerSocket:short CpuBind CPUs:short CPUSpecList Feature
            Features Gres GresConf>25.11 MemSpecLimit:long NodeAddr:hosts NodeHostname:hosts Parameters>25.11 Port
            Procs:short RealMemory:long Reason RestrictedCoresPerGPU:short>24.05 Sockets:short SocketsPerBoard:short
            State:node-state SuspendTime>26.05 ThreadsPerCore:short TmpDisk:int Topology>25.05 TRESWeights Weight:int"""),
    PARTITION("a partition", """
            AllocNodes AllowAccounts AllowGroups AllowQos Alternate CpuBind Default:flag DefaultTime:time
            DefCPUPerGPU:long DefMemPerCPU:long DefMemPerGPU:long DefMemPerNode:long DenyAccounts DenyQos
            DisableRootJobs:flag Exclusive:exclusion>26.05 ExclusiveTopo:flag>24.05 ExclusiveUser:flag GraceTime:int
            Hidden:flag LLN:flag MaxCPUsPerNode:int MaxCPUsPerSocket:int>23.02 MaxMemPerCPU:long MaxMemPerNode:long
            MaxNodes:int MaxTime:time MinNodes:int Nodes:hosts OverSubscribe:sharing OverTimeLimit
            PowerDownOnIdle:flag>23.02 PreemptMode Priority:short PriorityJobFactor:short PriorityTier:short QOS
            ReqResv:flag ResumeTimeout:short>21.08 RootOnly:flag SelectTypeParameters:unit Shared:sharing
            State:partition-state SuspendTime>21.08 SuspendTimeout:short>21.08 Topology>25.05 TRESBillingWeights"""),
    NODE_SET("a node set", "Feature Nodes"),
    DOWN_NODES("DownNodes", "Reason State"),
    SWITCH("a switch", "LinkSpeed:int Nodes:hosts Switches:hosts"),
    BLOCK("a block or ring", "Nodes:hosts"),
    GRES("gres.conf", "AutoDetect Cores Count CPUs File Files Flags Link Links MultipleFiles Name Type");

    private record Key(Form form, Releases releases) {}

    private final String owner;

    @SuppressWarnings("ImmutableEnumChecker") // Only the constructor fills it.
    private final SortedMap<String, Key> keys = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    Keys(String owner, String table) {
        this.owner = owner;
        Releases.table(table).forEach((word, releases) -> {
            String[] parts = word.split(":", 2);
            keys.put(parts[0], new Key(parts.length == 1 ? Form.TEXT : Words.constant(Form.class, parts[1]), releases));
        });
    }

    boolean has(String key) {
        return keys.containsKey(key);
    }

    Set<String> names() {
        return keys.keySet();
    }

    /** Checks the settings after the line's first. */
    void check(Line line, Findings findings) {
        line.settings().stream().skip(1).forEach(setting -> check(line, setting, findings));
    }

    void check(Line line, Line.Setting setting, Findings findings) {
        Key key = keys.get(setting.key());
        if (key == null) {
            findings.unknown(
                    line,
                    setting.key(),
                    setting.key(),
                    "a setting of " + owner,
                    this == CONTROLLER
                            ? Stream.concat(names().stream(), ConfigurationCheck.DEFINITIONS.stream())
                                    .toList()
                            : names());
            return;
        }
        findings.onlyIn(line, setting.key(), key.releases(), "the setting " + setting.key());
        // Slurm reads a number or a flag at once, and any other value only where it applies.
        boolean applies = key.form().isReadAtOnce()
                || (!line.isDefault() && line.get(setting.key()).equals(Optional.of(setting.value())));
        if (applies && !key.form().accepts(setting.value())) {
            findings.refuse(
                    line, setting.key(), setting + " is not " + key.form().description());
        }
        if (applies && key.form() == Form.HOSTS) {
            checkRanges(line, setting, findings);
        }
    }

    static void checkRanges(Line line, Line.Setting setting, Findings findings) {
        if (LongRanges.areIn(setting.value())) {
            findings.refuse(
                    line,
                    setting.key(),
                    setting + " has a range of more than " + Words.number(LongRanges.MOST_NAMES) + " names");
        }
        if (Form.hasTextAfterRange(setting.value())) {
            findings.onlyIn(
                    line,
                    setting.key(),
                    Releases.since("23.11"),
                    "text after the last bracket of a name, as in " + setting);
        }
    }

    boolean isReadAtOnce(String name) {
        Key key = keys.get(name);
        return key == null || key.form().isReadAtOnce();
    }
}
