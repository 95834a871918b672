package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.node.Node;
import org.placewright.model.wiring.Switch;

/** A cluster before and after an edit, and the nodes, switches and tags that the edit seems to have renamed. */
record ClusterChange(Cluster before, Cluster after, Renames nodes, Renames switches, Renames tags) {
    static ClusterChange of(Cluster before, Cluster after) {
        return new ClusterChange(
                before,
                after,
                Renames.between(before.nodes().list(), after.nodes().list(), Node::name, Node::spec),
                Renames.between(
                        before.wiring().switches(),
                        after.wiring().switches(),
                        Switch::name,
                        owner -> owner.withName("any")),
                Renames.between(
                        before.tags(), after.tags(), Tag::name, tag -> List.of(tag.members(), tag.description())));
    }

    Renames queues() {
        return Renames.between(
                before.queues(), after.queues(), Queue::name, queue -> List.of(queue.members(), queue.description()));
    }

    Renames sets() {
        return Renames.between(
                before.sets(), after.sets(), PlacementSet::name, set -> List.of(set.members(), set.key()));
    }

    Renames tagGroups() {
        return Renames.between(before.tagGroups(), after.tagGroups(), TagGroup::name, TagGroup::tags);
    }

    /** The parts that an entry falls into. The first keeps the entry and its comments: an unchanged one if there is any, and the largest.
     *
     * @param weight what each of a part's names counts for
     */
    static <K> List<K> keeperFirst(Map<K, List<String>> parts, Predicate<K> isUnchanged, ToIntFunction<K> weight) {
        List<K> ordered = new ArrayList<>(parts.keySet());
        ordered.stream()
                .max(Comparator.comparing(isUnchanged::test)
                        .thenComparingLong(part -> (long) weight.applyAsInt(part)
                                * parts.getOrDefault(part, List.of()).size()))
                .ifPresent(keeper -> Collections.rotate(ordered.subList(0, ordered.indexOf(keeper) + 1), 1));
        return ordered;
    }
}
