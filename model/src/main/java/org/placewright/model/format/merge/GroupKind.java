package org.placewright.model.format.merge;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.placewright.model.check.Difference;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FileScope;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;

/**
 * What differs between tags, queues and sets in a merge.
 *
 * @param ofNode the setting by which a node says that it is in such groups
 */
record GroupKind<G extends NodeGroup>(
        Difference.Area area,
        FileScope.Subject subject,
        FieldKey ofNode,
        Function<Cluster, List<G>> all,
        BiFunction<Cluster, List<G>, Cluster> withAll,
        BiFunction<String, Members, G> plain,
        BiFunction<G, Members, G> withMembers,
        Function<Versions<G>, List<Field<G, ?>>> fields,
        Function<String, Edit> deletion) {
    static final GroupKind<Tag> TAG = new GroupKind<>(
            Difference.Area.TAG,
            FileScope.Subject.TAGS,
            FieldKey.Plain.TAGS,
            Cluster::tags,
            Cluster::withTags,
            Tag::of,
            Tag::withMembers,
            any -> Fields.OF_TAG,
            TagEdits::delete);
    static final GroupKind<Queue> QUEUE = new GroupKind<>(
            Difference.Area.QUEUE,
            FileScope.Subject.QUEUES,
            FieldKey.Plain.QUEUES,
            Cluster::queues,
            Cluster::withQueues,
            Queue::of,
            Queue::withMembers,
            Fields::ofQueue,
            QueueEdits::delete);
    static final GroupKind<PlacementSet> SET = new GroupKind<>(
            Difference.Area.SET,
            FileScope.Subject.SETS,
            FieldKey.Plain.SETS,
            Cluster::sets,
            Cluster::withSets,
            PlacementSet::of,
            PlacementSet::withMembers,
            any -> Fields.OF_SET,
            SetEdits::delete);
    static final List<GroupKind<?>> ALL = List.of(TAG, QUEUE, SET);

    Optional<G> find(Cluster cluster, String name) {
        return Names.find(all.apply(cluster), NodeGroup::name, name);
    }

    List<String> names(Cluster cluster) {
        return all.apply(cluster).stream().map(NodeGroup::name).toList();
    }

    /** Leaves the rules that name them as they are. */
    Cluster without(Cluster cluster, Set<String> names) {
        return names.isEmpty()
                ? cluster
                : withAll.apply(
                        cluster,
                        all.apply(cluster).stream()
                                .filter(group -> !names.contains(group.name()))
                                .toList());
    }

    /** As the user would delete them. An edit costs a pass over all groups, so sets that no rule names go at once. */
    Cluster delete(Cluster cluster, Set<String> names) {
        Set<Selection> used = cluster.groups()
                .all()
                .flatMap(user -> Rules.usedBy(cluster, user).stream())
                .map(NodeGroup::selection)
                .collect(Collectors.toSet());
        Cluster result = cluster;
        for (G group : all.apply(cluster)) {
            if (names.contains(group.name()) && (area != Difference.Area.SET || used.contains(group.selection()))) {
                result = deletion.apply(group.name()).applyTo(result);
            }
        }
        return without(result, names);
    }
}
