package org.placewright.model.format.pbs;

import java.util.List;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Draft;
import org.placewright.model.format.io.PbsValues;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;

/**
 * A node's state and the reason for it, which PBS calls its comment and Torque its note. A script's are design. Those that
 * pbsnodes prints are passing, and are held under keys that no attribute can have.
 */
final class NodeStates {
    private static final String STATE = "state";
    private static final String PASSING = "passing ";
    private static final Pattern KEY = Pattern.compile("(?i)state|comment|note");

    private NodeStates() {}

    /** Marks the states that a program printed as passing, and offers them and the nodes' jobs to a reading. */
    static ServerState asPassing(ServerState printed, Draft builder) {
        for (ServerState.Entry node : printed.all(ServerState.Kind.NODE)) {
            for (ServerState.Setting setting : List.copyOf(node.settings())) {
                if (KEY.matcher(setting.key()).matches()) {
                    node.unset(setting.key());
                    node.set(new ServerState.Setting(PASSING + setting.key(), setting.value(), setting.place()));
                }
            }
        }
        builder.offer(() -> PbsJobs.nodeListing(printed));
        return printed;
    }

    static boolean isOffline(ServerState.Entry printed) {
        return printed.text(PASSING + STATE).contains("offline");
    }

    static boolean isPassing(String key) {
        return key.startsWith(PASSING);
    }

    static NodeSpec read(ServerState.Entry node, Flavour variant, NodeSpec spec) {
        NodeSpec designed = spec.withCondition(condition(node, "", variant));
        return node.get(PASSING + STATE).isPresent()
                ? designed.withPassing(condition(node, PASSING, variant))
                : designed;
    }

    static void write(Condition designed, Flavour variant, ServerState.Entry node) {
        if (designed.health() != Health.UP) {
            node.set(STATE, "offline");
        }
        if (!designed.reason().isEmpty()) {
            node.set(reasonKey(variant), designed.reason());
        }
    }

    /** Adds the passing states to the objects that stand for a cluster's design. */
    static ServerState withPassingOf(Cluster cluster, Flavour variant, ServerState design) {
        cluster.nodes().stream(cluster.nodes().having(NodeSpec::hasPassingState))
                .forEach(node -> design.find(ServerState.Kind.NODE, node.name())
                        .ifPresent(entry -> entry.set(PASSING + STATE, word(node.health()))
                                .set(
                                        PASSING + reasonKey(variant),
                                        node.spec().condition().reason())));
        return design;
    }

    private static String word(Health health) {
        return switch (health) {
            case UP -> "free";
            case DOWN -> "down";
            case DRAINED, NO_FABRIC -> "offline";
        };
    }

    private static Condition condition(ServerState.Entry node, String prefix, Flavour variant) {
        return new Condition(PbsValues.health(node.text(prefix + STATE)), node.text(prefix + reasonKey(variant)));
    }

    private static String reasonKey(Flavour variant) {
        return variant == Flavour.PBS ? "comment" : "note";
    }
}
