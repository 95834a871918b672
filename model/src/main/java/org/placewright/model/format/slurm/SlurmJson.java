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
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.text.SourceFile;

/**
 * The JSON of {@code sinfo}, {@code scontrol} and slurmrestd, as the records that scontrol would show. Each setting is looked
 * for under the names that the versions have used. A number may be plain or {@code {set, infinite, number}}.
 */
final class SlurmJson {
    private static final Pattern TELLTALE = Pattern.compile("\"(?:nodes|partitions|sinfo|jobs)\"\\s*:\\s*\\[");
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
            "Partitions partitions",
            "Topology topology");
    private static final List<String> SUMMARY = List.of(
            "NodeName nodes.nodes",
            "CPUTot cpus.minimum",
            "RealMemory memory.minimum",
            "Features features.total",
            "Gres gres.total",
            "Weight weight.minimum",
            "Reason reason.description",
            "Partitions partition.name");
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
            "GraceTime grace_time",
            "MaxCPUsPerNode maximums.cpus_per_node maximum_cpus_per_node",
            "DefMemPerCPU defaults.partition_memory_per_cpu",
            "MaxMemPerCPU maximums.partition_memory_per_cpu",
            "TRESBillingWeights tres.billing_weights billing_weights",
            "Topology topology");

    private SlurmJson() {}

    static boolean isOne(SourceFile file) {
        return DocReader.looksLikeJson(file) && file.shows(TELLTALE) && file.shows(SLURMS_OWN);
    }

    static List<ConfLine> records(SourceFile file, Draft draft) {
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
        if (root.get("jobs").isPresent()) {
            draft.warn(file.place(0), "this JSON lists jobs, not nodes or partitions, and is left out");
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
        return ConfLine.of(node.place(), values);
    }

    private static ConfLine partition(Doc.Fields partition) {
        Map<String, String> values = values(partition, PARTITION);
        values.computeIfPresent("State", (key, state) -> state.matches("(?i)up|down|drain|inactive") ? state : null);
        List<String> flags = Words.list(text(partition, "flags").orElse("").toUpperCase(Locale.ROOT));
        values.put("Default", flags.contains("DEFAULT") ? "YES" : "NO");
        values.put("Hidden", flags.contains("HIDDEN") ? "YES" : "NO");
        text(partition, "maximums.oversubscribe.jobs")
                .filter("0"::equals)
                .ifPresent(none -> values.put("OverSubscribe", "EXCLUSIVE"));
        return ConfLine.of(partition.place(), values);
    }

    static Map<String, String> values(Doc.Fields record, List<String> keys) {
        Map<String, String> values = new LinkedHashMap<>();
        for (String key : keys) {
            String[] words = key.split(" ", -1);
            text(record, Arrays.copyOfRange(words, 1, words.length)).ifPresent(value -> values.put(words[0], value));
        }
        return values;
    }

    private static Optional<String> text(Doc.Fields record, String... paths) {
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
