package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.text.Words;

/**
 * The JSON of {@code sinfo}, {@code scontrol} and slurmrestd, as the records that scontrol would show. Each setting is looked
 * for under the names that the versions have used. A number may be plain or {@code {set, infinite, number}}.
 */
public final class SlurmJson {
    private static final Pattern SIGNATURE = Pattern.compile("\"(?:nodes|partitions|sinfo|jobs)\"\\s*:\\s*\\[");
    private static final Pattern SLURMS_OWN =
            Pattern.compile("\"(?:real_memory|slurm|Slurm|grace_time|sinfo|job_state|cpus)\"\\s*:");

    /** Older versions print these for "none" and "no limit". */
    private static final Set<String> NO_NUMBER = Set.of("-1", "-2", "4294967294", "4294967295");

    private static final List<String> NODE = List.of(
            "NodeName name",
            "CPUTot cpus",
            "RealMemory real_memory",
            "Sockets sockets",
            "CoresPerSocket cores",
            "ThreadsPerCore threads",
            "Features features",
            "Gres gres",
            "Weight weight",
            "TmpDisk temporary_disk",
            "NodeAddr address",
            "NodeHostName hostname",
            "Port port",
            "Reason reason",
            "ReasonBy reason_set_by_user",
            "ReasonTime reason_changed_at",
            "CPUEfctv effective_cpus",
            "CfgTRES tres",
            "AllocTRES tres_used",
            "CPUAlloc alloc_cpus",
            "AllocMem alloc_memory",
            "GresUsed gres_used",
            "ActiveFeatures active_features",
            "ResumeAfterTime resume_after",
            "Partitions partitions",
            "CoreSpecCount specialized_cores",
            "CPUSpecList specialized_cpus",
            "MemSpecLimit specialized_memory",
            "RestrictedCoresPerGPU res_cores_per_gpu",
            "Topology topology");
    private static final List<String> SUMMARY = List.of(
            "NodeName nodes.nodes",
            "CPUTot cpus.minimum",
            "RealMemory memory.minimum",
            "Features features.total",
            "Gres gres.total",
            "Weight weight.minimum",
            "Reason reason.description",
            "ReasonBy reason.user reason_set_by_user",
            "ReasonTime reason.time",
            "Sockets sockets.minimum",
            "CoresPerSocket cores.minimum",
            "ThreadsPerCore threads.minimum",
            "CPUSpecList resource_spec.cpus",
            "MemSpecLimit resource_spec.memory",
            "Partitions partition.name");
    /** The keys of a summary that hold only if all its nodes agree in a size. */
    private static final Map<String, Set<String>> DESCRIBING = Map.of(
            "cpus", Set.of("CPUTot", "Sockets", "CoresPerSocket", "ThreadsPerCore", "CPUSpecList", "MemSpecLimit"),
            "sockets", Set.of("Sockets", "CoresPerSocket", "ThreadsPerCore"),
            "threads", Set.of("Sockets", "CoresPerSocket", "ThreadsPerCore"),
            "memory", Set.of("RealMemory", "MemSpecLimit"),
            "weight", Set.of("Weight"));

    private static final List<String> PARTITION = List.of(
            "PartitionName name",
            "Nodes nodes.configured nodes",
            "State partition.state state",
            "MaxTime maximums.time max_time_limit",
            "DefaultTime defaults.time default_time_limit",
            "MaxNodes maximums.nodes maximum_nodes_per_job",
            "MinNodes minimums.nodes min_nodes_per_job",
            "PriorityTier priority.tier priority_tier",
            "PriorityJobFactor priority.job_factor priority_job_factor",
            "AllowGroups groups.allowed allowed_groups",
            "AllowAccounts accounts.allowed allowed_accounts",
            "DenyAccounts accounts.deny denied_accounts",
            "AllowQos qos.allowed allowed_qos",
            "DenyQos qos.deny denied_qos",
            "QoS qos.assigned qos",
            "Alternate alternate",
            "TotalCPUs cpus.total total_cpus",
            "TRES tres.configured tres",
            "AllocNodes nodes.allowed_allocation allowed_allocation_nodes",
            "PreemptMode preempt_mode preemption_mode",
            "Exclusive partition.exclusive",
            "OverSubscribe partition.oversubscribe",
            "OverTimeLimit maximums.over_time_limit over_time_limit",
            "SelectTypeParameters select_type",
            "JobDefaults defaults.job",
            "SuspendTime suspend_time",
            "SuspendTimeout timeouts.suspend",
            "ResumeTimeout timeouts.resume",
            "CpuBind cpus.task_binding",
            "MaxCPUsPerSocket maximums.cpus_per_socket",
            "DefMemPerNode defaults.partition_memory_per_node default_memory_per_node",
            "MaxMemPerNode maximums.partition_memory_per_node maximum_memory_per_node",
            "GraceTime grace_time preemption_grace_time",
            "MaxCPUsPerNode maximums.cpus_per_node maximum_cpus_per_node",
            "DefMemPerCPU defaults.partition_memory_per_cpu default_memory_per_cpu",
            "MaxMemPerCPU maximums.partition_memory_per_cpu",
            "TRESBillingWeights tres.billing_weights billing_weights",
            "Topology topology");

    private static final Map<String, String> PARTITION_FLAGS = Map.of(
            "DEFAULT",
            "Default",
            "HIDDEN",
            "Hidden",
            "NO_ROOT",
            "DisableRootJobs",
            "ROOT_ONLY",
            "RootOnly",
            "REQ_RESV",
            "ReqResv",
            "RESERVATION_REQUIRED",
            "ReqResv",
            "LLN",
            "LLN",
            "LEAST_LOADED_NODES",
            "LLN",
            "PDOI",
            "PowerDownOnIdle",
            "EXCLUSIVE_USER",
            "ExclusiveUser");

    private SlurmJson() {}

    static boolean isOne(SourceFile file) {
        return DocReader.looksLikeJson(file) && file.shows(SIGNATURE) && file.shows(SLURMS_OWN);
    }

    /** The keys that the JSON has, though it leaves out those that are not set. */
    static Stream<String> keys() {
        return Stream.concat(NODE.stream(), PARTITION.stream()).map(key -> key.split(" ", 2)[0]);
    }

    static List<ConfLine> records(SourceFile file, ImportBuilder builder) {
        Doc.Fields root = DocReader.read(file, (key, earlier, later) -> later).asFields();
        List<ConfLine> records = new ArrayList<>();
        root.items("nodes").forEach(node -> records.add(node(node.asFields(), NODE, "state", "state_flags")));
        Map<String, Doc.Fields> partitions = new LinkedHashMap<>();
        root.items("partitions")
                .forEach(partition ->
                        partitions.put(partition.asFields().require("name").text(), partition.asFields()));
        for (Doc group : root.items("sinfo")) {
            Doc.Fields fields = group.asFields();
            if (text(fields, "nodes.nodes").isPresent()) {
                records.add(node(fields, SUMMARY, "node.state"));
            }
            fields.get("partition")
                    .map(Doc::asFields)
                    .filter(partition -> text(partition, "nodes.configured").isPresent())
                    .ifPresent(partition ->
                            partitions.put(partition.require("name").text(), partition));
        }
        partitions.values().forEach(partition -> records.add(partition(partition)));
        if (partitions.values().stream()
                .anyMatch(partition -> partition.get("maximums").isPresent()
                        && partition.get("flags").isEmpty())) {
            builder.note(
                    "this Slurm's JSON lacks a partition's Default, Hidden, RootOnly, ReqResv, ExclusiveUser and PreemptMode; import the text of scontrol show partitions before you export");
        }
        if (root.get("jobs").isPresent()) {
            builder.warn(file.place(0), "this JSON lists jobs, not nodes or partitions, and is left out");
        } else if (records.isEmpty()) {
            throw file.place(0)
                    .error("this JSON lists no node or partition"
                            + root.items("errors").stream()
                                    .flatMap(error -> text(error.asFields(), "description", "error").stream())
                                    .findFirst()
                                    .map(error -> "; Slurm said " + Words.quote(error))
                                    .orElse(""));
        }
        return records;
    }

    private static ConfLine node(Doc.Fields node, List<String> keys, String... statePaths) {
        Map<String, String> values = values(node, keys);
        if (!values.containsKey("NodeName")) {
            throw node.place().error("this node has no name");
        }
        values.put(
                "State",
                Stream.of(statePaths).flatMap(path -> text(node, path).stream()).collect(Collectors.joining(",")));
        if (keys.equals(SUMMARY)) {
            // A group can hold nodes of different sizes, of which it gives only the least and the greatest.
            DESCRIBING.forEach((size, described) -> {
                if (!text(node, size + ".minimum")
                        .equals(text(node, size + ".maximum").or(() -> text(node, size + ".minimum")))) {
                    values.keySet().removeAll(described);
                }
            });
            // Only Slurm 23.02 and later print this form, and that key is how their records are told from older ones.
            values.put("ResumeAfterTime", "None");
            // What is in use is a sum over the group's nodes.
            if (text(node, "nodes.total").equals(Optional.of("1"))) {
                values.putAll(values(
                        node, List.of("CPUAlloc cpus.allocated", "AllocMem memory.allocated", "GresUsed gres.used")));
            }
        }
        return ConfLine.of(node.place(), values);
    }

    private static ConfLine partition(Doc.Fields partition) {
        Map<String, String> values = values(partition, PARTITION);
        values.computeIfPresent("State", (key, state) -> state.matches("(?i)up|down|drain|inactive") ? state : null);
        Words.list(text(partition, "flags").orElse("").toUpperCase(Locale.ROOT)).stream()
                .flatMap(flag -> Stream.ofNullable(PARTITION_FLAGS.get(flag)))
                .forEach(key -> values.put(key, "YES"));
        if (partition.get("flags").isPresent()) {
            values.putIfAbsent("Default", "NO");
        }
        // From 26.05 on, the count of jobs is 0 for every partition.
        if (!values.containsKey("OverSubscribe")) {
            boolean forced = text(partition, "maximums.oversubscribe.flags")
                    .filter("force"::equalsIgnoreCase)
                    .isPresent();
            text(partition, "maximums.oversubscribe.jobs")
                    .ifPresent(jobs -> values.put(
                            "OverSubscribe",
                            jobs.equals("0")
                                    ? "EXCLUSIVE"
                                    : forced ? "FORCE:" + jobs : jobs.equals("1") ? "NO" : "YES:" + jobs));
        }
        Stream.of("DefMemPerNode", "MaxMemPerNode").forEach(key -> values.remove(key, "0"));
        values.computeIfPresent("CpuBind", (key, unit) -> unit.matches("\\d+") ? null : unit);
        values.computeIfPresent("PreemptMode", (key, mode) -> mode.toUpperCase(Locale.ROOT));
        if (isInfinite(partition, "suspend_time")) {
            values.put("SuspendTime", "INFINITE");
        }
        if (isInfinite(partition, "maximums.over_time_limit")) {
            values.put("OverTimeLimit", "UNLIMITED");
        }
        return ConfLine.of(partition.place(), values);
    }

    private static boolean isInfinite(Doc.Fields record, String path) {
        return record.at(path)
                .filter(Doc.Fields.class::isInstance)
                .flatMap(number -> number.asFields().get("infinite"))
                .map(Doc::asFlag)
                .orElse(false);
    }

    private static Map<String, String> values(Doc.Fields record, List<String> keys) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String key : keys) {
            String[] words = key.split(" ", -1);
            text(record, Arrays.copyOfRange(words, 1, words.length)).ifPresent(value -> values.put(words[0], value));
        }
        return values;
    }

    /** The first of these paths that has a value. A list is joined with commas. */
    public static Optional<String> text(Doc.Fields record, String... paths) {
        return Stream.of(paths)
                .flatMap(path -> record.at(path).flatMap(SlurmJson::text).stream())
                .findFirst();
    }

    private static Optional<String> text(Doc value) {
        if (value instanceof Doc.Fields number) {
            boolean given = number.get("set").map(Doc::asFlag).orElse(false)
                    && !number.get("infinite").map(Doc::asFlag).orElse(false);
            return number.get("number").filter(any -> given).map(Doc::text);
        }
        boolean none = value instanceof Doc.Scalar scalar
                && scalar.kind() == Doc.Kind.NUMBER
                && NO_NUMBER.contains(scalar.text());
        return Optional.of(value.asList().stream().map(Doc::text).collect(Collectors.joining(",")))
                .filter(text -> !text.isEmpty() && !none);
    }
}
