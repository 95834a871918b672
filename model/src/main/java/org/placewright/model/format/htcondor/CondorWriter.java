package org.placewright.model.format.htcondor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.SchedulingGroups;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.exchange.ExportOmissions;
import org.placewright.model.format.exchange.LegalNames;
import org.placewright.model.format.exchange.NodeAccess;
import org.placewright.model.format.exchange.NodeLabels;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.scheduler.condor.SlotAttributes;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Writes a configuration file for each group of like machines, which leaves their own policy in force, and examples of a policy and a job for MPI. */
public final class CondorWriter {
    /** HTCondor ignores these two macros. They say whom a file is for, and let it be imported again. */
    static final String MACHINES = "PLACEWRIGHT_MACHINES";

    static final String GPUS = "PLACEWRIGHT_GPUS";

    static final String POLICY = "A policy for the dedicated machines";

    private static final LegalNames.Rule ATTRIBUTE = LegalNames.Rule.allowing("A-Za-z0-9_")
            .startingWith("A-Za-z", "Site_")
            .ignoringCase()
            .reserving(name -> CondorNames.isReserved(name) || CondorNames.isOfJob(name));
    private static final LegalNames.Rule HOST = LegalNames.Rule.allowing("A-Za-z0-9._-");
    private static final Pattern UNWRITABLE = Pattern.compile("[\\\\\\p{Cc}\\p{Z}\\uFEFF&&[^ ]]|(?<=\\$)\\$");
    private static final int EXAMPLE_RANKS = 64;

    private record Kind(Hardware hardware, String group, Map<String, String> published, List<String> ownLines) {}

    private final Cluster cluster;
    private final ExportNotes notes = new ExportNotes();
    private final LegalNames tagNames;
    private final LegalNames attributeNames;
    private final LegalNames hostNames;
    private final String[] groups;

    private CondorWriter(Cluster cluster) {
        this.cluster = cluster;
        tagNames = new LegalNames(cluster.tagSpellings(), ATTRIBUTE);
        attributeNames = tagNames.inSameNamespace(
                cluster.nodes().attributeNames().stream()
                        .filter(name -> !SlotAttributes.isDetected(name))
                        .toList(),
                ATTRIBUTE);
        hostNames = new LegalNames(cluster.nodes().names(), HOST);
        groups = new String[cluster.nodes().size()];
        Arrays.fill(groups, "");
        Map<String, NodeSet> chosen = SchedulingGroups.of(cluster);
        LegalNames groupNames = new LegalNames(chosen.keySet(), LegalNames.Rule.allowing("A-Za-z0-9._=:+-"));
        chosen.forEach((name, nodes) -> nodes.stream().forEach(node -> groups[node] = groupNames.of(name)));
        for (PlacementSet set : cluster.sets()) {
            if (!chosen.containsKey(set.name())) {
                notes.add(
                        "a machine has one scheduling group, so sets that are empty or overlap a smaller one are left out",
                        set.name());
            } else if (!set.key().equals(PlacementSet.DEFAULT_KEY)) {
                notes.add("a scheduling group has no key", set.name());
            }
        }
        if (cluster.sets().isEmpty() && !chosen.isEmpty()) {
            notes.add("each leaf switch is a scheduling group, and reads back as a placement set");
        } else {
            groupNames.report("set", notes);
        }
    }

    public static Export write(Cluster cluster) {
        if (cluster.nodes().size() == 0) {
            throw new Refusal("the cluster has no nodes to configure");
        }
        return new CondorWriter(cluster).export();
    }

    private Export export() {
        NodeLabels tags = NodeLabels.ofTags(cluster, tagNames);
        Map<Integer, NodeAccess> restricted = NodeAccess.ofRestricted(cluster);
        Map<Kind, List<String>> machines = new LinkedHashMap<>();
        for (int node = 0; node < groups.length; node++) {
            machines.computeIfAbsent(
                            kind(
                                    cluster.nodes().get(node).spec(),
                                    groups[node],
                                    tags.of(node),
                                    Stream.concat(
                                                    OwnMacros.lines(
                                                            cluster.settings().passthrough(),
                                                            cluster.nodes().get(node),
                                                            hostNames.of(cluster.nodes()
                                                                    .get(node)
                                                                    .name()))
                                                            .stream(),
                                                    startRestriction(
                                                            cluster.nodes().get(node),
                                                            Optional.ofNullable(restricted.get(node)))
                                                            .stream())
                                            .toList()),
                            kind -> new ArrayList<>())
                    .add(hostNames.of(cluster.nodes().get(node).name()));
        }
        Map<String, String> files = new LinkedHashMap<>();
        LegalNames fileNames = new LegalNames(
                List.of(), HOST.startingWith("A-Za-z0-9", "g").atMost(80).ignoringCase());
        machines.forEach((kind, names) -> files.put(
                fileNames.newName(kind.group().isEmpty() ? "machines" : kind.group()) + ".conf",
                Export.commented(
                        cluster,
                        Words.count(names.size(), "machine"),
                        "Put this in config.d on each machine that it lists.",
                        configuration(kind, names))));
        files.put(
                "dedicated.policy",
                Export.commented(
                        cluster,
                        POLICY,
                        "It replaces a machine's own RANK, PREEMPT and the like. Put it in config.d only where parallel jobs must come first and never be evicted.",
                        Stream.concat(
                                        Stream.of("RANK = Scheduler =?= $(DedicatedScheduler)"),
                                        Stream.of("SUSPEND", "PREEMPT", "KILL", "WANT_SUSPEND", "WANT_VACATE")
                                                .map(knob -> knob + " = False"))
                                .toList()));
        files.put(
                "mpi.sub",
                Export.commented(
                        cluster,
                        "An MPI job on whole nodes",
                        "Copy openmpiscript from HTCondor's examples, and submit on the dedicated scheduler's host.",
                        submitFile()));
        notes.add(
                "MAXJOBRETIREMENTTIME is extended while a machine drains, except for condor_defrag, so that condor_drain lets running jobs finish");
        if (files.values().stream().anyMatch(text -> text.contains(Macros.FORBIDDEN))) {
            notes.refuse("it does not run while a name or a value holds " + Macros.FORBIDDEN);
        }
        hostNames.report("node", notes);
        tagNames.report("tag", notes);
        attributeNames.report("attribute", notes);
        cluster.queues().forEach(queue -> notes.add("HTCondor has no queues", queue.name()));
        new ExportOmissions(cluster, "HTCondor", notes)
                .tagDetails()
                .resourcesBut(ResourceKind.CORES, ResourceKind.MEMORY, ResourceKind.GPUS)
                .rules()
                .allSettings()
                .outages()
                .fabric("; scheduling groups stand for them")
                .nodes(
                        "states and reasons are not part of the configuration; use condor_drain",
                        spec -> !spec.condition().equals(Condition.UP))
                .nodes(
                        "HTCondor finds a GPU's type and memory itself, so they are not written",
                        spec -> !spec.hardware().amounts(ResourceKind.GPUS).stream()
                                .allMatch(gpu -> gpu.type().isEmpty() && gpu.memoryMiB() == 0))
                .nodes(
                        "HTCondor has no machines without cores, so these get one and start no job",
                        spec -> spec.hardware().cores() == 0)
                .passthroughExcept(PassthroughSettings.Dialect.HTCONDOR);
        return notes.export("HTCondor", files);
    }

    /** The lines that narrow START, where the node's queues admitted only some. */
    private List<String> startRestriction(Node node, Optional<NodeAccess> restricted) {
        if (node.hardware().cores() == 0) {
            return List.of("START = False");
        }
        return restricted
                .map(access -> {
                    String cause = String.join(" and ", access.causes());
                    if (access.users().isEmpty()) {
                        notes.add(
                                "HTCondor cannot express the " + cause
                                        + " of their queues, so these machines are written closed",
                                node.name());
                        return List.of(
                                "# Closed, since HTCondor cannot express the " + cause + " of its queues.",
                                "START = False");
                    }
                    notes.add(
                            "START is narrowed to the users that the " + cause + " of their queues list", node.name());
                    return List.of("START = ($(START)) && stringListMember(TARGET.Owner, "
                            + string(String.join(",", access.users())) + ")");
                })
                .orElse(List.of());
    }

    private Kind kind(NodeSpec spec, String group, List<String> tags, List<String> ownLines) {
        Map<String, String> published = new TreeMap<>(NaturalOrder.NAMES);
        tags.forEach(tag -> published.put(tag, "True"));
        spec.attributes().forEach((name, value) -> {
            if (SlotAttributes.isDetected(name)) {
                notes.add("HTCondor finds these attributes itself, so they are not written", name);
            } else {
                published.put(attributeNames.of(name), literal(name, value));
            }
        });
        long gpus = spec.hardware().amount(ResourceKind.GPUS);
        return new Kind(
                spec.hardware()
                        .with(
                                ResourceKind.GPUS,
                                gpus == 0
                                        ? List.of()
                                        : List.of(ResourceKind.GPUS.devices(
                                                "", Math.min(gpus, ResourceKind.GPUS.mostCount()), 0))),
                group,
                published,
                ownLines);
    }

    private String literal(String name, Attribute value) {
        if (value instanceof Attribute.Quantity) {
            return value.text();
        }
        if (!(value instanceof Attribute.Text)
                || UNWRITABLE.matcher(value.text()).find()) {
            notes.add(
                    "a flag is a tag, a size a number of MB, a list one text, and a text has no backslash, line break or $$, so these attributes read back otherwise",
                    name);
        }
        if (value instanceof Attribute.Size size) {
            return Long.toString(size.bytes() / Sizes.MIB);
        }
        return value instanceof Attribute.Flag
                ? value.text()
                : string(
                        value instanceof Attribute.Several several ? String.join(",", several.values()) : value.text());
    }

    /** Every dollar sign is protected, since the configuration expands macros inside quotes too. */
    private static String string(String text) {
        return '"'
                + UNWRITABLE.matcher(text).replaceAll("_").replace("\"", "\\\"").replace("$", "$(DOLLAR)")
                + '"';
    }

    private List<String> configuration(Kind kind, List<String> machines) {
        Hardware hardware = kind.hardware();
        List<String> lines = new ArrayList<>(List.of(MACHINES + " = " + HostList.fold(machines)));
        if (hardware.equals(Hardware.UNKNOWN)) {
            machines.forEach(name -> notes.add(
                    "nothing is known of the hardware of these machines, so HTCondor counts their cores itself", name));
        } else {
            lines.add("NUM_CPUS = " + Math.max(1, hardware.cores()));
        }
        if (hardware.memoryMiB() > Integer.MAX_VALUE) {
            notes.refuse("condor_startd does not start with more than " + Words.number(Integer.MAX_VALUE)
                    + " MB of memory, as on " + HostList.brief(machines));
        }
        if (hardware.memoryMiB() > 0) {
            lines.add("MEMORY = " + hardware.memoryMiB());
        }
        if (hardware.amount(ResourceKind.GPUS) > 0) {
            lines.addAll(List.of(GPUS + " = " + hardware.amount(ResourceKind.GPUS), "use feature : GPUs"));
        }
        String scheduler = cluster.settings()
                .passthrough()
                .of(PassthroughSettings.Dialect.HTCONDOR)
                .getOrDefault("DedicatedScheduler", "");
        if (scheduler.isEmpty() || scheduler.contains("$(CONDOR_HOST)")) {
            notes.add(
                    "a machine that names no DedicatedScheduler gets the one on CONDOR_HOST; change that if parallel jobs are submitted elsewhere");
        }
        lines.addAll(List.of(
                "",
                "if ! defined DedicatedScheduler",
                "DedicatedScheduler = "
                        + (scheduler.isEmpty() || scheduler.contains("$(CONDOR_HOST)")
                                ? "\"DedicatedScheduler@$(CONDOR_HOST)\""
                                : string(scheduler)),
                "endif"));
        Map<String, String> published = new LinkedHashMap<>();
        if (!kind.group().isEmpty()) {
            published.put(AdKey.PARALLEL_SCHEDULING_GROUP.attribute(), string(kind.group()));
        }
        published.putAll(kind.published());
        published.forEach((name, value) -> lines.add(name + " = " + value));
        lines.add(Stream.concat(
                        Stream.of("STARTD_ATTRS = $(STARTD_ATTRS)", "DedicatedScheduler"), published.keySet().stream())
                .collect(Collectors.joining(", ")));
        lines.addAll(kind.ownLines());
        lines.addAll(List.of(
                "",
                "# A graceful drain lets running jobs finish. At all other times the retirement time is as it was.",
                Retirement.SETTING));
        return lines;
    }

    /** The example takes the commonest size of node, and no more of them than one group has. */
    private List<String> submitFile() {
        Map<Integer, List<Integer>> byCores = IntStream.range(0, groups.length)
                .boxed()
                .collect(Collectors.groupingBy(
                        node -> Math.max(1, cluster.nodes().get(node).hardware().cores()),
                        TreeMap::new,
                        Collectors.toList()));
        Map.Entry<Integer, List<Integer>> commonest = Collections.max(
                byCores.entrySet(),
                Comparator.comparingInt(size -> size.getValue().size()));
        int cores = commonest.getKey();
        Map<String, Long> perGroup = commonest.getValue().stream()
                .collect(Collectors.groupingBy(node -> groups[node], Collectors.counting()));
        long ungrouped = Objects.requireNonNullElse(perGroup.remove(""), 0L);
        long nodes = Math.min(
                perGroup.values().stream().max(Long::compare).orElse(ungrouped), (EXAMPLE_RANKS + cores - 1) / cores);
        List<String> lines = new ArrayList<>(List.of(
                "# " + Words.count(nodes * cores, "rank")
                        + ". machine_count counts slots, so each slot asks for all of a node's cores.",
                "universe = parallel",
                "executable = openmpiscript",
                "arguments = my_mpi_program",
                "transfer_input_files = my_mpi_program",
                "should_transfer_files = yes",
                "when_to_transfer_output = on_exit",
                "machine_count = " + nodes,
                "request_cpus = " + cores,
                "requirements = (TARGET.TotalCpus == " + cores + ")"));
        if (!perGroup.isEmpty()) {
            lines.add("+WantParallelSchedulingGroups = True");
        }
        lines.addAll(List.of("log = mpi.log", "output = mpi.out.$(Node)", "error = mpi.err.$(Node)", "queue"));
        return lines;
    }
}
