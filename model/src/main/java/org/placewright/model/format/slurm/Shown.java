package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Condition;
import org.placewright.model.cluster.Health;

/** Turns a record as scontrol shows it into the line that would configure it. Settings at their defaults are left out. */
final class Shown {
    private static final Map<String, String> NODE_DEFAULTS = defaults(
            "Sockets= CoresPerSocket= ThreadsPerCore= RealMemory=1 Gres= Weight=1 TmpDisk=0 Port=6818 MemSpecLimit=0 CoreSpecCount=0 CPUSpecList= Topology=");
    private static final Map<String, String> PARTITION_DEFAULTS = defaults("""
        Nodes= Default=NO State=UP MaxTime=UNLIMITED DefaultTime=NONE MinNodes=0 MaxNodes=UNLIMITED Priority=1 PriorityTier=1
        PriorityJobFactor=1 AllowGroups=ALL AllowAccounts=ALL AllowQos=ALL DenyAccounts= DenyQos= AllocNodes=ALL Alternate= QoS=
        DisableRootJobs=NO ExclusiveUser=NO ExclusiveTopo=NO GraceTime=0 Hidden=NO LLN=NO MaxCPUsPerNode=UNLIMITED
        MaxCPUsPerSocket=UNLIMITED RootOnly=NO ReqResv=NO OverSubscribe=NO Shared=NO OverTimeLimit=NONE PreemptMode=OFF
        SelectTypeParameters=NONE DefMemPerNode=UNLIMITED DefMemPerCPU=0 MaxMemPerNode=UNLIMITED MaxMemPerCPU=0
        TRESBillingWeights= Topology=""");
    private static final Set<String> CONVERTED = Set.of(
            "NodeName",
            "PartitionName",
            "CPUTot",
            "AvailableFeatures",
            "Features",
            "State",
            "Reason",
            "Partitions",
            "NodeAddr",
            "NodeHostName");

    private final Set<String> leftOut = new TreeSet<>();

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
                .filter(stateWords(record)::contains)
                .findFirst()
                .ifPresent(state -> pairs.add(new ConfLine.Pair("State", state)));
        pairs.addAll(settings(record, NODE_DEFAULTS));
        return new ConfLine(record.place(), pairs);
    }

    ConfLine partition(ConfLine record) {
        return new ConfLine(
                record.place(),
                Stream.concat(Stream.of(record.pairs().get(0)), settings(record, PARTITION_DEFAULTS).stream())
                        .toList());
    }

    private List<ConfLine.Pair> settings(ConfLine record, Map<String, String> defaults) {
        record.pairs().stream()
                .map(ConfLine.Pair::key)
                .filter(key -> !defaults.containsKey(key) && !CONVERTED.contains(key))
                .forEach(leftOut::add);
        return record.pairs().stream()
                .filter(pair -> defaults.containsKey(pair.key())
                        && !isUnset(pair.value())
                        && !pair.value().equals(defaults.get(pair.key())))
                .toList();
    }

    /** The state that a node is in now. Of its words only FUTURE and CLOUD are configuration. */
    static Condition condition(ConfLine record) {
        return new Condition(
                health(stateWords(record)),
                record.get("Reason").filter(text -> !isUnset(text)).orElse(""));
    }

    /** A base state and flags, as {@code IDLE+DRAIN}; a star means that the node does not answer. */
    private static List<String> stateWords(ConfLine record) {
        return List.of(record.get("State")
                .orElse("")
                .toUpperCase(Locale.ROOT)
                .replace("*", "+NOT_RESPONDING")
                .split("[^A-Z_]+", -1));
    }

    private static Health health(List<String> words) {
        if (words.contains(NodeLines.FUTURE)
                || words.contains("DOWN")
                || words.contains("ERROR")
                || (words.contains("NOT_RESPONDING") && words.stream().noneMatch(word -> word.startsWith("POWER")))) {
            return Health.DOWN;
        }
        return words.stream()
                        .anyMatch(
                                word -> word.startsWith("DRAIN") || word.startsWith("FAIL") || word.startsWith("INVAL"))
                ? Health.DRAINED
                : Health.UP;
    }

    private static boolean isUnset(String value) {
        return value.isEmpty() || value.equals("(null)") || value.equalsIgnoreCase("N/A");
    }

    private static Map<String, String> defaults(String settings) {
        return Stream.of(settings.split("\\s+", -1))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
