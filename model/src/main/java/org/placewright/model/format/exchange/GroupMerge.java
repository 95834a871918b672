package org.placewright.model.format.exchange;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Groups;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** Merges the parts' groups. A tag gathers every part's nodes; a queue or a set has those of the last part that names it. */
final class GroupMerge {
    private final Map<String, Tag> tags = new LinkedHashMap<>();
    private final Map<String, TagGroup> tagGroups = new LinkedHashMap<>();
    private final Map<String, Queue> queues = new LinkedHashMap<>();
    private final Map<String, PlacementSet> sets = new LinkedHashMap<>();

    /** Rules that a later part's list has replaced. They come back if they still select the same nodes. */
    private final Map<Selection, Members.Rule> rules = new HashMap<>();

    private final ImportMessages messages;

    GroupMerge(List<PartialCluster> parts, Set<String> leftOut, ImportMessages messages) {
        this.messages = messages;
        Map<String, String> queueSource = new HashMap<>();
        for (PartialCluster part : parts) {
            Cluster cluster = part.cluster();
            Groups groups = part.family().isScheduler()
                    ? cluster.groups()
                    : cluster.groups()
                            .mapMembers(members -> members instanceof Members.Listed listed
                                    ? new Members.Listed(listed.names().stream()
                                            .filter(name -> !leftOut.contains(name))
                                            .toList())
                                    : members);
            Set<String> aliases = tags.values().stream()
                    .flatMap(tag -> tag.aliases().stream())
                    .collect(Collectors.toSet());
            groups.tags().stream()
                    .filter(tag -> !aliases.contains(tag.name()))
                    .forEach(tag -> tags.merge(tag.name(), tag, this::union));
            groups.tagGroups().forEach(group -> tagGroups.put(group.name(), group));
            groups.queues().forEach(queue -> add(queue, part, queueSource));
            groups.sets()
                    .forEach(set ->
                            Optional.ofNullable(sets.put(set.name(), set)).ifPresent(this::remember));
        }
    }

    Cluster addTo(Cluster bare) {
        Cluster listed = bare.withGroups(new Groups(
                List.copyOf(tags.values()),
                List.copyOf(tagGroups.values()),
                List.copyOf(queues.values()),
                List.copyOf(sets.values())));
        return listed.withGroups(new Groups(
                listed.tags().stream()
                        .map(tag -> tag.withMembers(restored(listed, tag)))
                        .toList(),
                listed.tagGroups(),
                listed.queues().stream()
                        .map(queue -> queue.withMembers(restored(listed, queue)))
                        .toList(),
                listed.sets().stream()
                        .map(set -> set.withMembers(restored(listed, set)))
                        .toList()));
    }

    private Tag union(Tag earlier, Tag later) {
        remember(earlier);
        Tag described = later.equals(Tag.of(later.name(), later.members())) ? earlier : later;
        return described.withMembers(
                earlier.members() instanceof Members.Listed one && later.members() instanceof Members.Listed other
                        ? new Members.Listed(Stream.concat(one.names().stream(), other.names().stream())
                                .toList())
                        : later.members());
    }

    private void add(Queue queue, PartialCluster part, Map<String, String> sources) {
        if (queue.is(Settings.DEFAULT)) {
            queues.replaceAll((name, other) -> other.with(Settings.DEFAULT, false));
        }
        Queue earlier = queues.get(queue.name());
        String source = sources.put(queue.name(), part.source());
        if (earlier != null) {
            remember(earlier);
            if (earlier.members() instanceof Members.Listed
                    && queue.members() instanceof Members.Listed
                    && !earlier.members().equals(queue.members())) {
                messages.warn(source + " and " + part.source() + " give " + queue.label()
                        + " different nodes; the latter counts");
            }
        }
        queues.put(queue.name(), earlier == null ? queue : SettingsMerge.OVERLAY.apply(earlier, queue));
    }

    private void remember(NodeGroup replaced) {
        if (replaced.members() instanceof Members.Rule rule) {
            rules.put(replaced.selection(), rule);
        }
    }

    private Members restored(Cluster cluster, NodeGroup group) {
        Members.Rule rule = rules.get(group.selection());
        if (rule == null || rule.equals(group.members())) {
            return group.members();
        }
        if (Selector.lenient(cluster).select(rule.selection()).equals(cluster.members(group))) {
            return rule;
        }
        messages.warn("the rule " + Words.quote(rule.selection().toString()) + " of " + group.label()
                + " selects other nodes than the files give it, and is dropped");
        return group.members();
    }
}
