package org.placewright.model.format.slurmplan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.BlockSettings;
import org.placewright.model.format.plan.Change;
import org.placewright.model.format.plan.Definitions;
import org.placewright.model.format.plan.Subject;
import org.placewright.model.format.slurm.SlurmDefinitions;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Makes the edits of slurm.conf, gres.conf and topology.conf that take them from the present definitions to the wanted ones. */
record ConfPatch(LinePatch.Task task) {

    /** The kinds are those that these files speak of. */
    void run(Set<Subject.Kind> kinds) {
        String main = task.tree().units().stream()
                .map(ConfTree.Unit::name)
                .filter(name -> !name.matches("gres.conf|topology.conf"))
                .findFirst()
                .orElse(ConfTree.SLURM_CONF);
        if (kinds.contains(Subject.Kind.NODE)) {
            new LinePatch(task, Subject.Kind.NODE, "NodeName").run(main);
            downNodes();
        }
        if (kinds.contains(Subject.Kind.QUEUE)) {
            new LinePatch(task, Subject.Kind.NODE_SET, "NodeSet").run(main);
            Map<String, Optional<List<String>>> sets = new HashMap<>();
            new LinePatch(task, Subject.Kind.QUEUE, "PartitionName", name -> sets.computeIfAbsent(name, this::nodesOf))
                    .run(main);
        }
        if (kinds.contains(Subject.Kind.GRES)) {
            gres();
        }
        if (task.tree().yaml().isEmpty()) {
            new LinePatch(task, Subject.Kind.SWITCH, "SwitchName").run(ConfTree.TOPOLOGY_CONF);
            new LinePatch(task, Subject.Kind.BLOCK, "BlockName").run(ConfTree.TOPOLOGY_CONF);
            settings(
                    task.present().changesTo(task.wanted(), Subject.Kind.TOPOLOGY.only()).stream()
                            .filter(change -> change.key().equals(BlockSettings.SIZES))
                            .toList(),
                    task.tree()
                            .statements("blockname")
                            .map(ConfStatement::file)
                            .findFirst()
                            .orElse(ConfTree.TOPOLOGY_CONF));
        }
        settings(task.present().changesTo(task.wanted(), Subject.Kind.CONTROLLER.only()), main);
    }

    /** Those that ALL or a node set will have. */
    private Optional<List<String>> nodesOf(String name) {
        Subject set = Subject.Kind.NODE_SET.named(name);
        if (!task.wanted().has(set)) {
            return Optional.of(name)
                    .filter("ALL"::equalsIgnoreCase)
                    .map(all -> task.wanted().names(Subject.Kind.NODE));
        }
        String listed = task.wanted().get(set, SlurmDefinitions.NODES);
        String feature = task.wanted().get(set, "Feature");
        return Optional.of(Stream.concat(
                        HostList.expand(listed.equals("ALL") ? "" : listed).stream(),
                        task.wanted().names(Subject.Kind.NODE).stream()
                                .filter(node -> listed.equals("ALL")
                                        || Words.list(task.wanted()
                                                        .get(Subject.Kind.NODE.named(node), SlurmDefinitions.FEATURES))
                                                .contains(feature)))
                .toList());
    }

    /** A node that goes, or that gets another state on its own line, leaves the DownNodes lines. */
    private void downNodes() {
        task.tree()
                .statements("downnodes")
                .filter(line -> !line.subject().equalsIgnoreCase("ALL"))
                .forEach(line -> keepOnly(
                        line,
                        "DownNodes",
                        name -> task.present().changesTo(task.wanted(), Subject.Kind.NODE.named(name)).stream()
                                .noneMatch(change ->
                                        change.removes() || change.key().equalsIgnoreCase("State"))));
    }

    private void keepOnly(ConfStatement line, String key, Predicate<String> stays) {
        String written = line.get(key).orElse("");
        List<String> names = HostList.expand(written).stream().filter(stays).toList();
        if (names.isEmpty()) {
            task.edits().remove(line);
        } else {
            task.edits().change(line, Map.of(key, Optional.of(Lists.ofHosts(written, names))));
        }
    }

    /** A node whose lines change leaves those that it no longer has, and gets the new ones. */
    private void gres() {
        noteGeneralGpus();
        Map<String, List<String>> lacking = new LinkedHashMap<>();
        Stream.of(task.present(), task.wanted())
                .flatMap(side -> side.names(Subject.Kind.GRES).stream())
                .filter(node -> !gresLines(task.present(), node).equals(gresLines(task.wanted(), node)))
                .forEach(node -> lacking.put(node, new ArrayList<>(gresLines(task.wanted(), node))));
        task.tree()
                .statements("gres")
                .filter(line -> line.get("NodeName").isPresent())
                .forEach(line -> {
                    Map<String, String> own = Definitions.settings(line.settings());
                    own.remove("NodeName");
                    keepOnly(
                            line,
                            "NodeName",
                            node -> !lacking.containsKey(node)
                                    || lacking.get(node)
                                            .removeIf(text -> Definitions.settings(SlurmDefinitions.parsed(text))
                                                    .equals(own)));
                });
        lacking.keySet().stream()
                .collect(Collectors.groupingBy(
                        node -> lacking.getOrDefault(node, List.of()), LinkedHashMap::new, Collectors.toList()))
                .forEach((lines, nodes) -> lines.forEach(line -> {
                    task.edits().addTo("gres", ConfTree.GRES_CONF, "NodeName=" + Lists.folded(nodes) + " " + line);
                    task.notes()
                            .add(
                                    "Check the new lines of gres.conf against the nodes, since the design does not know their device files.");
                }));
    }

    /** A line without NodeName holds on every node, so no edit of it is right for only some. */
    private void noteGeneralGpus() {
        List<String> nodes = task.wanted().names(Subject.Kind.NODE).stream()
                .map(Subject.Kind.NODE::named)
                .filter(node -> task.wanted().get(node, "Gres").contains("gpu")
                        && !task.wanted()
                                .get(node, "Gres")
                                .equals(task.present().get(node, "Gres")))
                .map(Subject::name)
                .toList();
        task.tree()
                .statements("gres")
                .filter(line -> !nodes.isEmpty()
                        && line.get("NodeName").isEmpty()
                        && line.get("Name").filter("gpu"::equalsIgnoreCase).isPresent())
                .findFirst()
                .ifPresent(line -> task.notes()
                        .add(line.place() + " gives every node the same GPUs, and stays as it is. Unless it is true of "
                                + HostList.brief(nodes)
                                + ", change it first, since Slurm drains a node that reports too few."));
    }

    private static List<String> gresLines(Definitions definitions, String node) {
        return definitions
                .get(Subject.Kind.GRES.named(node), SlurmDefinitions.GRES_LINES)
                .lines()
                .sorted()
                .toList();
    }

    /** Settings that belong to no node or partition. Slurm takes the last of several, so only that one gets a new value. */
    private void settings(List<Change> changes, String file) {
        List<ConfStatement> lines = task.tree().units().stream()
                .flatMap(unit -> unit.statements().stream())
                .filter(
                        line -> !line.kind()
                                .matches(
                                        "|gres|nodename|partitionname|nodeset|downnodes|switchname|blockname|ringname|frontendname"))
                .toList();
        Map<ConfStatement, Map<String, Optional<String>>> edits = new LinkedHashMap<>();
        for (Change change : changes) {
            List<ConfStatement> stating = lines.stream()
                    .filter(line -> line.get(change.key()).isPresent())
                    .toList();
            if (change.after().isEmpty()) {
                stating.forEach(line ->
                        edits.computeIfAbsent(line, any -> new HashMap<>()).put(change.key(), Optional.empty()));
            } else if (stating.isEmpty()) {
                String text = change.key() + "=" + SlurmDefinitions.spelt(change.after());
                String family = change.key().split("(?<=[a-z])(?=[A-Z])", 2)[0].toLowerCase(Locale.ROOT);
                lines.stream()
                        .filter(line -> line.kind().startsWith(family))
                        .reduce((earlier, later) -> later)
                        .ifPresentOrElse(
                                kin -> task.edits().addBelow(kin, text),
                                () -> task.edits().append(file, text));
            } else {
                ConfStatement last = stating.get(stating.size() - 1);
                boolean isOrdered = change.key().equals(BlockSettings.SIZES);
                edits.computeIfAbsent(last, any -> new HashMap<>())
                        .put(
                                change.key(),
                                Optional.of(
                                        isOrdered
                                                ? change.after()
                                                : Lists.ofWords(
                                                        last.get(change.key()).orElse(""),
                                                        change.after(),
                                                        String::equalsIgnoreCase)));
            }
        }
        edits.forEach(task.edits()::change);
    }
}
