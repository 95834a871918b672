package org.placewright.model.format.slurm;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfModel;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.ImportManifest;
import org.placewright.model.format.slurmrules.ControllerSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/**
 * What each of Slurm's files covers. A line states the defaults of the settings that it leaves out, unless a DEFAULT
 * line may lie in a file that was not given.
 */
final class ConfScopes {
    static final FieldKey PASSTHROUGH = new FieldKey.OfDialect(PassthroughSettings.Dialect.SLURM);

    /** The modelled settings that each key of a node or a partition decides. */
    private static final Map<String, Set<FieldKey>> OF_NODE = Map.of(
            "cpus", Set.of(OfResource.CORES),
            "gres", Set.of(OfResource.GPUS),
            "features", Set.of(Plain.TAGS),
            "feature", Set.of(Plain.TAGS),
            "state", Set.of(Plain.DESIGNED_STATE));

    private static final Map<String, Set<FieldKey>> OF_PARTITION = Map.of(
            "default", FieldKey.of(Settings.DEFAULT, Settings.ASSUMED_DEFAULT),
            "state", FieldKey.of(Settings.ENABLED, Settings.STARTED),
            "maxtime", FieldKey.of(Settings.MAX_TIME),
            "defaulttime", FieldKey.of(Settings.DEFAULT_TIME),
            "minnodes", FieldKey.of(Settings.MIN_NODES),
            "maxnodes", FieldKey.of(Settings.MAX_NODES),
            "priority", FieldKey.of(Settings.PRIORITY),
            "prioritytier", FieldKey.of(Settings.PRIORITY),
            "oversubscribe", FieldKey.of(Settings.WHOLE_NODES),
            "shared", FieldKey.of(Settings.WHOLE_NODES));

    static final Set<FieldKey> OF_WHOLE_PARTITION = FieldKey.plus(all(OF_PARTITION), PASSTHROUGH, Plain.MEMBERS);
    private static final Set<FieldKey> OF_WHOLE_NODE = FieldKey.plus(all(OF_NODE), PASSTHROUGH);
    private static final Set<FieldKey> OF_CONTROLLER = FieldKey.plus(
            ControllerSettings.DERIVED,
            new FieldKey.OfPassthrough(PassthroughSettings.Dialect.SLURM_CONTROLLER, "SuspendExcNodes"),
            new FieldKey.OfPassthrough(PassthroughSettings.Dialect.SLURM_CONTROLLER, "SuspendExcParts"));

    private final ImportBuilder builder;
    private final ImportManifest.Builder manifest;

    /** The file of the latest DEFAULT line of each kind. */
    private final Map<String, String> defaultsFrom = new HashMap<>();

    private final Map<String, Boolean> lackingDefaults = new HashMap<>();
    private final Map<String, Set<String>> kindsIn = new HashMap<>();

    ConfScopes(ImportBuilder builder) {
        this.builder = builder;
        manifest = builder.manifest();
    }

    /** Deferred to the end, when it is known whether every included file was found. */
    void add(ConfLine line) {
        builder.atFinish(() -> addScopes(line));
    }

    private void addScopes(ConfLine line) {
        String file = line.place().file();
        if (TopologyLines.isOne(line)) {
            addTopology(line, manifest);
        } else if (GresLines.isOne(line)) {
            manifest.addScope(
                    file,
                    FileScope.of(
                            FileScope.Subject.EVERYTHING,
                            List.of(),
                            Set.of(new FieldKey.OfDialect(PassthroughSettings.Dialect.SLURM_GRES)),
                            Set.of()));
        } else if (line.kind().equals("nodename") || line.kind().equals("partitionname")) {
            addDefinition(line, file);
        } else if (line.kind().equals("nodeset")) {
            addNodeSets(file);
        } else if (line.kind().equals("downnodes")) {
            manifest.addScope(
                    file,
                    FileScope.of(
                            FileScope.Subject.EVERYTHING,
                            List.of(),
                            Set.of(Plain.DESIGNED_STATE, Plain.STATE),
                            Set.of()));
        } else if (manifest.isComplete()) {
            boolean whole = marksWholeConfiguration(line);
            manifest.addScope(file, FileScope.ofCluster(OF_CONTROLLER, whole ? OF_CONTROLLER : Set.of()));
        }
    }

    /** Files with such a line are a whole configuration, and any others a fragment. */
    static boolean marksWholeConfiguration(ConfLine line) {
        return Stream.of("SelectType", "SlurmctldHost", "ControlMachine")
                .anyMatch(key -> line.get(key).isPresent());
    }

    /** A topology is either a tree or blocks, so a file with one also says that there is none of the other. */
    static void addTopology(ConfLine line, ImportManifest.Builder manifest) {
        String file = line.place().file();
        boolean isSwitch = line.kind().equals("switchname");
        boolean isBlock = line.kind().equals("blockname");
        List<String> nodes =
                isBlock || (isSwitch && line.get("Switches").orElse("").matches("|\\(null\\)"))
                        ? line.hosts("Nodes")
                        : List.of();
        FileScope.ofFabric(isSwitch ? List.of(line.subject()) : List.of(), nodes)
                .forEach(scope -> manifest.addScope(file, scope));
        manifest.addScope(file, FileScope.ofSets(isBlock ? List.of(line.subject()) : List.of(), nodes));
        manifest.addScope(
                file,
                FileScope.ofCluster(
                        Set.of(new FieldKey.OfDialect(PassthroughSettings.Dialect.SLURM_TOPOLOGY)), Set.of()));
    }

    /** The settings that the keys on a partition's line decide. */
    static Set<FieldKey> writtenOfPartition(ConfLine line) {
        return written(line, OF_PARTITION);
    }

    private void addDefinition(ConfLine line, String file) {
        if (line.subject().equalsIgnoreCase("DEFAULT")) {
            defaultsFrom.put(line.kind(), file);
            return;
        }
        boolean inherits = !defaultsFrom.getOrDefault(line.kind(), file).equals(file);
        if (inherits) {
            manifest.inherits(file);
        }
        boolean whole = manifest.isComplete()
                && (inherits || !lackingDefaults.computeIfAbsent(file, this::inheritedFromAbsentFile));
        if (line.kind().equals("nodename")) {
            manifest.addScope(
                    file,
                    FileScope.of(
                            FileScope.Subject.NODES,
                            line.hosts("NodeName"),
                            whole
                                    ? Set.of(OfResource.MEMORY, OfModel.GPUS, Plain.STATE)
                                    : line.get("State").isPresent() ? Set.of(Plain.STATE) : Set.of(),
                            whole ? OF_WHOLE_NODE : written(line, OF_NODE)));
        } else {
            Set<FieldKey> written = manifest.isComplete() && line.get("Nodes").isPresent()
                    ? FieldKey.plus(writtenOfPartition(line), Plain.MEMBERS)
                    : writtenOfPartition(line);
            manifest.addScope(
                    file,
                    FileScope.of(
                            FileScope.Subject.QUEUES,
                            List.of(line.subject()),
                            Set.of(),
                            whole ? OF_WHOLE_PARTITION : written));
        }
        if (whole && line.kind().equals("partitionname")) {
            manifest.addScope(
                    file,
                    FileScope.ofCluster(
                            Set.of(new FieldKey.OfPassthrough(
                                    PassthroughSettings.Dialect.SLURM_CONTROLLER, PartitionLines.UNUSED_DEFAULTS)),
                            Set.of()));
        }
        Set<String> kinds = kindsIn.computeIfAbsent(file, key -> new HashSet<>());
        if (kinds.add(line.kind()) && kinds.size() == 2) {
            addNodeSets(file);
        }
    }

    private void addNodeSets(String file) {
        if (manifest.isComplete()) {
            manifest.addScope(
                    file,
                    FileScope.ofCluster(
                            Set.of(new FieldKey.OfDialect(PassthroughSettings.Dialect.SLURM_NODESETS)), Set.of()));
        }
    }

    /** Whether the file had defaults from another last time, and now comes without the file that included it. */
    private boolean inheritedFromAbsentFile(String file) {
        return builder.previousManifest().files().stream()
                .anyMatch(old -> old.inherits()
                        && old.fileName().equals(ImportManifest.fileNameOf(file))
                        && !manifest.isIncluded(file)
                        && !old.includedBy().isEmpty());
    }

    private static Set<FieldKey> written(ConfLine line, Map<String, Set<FieldKey>> byKey) {
        return line.pairs().stream()
                .flatMap(pair -> byKey.getOrDefault(pair.key().toLowerCase(Locale.ROOT), Set.of()).stream())
                .collect(Collectors.toSet());
    }

    private static Set<FieldKey> all(Map<String, Set<FieldKey>> byKey) {
        return byKey.values().stream().flatMap(Set::stream).collect(Collectors.toSet());
    }
}
