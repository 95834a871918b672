package org.placewright.model.format.pbs;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.text.Words;

/**
 * A node's state and the reason for it, which PBS calls its comment and Torque its note. A script's states are part of
 * the design. Those that pbsnodes prints are transient, and are held under keys that no attribute can have.
 */
final class NodeStates {
    private static final String STATE = "state";
    private static final String TRANSIENT = "passing ";
    private static final String SINCE = TRANSIENT + "since";
    private static final Pattern KEY = Pattern.compile("(?i)state|comment|note");

    private NodeStates() {}

    /** Marks the states that a program printed as transient, and offers them and the nodes' jobs to a reading. */
    static ServerState asTransient(ServerState printed, SourceFile file, PbsVariant variant, ImportBuilder builder) {
        PbsDates dates = PbsDates.of(file);
        for (ServerState.Entry node : printed.all(ServerState.Kind.NODE)) {
            if (health(node.text(STATE)) != Health.UP) {
                dates.of(node, "last_state_change_time").ifPresent(time -> node.set(SINCE, Long.toString(time)));
            }
            for (ServerState.Setting setting : List.copyOf(node.settings())) {
                if (KEY.matcher(setting.key()).matches()) {
                    node.unset(setting.key());
                    node.set(new ServerState.Setting(TRANSIENT + setting.key(), setting.value(), setting.place()));
                }
            }
        }
        builder.offer(() -> PbsNodeListing.of(printed, variant));
        return printed;
    }

    static List<String> printedStates(ServerState.Entry printed) {
        return Words.list(printed.text(TRANSIENT + STATE).toLowerCase(Locale.ROOT));
    }

    static boolean isTransient(String key) {
        return key.startsWith(TRANSIENT);
    }

    static NodeSpec read(ServerState.Entry node, PbsVariant variant, NodeSpec spec) {
        NodeSpec designed = spec.withCondition(condition(node, "", variant));
        return node.get(TRANSIENT + STATE).isPresent()
                ? designed.withTransient(condition(node, TRANSIENT, variant)
                        .withOrigin(
                                Optional.empty(),
                                node.get(SINCE).map(time -> Instant.ofEpochSecond(Long.parseLong(time.value())))))
                : designed;
    }

    static void write(Condition designed, PbsVariant variant, ServerState.Entry node) {
        if (designed.health() != Health.UP) {
            node.set(STATE, "offline");
        }
        if (!designed.reason().isEmpty()) {
            node.set(reasonKey(variant), designed.reason());
        }
    }

    /** Adds the transient states to the objects that stand for a cluster's design. */
    static ServerState withTransientOf(Cluster cluster, PbsVariant variant, ServerState design) {
        cluster.nodes().stream(cluster.nodes().having(NodeSpec::hasTransientState))
                .forEach(node -> design.find(ServerState.Kind.NODE, node.name()).ifPresent(entry -> {
                    Condition present = node.spec().condition();
                    entry.set(TRANSIENT + STATE, word(node.health()))
                            .set(TRANSIENT + reasonKey(variant), present.reason());
                    present.since().ifPresent(time -> entry.set(SINCE, Long.toString(time.getEpochSecond())));
                }));
        return design;
    }

    private static String word(Health health) {
        return switch (health) {
            case UP -> "free";
            case DOWN -> "down";
            case DRAINED, NO_FABRIC -> "offline";
        };
    }

    private static Condition condition(ServerState.Entry node, String prefix, PbsVariant variant) {
        return new Condition(health(node.text(prefix + STATE)), node.text(prefix + reasonKey(variant)));
    }

    private static String reasonKey(PbsVariant variant) {
        return variant == PbsVariant.PBS ? "comment" : "note";
    }

    /** A node's states are joined with commas. Those that only say how busy it is leave it up. */
    static Health health(String states) {
        List<String> words = Words.list(states.toLowerCase(Locale.ROOT));
        if (words.stream().anyMatch(Set.of("down", "stale", "state-unknown", "unknown", "unresolvable")::contains)) {
            return Health.DOWN;
        }
        return words.stream().anyMatch(word -> word.startsWith("offline") || word.equals("maintenance"))
                ? Health.DRAINED
                : Health.UP;
    }
}
