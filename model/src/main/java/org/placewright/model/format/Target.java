package org.placewright.model.format;

import java.util.List;
import java.util.Map;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.markdown.TagTable;
import org.placewright.model.format.slurm.SlurmWriter;
import org.placewright.model.format.svg.SvgSurface;

/** What a cluster can be exported as. */
public enum Target {
    SLURM,
    MARKDOWN,
    SVG;

    public Export export(Cluster cluster) {
        return switch (this) {
            case SLURM -> SlurmWriter.write(cluster);
            case MARKDOWN -> TagTable.write(cluster);
            case SVG -> new Export(Map.of("map.svg", SvgSurface.wholeMap(cluster)), List.of());
        };
    }

    public String title() {
        return switch (this) {
            case SLURM -> "Slurm configuration";
            case MARKDOWN -> "Tag table for users (Markdown)";
            case SVG -> "Whole map (SVG)";
        };
    }
}
