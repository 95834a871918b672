package org.placewright.model.format.exchange;

import org.placewright.model.cluster.Cluster;

/**
 * What one family of files says of a cluster. What it does not say stands at its default.
 *
 * @param source the files, as a message names them
 * @param definesNodes false where its nodes are only names that it mentions
 */
public record Part(Family family, String source, Cluster cluster, boolean definesNodes) {
    Part with(Cluster value) {
        return new Part(family, source, value, definesNodes);
    }
}
