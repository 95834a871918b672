package org.placewright.model.format;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.format.merge.Conflict;

/**
 * The outcome of an import. Warnings are faults in the files or between them; notes say what is not modelled.
 *
 * @param parts what each family of files said, which a workspace keeps for the next import
 * @param conflicts what both the user and the site had changed, where files were read into a cluster
 */
public record Import(
        Cluster cluster,
        List<PartialCluster> parts,
        List<Conflict> conflicts,
        List<String> recognised,
        List<String> warnings,
        List<String> notes) {
    /** A cluster that came from no file. */
    public static Import of(Cluster made) {
        return new Import(made, List.of(), List.of(), List.of(), List.of(), List.of());
    }

    public Import with(Cluster value) {
        return new Import(value, parts, conflicts, recognised, warnings, notes);
    }

    public Import withWarnings(List<String> more) {
        List<String> all =
                Stream.concat(warnings.stream(), more.stream()).distinct().toList();
        return new Import(cluster, parts, conflicts, recognised, all, notes);
    }
}
