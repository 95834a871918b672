package org.placewright.model.format.slurm;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** The PartitionName and NodeSet lines of slurm.conf. */
final class PartitionLines {
    static final Set<String> MODELLED = Set.of(
            "partitionname",
            "nodes",
            "default",
            "state",
            "maxtime",
            "defaulttime",
            "minnodes",
            "maxnodes",
            "priority",
            "prioritytier");

    /** A DEFAULT line that no partition follows is kept under this key, so that it limits those that are added. */
    static final String UNUSED_DEFAULTS = "PartitionName=DEFAULT";

    private enum State {
        UP,
        DOWN,
        DRAIN,
        INACTIVE
    }

    private final ImportBuilder builder;
    private final Map<String, ConfLine> partitions = new LinkedHashMap<>();
    private final Map<String, ConfLine> nodeSets = new LinkedHashMap<>();
    private ConfLine defaults = new ConfLine(Doc.NOWHERE, List.of());

    private String lastDefaults = "";

    PartitionLines(ImportBuilder builder) {
        this.builder = builder;
    }

    void startFile() {
        defaults = new ConfLine(Doc.NOWHERE, List.of());
    }

    void addNodeSet(ConfLine line) {
        nodeSets.putIfAbsent(line.subject(), line);
    }

    void add(ConfLine written) {
        ConfLine own = withoutOldPriority(written);
        // Parsed here too, so that a bad value in a DEFAULT line is reported at that line.
        queue(own, Members.NONE);
        if (own.subject().equalsIgnoreCase("DEFAULT")) {
            defaults = own.over(defaults);
            lastDefaults = defaults.pairs().stream()
                    .skip(1)
                    .map(pair -> ConfLine.setting(pair.key(), pair.value()))
                    .collect(Collectors.joining(" "));
        } else {
            partitions.put(own.subject(), own.over(defaults));
        }
    }

    void finish(NodeLines nodes) {
        String earlierDefault = "";
        for (ConfLine line : partitions.values()) {
            boolean all = line.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent();
            Queue queue = queue(
                    line,
                    all
                            ? Members.ALL
                            : new Members.Listed(line.hosts("Nodes").stream()
                                    .distinct()
                                    .flatMap(name -> resolve(name, nodes))
                                    .toList()));
            if (queue.is(Settings.DEFAULT)) {
                if (!earlierDefault.isEmpty()) {
                    builder.mistake(
                            line.place(),
                            "partition " + Words.quote(earlierDefault)
                                    + " is also Default=YES; as in Slurm, the last one counts");
                }
                earlierDefault = queue.name();
            }
            builder.addQueue(queue);
        }
        if (partitions.isEmpty() && !lastDefaults.isEmpty()) {
            builder.addPassthrough(PassthroughSettings.Dialect.SLURM_CONTROLLER, Map.of(UNUSED_DEFAULTS, lastDefaults));
        }
        Map<String, String> passthrough = new HashMap<>();
        nodeSets.forEach((name, line) -> passthrough.put(
                name,
                line.pairs().stream()
                        .skip(1)
                        .map(pair -> ConfLine.setting(pair.key(), pair.value()))
                        .collect(Collectors.joining(" "))));
        builder.addPassthrough(PassthroughSettings.Dialect.SLURM_NODESETS, passthrough);
    }

    /** The old Priority= sets both the tier and the factor, and so overrides either from a DEFAULT line. */
    private static ConfLine withoutOldPriority(ConfLine line) {
        List<ConfLine.Pair> both = line.count("Priority", 0, 65_535).stream()
                .flatMap(value -> Stream.of("Priority", "PriorityTier", "PriorityJobFactor")
                        .map(key -> new ConfLine.Pair(key, value.toString())))
                .toList();
        return line.over(new ConfLine(line.place(), both));
    }

    /** Partitions may be given without the files that define their nodes and node sets, which are then as they were. */
    private Stream<String> resolve(String name, NodeLines nodes) {
        ConfLine set =
                nodeSets.containsKey(name) || nodes.specs().containsKey(name) ? nodeSets.get(name) : knownSet(name);
        if (set == null) {
            return Stream.of(name);
        }
        Optional<Cluster> known = builder.existing().filter(any -> nodes.specs().isEmpty());
        List<String> listed = set.get("Nodes").filter("ALL"::equalsIgnoreCase).isPresent()
                ? known.map(cluster -> cluster.nodes().names())
                        .orElseGet(() -> List.copyOf(nodes.specs().keySet()))
                : set.hosts("Nodes");
        List<String> withFeature = set.get("Feature")
                .map(feature -> known.flatMap(cluster ->
                                cluster.tag(feature).map(tag -> cluster.nodes().names(cluster.members(tag))))
                        .orElseGet(() -> nodes.withFeature(feature)))
                .orElse(List.of());
        return Stream.concat(listed.stream(), withFeature.stream());
    }

    private @Nullable ConfLine knownSet(String name) {
        return builder.existing()
                .map(cluster -> cluster.settings()
                        .passthrough()
                        .of(PassthroughSettings.Dialect.SLURM_NODESETS)
                        .get(name))
                .map(settings -> ConfLine.parse(settings, Doc.NOWHERE))
                .orElse(null);
    }

    private static Queue queue(ConfLine line, Members members) {
        State state =
                line.get("State", word -> Words.constant(State.class, word)).orElse(State.UP);
        Map<String, String> passthrough = line.except(MODELLED);
        boolean exclusive = false;
        for (String key : List.of("OverSubscribe", "Shared")) {
            if (line.get(key).filter("EXCLUSIVE"::equalsIgnoreCase).isPresent()) {
                exclusive = true;
                passthrough.remove(key);
            }
        }

        OptionalInt most = line.get("MaxNodes")
                .filter(value -> !SlurmTime.isUnlimited(value))
                .flatMap(value -> line.get("MaxNodes", SlurmValues::nodeCount))
                .map(OptionalInt::of)
                .orElse(OptionalInt.empty());
        OptionalInt fewest = line.get("MinNodes", SlurmValues::nodeCount)
                .filter(count -> count > 0)
                .map(OptionalInt::of)
                .orElse(OptionalInt.empty());
        return line.place()
                .locate(() -> Queue.of(line.subject(), members))
                .with(
                        Settings.DEFAULT,
                        line.get("Default")
                                .filter(value -> value.matches("(?i)yes|true|up|1"))
                                .isPresent())
                .with(Settings.ENABLED, state == State.UP || state == State.DOWN)
                .with(Settings.STARTED, state == State.UP || state == State.DRAIN)
                .with(
                        Settings.PRIORITY,
                        line.count("PriorityTier", 0, 65_535)
                                .map(tier -> Math.min(tier, Settings.MAX_PRIORITY))
                                .orElse(Settings.PRIORITY.defaultValue()))
                .with(Settings.MAX_TIME, time(line, "MaxTime"))
                .with(Settings.DEFAULT_TIME, time(line, "DefaultTime"))
                .with(Settings.MIN_NODES, fewest)
                .with(Settings.MAX_NODES, most)
                .with(Settings.WHOLE_NODES, exclusive)
                .withPassthrough(PassthroughSettings.NOTHING.with(PassthroughSettings.Dialect.SLURM, passthrough));
    }

    private static OptionalLong time(ConfLine line, String key) {
        return line.get(key, SlurmTime::seconds).orElse(OptionalLong.empty());
    }
}
