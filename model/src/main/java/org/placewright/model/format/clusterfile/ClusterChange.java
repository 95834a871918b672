package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Node;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Switch;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;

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

    /** The parts that an entry falls into. The first keeps the entry and its comments: an unchanged one if there is any, and the largest. */
    static <K> List<K> keeperFirst(Map<K, ? extends List<?>> parts, Predicate<K> isUnchanged) {
        List<K> ordered = new ArrayList<>(parts.keySet());
        parts.entrySet().stream()
                .max(Comparator.comparing((Map.Entry<K, ? extends List<?>> part) -> isUnchanged.test(part.getKey()))
                        .thenComparingInt(part -> part.getValue().size()))
                .ifPresent(keeper -> Collections.rotate(ordered.subList(0, ordered.indexOf(keeper.getKey()) + 1), 1));
        return ordered;
    }
}
