package org.placewright.model.workspace;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.SiteNode;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.site.Reading;

/** A scheduler may list a node with its state alone. Such a node is shown as it was designed, and does not differ from its design. */
final class UndescribedNodes {
    private UndescribedNodes() {}

    /** The real cluster must call its nodes as the design does. */
    static Cluster asDesigned(Cluster real, Reading reading, Cluster design) {
        List<String> listed = reading.nodes().stream()
                .filter(node -> node.states().contains(SiteNode.State.UNDESCRIBED))
                .map(SiteNode::name)
                .toList();
        if (listed.isEmpty()) {
            return real;
        }
        HostNames names = new HostNames(design.nodes().names());
        Map<String, NodeSpec> specs = listed.stream()
                .map(names::resolve)
                .filter(design.nodes()::has)
                .collect(Collectors.toMap(
                        name -> name,
                        name -> design.nodes().get(design.nodes().indexOf(name)).spec(),
                        (one, same) -> one));
        Function<NodeGroup, Stream<String>> designed = group -> specs.keySet().stream()
                .filter(name -> design.members(group).contains(design.nodes().indexOf(name)));
        Map<String, Tag> tags = new LinkedHashMap<>();
        real.tags().forEach(tag -> tags.put(tag.name(), tag));
        for (Tag tag : design.tags()) {
            for (String name : tag.spellings()) {
                List<String> members = Stream.concat(
                                Stream.ofNullable(tags.get(name))
                                        .flatMap(own -> real.nodes().names(real.members(own)).stream()),
                                designed.apply(tag))
                        .toList();
                if (!members.isEmpty()) {
                    tags.put(name, Tag.of(name, Members.listed(members)));
                }
            }
        }
        return real.withNodes(real.nodes()
                        .changedBy(
                                specs,
                                (spec, own) ->
                                        own.withCondition(spec.designed()).withTransient(spec.condition())))
                .withTags(List.copyOf(tags.values()))
                .withSets(real.sets().stream()
                        .map(set -> set.withMembers(Members.listed(Stream.concat(
                                        real.nodes().names(real.members(set)).stream(),
                                        design.sets().stream()
                                                .filter(own -> own.name().equals(set.name()))
                                                .flatMap(designed))
                                .toList())))
                        .toList());
    }
}
