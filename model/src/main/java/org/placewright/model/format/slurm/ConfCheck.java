package org.placewright.model.format.slurm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.check.slurm.ConfigurationCheck;
import org.placewright.model.check.slurm.Fault;
import org.placewright.model.check.slurm.Line;
import org.placewright.model.check.slurm.Site;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.document.DocReader;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.rules.SlurmVersion;

/** Gathers Slurm's files for a {@link ConfigurationCheck}, whether they are being imported or have just been written. */
final class ConfCheck {
    private static final Map<String, Line.Source> NAMES = Map.of(
            "slurm.conf",
            Line.Source.SLURM_CONF,
            "topology.conf",
            Line.Source.TOPOLOGY_CONF,
            "gres.conf",
            Line.Source.GRES_CONF);

    /** Only {@code scontrol show topology} has these. */
    private static final List<String> PRINTED = List.of("Level", "BlockIndex", "RingIndex");

    private final List<List<Line>> files = new ArrayList<>();
    private final List<TopologyEntry> entries = new ArrayList<>();

    /** The file that Slurm takes one for, if its name tells. */
    static Optional<Line.Source> sourceNamed(Path file) {
        return Optional.ofNullable(NAMES.get(String.valueOf(file.getFileName())));
    }

    /** Takes the lines of a file with those that it includes. Under any name but Slurm's own, a file may hold the lines of several. */
    void add(Path file, List<Line> lines) {
        Optional<Line.Source> named = sourceNamed(file)
                .or(() -> lines.stream()
                        .map(Line::file)
                        .distinct()
                        .flatMap(name -> sourceNamed(Path.of(name)).stream())
                        .findFirst());
        if (named.isEmpty() && lines.stream().anyMatch(line -> PRINTED.stream().anyMatch(line::has))) {
            return;
        }
        List<Line.Source> evident = lines.stream()
                .flatMap(line -> evidentSource(line).stream())
                .distinct()
                .toList();
        // A nodes.conf that is called gres.conf by accident is not what the name says.
        Optional<Line.Source> all = named.filter(source -> evident.isEmpty() || evident.contains(source))
                .or(() -> evident.size() == 1 ? Optional.of(evident.get(0)) : Optional.empty());
        files.add(lines.stream()
                .map(line -> line.in(all.or(() -> evidentSource(line)).orElse(Line.Source.SLURM_CONF)))
                .toList());
    }

    void addYaml(Doc document) {
        document.asList().forEach(entry -> entries.add(TopologyEntry.of(entry.asFields())));
    }

    /** Takes a file of an export. */
    void addWritten(String name, String text) {
        SourceFile file = new SourceFile(Path.of(name), text);
        if (name.endsWith(".yaml")) {
            addYaml(DocReader.read(file));
            return;
        }
        List<Line> lines = new ArrayList<>();
        ConfText.eachStatement(text, statement -> lines.add(ConfSyntax.line(statement, file)));
        lines.removeIf(line -> line.settings().isEmpty());
        add(file.path(), lines);
    }

    /** The known topologies count where these files have none. */
    List<Fault> faults(
            SiteRules rules, Map<String, Site.Topology> known, Optional<SlurmVersion> release, boolean isComplete) {
        Map<String, Site.Topology> topologies = new HashMap<>();
        entries.forEach(entry -> topologies.putIfAbsent(entry.name(), Site.Topology.of(entry.lines())));
        List<Line> units = files.stream()
                .flatMap(List::stream)
                .filter(line -> line.source() == Line.Source.TOPOLOGY_CONF
                        && !line.settings().isEmpty())
                .toList();
        if (entries.isEmpty()) {
            topologies.putAll(units.isEmpty() ? known : Map.of(Site.WITHOUT_YAML, Site.Topology.of(units)));
        }
        ConfigurationCheck check = new ConfigurationCheck(new Site(rules, topologies), release, isComplete);
        files.forEach(lines -> check.add(
                entries.isEmpty()
                        ? lines
                        : lines.stream()
                                .filter(line -> line.source() != Line.Source.TOPOLOGY_CONF)
                                .toList()));
        entries.forEach(entry -> check.addTopology(entry.line(), entry.lines()));
        return check.faults();
    }

    private static Optional<Line.Source> evidentSource(Line line) {
        if (Stream.of("SwitchName", "BlockName", "BlockSizes", "RingName").anyMatch(line::defines)) {
            return Optional.of(Line.Source.TOPOLOGY_CONF);
        }
        if (GresLines.OWN_KEYS.stream().anyMatch(line::has)) {
            return Optional.of(Line.Source.GRES_CONF);
        }
        return ConfigurationCheck.isOfSlurmConf(line) ? Optional.of(Line.Source.SLURM_CONF) : Optional.empty();
    }
}
