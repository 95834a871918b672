package org.placewright.model.edit;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.Node;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rules.RuleRenaming;
import org.placewright.model.settings.PassthroughReference;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;

/** Carries a rename, a deletion or a copy through to the settings that are kept for export, and to the site's rules. */
final class PassthroughEdits {
    /** What says which machine a node is. */
    private static final Pattern IDENTIFYING_SETTING = Pattern.compile(
            "(?i)NodeAddr|NodeHostname|BcastAddr|Topology|Mom|resources_available\\.(host|vnode)|requestid");

    private static final Pattern IDENTIFYING_ATTRIBUTE = Pattern.compile(
            "(?i)(.*[_ -])?(serial([_ -]?(number|no))?|asset([_ -]?(tag|id))?|service[_ -]?tag|[gu]uid|xname|hostname|fqdn|(mac|ip|ipv[46]|bmc|ipmi)([_ -]?addr(ess)?)?)");

    /** In PBS a tag is a resource, which stands in the key. */
    private static final Pattern OF_RESOURCE = Pattern.compile("(\\w+\\.)(.+)");

    private PassthroughEdits() {}

    /** Without a new name the queue is deleted, and a routing queue that led only to it is closed. */
    static Cluster ofQueue(Cluster cluster, String name, Optional<String> newName) {
        Cluster changed = rewritten(cluster, PassthroughReference.Subject.QUEUE, only(name, newName))
                .withRules(RuleRenaming.ofQueues(
                        cluster.rules(), other -> other.equals(name) ? newName.orElse(name) : other));
        return changed.withQueues(changed.queues().stream()
                .map(queue -> queue.destinations().isEmpty()
                                && !cluster.requireQueue(queue.name())
                                        .destinations()
                                        .isEmpty()
                        ? queue.with(Settings.ENABLED, false).with(Settings.STARTED, false)
                        : queue)
                .toList());
    }

    /** For a cluster whose nodes still have their old names. Each maps to its new name, or to none. */
    static Cluster ofNodes(Cluster cluster, Function<String, List<String>> map) {
        Cluster changed = rewritten(
                        rewritten(cluster, PassthroughReference.Subject.NODE, map),
                        PassthroughReference.Subject.HOST,
                        name -> map.apply(name).isEmpty() ? List.of(name) : map.apply(name))
                .withRules(RuleRenaming.ofNodes(cluster.rules(), map));
        List<Node> nodes = changed.nodes().list().stream()
                .map(node -> map.apply(node.name()).stream()
                        .filter(name -> !name.equals(node.name()))
                        .findFirst()
                        .map(name -> new Node(node.name(), withSameAddress(node, name)))
                        .orElse(node))
                .toList();
        return nodes.equals(changed.nodes().list()) ? changed : changed.withNodes(new NodeTable(nodes));
    }

    static Cluster ofTag(Cluster cluster, String name, Optional<String> newName) {
        return changed(rewritten(cluster, PassthroughReference.Subject.TAG, only(name, newName)), passthrough -> {
            PassthroughSettings result = passthrough;
            for (PassthroughSettings.Dialect dialect :
                    List.of(PassthroughSettings.Dialect.PBS, PassthroughSettings.Dialect.PBS_RESOURCES)) {
                for (Map.Entry<String, String> setting : passthrough.of(dialect).entrySet()) {
                    Matcher key = OF_RESOURCE.matcher(setting.getKey());
                    String start = key.matches() ? key.group(1) : "";
                    if (setting.getKey().equals(start + name)
                            && (start.isEmpty()
                                    ? dialect == PassthroughSettings.Dialect.PBS_RESOURCES
                                            && setting.getValue().startsWith("boolean")
                                    : setting.getValue().matches("(?i)true|false"))) {
                        result = result.with(dialect, setting.getKey(), null);
                        if (newName.isPresent()) {
                            result = result.with(dialect, start + newName.get(), setting.getValue());
                        }
                    }
                }
            }
            return result;
        });
    }

    /** In PBS a queue may ask for a set by its key and value. */
    static Cluster ofSet(Cluster cluster, PlacementSet set, Optional<PlacementSet> renamed) {
        Optional<String> newValue = renamed.map(PlacementSet::value);
        Cluster changed = set.key().equals(PlacementSet.BLOCK_KEY)
                ? rewritten(cluster, PassthroughReference.Subject.BLOCK, only(set.value(), newValue))
                : cluster;
        String key = "default_chunk." + set.key();
        return changed(
                changed,
                passthrough -> set.value()
                                .equals(passthrough
                                        .of(PassthroughSettings.Dialect.PBS)
                                        .get(key))
                        ? passthrough.with(PassthroughSettings.Dialect.PBS, key, newValue.orElse(null))
                        : passthrough);
    }

    static Cluster ofSwitches(Cluster cluster, Function<String, List<String>> map) {
        return rewritten(cluster, PassthroughReference.Subject.SWITCH, map);
    }

    /** For a copy of a node. A value that is made of the node's own name, as {@code NodeAddr=n1-ib}, is made of the copy's. */
    static NodeSpec withoutIdentity(NodeSpec original) {
        NodeSpec copy = original.withPassthrough(withValues(
                original.passthrough(),
                (dialect, key, value) ->
                        IDENTIFYING_SETTING.matcher(key).matches() && !value.contains(PassthroughSettings.NODE_NAME)
                                ? null
                                : value));
        for (String name : original.attributes().keySet()) {
            if (IDENTIFYING_ATTRIBUTE.matcher(name).matches()) {
                copy = copy.withAttribute(name, null);
            }
        }
        return copy;
    }

    private static NodeSpec withSameAddress(Node node, String newName) {
        PassthroughSettings passthrough = withValues(
                node.spec().passthrough(),
                (dialect, key, value) -> value.contains(PassthroughSettings.NODE_NAME)
                                || IDENTIFYING_SETTING.matcher(key).matches()
                        ? PassthroughSettings.template(
                                value.replace(PassthroughSettings.NODE_NAME, node.name()), newName)
                        : value);
        return passthrough.equals(node.spec().passthrough())
                ? node.spec()
                : node.spec().withPassthrough(passthrough);
    }

    private static Function<String, List<String>> only(String name, Optional<String> newName) {
        return other -> other.equals(name) ? newName.stream().toList() : List.of(other);
    }

    private static Cluster rewritten(
            Cluster cluster, PassthroughReference.Subject subject, Function<String, List<String>> map) {
        List<PassthroughReference> mentions = PassthroughReference.ALL.stream()
                .filter(reference -> reference.subject() == subject)
                .toList();
        return changed(cluster, passthrough -> {
            PassthroughSettings changed = withValues(passthrough, (dialect, key, value) -> {
                String result = mentions.stream()
                        .filter(reference -> reference.isIn(dialect, key))
                        .findFirst()
                        .map(reference -> reference.rewrite(value, map))
                        .orElse(value);
                // An empty list of nodes that never sleep must still override the site's line.
                return result.isEmpty() && !value.isEmpty() && !key.startsWith("SuspendExc") ? null : result;
            });
            for (Map.Entry<String, String> setting :
                    changed.of(PassthroughSettings.Dialect.SLURM_CONTROLLER).entrySet()) {
                if (!setting.getValue()
                        .equals(passthrough
                                .of(PassthroughSettings.Dialect.SLURM_CONTROLLER)
                                .get(setting.getKey()))) {
                    changed = changed.with(PassthroughSettings.Dialect.SLURM_CONTROLLER, setting.getKey(), null)
                            .with(PassthroughSettings.Dialect.SLURM, setting.getKey(), setting.getValue());
                }
            }
            return changed;
        });
    }

    private interface ValueChange {
        /** Null removes the setting. */
        @Nullable
        String apply(PassthroughSettings.Dialect dialect, String key, String value);
    }

    private static PassthroughSettings withValues(PassthroughSettings passthrough, ValueChange change) {
        PassthroughSettings result = passthrough;
        for (PassthroughSettings.Dialect dialect : passthrough.settings().keySet()) {
            for (Map.Entry<String, String> setting : passthrough.of(dialect).entrySet()) {
                String value = change.apply(dialect, setting.getKey(), setting.getValue());
                if (!setting.getValue().equals(value)) {
                    result = result.with(dialect, setting.getKey(), value);
                }
            }
        }
        return result;
    }

    /** What does not change stays the same instance, so that nothing is worked out or stored again for it. */
    private static Cluster changed(Cluster cluster, UnaryOperator<PassthroughSettings> change) {
        Cluster result = cluster;
        NodeSet nodes =
                cluster.nodes().having(spec -> !change.apply(spec.passthrough()).equals(spec.passthrough()));
        if (!nodes.isEmpty()) {
            result = result.withNodes(
                    cluster.nodes().changed(nodes, spec -> spec.withPassthrough(change.apply(spec.passthrough()))));
        }
        List<Queue> queues = cluster.queues().stream()
                .map(queue -> queue.withPassthrough(change.apply(queue.passthrough())))
                .toList();
        if (!queues.equals(cluster.queues())) {
            result = result.withQueues(queues);
        }
        PassthroughSettings general = change.apply(cluster.settings().passthrough());
        return general.equals(cluster.settings().passthrough())
                ? result
                : result.withSettings(cluster.settings().withPassthrough(general));
    }
}
