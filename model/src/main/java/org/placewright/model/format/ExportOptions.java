package org.placewright.model.format;

import java.util.Optional;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.markdown.JobSyntax;
import org.placewright.model.format.slurm.TopologyKind;
import org.placewright.model.rules.SlurmVersion;

/**
 * The choices that some targets offer.
 *
 * @param slurmVersion the Slurm that will read the files; without one, topology.conf is written
 * @param since the state that a running PBS server has, so that only the changes are written
 * @param scheduler that for which the guide gives its scripts, in place of the cluster's own
 */
public record ExportOptions(
        Optional<SlurmVersion> slurmVersion,
        Optional<TopologyKind> topology,
        Optional<Cluster> since,
        Optional<JobSyntax> scheduler) {
    public ExportOptions(
            Optional<SlurmVersion> slurmVersion, Optional<TopologyKind> topology, Optional<Cluster> since) {
        this(slurmVersion, topology, since, Optional.empty());
    }

    public static final ExportOptions DEFAULT = new ExportOptions(Optional.empty(), Optional.empty(), Optional.empty());
}
