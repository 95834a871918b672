package org.placewright.model.format;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.csv.CableList;
import org.placewright.model.format.csv.CsvWriter;
import org.placewright.model.format.dot.DotWriter;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.htcondor.CondorWriter;
import org.placewright.model.format.markdown.TagTable;
import org.placewright.model.format.markdown.UserGuide;
import org.placewright.model.format.pbs.PbsWriter;
import org.placewright.model.format.pbs.TorqueWriter;
import org.placewright.model.format.racksdb.RacksDbWriter;
import org.placewright.model.format.slurm.SlurmWriter;
import org.placewright.model.format.slurmrules.PolicyWriter;
import org.placewright.model.format.svg.SvgSurface;
import org.placewright.model.text.Refusal;

/** What a cluster can be exported as. */
public enum Target {
    SLURM("Slurm configuration"),
    PBS("PBS (qmgr script)"),
    TORQUE("Torque (nodes file and qmgr script)"),
    HTCONDOR("HTCondor configuration"),
    CSV("Nodes and links (CSV)"),
    CABLES("Cable list and parts count (CSV)"),
    RACKSDB("Racks (RacksDB)"),
    MARKDOWN("Tag table for users (Markdown)"),
    GUIDE("Guide for users (Markdown)"),
    DOT("Fabric (Graphviz DOT)"),
    SVG("Whole map (SVG)");

    private final String title;

    Target(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    public Export export(Cluster cluster) {
        return export(cluster, ExportOptions.DEFAULT);
    }

    /** Exports the design alone: a passing state is not configuration. */
    public Export export(Cluster current, ExportOptions options) {
        Cluster cluster = current.design();
        if (this != SLURM
                && (options.slurmVersion().isPresent() || options.topology().isPresent())) {
            throw new Refusal("a version and a kind of topology go only with Slurm");
        }
        if (this != PBS && options.since().isPresent()) {
            throw new Refusal("only PBS can be given just the changes");
        }
        if (this != GUIDE && options.scheduler().isPresent()) {
            throw new Refusal("a scheduler is chosen only for the guide");
        }
        Export export = write(cluster, options);
        return EnumSet.range(SLURM, HTCONDOR).contains(this) ? export.withRemarks(openErrors(cluster)) : export;
    }

    private static List<String> openErrors(Cluster cluster) {
        return Checks.run(cluster, Fabric.of(cluster)).stream()
                .filter(problem -> problem.severity() == Problem.Severity.ERROR)
                .map(Problem::message)
                .toList();
    }

    private Export write(Cluster cluster, ExportOptions options) {
        return switch (this) {
            case SLURM ->
                PolicyWriter.addTo(SlurmWriter.write(cluster, options.slurmVersion(), options.topology()), cluster);
            case PBS -> PbsWriter.write(cluster, options.since());
            case TORQUE -> TorqueWriter.write(cluster);
            case HTCONDOR -> CondorWriter.write(cluster);
            case CSV -> CsvWriter.write(cluster);
            case CABLES -> CableList.write(cluster);
            case RACKSDB -> RacksDbWriter.write(cluster);
            case MARKDOWN -> TagTable.write(cluster);
            case GUIDE -> UserGuide.write(cluster, options.scheduler());
            case DOT -> DotWriter.write(cluster);
            case SVG -> new Export(Map.of("map.svg", SvgSurface.wholeMap(cluster)), List.of());
        };
    }
}
