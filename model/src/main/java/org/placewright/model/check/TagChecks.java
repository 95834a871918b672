package org.placewright.model.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** Tags that mislead users or tell them nothing. */
record TagChecks(Cluster cluster) {
    Stream<Problem> run() {
        return Stream.of(
                        cluster.tags().stream().flatMap(this::coverage),
                        cluster.tags().stream().flatMap(this::deprecated),
                        equal(),
                        byCase(),
                        cluster.tagGroups().stream().flatMap(this::brokenGroup))
                .flatMap(problems -> problems);
    }

    private Stream<Problem> coverage(Tag tag) {
        int size = cluster.members(tag).size();
        if (size == 0) {
            return Stream.of(Problem.of(Problem.Code.UNUSED_TAG, tag.label() + " is on no node", List.of())
                    .fixedBy(TagEdits.delete(tag.name())));
        }
        return size > 1 && size == cluster.nodes().size()
                ? Stream.of(Problem.of(
                                Problem.Code.TAG_ON_EVERY_NODE,
                                tag.label() + " is on every node, so asking for it changes nothing",
                                nodes(tag))
                        .fixedBy(TagEdits.delete(tag.name())))
                : Stream.empty();
    }

    private Stream<Problem> deprecated(Tag tag) {
        if (tag.status() != Tag.Status.DEPRECATED) {
            return Stream.empty();
        }
        List<String> uses = new ArrayList<>();
        if (!cluster.members(tag).isEmpty()) {
            uses.add("on " + Words.count(cluster.members(tag).size(), "node"));
        }
        Rules.usersOf(cluster, tag).forEach(user -> uses.add("in the rule of " + user.label()));
        Optional<Tag> successor = cluster.tag(tag.replacement()).filter(other -> !other.equals(tag));
        return uses.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                                Problem.Code.DEPRECATED_TAG_IN_USE,
                                "deprecated " + tag.label() + " is still " + Words.some(uses, 4)
                                        + successor
                                                .map(other -> "; its replacement is " + Words.quote(other.name()))
                                                .orElse(""),
                                nodes(tag))
                        .fixedBy(successor
                                .map(other -> TagEdits.merge(tag.name(), other.name()))
                                .orElseGet(() -> TagEdits.delete(tag.name()))));
    }

    private Stream<Problem> equal() {
        return alike(cluster::members)
                .filter(tags -> !cluster.members(tags.get(0)).isEmpty()
                        && cluster.members(tags.get(0)).size() < cluster.nodes().size())
                .map(tags -> merged(Problem.Code.TAGS_EQUAL, tags, " are on exactly the same nodes"));
    }

    private Stream<Problem> byCase() {
        return alike(tag -> tag.name().toLowerCase(Locale.ROOT))
                .map(tags -> merged(
                        Problem.Code.TAGS_DIFFER_BY_CASE,
                        tags,
                        " differ only by case, and schedulers tell them apart"));
    }

    private <K> Stream<List<Tag>> alike(Function<Tag, K> key) {
        return cluster.tags().stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(tags -> tags.size() > 1);
    }

    private Problem merged(Problem.Code code, List<Tag> tags, String fault) {
        Tag best = Collections.max(
                tags,
                Comparator.<Tag, Boolean>comparing(tag -> tag.status() != Tag.Status.DEPRECATED)
                        .thenComparing(tag -> tag.status() == Tag.Status.RECOMMENDED)
                        .thenComparingInt(tag -> cluster.members(tag).size()));
        return Problem.of(
                        code,
                        "the tags "
                                + Words.some(
                                        tags.stream()
                                                .map(tag -> Words.quote(tag.name()))
                                                .toList(),
                                        6) + fault,
                        cluster.nodes().names(NodeSet.union(tags.stream().map(cluster::members))))
                .fixedBy(Edit.all(
                        "Merge them into " + best.name(),
                        tags.stream()
                                .filter(tag -> !tag.equals(best))
                                .map(tag -> TagEdits.merge(tag.name(), best.name()))
                                .toList()));
    }

    private Stream<Problem> brokenGroup(TagGroup group) {
        NodeSet once = NodeSet.EMPTY;
        NodeSet twice = NodeSet.EMPTY;
        for (Tag tag : group.tags().stream()
                .flatMap(name -> cluster.tag(name).stream())
                .distinct()
                .toList()) {
            twice = twice.or(once.and(cluster.members(tag)));
            once = once.or(cluster.members(tag));
        }
        return Stream.concat(
                broken(group, twice, "more than one"),
                broken(group, Selector.lenient(cluster).select(group.scope()).minus(once), "none"));
    }

    private Stream<Problem> broken(TagGroup group, NodeSet faulty, String howMany) {
        List<String> nodes = cluster.nodes().names(faulty);
        return nodes.isEmpty()
                ? Stream.empty()
                : Stream.of(Problem.of(
                        Problem.Code.TAG_GROUP_BROKEN,
                        (nodes.size() == 1 ? "node " : "nodes ") + HostList.brief(nodes)
                                + (nodes.size() == 1 ? " has " : " have ") + howMany
                                + " of the tags of group " + Words.quote(group.name()) + " ("
                                + Words.some(group.tags(), 6) + ")",
                        nodes));
    }

    private List<String> nodes(Tag tag) {
        return cluster.nodes().names(cluster.members(tag));
    }
}
