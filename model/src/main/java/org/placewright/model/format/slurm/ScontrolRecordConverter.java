package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.node.Hardware;
import org.placewright.model.text.Words;

/** Turns a record as scontrol shows it into the line that would configure it. Settings at their defaults are left out. */
final class ScontrolRecordConverter {
    private static final Map<String, String> NODE_DEFAULTS = defaults("""
        Sockets= CoresPerSocket= ThreadsPerCore= RealMemory=1 Gres= Weight=1 TmpDisk=0 Port=6818 MemSpecLimit=0 CoreSpecCount=0
        CPUSpecList= Topology= BcastAddr= CpuBind= Parameters= RestrictedCoresPerGPU=0""");
    private static final Map<String, String> PARTITION_DEFAULTS = defaults("""
        Nodes= Default=NO State=UP MaxTime=UNLIMITED DefaultTime=NONE MinNodes=0 MaxNodes=UNLIMITED Priority=1 PriorityTier=1
        PriorityJobFactor=1 AllowGroups=ALL AllowAccounts=ALL AllowQos=ALL DenyAccounts= DenyQos= AllocNodes=ALL Alternate= QoS=
        DisableRootJobs=NO ExclusiveUser=NO ExclusiveTopo=NO GraceTime=0 Hidden=NO LLN=NO MaxCPUsPerNode=UNLIMITED
        MaxCPUsPerSocket=UNLIMITED RootOnly=NO ReqResv=NO OverSubscribe=NO Shared=NO OverTimeLimit=NONE PreemptMode=
        SelectTypeParameters=NONE DefMemPerNode=UNLIMITED DefMemPerCPU=0 MaxMemPerNode=UNLIMITED MaxMemPerCPU=0
        TRESBillingWeights= Topology= CpuBind= DefCpuPerGPU= DefMemPerGPU= SuspendTime=GLOBAL SuspendTimeout=GLOBAL
        ResumeTimeout=GLOBAL PowerDownOnIdle=NO""");

    /** Keys that are converted on their own, that follow from others, or that only describe the moment. */
    private static final Set<String> NOT_COPIED = Set.of("""
        NodeName PartitionName CPUTot AvailableFeatures Features State Reason Partitions NodeAddr NodeHostName Exclusive
        JobDefaults ActiveFeatures AllocMem AllocTRES Arch AveWatts Boards BootTime CPUAlloc CPUEfctv CPUErr CPULoad CapWatts
        CfgTRES Comment ConsumedJoules CurrentWatts ExtSensorsJoules ExtSensorsTemp ExtSensorsWatts Extra FreeMem GresDrain
        GresUsed InstanceId InstanceType LastBusyTime LowestJoules MCS_label NextState NodeSets OS Owner ReservationName
        ResumeAfterTime SlurmdStartTime SuspendTime TLSCertLastRenewal TLSCertTokenSet TRES TotalCPUs TotalNodes Version
            ReasonBy ReasonTime""".split("\\s+", -1));

    private final boolean anyPreempts;
    private final Set<String> leftOut = new TreeSet<>();

    ScontrolRecordConverter(List<ConfLine> records) {
        anyPreempts = records.stream()
                .flatMap(record -> record.get("PreemptMode").stream())
                .anyMatch(mode -> !mode.equals("OFF"));
    }

    /** Whether the output settles a key of the configuration. It shows the cluster's preemption for a partition that has none. */
    static boolean determines(String key) {
        return (NODE_DEFAULTS.containsKey(key) || PARTITION_DEFAULTS.containsKey(key)) && !key.equals("PreemptMode");
    }

    /** Whether scontrol would show that a node or a partition has this setting. */
    static boolean shows(String key, String value) {
        return Stream.of(NODE_DEFAULTS, PARTITION_DEFAULTS)
                .flatMap(defaults -> defaults.entrySet().stream())
                .anyMatch(setting -> setting.getKey().equalsIgnoreCase(key)
                        && determines(setting.getKey())
                        && !setting.getValue().equalsIgnoreCase(value));
    }

    /** The keys that no version known here has. */
    Set<String> leftOut() {
        return leftOut;
    }

    ConfLine node(ConfLine record, String names) {
        List<ConfLine.Pair> pairs = new ArrayList<>(List.of(
                new ConfLine.Pair("NodeName", names),
                new ConfLine.Pair("CPUs", record.get("CPUTot").orElse("1"))));
        record.get("AvailableFeatures")
                .or(() -> record.get("Features"))
                .ifPresent(list -> pairs.add(new ConfLine.Pair("Features", list)));
        for (String key : List.of("NodeAddr", "NodeHostName")) {
            record.get(key)
                    .filter(value -> !value.equals(record.subject()) && !isUnset(value))
                    .ifPresent(value -> pairs.add(new ConfLine.Pair(key, value)));
        }
        Stream.of(NodeLines.FUTURE, NodeLines.CLOUD)
                .filter(NodeState.of(record)::has)
                .findFirst()
                .ifPresent(state -> pairs.add(new ConfLine.Pair("State", state)));
        Map<String, String> values = values(record);
        // Slurm works out each of these from the other, and a configuration may give only one.
        if (!isUnset(values.getOrDefault("CPUSpecList", ""))) {
            values.remove("CoreSpecCount");
        }
        agreeWithEffectiveCpus(record, values);
        values.computeIfPresent("RestrictedCoresPerGPU", (key, count) -> count.replaceFirst("\\(.*", ""));
        pairs.addAll(settings(values, NODE_DEFAULTS));
        return new ConfLine(record.place(), pairs);
    }

    /** Some output gives the CPUs that are left for jobs, and not the setting that reserves the rest. */
    private static void agreeWithEffectiveCpus(ConfLine record, Map<String, String> values) {
        int total = record.count("CPUTot", 0, Hardware.MAX_CORES).orElse(1);
        int effective = record.count("CPUEfctv", 0, Hardware.MAX_CORES)
                .or(() -> record.get("CfgTRES")
                        .flatMap(list -> UnlistedNodes.tres(list, "cpu"))
                        .map(cpus -> record.place().locate(() -> Words.integer(cpus, 0, Hardware.MAX_CORES))))
                .filter(cpus -> cpus > 0)
                .orElse(total);
        int reserved = SystemReserve.cpus(record, total);
        // A version that prints CPUEfctv also prints any such setting.
        boolean showsNoReserve = reserved == 0 && record.get("CPUEfctv").isPresent();
        if (effective < total && reserved != total - effective && !showsNoReserve) {
            values.remove("CPUSpecList");
            values.put(
                    "CoreSpecCount", Integer.toString((total - effective) / new CpuLayout(record).cpusPerCore(total)));
        }
    }

    ConfLine partition(ConfLine record) {
        Map<String, String> values = values(record);
        // Every version takes the older spellings of what 26.05 prints as Exclusive=.
        String exclusive = values.getOrDefault("Exclusive", "");
        if (exclusive.matches("NODE|TOPO")) {
            values.put("OverSubscribe", "EXCLUSIVE");
        }
        if (exclusive.matches("USER|TOPO")) {
            values.put(exclusive.equals("USER") ? "ExclusiveUser" : "ExclusiveTopo", "YES");
        }
        Words.list(values.getOrDefault("JobDefaults", "")).stream()
                .map(setting -> setting.split("=", 2))
                .filter(pair -> pair.length == 2)
                .forEach(pair -> values.put(pair[0], pair[1]));
        values.computeIfPresent("PreemptMode", (key, mode) -> ownPreemptMode(mode));
        return new ConfLine(
                record.place(),
                Stream.concat(Stream.of(record.pairs().get(0)), settings(values, PARTITION_DEFAULTS).stream())
                        .toList());
    }

    /**
     * scontrol prints the cluster's mode for a partition that has none. So OFF is the partition's own beside another mode, and
     * one with GANG, which a partition cannot set, is the cluster's. The JSON says which it is.
     */
    private String ownPreemptMode(String shown) {
        if (shown.contains("GANG") || shown.equals("CLUSTER_GLOBAL") || (shown.equals("OFF") && !anyPreempts)) {
            return "";
        }
        return shown.replace("DISABLED", "OFF");
    }

    private static Map<String, String> values(ConfLine record) {
        Map<String, String> values = new LinkedHashMap<>();
        record.pairs().forEach(pair -> values.put(pair.key(), pair.value()));
        values.computeIfPresent(
                "CpuBind", (key, unit) -> unit.toLowerCase(Locale.ROOT).replaceAll("cpu_bind_(to_)?|s$", ""));
        return values;
    }

    private List<ConfLine.Pair> settings(Map<String, String> values, Map<String, String> defaults) {
        List<ConfLine.Pair> pairs = new ArrayList<>();
        values.forEach((key, value) -> {
            if (!defaults.containsKey(key)) {
                if (!NOT_COPIED.contains(key)) {
                    leftOut.add(key);
                }
            } else if (!isUnset(value) && !value.equals(defaults.get(key))) {
                pairs.add(new ConfLine.Pair(key, value));
            }
        });
        return pairs;
    }

    static boolean isUnset(String value) {
        return value.isEmpty() || value.equals("(null)") || value.equalsIgnoreCase("N/A");
    }

    private static Map<String, String> defaults(String settings) {
        return Stream.of(settings.split("\\s+", -1))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
