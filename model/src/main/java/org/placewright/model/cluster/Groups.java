package org.placewright.model.cluster;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;

/** A cluster's tags, tag groups, queues and placement sets, each list in natural order. */
public record Groups(List<Tag> tags, List<TagGroup> tagGroups, List<Queue> queues, List<PlacementSet> sets) {
    public static final Groups NONE = new Groups(List.of(), List.of(), List.of(), List.of());

    public Groups {
        tags = Names.sortedUnique("tag", tags, Tag::name);
        Names.sortedUnique(
                "tag or alias",
                tags.stream().flatMap(tag -> tag.spellings().stream()).toList(),
                name -> name);
        tagGroups = Names.sortedUnique("tag group", tagGroups, TagGroup::name);
        queues = Names.sortedUnique("queue", queues, Queue::name);
        sets = Names.sortedUnique("placement set", sets, PlacementSet::name);
        List<String> defaults = queues.stream()
                .filter(queue -> queue.is(Settings.DEFAULT))
                .map(Queue::name)
                .toList();
        if (defaults.size() > 1) {
            throw new Refusal("only one queue can be the default, not " + String.join(" and ", defaults));
        }
    }

    public Stream<NodeGroup> all() {
        return Stream.of(tags, queues, sets).flatMap(List::stream);
    }

    /** Changes the members of every tag, queue and set. */
    public Groups mapMembers(UnaryOperator<Members> change) {
        return new Groups(
                tags.stream()
                        .map(tag -> tag.withMembers(change.apply(tag.members())))
                        .toList(),
                tagGroups,
                queues.stream()
                        .map(queue -> queue.withMembers(change.apply(queue.members())))
                        .toList(),
                sets.stream()
                        .map(set -> set.withMembers(change.apply(set.members())))
                        .toList());
    }

    /** Changes every rule, and the scope of every tag group. */
    public Groups mapRules(UnaryOperator<Selection> change) {
        Groups changed = mapMembers(members ->
                members instanceof Members.Rule rule ? new Members.Rule(change.apply(rule.selection())) : members);
        List<TagGroup> scoped = tagGroups.stream()
                .map(group -> new TagGroup(group.name(), group.tags(), change.apply(group.scope())))
                .toList();
        return new Groups(changed.tags, scoped, changed.queues, changed.sets);
    }
}
