package org.placewright.model.past;

import java.util.List;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.node.Condition;
import org.placewright.model.node.NodeTable;

/** Tells how the real cluster's configuration changed between two readings. */
public final class ConfigurationChanges {

    private ConfigurationChanges() {}

    /** Without the nodes' states, the name of the host that was asked, and all else that belongs to one reading. */
    public static Cluster configurationOf(Cluster read) {
        NodeTable nodes = read.nodes();
        return read.withNodes(nodes.changed(
                        nodes.having(spec -> !spec.condition().equals(Condition.UP) || spec.hasTransientState()),
                        spec -> spec.withCondition(Condition.UP)))
                .withSettings(read.settings()
                        .withName("recorded")
                        .withRules(read.rules().withoutUsage()));
    }

    public static List<Change> between(Cluster before, Cluster after, long now) {
        return Differences.between(before, after).stream()
                .map(difference -> Change.of(
                        now,
                        false,
                        kindOf(difference),
                        difference.nodes(),
                        switch (difference.change()) {
                            case ADDED -> "added " + difference.message();
                            case REMOVED -> "removed " + difference.message();
                            case CHANGED -> difference.message();
                        }))
                .toList();
    }

    private static Change.Kind kindOf(Difference difference) {
        return switch (difference.area()) {
            case NODE ->
                switch (difference.change()) {
                    case ADDED -> Change.Kind.NODE_ADDED;
                    case REMOVED -> Change.Kind.NODE_REMOVED;
                    case CHANGED -> Change.Kind.NODE_CHANGED;
                };
            case QUEUE ->
                switch (difference.change()) {
                    case ADDED -> Change.Kind.QUEUE_ADDED;
                    case REMOVED -> Change.Kind.QUEUE_REMOVED;
                    case CHANGED -> Change.Kind.QUEUE_CHANGED;
                };
            case TAG -> Change.Kind.TAG_CHANGED;
            case SET -> Change.Kind.SET_CHANGED;
            case SWITCH, LINK -> Change.Kind.FABRIC_CHANGED;
            case CLUSTER -> Change.Kind.SETTINGS_CHANGED;
        };
    }
}
