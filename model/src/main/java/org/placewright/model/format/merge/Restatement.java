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
import org.placewright.model.format.exchange.Claim;
import org.placewright.model.format.exchange.Family;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.exchange.Part;
import org.placewright.model.node.NodeTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.wiring.Wiring;

/** What a family of files says in all, once some or all of its files have been read again. Where they are silent, the earlier word stands. */
final class Restatement {
    private final Part earlier;
    private final Part fresh;
    private final Succession succession;

    private Restatement(Part earlier, Part fresh) {
        this.earlier = earlier;
        this.fresh = fresh;
        succession = new Succession(earlier, fresh);
    }

    static Part of(Part earlier, Part fresh) {
        Restatement restatement = fresh.definesNodes()
                ? new Restatement(
                        earlier.named(new HostNames(fresh.cluster().nodes().names())), fresh)
                : new Restatement(
                        earlier,
                        fresh.named(new HostNames(earlier.cluster().nodes().names())));
        Succession succession = restatement.succession;
        if (succession.isUnchangedSubset()) {
            return earlier;
        }
        if (fresh.family() == Family.CLUSTER_FILE && succession.standing().isEmpty()) {
            return fresh;
        }
        return new Part(
                fresh.family(),
                fresh.source(),
                restatement.cluster(),
                earlier.definesNodes() || fresh.definesNodes(),
                succession.outline());
    }

    private Cluster cluster() {
        Cluster was = earlier.cluster();
        Cluster is = fresh.cluster();
        if (succession.standing().stream().anyMatch(claim -> claim.settings().contains(FieldKey.Plain.SWITCH_NAMES))) {
            is = Renames.switches(is, Renames.byGuid(is.wiring(), was.wiring()));
        } else {
            was = Renames.switches(was, Renames.byGuid(was.wiring(), is.wiring()));
        }
        Wiring replaced = replacedWiring(was.wiring());
        Set<String> goneSwitches =
                dropped(replaced.names(), is.wiring().names(), Claim.Subject.ATTACHMENTS, Claim.Subject.LINKS);
        was = withoutDropped(was, is);
        if (earlier.definesNodes() && !fresh.definesNodes()) {
            is = Existence.mentionsAmong(is, was.nodes());
        }
        if (!fresh.outline().complete()) {
            is = withKnownMembers(is, was);
        }
        Cluster nothing = Cluster.empty(was.name());
        Versions<Cluster> versions = new Versions<>(nothing, is, was, nothing, nothing);
        for (GroupKind<?> kind : GroupKind.ALL) {
            versions = versions.withSite(withEmptyGroups(kind, versions.site(), was));
        }
        Wiring wiring = Cables.withoutSwitches(
                WiringMerge.of(
                        Cables.withOverlap(
                                versions.map(Cluster::wiring).withBase(Cables.common(replaced, was.wiring()))),
                        new Conflicts()),
                goneSwitches);
        Coverage spoken = Coverage.of(fresh.outline().claims(), Claim::settings)
                .without(Coverage.of(succession.standing().stream(), Claim::settings));
        Cluster merged =
                ThreeWay.of(versions, wiring, new Evidence(Coverage.NONE, Coverage.NONE, spoken), new Conflicts());
        for (GroupKind<?> kind : GroupKind.ALL) {
            merged = withoutEmptied(kind, merged);
        }
        merged = withQueuesAsWritten(merged, is);
        return earlier.definesNodes() || fresh.definesNodes() ? merged : withoutUnmentioned(merged);
    }

    private Cluster withoutDropped(Cluster was, Cluster is) {
        Cluster rest = was;
        if (fresh.definesNodes() && !earlier.definesNodes()) {
            rest = rest.withNodes(Existence.mentionsAmong(was, is.nodes()).nodes());
        }
        rest = Existence.forget(
                rest,
                dropped(
                        names(succession.replaced(), Claim.Subject.NODES),
                        is.nodes().names(),
                        Claim.Subject.NODES));
        for (GroupKind<?> kind : GroupKind.ALL) {
            rest = kind.without(
                    rest, dropped(names(succession.replaced(), kind.subject()), kind.names(is), kind.subject()));
        }
        return rest;
    }

    private Set<String> dropped(Collection<String> replaced, List<String> present, Claim.Subject... subjects) {
        Set<String> gone = new HashSet<>(replaced);
        present.forEach(gone::remove);
        Stream.of(subjects).forEach(subject -> gone.removeAll(names(succession.standing(), subject)));
        return gone;
    }

    /** The switches and cables that only the replaced files gave. */
    private Wiring replacedWiring(Wiring wiring) {
        Map<String, String> renamed = Renames.byGuid(wiring, earlier.cluster().wiring());
        UnaryOperator<String> old = name -> renamed.getOrDefault(name, name);
        Set<String> withNodes = names(succession.replaced(), Claim.Subject.ATTACHMENTS);
        Set<String> withLinks = names(succession.replaced(), Claim.Subject.LINKS);
        Set<String> keepNodes = names(succession.standing(), Claim.Subject.ATTACHMENTS);
        Set<String> keepLinks = names(succession.standing(), Claim.Subject.LINKS);
        Set<String> keptNodes = succession.standing().stream()
                .filter(claim -> claim.subject() == Claim.Subject.ATTACHMENTS)
                .flatMap(claim -> claim.nodes().stream())
                .collect(Collectors.toSet());
        return Wiring.of(
                wiring.switches().stream()
                        .filter(owner -> withNodes.contains(old.apply(owner.name()))
                                || withLinks.contains(old.apply(owner.name())))
                        .map(owner -> owner.withAttachments(owner.attachments().stream()
                                .filter(cable -> withNodes.contains(old.apply(owner.name()))
                                        && !(keepNodes.contains(old.apply(owner.name()))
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
                                                        && (kind.subject() != Claim.Subject.TAGS
                                                                || is.tag(name).isEmpty()))
                                                .map(name -> kind.plain().apply(name, Members.NONE)))
                                .toList());
    }

    private <G extends NodeGroup> Cluster withoutEmptied(GroupKind<G> kind, Cluster merged) {
        Set<String> defined = names(succession.standing(), kind.subject());
        boolean spoken = fresh.outline().complete()
                && fresh.outline()
                        .claims()
                        .anyMatch(claim -> claim.subject() == Claim.Subject.NODES
                                && kind.ofNode().isIn(claim.settings()));
        return kind.without(
                merged,
                kind.all().apply(merged).stream()
                        .filter(group -> spoken && group.members().equals(Members.NONE))
                        .map(NodeGroup::name)
                        .filter(name -> !defined.contains(name)
                                && kind.find(fresh.cluster(), name).isEmpty())
                        .collect(Collectors.toSet()));
    }

    /** A list of every node and "all nodes" differ once a node is added, so the files' own form is remembered. */
    private Cluster withQueuesAsWritten(Cluster merged, Cluster is) {
        Set<String> defined = names(fresh.outline().claims().toList(), Claim.Subject.QUEUES);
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
                        || !node.spec().kept().equals(PassthroughSettings.NOTHING))
                .toList()));
    }

    private static Set<String> names(List<Claim> claims, Claim.Subject subject) {
        return claims.stream()
                .filter(claim -> claim.subject() == subject)
                .flatMap(claim -> claim.names().stream())
                .collect(Collectors.toSet());
    }
}
