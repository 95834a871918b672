package org.placewright.model.format.slurm;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.Line;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.FormatReader;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.slurmrules.ControllerSettings;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmTime;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Words;

/** Reads slurm.conf, gres.conf and the topology. Each line says what it is, so the files' names and order do not matter. */
public final class SlurmReader implements FormatReader {
    private static final Pattern SIGNATURE = Pattern.compile(
            "(?im)^[ \\t]*(?:# Priorities, preemption and licences of |(?:NodeName|PartitionName|NodeSet|DownNodes|SwitchName|BlockName|BlockSizes|RingName|ClusterName|SlurmctldHost|ControlMachine|GresTypes|AutoDetect|SelectType|TopologyPlugin)[ \\t]*=|Name=(?:(?:gpu|mps|shard|mic|nic)\\b|[\\w-]+[ \\t]+(?:Count|Type|Files?|MultipleFiles|Flags|Cores|CPUs)=)|include[ \\t]+\\S+[ \\t]*(?:#.*)?$)");

    @Override
    public FormatFamily family() {
        return FormatFamily.SLURM;
    }

    @Override
    public Optional<String> recognise(SourceFile file) {
        return TopologyYaml.isOne(file)
                ? Optional.of("Slurm's topology.yaml")
                : Optional.of("Slurm configuration").filter(kind -> file.shows(SIGNATURE));
    }

    @Override
    public List<PartialCluster> read(List<SourceFile> files, ImportBuilder builder) {
        NodeLines nodes = new NodeLines(builder);
        PartitionLines partitions = new PartitionLines(builder);
        TopologyLines topology = new TopologyLines(builder);
        GresLines gres = new GresLines(builder);
        List<ConfLine> settings = new ArrayList<>();
        List<SourceFile> yaml = files.stream().filter(TopologyYaml::isOne).toList();
        List<SourceFile> confs =
                files.stream().filter(file -> !yaml.contains(file)).toList();
        Map<SourceFile, Doc> documents = new LinkedHashMap<>();
        yaml.forEach(file -> documents.put(file, DocReader.read(file)));
        InputSizeGuard.take(count -> {
            ConfSizeCheck lines = new ConfSizeCheck(count);
            confs.forEach(file -> ConfFiles.scan(file, builder, lines::add));
            documents.values().forEach(document -> TopologyYaml.count(document, count));
            lines.finish();
        });
        ConfScopes scopes = new ConfScopes(builder);
        List<ConfFiles.Unit> units = ConfFiles.read(confs, builder);
        boolean hasDefaultMemory = hasDefaultMemory(units, builder);
        for (ConfFiles.Unit unit : units) {
            nodes.startFile(hasDefaultMemory);
            partitions.startFile();
            boolean isGres = ConfCheck.sourceNamed(unit.file()).equals(Optional.of(Line.Source.GRES_CONF))
                    && unit.lines().stream().anyMatch(GresLines::isOne);
            for (ConfLine line : unit.lines()) {
                if (TopologyLines.isOne(line) && !yaml.isEmpty()) {
                    builder.warn(
                            new Place(line.place().file(), 0),
                            "as in Slurm, topology.conf is ignored beside a topology.yaml");
                } else if (TopologyLines.isOne(line)) {
                    topology.add(line);
                    scopes.add(line);
                } else {
                    scopes.add(line);
                    switch (isGres || GresLines.isOne(line) ? "gres" : line.kind()) {
                        case "gres" -> gres.add(line);
                        case "nodename" -> nodes.add(line);
                        case "downnodes" -> nodes.addDown(line);
                        case "partitionname" -> partitions.add(line);
                        case "nodeset" -> partitions.addNodeSet(line);
                        default -> settings.add(line);
                    }
                }
            }
        }
        documents.forEach((file, document) -> {
            ConfScopes.addTopology(new ConfLine(file.place(0), List.of()), builder.manifest());
            TopologyYaml.read(document, builder).forEach(line -> {
                topology.add(line);
                scopes.add(line);
            });
        });
        builder.previous().ifPresent(earlier -> nodes.keepDefaultMemory(earlier.nodes()));
        gres.applyTo(nodes.specs());
        nodes.finish();
        partitions.finish(nodes);
        topology.finish();
        readSettings(
                new ConfLine(
                        files.get(0).place(0),
                        settings.stream().flatMap(line -> line.pairs().stream()).toList()),
                topology,
                builder);
        readRules(settings, builder);
        ConfCheck check = new ConfCheck();
        checked(units, builder).forEach(unit -> check.add(unit.file(), unit.asInSlurm()));
        documents.values().forEach(check::addYaml);
        return builder.finish(family(), files).stream()
                .map(part -> ImportFaults.addTo(part, check, topology.isHypercube(), builder))
                .toList();
    }

    /** Whether a node without RealMemory is known to have Slurm's default. It is not if a DEFAULT line may lie in another file, or if an old Slurm asks the node itself. */
    private static boolean hasDefaultMemory(List<ConfFiles.Unit> units, ImportBuilder builder) {
        Predicate<ConfLine> leavesOpen = line -> line.get("FastSchedule").equals(Optional.of("0"))
                || (line.get("NodeName").filter("DEFAULT"::equalsIgnoreCase).isPresent()
                        && line.get("RealMemory").isPresent()
                        && units.stream()
                                        .filter(unit -> unit.lines().stream()
                                                .anyMatch(other ->
                                                        other.kind().equals("nodename") && !GresLines.isOne(other)))
                                        .count()
                                > 1);
        return builder.manifest().isComplete()
                && units.stream().anyMatch(ConfFiles.Unit::isWhole)
                && units.stream().flatMap(unit -> unit.lines().stream()).noneMatch(leavesOpen);
    }

    /** Slurm reads one configuration, so an old copy beside slurm.conf is no fault of it. */
    private static List<ConfFiles.Unit> checked(List<ConfFiles.Unit> units, ImportBuilder builder) {
        Optional<ConfFiles.Unit> main = units.stream()
                .filter(unit -> unit.isWhole() && unit.file().endsWith("slurm.conf"))
                .findFirst();
        List<ConfFiles.Unit> checked = new ArrayList<>();
        for (ConfFiles.Unit unit : units) {
            if (unit.isWhole()
                    && main.isPresent()
                    && !unit.file().equals(main.get().file())) {
                builder.warn(
                        new Place(unit.file().toString(), 0),
                        "this is a second whole configuration beside "
                                + main.get().file() + "; the two are joined, and only that one is checked");
            } else {
                checked.add(unit);
            }
        }
        return checked;
    }

    private static void readSettings(ConfLine settings, TopologyLines topology, ImportBuilder builder) {
        Optional<String> name = settings.get("ClusterName").filter(text -> !text.isBlank());
        builder.changeSettings(old -> old.withName(name.orElse(old.name())));
        // It is refused here, where a rule that cannot be read would only be set aside.
        settings.get("PriorityDecayHalfLife", SlurmTime::seconds);
        settings.get("TopologyPlugin")
                .filter(plugin -> topology.isEmpty() && plugin.matches("(?i)topology/(tree|block)"))
                .ifPresent(plugin -> builder.note("TopologyPlugin is " + plugin + ", but no topology.conf was given"));
        Stream.of("SuspendExcNodes", "SuspendExcParts")
                .forEach(key -> settings.get(key)
                        .ifPresent(names -> builder.addPassthrough(
                                PassthroughSettings.Dialect.SLURM_CONTROLLER, Map.of(key, names))));
        Set<String> others = settings.except(Stream.concat(
                                Stream.of(
                                        "clustername",
                                        "selecttype",
                                        "schedulertype",
                                        "topologyplugin",
                                        "grestypes",
                                        "licenses"),
                                PolicyKeys.of(RuleTable.CONFIG, SiteRules.CONFIG_ENTRY).stream()
                                        .map(key -> key.rule().name().toLowerCase(Locale.ROOT)))
                        .collect(Collectors.toSet()))
                .keySet();
        if (!others.isEmpty()) {
            builder.note(Words.count(others.size(), "controller setting", "is", "are")
                    + " not exported, and so left to your slurm.conf: " + String.join(", ", others));
        }
    }

    private static void readRules(List<ConfLine> lines, ImportBuilder builder) {
        ControllerSettings settings = new ControllerSettings();
        lines.forEach(line -> line.pairs().forEach(pair -> settings.add(pair.key(), pair.value())));
        Optional<ConfLine> ofWhole =
                lines.stream().filter(ConfScopes::marksWholeConfiguration).findFirst();
        ofWhole.or(() -> lines.stream().findFirst())
                .ifPresent(line -> settings.addTo(builder, line.place().file(), ofWhole.isPresent()));
    }
}
