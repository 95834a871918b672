package org.placewright.model.edit;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** What edits of tags, queues and sets have in common. */
final class MemberEdits {
    private MemberEdits() {}

    static NodeSet requireNodes(Cluster cluster, Collection<String> names) {
        List<String> unknown =
                names.stream().filter(name -> !cluster.nodes().has(name)).toList();
        if (!unknown.isEmpty()) {
            throw unknown.size() == 1
                    ? Names.unknown("node", unknown.get(0), cluster.nodes().names())
                    : new Refusal("there are no nodes " + HostList.brief(unknown));
        }
        return cluster.nodes().named(names);
    }

    static Members with(NodeGroup group, Collection<String> added) {
        return new Members.Listed(
                Stream.concat(listed(group).stream(), added.stream()).toList());
    }

    static Members without(NodeGroup group, Collection<String> removed) {
        Set<String> gone = new HashSet<>(removed);
        return new Members.Listed(
                listed(group).stream().filter(name -> !gone.contains(name)).toList());
    }

    private static List<String> listed(NodeGroup group) {
        if (group.members() instanceof Members.Rule rule) {
            throw new Refusal(group.label() + " follows the rule "
                    + Words.quote(rule.selection().toString())
                    + "; change the rule, or give it a fixed list of nodes first");
        }
        return ((Members.Listed) group.members()).names();
    }

    /** Refuses a rule that names something unknown or depends on itself. The group must be part of the cluster. */
    static Cluster checkRule(Cluster cluster, NodeGroup group) {
        if (group.members() instanceof Members.Rule rule) {
            if (Rules.isCircular(cluster, group)) {
                throw new Refusal("the rule of " + group.label() + " would depend on itself");
            }
            Selector.strict(cluster).select(rule.selection());
        }
        return cluster;
    }

    /** Rewrites the terms that stand for a group, as the cluster resolved them before the edit. */
    static Groups redirect(Cluster before, NodeGroup group, UnaryOperator<Selection> replacement) {
        return before.groups()
                .mapRules(
                        rule -> rule.mapTerms(term -> refersTo(before, term, group) ? replacement.apply(term) : term));
    }

    /**
     * Takes a group out of every rule. It drops out of a list of alternatives; any other rule that names it becomes the
     * fixed list of the nodes that it selects now, so that no queue silently grows or empties.
     */
    static Groups withoutReferences(Cluster before, NodeGroup group) {
        UnaryOperator<Members> change = members -> {
            if (!(members instanceof Members.Rule rule) || !mentions(before, rule.selection(), group)) {
                return members;
            }
            return withoutAlternative(before, rule.selection(), group)
                    .<Members>map(Members.Rule::new)
                    .orElseGet(() -> new Members.Listed(
                            before.nodes().names(Selector.lenient(before).select(rule.selection()))));
        };
        Groups changed = before.groups().mapMembers(change);
        List<TagGroup> rescoped = changed.tagGroups().stream()
                .map(tags -> new TagGroup(
                        tags.name(), tags.tags(), asSelection(change.apply(new Members.Rule(tags.scope())))))
                .toList();
        return new Groups(changed.tags(), rescoped, changed.queues(), changed.sets());
    }

    /** Where an edit gives a tag and a node the same name, rules that use the bare name keep the meaning that they had. */
    static Cluster withUnambiguousNames(Cluster before, Cluster after) {
        Set<String> clashes = after.tagSpellings().stream()
                .filter(name -> after.nodes().has(name)
                        && before.tag(name).isPresent() != before.nodes().has(name))
                .collect(Collectors.toSet());
        return clashes.isEmpty()
                ? after
                : after.withGroups(after.groups()
                        .mapRules(rule -> rule.mapTerms(term -> term instanceof Selection.Named named
                                        && named.space() == Selection.Space.ANY
                                        && clashes.contains(named.name())
                                ? new Selection.Named(
                                        before.nodes().has(named.name()) ? Selection.Space.NODE : Selection.Space.TAG,
                                        named.name())
                                : term)));
    }

    static Selection asSelection(Members members) {
        if (members instanceof Members.Rule rule) {
            return rule.selection();
        }
        List<String> names = ((Members.Listed) members).names();
        return names.isEmpty()
                ? new Selection.Not(new Selection.All())
                : new Selection.Named(Selection.Space.NODE, HostList.fold(names));
    }

    static <T> List<T> replaced(List<T> items, Predicate<T> old, T replacement) {
        return Stream.concat(items.stream().filter(old.negate()), Stream.of(replacement))
                .toList();
    }

    private static Optional<Selection> withoutAlternative(Cluster cluster, Selection rule, NodeGroup group) {
        if (!(rule instanceof Selection.Joined joined) || joined.connective() != Selection.Connective.OR) {
            return Optional.empty();
        }
        List<Selection> rest = joined.operands().stream()
                .filter(operand -> !refersTo(cluster, operand, group))
                .toList();
        return Optional.of(rest)
                .filter(operands -> !operands.isEmpty())
                .map(operands -> operands.size() == 1
                        ? operands.get(0)
                        : new Selection.Joined(Selection.Connective.OR, operands))
                .filter(shorter -> !mentions(cluster, shorter, group));
    }

    private static boolean mentions(Cluster cluster, Selection rule, NodeGroup group) {
        return rule.terms().anyMatch(term -> refersTo(cluster, term, group));
    }

    private static boolean refersTo(Cluster cluster, Selection term, NodeGroup group) {
        return Rules.target(cluster, term)
                .filter(target -> Rules.same(target, group))
                .isPresent();
    }
}
