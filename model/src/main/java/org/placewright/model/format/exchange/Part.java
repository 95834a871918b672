package org.placewright.model.format.exchange;

import org.placewright.model.cluster.Cluster;

/**
 * What one family of files says of a cluster. What it does not say stands at its default.
 *
 * @param source the files, as a message names them
 * @param definesNodes false where its nodes are only names that it mentions
 */
public record Part(Family family, String source, Cluster cluster, boolean definesNodes, Outline outline) {
    public Part with(Cluster value) {
        return new Part(family, source, value, definesNodes, outline);
    }

    public Part with(Outline value) {
        return new Part(family, source, cluster, definesNodes, value);
    }

    /** With the known names of nodes in place of its own. */
    public Part named(HostNames known) {
        return with(known.applyTo(cluster))
                .with(outline.withNodesRenamed(
                        known.resolverAmong(cluster.nodes().names())));
    }
}
