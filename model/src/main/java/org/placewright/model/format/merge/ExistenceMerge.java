package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.check.Difference;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.PassthroughSettings;

/**
 * Settles which nodes, tags, queues and sets exist. What the site has dropped is taken out of the user's version, and what the
 * user has deleted out of the site's, unless the site has changed it since.
 */
final class ExistenceMerge {
    private final StatedSettings statedSettings;
    private final Conflicts conflicts;
    private Versions<Cluster> clusters;

    ExistenceMerge(Versions<Cluster> clusters, StatedSettings statedSettings, Conflicts conflicts) {
        this.clusters = clusters;
        this.statedSettings = statedSettings;
        this.conflicts = conflicts;
    }

    Versions<Cluster> versions() {
        return clusters;
    }

    static Cluster forget(Cluster cluster, Collection<String> nodes) {
        return nodes.isEmpty() ? cluster : NodeEdits.forget(List.copyOf(nodes)).applyTo(cluster);
    }

    /** Files that only mention nodes add none to those that are defined, and know no more of them than their lines of gres.conf. */
    static Cluster mentionsAmong(Cluster cluster, NodeTable defined) {
        Map<PassthroughSettings, NodeSpec> shared = new HashMap<>();
        return cluster.withNodes(new NodeTable(cluster.nodes().list().stream()
                .filter(node -> defined.has(node.name()))
                .map(node -> new Node(
                        node.name(),
                        shared.computeIfAbsent(node.spec().passthrough(), NodeSpec.UNKNOWN::withPassthrough)))
                .toList()));
    }

    /** Deletes the nodes that the site has dropped, if they pass the test. */
    void dropNodes(Predicate<String> mayDelete) {
        NodeTable listed = clusters.site().nodes();
        Map<Boolean, List<String>> dropped = clusters.base().nodes().names().stream()
                .filter(name -> !listed.has(name))
                .collect(Collectors.partitioningBy(mayDelete));
        List<Node> blank = dropped.getOrDefault(false, List.of()).stream()
                .filter(name -> clusters.otherSources().nodes().has(name)
                        && clusters.mine().nodes().has(name))
                .map(name -> new Node(name, NodeSpec.UNKNOWN))
                .toList();
        if (!blank.isEmpty()) {
            clusters = clusters.withSite(clusters.site()
                    .withNodes(new NodeTable(Stream.concat(listed.list().stream(), blank.stream())
                            .toList())));
        }
        List<String> gone = dropped.getOrDefault(true, List.of());
        if (gone.isEmpty()) {
            return;
        }
        Set<String> tagged = newlyTagged(clusters.mine(), clusters.lastImport());
        conflicts.add(Conflict.ofWhole(
                Difference.Area.NODE,
                gone.stream()
                        .filter(name -> clusters.mine().nodes().has(name) && (tagged.contains(name) || isEdited(name)))
                        .toList(),
                Conflict.CHANGED,
                Conflict.DELETED));
        clusters = clusters.withBase(forget(clusters.base(), gone)).withMine(forget(clusters.mine(), gone));
    }

    /** Keeps out the nodes that the user has deleted, and gives new ones what other files have said of them. */
    void addNodes() {
        List<String> absent = clusters.site().nodes().names().stream()
                .filter(name -> !clusters.mine().nodes().has(name))
                .toList();
        if (absent.isEmpty()) {
            return;
        }
        Set<String> retagged = newlyTagged(clusters.site(), clusters.base());
        retagged.addAll(newlyTagged(clusters.base(), clusters.site()));
        List<String> deleted = new ArrayList<>();
        List<String> restored = new ArrayList<>();
        List<String> added = new ArrayList<>();
        for (String name : absent) {
            if (clusters.base().nodes().has(name)) {
                boolean changed = retagged.contains(name) || !same(clusters.base(), clusters.site(), name);
                // A row of a table for which the scheduler has no node was never one.
                (changed && clusters.lastImport().nodes().has(name) ? restored : deleted).add(name);
            } else {
                (statedSettings.inOtherForm().of(FileScope.Subject.NODES, name).has(OfResource.CORES) ? deleted : added)
                        .add(name);
            }
        }
        conflicts.add(Conflict.ofWhole(Difference.Area.NODE, restored, Conflict.DELETED, Conflict.CHANGED));
        added.addAll(restored);
        clusters = clusters.withBase(forget(forget(clusters.base(), deleted), restored))
                .withSite(forget(clusters.site(), deleted))
                .withMine(withNodesFromOtherSources(added));
    }

    /** Deletes the queues or sets that the site has dropped. */
    <G extends NodeGroup> void dropGroups(GroupKind<G> kind) {
        Set<String> gone = new HashSet<>();
        for (G old : kind.all().apply(clusters.base())) {
            if (kind.find(clusters.site(), old.name()).isEmpty()) {
                gone.add(old.name());
            }
        }
        Set<String> deleted = new HashSet<>();
        for (G own : kind.all().apply(clusters.mine())) {
            if (gone.contains(own.name())
                    && kind.find(clusters.otherSources(), own.name()).isEmpty()) {
                deleted.add(own.name());
                if (!kind.find(clusters.base(), own.name()).equals(Optional.of(own))) {
                    conflicts.add(
                            Conflict.ofWhole(kind.area(), List.of(own.name()), Conflict.CHANGED, Conflict.DELETED));
                }
            }
        }
        if (!deleted.isEmpty()) {
            clusters = clusters.withBase(kind.delete(clusters.base(), deleted))
                    .withMine(kind.delete(clusters.mine(), deleted));
        }
    }

    /** Keeps out the groups that the user has deleted. Losing nodes is not a change that brings one back. */
    <G extends NodeGroup> void addGroups(GroupKind<G> kind) {
        Set<String> deleted = new HashSet<>();
        for (G now : kind.all().apply(clusters.site())) {
            if (kind.find(clusters.mine(), now.name()).isPresent()) {
                continue;
            }
            Optional<G> old = kind.find(clusters.base(), now.name());
            if (old.isPresent() && !isWithin(kind, now, old.get())) {
                conflicts.add(Conflict.ofWhole(kind.area(), List.of(now.name()), Conflict.DELETED, Conflict.CHANGED));
            } else if (old.isPresent() || wasImportedInOtherForm(kind, now)) {
                deleted.add(now.name());
            }
        }
        clusters = clusters.withBase(kind.without(clusters.base(), deleted))
                .withSite(kind.without(clusters.site(), deleted));
    }

    private boolean wasImportedInOtherForm(GroupKind<?> kind, NodeGroup group) {
        return kind.find(clusters.lastImport(), group.name())
                .filter(old -> statedSettings
                                .inOtherForm()
                                .of(kind.subject(), old.name())
                                .has(FieldKey.Plain.MEMBERS)
                        || clusters
                                .lastImport()
                                .nodes()
                                .names(clusters.lastImport().members(old))
                                .stream()
                                .anyMatch(node -> statedSettings
                                        .inOtherForm()
                                        .of(FileScope.Subject.NODES, node)
                                        .has(kind.ofNode())))
                .isPresent();
    }

    private static <G extends NodeGroup> boolean isWithin(GroupKind<G> kind, G now, G old) {
        return now.equals(old)
                || (now.members() instanceof Members.Listed some
                        && old.members() instanceof Members.Listed all
                        && new HashSet<>(all.names()).containsAll(some.names())
                        && kind.withMembers().apply(now, all).equals(old));
    }

    /** The user's version with those of the new nodes that other files describe, with their tags and cables. */
    private Cluster withNodesFromOtherSources(List<String> added) {
        Cluster mine = clusters.mine();
        Cluster otherSources = clusters.otherSources();
        Set<String> known = added.stream().filter(otherSources.nodes()::has).collect(Collectors.toSet());
        if (known.isEmpty()) {
            return mine;
        }
        Set<String> cabled = WiringMerge.cablesByNode(mine.wiring()).keySet();
        return mine.withNodes(new NodeTable(Stream.concat(
                                mine.nodes().list().stream(),
                                otherSources.nodes().stream(otherSources.nodes().named(known)))
                        .toList()))
                .withTags(mine.tags().stream()
                        .map(tag -> tag.members() instanceof Members.Listed listed
                                ? tag.withMembers(Members.listed(Stream.concat(
                                                listed.names().stream(),
                                                otherSources.tag(tag.name()).stream()
                                                        .flatMap(old ->
                                                                otherSources
                                                                        .nodes()
                                                                        .names(otherSources.members(old))
                                                                        .stream())
                                                        .filter(known::contains))
                                        .toList()))
                                : tag)
                        .toList())
                .withWiring(mine.wiring()
                        .withSwitches(mine.wiring().switches().stream()
                                .map(sw -> !otherSources.wiring().has(sw.name())
                                        ? sw
                                        : sw.withAttachments(Stream.concat(
                                                        sw.attachments().stream(),
                                                        otherSources.wiring().require(sw.name()).attachments().stream()
                                                                .filter(cable -> known.contains(cable.node())
                                                                        && !cabled.contains(cable.node())))
                                                .toList()))
                                .toList()));
    }

    /** The nodes that the first lists under a tag, and the second does not. */
    private static Set<String> newlyTagged(Cluster now, Cluster before) {
        Set<String> nodes = new HashSet<>();
        for (Tag tag : now.tags()) {
            Members old =
                    GroupKind.TAG.find(before, tag.name()).map(Tag::members).orElse(Members.NONE);
            if (!old.equals(tag.members())
                    && tag.members() instanceof Members.Listed listed
                    && old instanceof Members.Listed earlier) {
                Set<String> had = new HashSet<>(earlier.names());
                listed.names().stream().filter(name -> !had.contains(name)).forEach(nodes::add);
            }
        }
        return nodes;
    }

    private boolean isEdited(String node) {
        Versions<NodeSpec> specs =
                clusters.map(cluster -> NodeMerge.specOf(cluster.nodes(), node).withTransient(Condition.UP));
        return !specs.mine().equals(specs.lastImport())
                && Fields.ofNode(specs).stream().anyMatch(field -> field.isEdited(specs));
    }

    /** Transient states do not count. */
    private static boolean same(Cluster one, Cluster other, String node) {
        return NodeMerge.specOf(one.nodes(), node)
                .withTransient(Condition.UP)
                .equals(NodeMerge.specOf(other.nodes(), node).withTransient(Condition.UP));
    }
}
