package org.placewright.model.cluster;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.placewright.model.selection.Selection;

/** What the rules of a cluster refer to. */
public final class Rules {
    private Rules() {}

    /** The tag, queue or set that one term of a selection stands for. */
    public static Optional<NodeGroup> target(Cluster cluster, Selection term) {
        if (!(term instanceof Selection.Named named)) {
            return Optional.empty();
        }
        Optional<? extends NodeGroup> found = switch (named.space()) {
            case ANY, TAG -> cluster.tag(named.name());
            case QUEUE -> cluster.queue(named.name());
            case SET -> cluster.set(named.name());
            case NODE, SWITCH, STATE -> Optional.empty();
        };
        return found.map(NodeGroup.class::cast);
    }

    public static List<NodeGroup> targets(Cluster cluster, Selection selection) {
        return selection.terms().flatMap(term -> target(cluster, term).stream()).toList();
    }

    /** The groups that this group's rule names. */
    public static List<NodeGroup> usedBy(Cluster cluster, NodeGroup group) {
        return group.members() instanceof Members.Rule rule ? targets(cluster, rule.selection()) : List.of();
    }

    /** The groups whose rules name this one. */
    public static List<NodeGroup> usersOf(Cluster cluster, NodeGroup group) {
        return cluster.groups()
                .all()
                .filter(user -> usedBy(cluster, user).stream().anyMatch(used -> same(used, group)))
                .toList();
    }

    /** Whether a rule depends on itself, directly or through others. */
    public static boolean isCircular(Cluster cluster, NodeGroup group) {
        return cluster.isCircular(group);
    }

    /** The groups whose rules lie on a circle. */
    static Set<Selection> circular(Cluster cluster) {
        DefaultDirectedGraph<Selection, DefaultEdge> uses = new DefaultDirectedGraph<>(DefaultEdge.class);
        cluster.groups()
                .all()
                .forEach(user -> usedBy(cluster, user).forEach(used -> {
                    uses.addVertex(user.selection());
                    uses.addVertex(used.selection());
                    uses.addEdge(user.selection(), used.selection());
                }));
        return new KosarajuStrongConnectivityInspector<>(uses)
                .stronglyConnectedSets().stream()
                        .flatMap(part -> part.stream().filter(one -> part.size() > 1 || uses.containsEdge(one, one)))
                        .collect(Collectors.toSet());
    }

    public static boolean same(NodeGroup one, NodeGroup other) {
        return one.selection().equals(other.selection());
    }
}
