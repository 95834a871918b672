package org.placewright.model.format.slurmplan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.ChangeText;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.HostList;

/**
 * Edits the lines that define one kind of subject, such as nodes or partitions. A line is changed in place where all that it defines
 * changes alike, and is otherwise split. A subject that must lose a setting which a DEFAULT line gives it is defined above that line.
 */
final class LinePatch {
    private static final List<String> LEADING_KEYS = List.of(
            "NodeAddr",
            "CPUs",
            "Boards",
            "Sockets",
            "SocketsPerBoard",
            "CoresPerSocket",
            "ThreadsPerCore",
            "RealMemory",
            "Nodes",
            "Default");

    /**
     * What all the patches of one plan share.
     *
     * @param inherits whether a new subject takes the unmodelled settings of DEFAULT lines
     */
    record Task(
            ConfTree tree,
            Definitions present,
            Definitions wanted,
            ConfEdits edits,
            Set<String> notes,
            boolean inherits) {}

    private final Task task;
    private final Subject.Kind kind;
    private final String nameKey;
    private final Function<String, Optional<List<String>>> nodeSets;
    private final Set<String> added;
    private Defaults defaults = Defaults.NONE;

    LinePatch(Task task, Subject.Kind kind, String nameKey) {
        this(task, kind, nameKey, name -> Optional.empty());
    }

    /** @param nodeSets the nodes that a name in the lines' {@code Nodes} will stand for, if it is not a node's */
    LinePatch(Task task, Subject.Kind kind, String nameKey, Function<String, Optional<List<String>>> nodeSets) {
        this.task = task;
        this.kind = kind;
        this.nameKey = nameKey;
        this.nodeSets = nodeSets;
        added = new LinkedHashSet<>(
                ChangeText.without(task.wanted().names(kind), task.present().names(kind)));
    }

    /** New lines go below the last of their kind, or else at the end of this file. */
    void run(String file) {
        Defaults atLast = Defaults.NONE;
        for (ConfTree.Unit unit : task.tree().units()) {
            defaults = Defaults.NONE;
            for (ConfStatement line : unit.statements()) {
                if (line.kind().equalsIgnoreCase(nameKey)) {
                    if (hasDefaults() && line.isDefault()) {
                        defaults = defaults.with(line);
                    } else {
                        edit(line);
                    }
                    atLast = defaults;
                }
            }
        }
        defaults = atLast;
        if (kind == Subject.Kind.BLOCK) {
            addBlocks(file);
        } else {
            grouped(added, name -> kind == Subject.Kind.NODE ? wanted(name) : name)
                    .forEach(names -> add(names, file));
        }
    }

    private boolean hasDefaults() {
        return kind == Subject.Kind.NODE || kind == Subject.Kind.QUEUE;
    }

    private SortedMap<String, String> wanted(String name) {
        return task.wanted().of(kind.named(name));
    }

    private static Collection<List<String>> grouped(Collection<String> names, Function<String, Object> by) {
        return names.stream()
                .collect(Collectors.groupingBy(by, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private void edit(ConfStatement line) {
        List<String> all = kind == Subject.Kind.NODE ? HostList.expand(line.subject()) : List.of(line.subject());
        List<String> staying =
                all.stream().filter(name -> task.wanted().has(kind.named(name))).toList();
        if (staying.isEmpty()) {
            renameOrRemove(line);
            return;
        }
        List<List<String>> groups = new ArrayList<>(grouped(staying, this::newValues));
        groups.sort(Comparator.comparing(names -> !newValues(names.get(0)).isEmpty()));
        boolean isKept = false;
        for (List<String> names : groups) {
            Map<String, Optional<String>> edits = edits(line, names);
            if (names.size() < all.size()) {
                edits.put(nameKey, Optional.of(Lists.ofHosts(line.subject(), names)));
                ownShares(line, all, names).forEach(edits::putIfAbsent);
            }
            List<String> lost = edits.keySet().stream()
                    .filter(key -> edits.getOrDefault(key, Optional.empty()).isEmpty())
                    .toList();
            List<String> binding = defaults.binding(lost);
            if (!binding.isEmpty()) {
                addAboveDefaults(names, binding);
                continue;
            }
            lost.stream()
                    .filter(defaults.settings()::containsKey)
                    .forEach(key -> edits.put(key, Defaults.neutral(key)));
            if (isKept) {
                task.edits().copyBelow(line, edits);
            } else {
                task.edits().change(line, edits);
                isKept = true;
            }
        }
        if (!isKept) {
            task.edits().remove(line);
        }
    }

    /** A line keeps its place and its comments if a new subject is the same but for its name. */
    private void renameOrRemove(ConfStatement line) {
        Optional<String> successor = kind == Subject.Kind.BLOCK
                ? Optional.empty()
                : added.stream()
                        .filter(name -> wanted(name).equals(task.present().of(kind.named(line.subject())))
                                && wanted(name).values().stream()
                                        .noneMatch(value -> value.contains(PassthroughSettings.NODE_NAME)))
                        .findFirst();
        if (successor.isEmpty()) {
            task.edits().remove(line);
            return;
        }
        added.remove(successor.get());
        Map<String, Optional<String>> edits = new HashMap<>(Map.of(nameKey, successor));
        nodesOfPartition(line, successor.get())
                .ifPresent(nodes -> edits.put(SlurmDefinitions.NODES, Optional.of(nodes)));
        task.edits().change(line, edits);
    }

    private Map<String, String> newValues(String name) {
        return task.present().changesTo(task.wanted(), kind.named(name)).stream()
                .collect(Collectors.toMap(Change::key, Change::after));
    }

    private Map<String, Optional<String>> edits(ConfStatement line, List<String> names) {
        Map<String, Optional<String>> edits = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, String> wanted = wanted(names.get(0));
        newValues(names.get(0))
                .forEach((key, value) -> edits.put(
                        key,
                        Optional.of(value)
                                .filter(any -> !value.isEmpty())
                                .map(any -> newValue(line, key, value, names))));
        if (kind == Subject.Kind.QUEUE) {
            edits.remove(SlurmDefinitions.NODES);
            nodesOfPartition(line, names.get(0))
                    .ifPresent(nodes -> edits.put(SlurmDefinitions.NODES, Optional.of(nodes)));
            // The old Priority sets both of the newer keys.
            if (stated(line, "Priority").isPresent()
                    && (edits.containsKey("PriorityTier") || edits.containsKey("PriorityJobFactor"))) {
                edits.put("Priority", Optional.empty());
                Stream.of("PriorityTier", "PriorityJobFactor")
                        .forEach(key -> edits.put(key, Optional.ofNullable(wanted.get(key))));
            }
        }
        if (edits.containsKey("CPUs")) {
            SlurmDefinitions.LAYOUT.stream()
                    .filter(key -> !wanted.containsKey(key) && stated(line, key).isPresent())
                    .forEach(key -> edits.put(key, Optional.empty()));
        }
        if (edits.containsKey("DownNodes")) {
            throw line.place()
                    .error("the state of the cloud nodes " + HostList.brief(names)
                            + " needs a DownNodes line; change that by hand, and import the files again");
        }
        return edits;
    }

    private Optional<String> stated(ConfStatement line, String key) {
        return line.get(key).or(() -> Optional.ofNullable(defaults.settings().get(key)));
    }

    private String newValue(ConfStatement line, String key, String value, List<String> names) {
        String written = stated(line, key).orElse("");
        if (key.equals(SlurmDefinitions.FEATURES)) {
            return Lists.ofWords(written, value, String::equals);
        }
        boolean listsHosts = key.matches("Nodes|Switches") && !value.equals("ALL");
        return listsHosts ? Lists.ofHosts(written, HostList.expand(value)) : forEachNode(value, names);
    }

    /** Empty if what is written still holds. It may not, even where the partition stays as it is, since ALL and node sets follow the nodes. */
    private Optional<String> nodesOfPartition(ConfStatement line, String name) {
        String written = stated(line, SlurmDefinitions.NODES).orElse("");
        if (kind != Subject.Kind.QUEUE) {
            return Optional.empty();
        }
        String nodes = Lists.ofHosts(
                written, HostList.expand(wanted(name).getOrDefault(SlurmDefinitions.NODES, "")), nodeSets);
        if (nodes.equals(written)) {
            return Optional.empty();
        }
        ChangeText.without(HostList.expand(written), HostList.expand(nodes)).stream()
                .filter(set -> nodeSets.apply(set).isPresent())
                .forEach(set -> task.notes()
                        .add("The queue " + name + " no longer follows " + set
                                + ", which would give it nodes that it lacks in the design."));
        return Optional.of(nodes);
    }

    private static String forEachNode(String value, List<String> names) {
        return value.contains(PassthroughSettings.NODE_NAME)
                ? HostList.foldInOrder(names.stream()
                        .map(name -> value.replace(PassthroughSettings.NODE_NAME, name))
                        .toList())
                : value;
    }

    /** Some nodes' part of the addresses and ports that a line lists for all of its nodes. */
    private Map<String, Optional<String>> ownShares(ConfStatement line, List<String> all, List<String> names) {
        Map<String, Optional<String>> shares = new HashMap<>();
        Set<String> own = Set.copyOf(names);
        for (String key : line.settings().keySet()) {
            String written = line.get(key).orElse("");
            if (SlurmDefinitions.PER_NODE.contains(key.toLowerCase(Locale.ROOT))) {
                boolean isPorts = written.matches("[0-9,-]+");
                List<String> values = HostList.expand(isPorts ? "[" + written + "]" : written);
                if (values.size() > 1) {
                    String share = HostList.foldInOrder(IntStream.range(0, Math.min(all.size(), values.size()))
                            .filter(at -> own.contains(all.get(at)))
                            .mapToObj(values::get)
                            .toList());
                    shares.put(
                            key,
                            Optional.of(isPorts ? share.replaceAll("[\\[\\]]", "") : share)
                                    .filter(text -> !text.isEmpty()));
                }
            }
        }
        return shares;
    }

    private void add(List<String> names, String file) {
        SortedMap<String, String> wanted = wanted(names.get(0));
        List<String> binding = defaults.binding(defaults.settings().keySet()).stream()
                .filter(key -> !wanted.containsKey(key) && !mayInherit(key))
                .toList();
        if (binding.isEmpty()) {
            task.edits().addTo(nameKey.toLowerCase(Locale.ROOT), file, text(names, defaults));
        } else {
            addAboveDefaults(names, binding);
        }
    }

    private boolean mayInherit(String key) {
        return task.inherits()
                && !SlurmDefinitions.LAYOUT.contains(key.toLowerCase(Locale.ROOT))
                && !key.matches("(?i)DefaultTime|Priority|OverSubscribe");
    }

    private void addAboveDefaults(List<String> names, List<String> binding) {
        // Earlier DEFAULT lines may set what the subject does not have either.
        List<String> unwanted = Stream.concat(
                        binding.stream(),
                        defaults.binding(defaults.settings().keySet()).stream()
                                .filter(key -> !wanted(names.get(0)).containsKey(key)))
                .distinct()
                .toList();
        Defaults earlier = defaults.before(unwanted);
        ConfStatement first = defaults.lines().get(earlier.lines().size());
        for (List<String> alike : grouped(names, this::wanted)) {
            task.edits().addAbove(first, text(alike, earlier));
        }
        task.notes()
                .add("The line for " + kind.label() + " " + HostList.brief(names) + " stands above the DEFAULT line at "
                        + first.place() + ", since the design does not give it that line's "
                        + String.join(", ", binding) + ".");
    }

    /** A whole new line, for a place where these defaults are in force. */
    private String text(List<String> names, Defaults inForce) {
        SortedMap<String, String> settings = new TreeMap<>(wanted(names.get(0)));
        inForce.settings().forEach((key, value) -> {
            if (!settings.remove(key, value)) {
                Defaults.neutral(key)
                        .filter(neutral -> !neutral.equalsIgnoreCase(value))
                        .ifPresent(neutral -> settings.putIfAbsent(key, neutral));
            }
        });
        if (kind == Subject.Kind.QUEUE && !inForce.settings().containsKey("State")) {
            settings.remove("State", "UP");
        }
        String subject = kind == Subject.Kind.NODE ? Lists.folded(names) : names.get(0);
        List<String> inOrder = HostList.expand(subject);
        return settings.entrySet().stream()
                .sorted(Comparator.comparingInt(setting -> LEADING_KEYS.contains(setting.getKey())
                        ? LEADING_KEYS.indexOf(setting.getKey())
                        : LEADING_KEYS.size()))
                .map(setting ->
                        " " + setting.getKey() + "=" + SlurmDefinitions.spelt(forEachNode(setting.getValue(), inOrder)))
                .collect(Collectors.joining("", nameKey + "=" + subject, ""));
    }

    /** Slurm pairs blocks in the order of their lines, so each new one goes before the block that is to follow it. */
    private void addBlocks(String file) {
        Map<String, ConfStatement> lines = task.tree()
                .statements("blockname")
                .collect(Collectors.toMap(ConfStatement::subject, line -> line, (earlier, later) -> earlier));
        List<String> waiting = new ArrayList<>();
        for (String name : HostList.expand(task.wanted().get(Subject.Kind.TOPOLOGY.only(), BlockSettings.ORDER))) {
            ConfStatement line = lines.get(name);
            if (line == null) {
                waiting.add(text(List.of(name), Defaults.NONE));
            } else {
                waiting.forEach(text -> task.edits().addAbove(line, text));
                waiting.clear();
            }
        }
        waiting.forEach(text -> task.edits().addTo("blockname", file, text));
    }
}
