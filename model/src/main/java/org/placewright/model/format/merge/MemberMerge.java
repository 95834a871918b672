package org.placewright.model.format.merge;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Selector;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;

/** Merges the nodes of one tag, queue or set, node by node. */
final class MemberMerge {
    /** What the site changed in a group that follows a rule of the user's. It is checked once all else is merged. */
    record Change(Set<String> added, Set<String> removed) {
        static final Change NONE = new Change(Set.of(), Set.of());
    }

    record Merged(Members members, Change pending) {}

    private final Versions<Cluster> clusters;
    private final StatedSettings statedSettings;
    private final Conflicts conflicts;
    private final GroupKind<?> kind;

    MemberMerge(Versions<Cluster> clusters, StatedSettings statedSettings, Conflicts conflicts, GroupKind<?> kind) {
        this.clusters = clusters;
        this.statedSettings = statedSettings;
        this.conflicts = conflicts;
        this.kind = kind;
    }

    /** The user's version must be present. */
    Merged of(Versions<Optional<? extends NodeGroup>> groups) {
        NodeGroup own = groups.mine().orElseThrow();
        Members mine = own.members();
        Members site = groups.site().map(NodeGroup::members).orElse(Members.NONE);
        Optional<Members> base = groups.base().map(NodeGroup::members);
        StatedSettings.Of onGroup = statedSettings.of(kind.subject(), own.name());
        boolean whole = onGroup.now().has(FieldKey.Plain.MEMBERS);
        if (base.equals(Optional.of(site))
                || site.equals(mine)
                || (!whole
                        && base.isEmpty()
                        && site instanceof Members.Rule
                        && clusters.site().nodes().size() == 0)) {
            return new Merged(mine, Change.NONE);
        }
        Set<String> inMine = names(clusters.mine(), groups.mine());
        Set<String> now = names(clusters.site(), groups.site());
        Set<String> lastImport = names(clusters.lastImport(), groups.lastImport());
        Set<String> otherSources = names(clusters.otherSources(), groups.otherSources());
        boolean inOtherForm = onGroup.inOtherForm().has(FieldKey.Plain.MEMBERS);
        if (base.isEmpty() && whole && !inOtherForm) {
            return replaced(own, inMine, site, now, lastImport);
        }
        if (base.equals(Optional.of(mine)) && now.containsAll(otherSources)) {
            return new Merged(site, Change.NONE);
        }
        if (site instanceof Members.Rule && !site.equals(Members.ALL)) {
            return replaced(own, inMine, site, now, lastImport);
        }
        Set<String> was =
                base.isPresent() ? names(clusters.base(), groups.base()) : assumed(inMine, lastImport, inOtherForm);
        Set<String> added = filtered(now, node -> !was.contains(node));
        Set<String> removed = filtered(
                was,
                node -> !now.contains(node)
                        && !otherSources.contains(node)
                        && (base.isPresent()
                                || whole
                                || statedSettings
                                        .now()
                                        .of(FileScope.Subject.NODES, node)
                                        .has(kind.ofNode())));
        Set<String> result = filtered(inMine, node -> !removed.contains(node));
        result.addAll(added);
        if (mine instanceof Members.Rule
                && !(mine.equals(Members.ALL) && now.equals(result) && !result.containsAll(inMine))) {
            return new Merged(mine, new Change(added, removed));
        }
        boolean follows = site.equals(Members.ALL)
                && now.equals(result)
                && clusters.site().nodes().size() >= clusters.mine().nodes().size();
        return new Merged(follows ? site : Members.listed(result), Change.NONE);
    }

    /** The rule, with exceptions for the nodes on which the site contradicts it. */
    Members amended(Cluster merged, NodeGroup group, Change change) {
        NodeSet selected = merged.members(group);
        NodeSet lacking = merged.nodes().named(change.added()).minus(selected);
        NodeSet surplus = merged.nodes().named(change.removed()).and(selected);
        if ((lacking.isEmpty() && surplus.isEmpty()) || !(group.members() instanceof Members.Rule rule)) {
            return group.members();
        }
        NodeSet wanted = selected.or(lacking).minus(surplus);
        Selection core = withoutExceptions(rule.selection());
        NodeSet ofCore = Selector.lenient(merged).select(core);
        Selection amended = core;
        if (!wanted.minus(ofCore).isEmpty()) {
            amended = Selection.anyOf(
                    List.of(amended, Selection.ofNodes(merged.nodes().names(wanted.minus(ofCore)))));
        }
        if (!ofCore.minus(wanted).isEmpty()) {
            amended = Selection.allOf(Stream.of(
                    amended, new Selection.Not(Selection.ofNodes(merged.nodes().names(ofCore.minus(wanted))))));
        }
        if (!core.terms().allMatch(term -> onlyNamesNodes(merged, term))) {
            conflicts.add(new Conflict(
                    kind.area(), List.of(group.name()), "rule", rule.selection().toString(), amended.toString()));
        }
        return new Members.Rule(amended);
    }

    /** A rule stays if it selects the very nodes that the site lists. */
    private Merged replaced(NodeGroup own, Set<String> inMine, Members site, Set<String> now, Set<String> lastImport) {
        if (own.members() instanceof Members.Rule && site instanceof Members.Listed && inMine.equals(now)) {
            return new Merged(own.members(), Change.NONE);
        }
        if (!inMine.equals(lastImport) && !inMine.equals(now)) {
            conflicts.add(new Conflict(kind.area(), List.of(own.name()), "nodes", text(own.members()), text(site)));
        }
        return new Merged(site, Change.NONE);
    }

    /** The members of a group that the files did not have last time. A node that they knew then was not in it. */
    private Set<String> assumed(Set<String> inMine, Set<String> lastImport, boolean inOtherForm) {
        Set<String> was = new HashSet<>();
        Stream.concat(inMine.stream(), lastImport.stream()).forEach(node -> {
            StatedSettings.Of onNode = statedSettings.of(FileScope.Subject.NODES, node);
            if (!onNode.before().has(kind.ofNode())
                    && (inOtherForm || onNode.inOtherForm().has(kind.ofNode()) ? lastImport : inMine).contains(node)) {
                was.add(node);
            }
        });
        return was;
    }

    /** "All nodes" takes in those that the site has added, and in files that define none it means the user's. */
    private Set<String> names(Cluster cluster, Optional<? extends NodeGroup> group) {
        if (group.isEmpty()) {
            return Set.of();
        }
        if (group.get().members() instanceof Members.Listed listed) {
            return new HashSet<>(listed.names());
        }
        if (!group.get().members().equals(Members.ALL)) {
            return new HashSet<>(cluster.nodes().names(cluster.members(group.get())));
        }
        Set<String> all = new HashSet<>((cluster.nodes().size() == 0 ? clusters.mine() : cluster)
                .nodes()
                .names());
        all.addAll(clusters.site().nodes().names());
        return all;
    }

    /** Takes off what {@link #amended} added before, so that a rule does not grow with each import. */
    private static Selection withoutExceptions(Selection rule) {
        Selection core = withoutLast(
                rule, Selection.Connective.AND, term -> term instanceof Selection.Not not && isNodeList(not.operand()));
        return withoutLast(core, Selection.Connective.OR, MemberMerge::isNodeList);
    }

    private static Selection withoutLast(
            Selection rule, Selection.Connective connective, Predicate<Selection> unwanted) {
        if (!(rule instanceof Selection.Joined joined)
                || joined.connective() != connective
                || !unwanted.test(joined.operands().get(joined.operands().size() - 1))) {
            return rule;
        }
        List<Selection> rest = joined.operands().subList(0, joined.operands().size() - 1);
        return rest.size() == 1 ? rest.get(0) : new Selection.Joined(connective, rest);
    }

    private static boolean isNodeList(Selection term) {
        return term instanceof Selection.Named named
                && named.space() == Selection.Space.NODE
                && !named.name().contains("*");
    }

    private static boolean onlyNamesNodes(Cluster cluster, Selection term) {
        return term instanceof Selection.All
                || isNodeList(term)
                || (term instanceof Selection.Named named
                        && named.space() == Selection.Space.ANY
                        && !named.name().contains("*")
                        && cluster.tag(named.name()).isEmpty());
    }

    private static String text(Members members) {
        return members instanceof Members.Rule rule
                ? rule.selection().toString()
                : HostList.brief(((Members.Listed) members).names());
    }

    private static Set<String> filtered(Set<String> names, Predicate<String> wanted) {
        return names.stream().filter(wanted).collect(Collectors.toCollection(HashSet::new));
    }
}
