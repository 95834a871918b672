package org.placewright.model.format.merge;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.format.exchange.FormatFamily;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.PartialCluster;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.wiring.Wiring;

/**
 * What a family of files says in all, once some or all of its files have been read again. Whatever the new files do not
 * cover keeps its earlier value.
 */
final class FamilyUpdate {
    private final PartialCluster earlier;
    private final PartialCluster fresh;
    private final FileReplacement replacement;

    private FamilyUpdate(PartialCluster earlier, PartialCluster fresh) {
        this.earlier = earlier;
        this.fresh = fresh;
        replacement = new FileReplacement(earlier, fresh);
    }

    static PartialCluster of(PartialCluster earlier, PartialCluster fresh) {
        // A database is always read whole.
        if (fresh.family() == FormatFamily.RACKSDB) {
            return fresh;
        }
        FamilyUpdate update = fresh.definesNodes()
                ? new FamilyUpdate(
                        earlier.withKnownNames(
                                new HostNames(fresh.cluster().nodes().names())),
                        fresh)
                : new FamilyUpdate(
                        earlier,
                        fresh.withKnownNames(
                                new HostNames(earlier.cluster().nodes().names())));
        FileReplacement replacement = update.replacement;
        if (replacement.isUnchangedSubset()) {
            return earlier;
        }
        if (fresh.family() == FormatFamily.CLUSTER_FILE
                && replacement.remaining().isEmpty()) {
            return fresh;
        }
        return new PartialCluster(
                fresh.family(),
                fresh.source(),
                update.cluster(),
                earlier.definesNodes() || fresh.definesNodes(),
                replacement.outline());
    }

    private Cluster cluster() {
        Cluster was = earlier.cluster();
        Cluster is = fresh.cluster();
        if (replacement.remaining().stream()
                .anyMatch(scope -> scope.settings().contains(FieldKey.Plain.SWITCH_NAMES))) {
            is = UserRenames.switches(is, UserRenames.byGuid(is.wiring(), was.wiring()));
        } else {
            was = UserRenames.switches(was, UserRenames.byGuid(was.wiring(), is.wiring()));
        }
        Wiring replaced = replacedWiring(was.wiring());
        Set<String> goneSwitches =
                dropped(replaced.names(), is.wiring().names(), FileScope.Subject.ATTACHMENTS, FileScope.Subject.LINKS);
        was = withoutDropped(was, is);
        if (earlier.definesNodes() && !fresh.definesNodes()) {
            is = ExistenceMerge.mentionsAmong(is, was.nodes());
        }
        if (!fresh.manifest().complete()) {
            is = withKnownMembers(is, was);
        } else if (fresh.manifest().scopes().noneMatch(FileScope::isOfTheCluster)) {
            // A reader may have filled in a server that the files do not show.
            is = is.withSettings(was.settings().withPassthrough(is.settings().passthrough()));
        }
        Cluster nothing = Cluster.empty(was.name());
        Versions<Cluster> versions = new Versions<>(nothing, is, was, nothing, nothing);
        for (GroupKind<?> kind : GroupKind.ALL) {
            versions = versions.withSite(withEmptyGroups(kind, versions.site(), was));
        }
        Wiring wiring = WiringParts.withoutSwitches(
                WiringMerge.ofFirstDescription(
                        versions.map(Cluster::wiring).withBase(WiringParts.common(replaced, was.wiring())),
                        new Conflicts()),
                goneSwitches);
        Coverage covered = Coverage.of(fresh.manifest().scopes(), FileScope::settings)
                .without(Coverage.of(replacement.remaining().stream(), FileScope::settings));
        Cluster merged = ThreeWayMerge.of(
                versions, wiring, new StatedSettings(Coverage.NONE, Coverage.NONE, covered), new Conflicts());
        for (GroupKind<?> kind : GroupKind.ALL) {
            merged = withoutEmptied(kind, merged);
        }
        merged = withRulesUpdated(withQueuesAsWritten(merged, is));
        return earlier.definesNodes() || fresh.definesNodes() ? merged : withoutUnmentioned(merged);
    }

    private Cluster withRulesUpdated(Cluster merged) {
        return merged.withRules(RulesMerge.updated(
                earlier.cluster().rules(),
                fresh.cluster().rules(),
                Coverage.of(fresh.manifest().scopes(), FileScope::settings).of(FileScope.Subject.CLUSTER, "")));
    }

    private Cluster withoutDropped(Cluster was, Cluster is) {
        Cluster rest = was;
        if (fresh.definesNodes() && !earlier.definesNodes()) {
            rest = rest.withNodes(ExistenceMerge.mentionsAmong(was, is.nodes()).nodes());
        }
        rest = ExistenceMerge.forget(
                rest,
                dropped(
                        names(replacement.replaced(), FileScope.Subject.NODES),
                        is.nodes().names(),
                        FileScope.Subject.NODES));
        for (GroupKind<?> kind : GroupKind.ALL) {
            rest = kind.without(
                    rest, dropped(names(replacement.replaced(), kind.subject()), kind.names(is), kind.subject()));
        }
        return rest;
    }

    private Set<String> dropped(Collection<String> replaced, List<String> present, FileScope.Subject... subjects) {
        Set<String> gone = new HashSet<>(replaced);
        present.forEach(gone::remove);
        Stream.of(subjects).forEach(subject -> gone.removeAll(names(replacement.remaining(), subject)));
        return gone;
    }

    /** The switches and cables that only the replaced files gave. */
    private Wiring replacedWiring(Wiring wiring) {
        Map<String, String> renamed =
                UserRenames.byGuid(wiring, earlier.cluster().wiring());
        UnaryOperator<String> old = name -> renamed.getOrDefault(name, name);
        Set<String> withNodes = names(replacement.replaced(), FileScope.Subject.ATTACHMENTS);
        Set<String> withLinks = names(replacement.replaced(), FileScope.Subject.LINKS);
        Set<String> keepNodes = names(replacement.remaining(), FileScope.Subject.ATTACHMENTS);
        Set<String> keepLinks = names(replacement.remaining(), FileScope.Subject.LINKS);
        Set<String> keptNodes = replacement.remaining().stream()
                .filter(scope -> scope.subject() == FileScope.Subject.ATTACHMENTS)
                .flatMap(scope -> scope.nodes().stream())
                .collect(Collectors.toSet());
        return Wiring.of(
                wiring.switches().stream()
                        .filter(sw ->
                                withNodes.contains(old.apply(sw.name())) || withLinks.contains(old.apply(sw.name())))
                        .map(sw -> sw.withAttachments(sw.attachments().stream()
                                .filter(cable -> withNodes.contains(old.apply(sw.name()))
                                        && !(keepNodes.contains(old.apply(sw.name()))
                                                && keptNodes.contains(cable.node())))
                                .toList()))
                        .toList(),
                wiring.links().stream()
                        .filter(link -> {
                            List<String> ends = List.of(old.apply(link.from()), old.apply(link.to()));
                            return ends.stream().anyMatch(withLinks::contains) && !keepLinks.containsAll(ends);
                        })
                        .toList());
    }

    /** A name in a list may stand for a set of nodes that the unread file defines. */
    private static Cluster withKnownMembers(Cluster is, Cluster was) {
        return is.withGroups(is.groups()
                .mapMembers(members -> members instanceof Members.Listed listed
                        ? Members.listed(listed.names().stream()
                                .filter(name ->
                                        is.nodes().has(name) || was.nodes().has(name))
                                .toList())
                        : members));
    }

    /** A group that only its nodes name is absent from files in which none of them does. */
    private static <G extends NodeGroup> Cluster withEmptyGroups(GroupKind<G> kind, Cluster is, Cluster was) {
        return kind.withAll()
                .apply(
                        is,
                        Stream.concat(
                                        kind.all().apply(is).stream(),
                                        kind.names(was).stream()
                                                .filter(name -> kind.find(is, name)
                                                                .isEmpty()
                                                        && (kind.subject() != FileScope.Subject.TAGS
                                                                || is.tag(name).isEmpty()))
                                                .map(name -> kind.plain().apply(name, Members.NONE)))
                                .toList());
    }

    private <G extends NodeGroup> Cluster withoutEmptied(GroupKind<G> kind, Cluster merged) {
        Set<String> defined = names(replacement.remaining(), kind.subject());
        boolean covered = fresh.manifest().complete()
                && fresh.manifest()
                        .scopes()
                        .anyMatch(scope -> scope.subject() == FileScope.Subject.NODES
                                && kind.ofNode().isIn(scope.settings()));
        return kind.without(
                merged,
                kind.all().apply(merged).stream()
                        .filter(group -> covered && group.members().equals(Members.NONE))
                        .map(NodeGroup::name)
                        .filter(name -> !defined.contains(name)
                                && kind.find(fresh.cluster(), name).isEmpty())
                        .collect(Collectors.toSet()));
    }

    /** A list of every node and "all nodes" differ once a node is added, so the files' own form is remembered. */
    private Cluster withQueuesAsWritten(Cluster merged, Cluster is) {
        Set<String> defined = names(fresh.manifest().scopes().toList(), FileScope.Subject.QUEUES);
        return merged.withQueues(merged.queues().stream()
                .map(queue -> GroupKind.QUEUE
                        .find(is, queue.name())
                        .filter(now -> defined.contains(now.name())
                                && merged.nodes().size() > 0
                                && merged.members(now).equals(merged.members(queue)))
                        .map(now -> queue.withMembers(now.members()))
                        .orElse(queue))
                .toList());
    }

    /** Where no file defines nodes, a node lasts while something names it. */
    private Cluster withoutUnmentioned(Cluster merged) {
        Set<String> named =
                new HashSet<>(WiringMerge.cablesByNode(merged.wiring()).keySet());
        merged.groups()
                .all()
                .forEach(group ->
                        named.addAll(group.members() instanceof Members.Listed listed ? listed.names() : List.of()));
        return merged.withNodes(new NodeTable(merged.nodes().list().stream()
                .filter(node -> named.contains(node.name())
                        || fresh.cluster().nodes().has(node.name())
                        || !node.spec().passthrough().equals(PassthroughSettings.NOTHING))
                .toList()));
    }

    private static Set<String> names(List<FileScope> scopes, FileScope.Subject subject) {
        return scopes.stream()
                .filter(scope -> scope.subject() == subject)
                .flatMap(scope -> scope.names().stream())
                .collect(Collectors.toSet());
    }
}
