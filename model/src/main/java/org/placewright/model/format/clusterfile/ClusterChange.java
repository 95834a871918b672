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
import org.placewright.model.node.NodeType;
import org.placewright.model.wiring.Switch;

/** A cluster before and after an edit, and the nodes, switches and tags that the edit seems to have renamed. */
record ClusterChange(
        Cluster before, Cluster after, InferredRenames nodes, InferredRenames switches, InferredRenames tags) {
    static ClusterChange of(Cluster before, Cluster after) {
        return new ClusterChange(
                before,
                after,
                InferredRenames.between(before.nodes().list(), after.nodes().list(), Node::name, Node::spec),
                InferredRenames.between(
                        before.wiring().switches(), after.wiring().switches(), Switch::name, sw -> sw.withName("any")),
                InferredRenames.between(
                        before.tags(), after.tags(), Tag::name, tag -> List.of(tag.members(), tag.description())));
    }

    InferredRenames queues() {
        return InferredRenames.between(
                before.queues(), after.queues(), Queue::name, queue -> List.of(queue.members(), queue.description()));
    }

    InferredRenames sets() {
        return InferredRenames.between(
                before.sets(), after.sets(), PlacementSet::name, set -> List.of(set.members(), set.key()));
    }

    InferredRenames nodeTypes() {
        return InferredRenames.between(
                before.nodeTypes(), after.nodeTypes(), NodeType::name, type -> type.withName("any"));
    }

    InferredRenames tagGroups() {
        return InferredRenames.between(before.tagGroups(), after.tagGroups(), TagGroup::name, TagGroup::tags);
    }

    /** The parts that an entry falls into. The first keeps the entry and its comments: an unchanged one if there is any, and the largest.
     *
     * @param weight what each of a part's names counts for
     */
    static <K> List<K> mainPartFirst(Map<K, List<String>> parts, Predicate<K> isUnchanged, ToIntFunction<K> weight) {
        List<K> ordered = new ArrayList<>(parts.keySet());
        ordered.stream()
                .max(Comparator.comparing(isUnchanged::test)
                        .thenComparingLong(part -> (long) weight.applyAsInt(part)
                                * parts.getOrDefault(part, List.of()).size()))
                .ifPresent(main -> Collections.rotate(ordered.subList(0, ordered.indexOf(main) + 1), 1));
        return ordered;
    }
}
