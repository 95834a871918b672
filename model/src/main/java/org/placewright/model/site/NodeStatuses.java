package org.placewright.model.site;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.SiteNode;

/** What a reading says of each of its nodes that a change depends on. */
final class NodeStatuses {
    private final Cluster real;
    private final Map<String, SiteNode> listed;

    NodeStatuses(Reading reading) {
        real = reading.cluster();
        listed = reading.nodesByName();
    }

    NodeStatus of(String node) {
        SiteNode found = listed.get(node);
        return new NodeStatus(
                real.nodes().get(real.nodes().indexOf(node)).spec().condition(),
                found == null ? Set.of() : found.states());
    }

    Set<String> tags(String node) {
        return tagsOf(real, node);
    }

    Set<String> activeTags(String node) {
        return Optional.ofNullable(listed.get(node))
                .flatMap(SiteNode::activeFeatures)
                .map(Set::copyOf)
                .orElseGet(() -> tags(node));
    }

    static Set<String> tagsOf(Cluster cluster, String node) {
        int index = cluster.nodes().indexOf(node);
        return cluster.tags().stream()
                .filter(tag -> cluster.members(tag).contains(index))
                .flatMap(tag -> tag.spellings().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
