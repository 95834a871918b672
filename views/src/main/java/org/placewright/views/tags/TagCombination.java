package org.placewright.views.tags;

import java.util.ArrayList;
import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Selector;
import org.placewright.model.cluster.Tag;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;

/** How many nodes are left as each further tag is required, in all and by queue. */
public final class TagCombination {
    /** The selection is every tag up to and including this one. */
    public record Step(String label, Selection selection, int nodes, List<Integer> byQueue) {}

    private TagCombination() {}

    public static List<Step> steps(Cluster cluster, List<String> tags) {
        List<Step> steps = new ArrayList<>(List.of(step(cluster, "All nodes", new Selection.All())));
        List<Selection> required = new ArrayList<>();
        for (Tag tag : tags.stream().flatMap(name -> cluster.tag(name).stream()).toList()) {
            required.add(cluster.tagTerm(tag.name()));
            Selection all =
                    required.size() == 1 ? required.get(0) : new Selection.Joined(Selection.Connective.AND, required);
            steps.add(step(cluster, all.toString(), all));
        }
        return steps;
    }

    private static Step step(Cluster cluster, String label, Selection selection) {
        NodeSet nodes = Selector.lenient(cluster).select(selection);
        return new Step(
                label,
                selection,
                nodes.size(),
                cluster.effectiveQueues().stream()
                        .map(queue -> cluster.members(queue).shared(nodes))
                        .toList());
    }
}
