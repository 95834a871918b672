package org.placewright.model.format.exchange;

import org.placewright.model.cluster.Cluster;

/**
 * What one family of files says of a cluster. What it does not say stands at its default.
 *
 * @param source the files, as a message names them
 * @param definesNodes false where its nodes are only names that it mentions
 */
public record PartialCluster(
        FormatFamily family, String source, Cluster cluster, boolean definesNodes, ImportManifest manifest) {
    public PartialCluster with(Cluster value) {
        return new PartialCluster(family, source, value, definesNodes, manifest);
    }

    public PartialCluster with(ImportManifest value) {
        return new PartialCluster(family, source, cluster, definesNodes, value);
    }

    /** With the known names of nodes in place of its own. */
    public PartialCluster withKnownNames(HostNames known) {
        return with(known.applyTo(cluster))
                .with(manifest.withNodesRenamed(
                        known.resolverAmong(cluster.nodes().names())));
    }
}
