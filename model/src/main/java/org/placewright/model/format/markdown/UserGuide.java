package org.placewright.model.format.markdown;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.NodeTypes;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportTranslation;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** The page for a site's users: its queues and limits, its kinds of node, its GPUs, its tags, and a script for each kind of job. It names no user. */
public final class UserGuide {
    private final Cluster cluster;
    private final List<Queue> queues;
    private final ExportNotes notes = new ExportNotes();
    private final StringBuilder page = new StringBuilder();

    private UserGuide(Cluster cluster) {
        this.cluster = cluster;
        cluster.queues().stream()
                .filter(UserGuide::isHidden)
                .forEach(queue -> notes.add("hidden queues are left out", queue.name()));
        queues = cluster.effectiveQueues().stream()
                .filter(queue -> !isHidden(queue))
                .sorted(Comparator.comparing(queue -> !cluster.defaultQueue().equals(Optional.of(queue))))
                .toList();
    }

    public static Export write(Cluster cluster, Optional<JobSyntax> asked) {
        return new UserGuide(cluster).export(asked.or(() -> JobSyntax.of(cluster)));
    }

    private static boolean isHidden(Queue queue) {
        return queue.passthrough()
                .anyCase(PassthroughSettings.Dialect.SLURM)
                .getOrDefault("Hidden", "")
                .matches("(?i)yes|true|1");
    }

    private Export export(Optional<JobSyntax> known) {
        // Only PBS limits the GPUs of a queue's job, and a curated vocabulary of tags is how Torque's sites choose
        // nodes.
        JobSyntax syntax = known.orElse(
                queues.stream().anyMatch(queue -> queue.get(Settings.MAX_GPUS).isPresent())
                        ? JobSyntax.PBS
                        : cluster.tagGroups().isEmpty() ? JobSyntax.SLURM : JobSyntax.TORQUE);
        if (known.isEmpty()) {
            notes.add("the cluster does not say which scheduler it has, so the scripts are for " + Words.of(syntax)
                    + "; choose another with --scheduler");
        }
        page.append("# Running jobs on ").append(TagTable.text(cluster.name())).append("\n\n");
        if (!cluster.settings().description().isBlank()) {
            page.append(TagTable.text(cluster.settings().description())).append("\n\n");
        }
        page.append(syntax.commands()).append("\n");
        if (!cluster.queues().isEmpty()) {
            queues();
        }
        qos();
        nodes();
        gpus();
        if (cluster.tags().stream()
                .anyMatch(tag ->
                        queues.stream().anyMatch(queue -> cluster.members(queue).intersects(cluster.members(tag))))) {
            page.append("\n## Tags\n\n").append(TagTable.tables(cluster, queues, "###"));
        }
        String scripts = new GuideScripts(cluster, queues, syntax, notes).text();
        if (!scripts.isEmpty()) {
            page.append(
                            "\n## Scripts\n\nEach of these has been checked against the cluster's configuration, and would start on the idle cluster. Put your own program in, and ask for the time that it needs.\n")
                    .append(scripts);
        }
        return notes.export("The guide", Map.of("guide.md", page.toString()));
    }

    private void queues() {
        table(
                "Queues",
                "",
                List.of("Queue", "Nodes", "Longest job", "Time if you give none", "Other limits", "Notes"),
                queues.stream()
                        .map(queue -> List.of(
                                TagTable.code(queue.name()),
                                Words.number(cluster.members(queue).size()),
                                time(queue.get(Settings.MAX_TIME), "No limit"),
                                time(queue.get(Settings.DEFAULT_TIME), ""),
                                String.join(", ", limits(queue)),
                                String.join(" ", remarks(queue)))));
    }

    private static String time(OptionalLong seconds, String otherwise) {
        return seconds.isPresent() ? Durations.format(seconds.getAsLong()) : otherwise;
    }

    private List<String> limits(Queue queue) {
        List<String> limits = new ArrayList<>();
        queue.get(Settings.MIN_NODES).stream()
                .filter(count -> count > 1)
                .forEach(count -> limits.add("at least " + Words.count(count, "node") + " a job"));
        queue.get(Settings.MAX_NODES)
                .ifPresent(count -> limits.add("at most " + Words.count(count, "node") + " a job"));
        queue.mostPerJob()
                .forEach(most -> limits.add(
                        most.count() == 0
                                ? "no " + most.kind().label()
                                : "at most " + most.kind().describe(most.count()) + " a job"));
        queue.get(Settings.MAX_RUNNING).ifPresent(count -> limits.add(Words.count(count, "running job") + " in all"));
        queue.get(Settings.MAX_RUNNING_PER_USER)
                .ifPresent(count -> limits.add(Words.count(count, "running job") + " a user"));
        kept(queue).forEach((key, value) -> {
            // A limit in brackets may name users.
            if (key.matches(
                            "(?i)(Def|Max)MemPer\\w+|MaxCPUsPerNode|QOS|AllowQos|resources_(max|min|default)\\.(?!neednodes).+|max_(user_)?queu\\w+")
                    && !value.contains("[")) {
                limits.add(TagTable.code(key + "=" + value));
            }
        });
        return limits;
    }

    private static Map<String, String> kept(Queue queue) {
        Map<String, String> kept = new TreeMap<>();
        Stream.of(
                        PassthroughSettings.Dialect.SLURM,
                        PassthroughSettings.Dialect.PBS,
                        PassthroughSettings.Dialect.TORQUE)
                .forEach(dialect -> kept.putAll(queue.passthrough().of(dialect)));
        return kept;
    }

    private List<String> remarks(Queue queue) {
        String description = TagTable.text(queue.description());
        return Stream.of(
                        description.isEmpty() || description.matches(".*[.!?]") ? description : description + ".",
                        cluster.defaultQueue().equals(Optional.of(queue))
                                        && cluster.assumedDefaultQueue().isEmpty()
                                ? "The default queue."
                                : "",
                        !queue.is(Settings.ENABLED)
                                ? "It takes no new jobs."
                                : queue.is(Settings.STARTED) ? "" : "It starts no jobs at present.",
                        queue.destinations().isEmpty()
                                ? ""
                                : "It hands its jobs on to "
                                        + queue.destinations().stream()
                                                .map(TagTable::code)
                                                .collect(Collectors.joining(", "))
                                        + ".",
                        queue.inheriting(cluster.settings()).is(Settings.WHOLE_NODES) ? "A job gets whole nodes." : "",
                        queue.is(Settings.SCARCE)
                                ? "Its nodes are scarce, so use it only if no other queue will do."
                                : "",
                        ExportTranslation.admitsOnlySome(queue) ? "Not everybody may use it." : "")
                .filter(remark -> !remark.isEmpty())
                .toList();
    }

    private void qos() {
        List<PolicyKeys.Key> limits = PolicyKeys.of(RuleTable.QOS, "").stream()
                .filter(key -> key.rule().name().matches("M(ax|in)(?!Prio).*"))
                .toList();
        table(
                "Qualities of service",
                "Choose one with `--qos`. Your account may have further limits.",
                List.of("QOS", "Limits"),
                cluster.rules().qos().stream()
                        .map(qos -> List.of(
                                TagTable.code(qos.name()),
                                limits.stream()
                                        .filter(key -> qos.values().has(key.rule()))
                                        .map(key -> key.help().replaceFirst(", as .*", "") + ": "
                                                + TagTable.code(qos.values().text(key.rule())) + ".")
                                        .collect(Collectors.joining(" ")))));
    }

    private NodeSet offered() {
        return NodeSet.union(queues.stream().map(cluster::members));
    }

    private String queuesWith(NodeSet nodes, Predicate<Queue> which) {
        return cluster.queues().isEmpty()
                ? ""
                : queues.stream()
                        .filter(queue ->
                                which.test(queue) && cluster.members(queue).intersects(nodes))
                        .map(queue -> TagTable.code(queue.name()))
                        .collect(Collectors.joining(", "));
    }

    private void nodes() {
        NodeSet offered = offered();
        table(
                "Nodes",
                "Cores and memory are what a job can get on one node.",
                List.of("Nodes", "How many", "Cores", "Memory", "GPUs", "Also", "Queues"),
                NodeTypes.of(cluster).stream()
                        .map(entry -> entry.nodes().and(offered))
                        .filter(nodes -> !nodes.isEmpty())
                        .sorted(Comparator.comparingInt(NodeSet::first))
                        .map(nodes -> {
                            NodeSpec spec = cluster.nodes().get(nodes.first()).spec();
                            long memory = cluster.nodes().stream(nodes)
                                    .mapToLong(node -> node.hardware().memoryMiB())
                                    .min()
                                    .orElse(0);
                            return List.of(
                                    TagTable.text(HostList.brief(cluster.nodes().names(nodes))),
                                    Words.number(nodes.size()),
                                    Words.number(spec.hardware().cores()),
                                    memory > 1 ? Sizes.roughMebibytes(memory) : Words.UNKNOWN,
                                    spec.hardware().amounts(ResourceKind.GPUS).stream()
                                            .map(gpu -> gpu.count()
                                                    + (gpu.type().isEmpty() ? "" : " x " + TagTable.text(gpu.type())))
                                            .collect(Collectors.joining(", ")),
                                    spec.attributes().entrySet().stream()
                                            .filter(attribute -> attribute.getValue() instanceof Attribute.Size
                                                    && cluster.nodes().stream(nodes)
                                                            .allMatch(node -> attribute
                                                                    .getValue()
                                                                    .equals(node.spec()
                                                                            .attributes()
                                                                            .get(attribute.getKey()))))
                                            .map(attribute -> TagTable.text(attribute.getKey() + " "
                                                    + attribute.getValue().text()))
                                            .collect(Collectors.joining(", ")),
                                    queuesWith(nodes, any -> true));
                        }));
    }

    private void gpus() {
        NodeSet offered = offered();
        String without = queuesWith(
                cluster.nodes().having(spec -> spec.hardware().amount(ResourceKind.GPUS) > 0),
                queue -> !queue.handsOut(ResourceKind.GPUS));
        table(
                "GPUs",
                without.isEmpty()
                        ? ""
                        : "A job that asks for a GPU never starts in " + without
                                + ", although some of those nodes have one.",
                List.of("Type", "Memory", "On a node", "Nodes", "Queues"),
                cluster.nodes().stream(cluster.nodes().examplesOf(offered))
                        .flatMap(node -> node.hardware().amounts(ResourceKind.GPUS).stream())
                        .distinct()
                        .map(gpu -> {
                            NodeSet nodes = cluster.nodes()
                                    .having(spec -> spec.hardware()
                                            .amounts(ResourceKind.GPUS)
                                            .contains(gpu))
                                    .and(offered);
                            return List.of(
                                    gpu.type().isEmpty() ? "Not stated" : TagTable.code(gpu.type()),
                                    gpu.memoryMiB() > 0 ? Sizes.roughMebibytes(gpu.memoryMiB()) : "",
                                    Words.number(gpu.count()),
                                    Words.number(nodes.size()),
                                    queuesWith(nodes, queue -> queue.handsOut(ResourceKind.GPUS)));
                        }));
    }

    /** A column that is empty in every row is left out, and so is a table with no more than its names. */
    private void table(String heading, String introduction, List<String> titles, Stream<List<String>> cells) {
        List<List<String>> rows = cells.toList();
        List<Integer> columns = IntStream.range(0, titles.size())
                .filter(column -> rows.stream().anyMatch(row -> !row.get(column).isEmpty()))
                .boxed()
                .toList();
        if (columns.size() > 1) {
            page.append("\n## ")
                    .append(heading)
                    .append("\n\n")
                    .append(introduction.isEmpty() ? "" : introduction + "\n\n");
            Stream.concat(Stream.of(titles, Collections.nCopies(titles.size(), "---")), rows.stream())
                    .forEach(row -> page.append(
                            columns.stream().map(row::get).collect(Collectors.joining(" | ", "| ", " |\n"))));
        }
    }
}
