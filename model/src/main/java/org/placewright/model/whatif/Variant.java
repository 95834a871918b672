package org.placewright.model.whatif;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeTable;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A cluster, and the way to schedule on it that replaces its own. */
public record Variant(String name, Cluster cluster, Scheduling scheduling) {
    /** What a variant may say, in the order in which it takes effect. */
    public enum Setting {
        NAME,
        CLUSTER,
        ADD,
        LOSE,
        SETS,
        POLICY,
        PLACEMENT,
        PLACE_WAIT
    }

    /** From words such as {@code placement=sets sets=500 lose=switch:leaf3}. With none it is the cluster as it is. */
    public static Variant parse(List<String> words, Cluster base, Function<String, Cluster> loader) {
        Map<Setting, String> settings = new EnumMap<>(Setting.class);
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2) {
                throw new Refusal(Words.quote(word) + " is not of the form KEY=VALUE, such as placement=compact");
            }
            if (settings.put(Words.constant(Setting.class, pair[0]), pair[1]) != null) {
                throw new Refusal("a variant gives " + pair[0] + " twice");
            }
        }
        String name = settings.entrySet().stream()
                .map(setting -> setting.getKey() == Setting.POLICY || setting.getKey() == Setting.PLACEMENT
                        ? setting.getValue()
                        : Words.of(setting.getKey()) + "=" + setting.getValue())
                .collect(Collectors.joining(", "));
        Variant variant = new Variant(name.isEmpty() ? "as it is" : name, base, Scheduling.UNSET);
        for (Map.Entry<Setting, String> setting : settings.entrySet()) {
            variant = variant.with(setting.getKey(), setting.getValue(), loader);
        }
        return variant;
    }

    private Variant with(Setting setting, String value, Function<String, Cluster> loader) {
        return switch (setting) {
            case NAME -> new Variant(Names.checked("variant", value), cluster, scheduling);
            case CLUSTER -> on(loader.apply(value));
            case ADD -> on(grown(Words.integer(value, 1, HostList.MAX_NAMES)));
            case LOSE ->
                on(NodeEdits.delete(cluster.nodes().names(cluster.select(value)))
                        .applyTo(cluster));
            case SETS ->
                on(SetEdits.replace(new SetCompiler(cluster, Fabric.of(cluster))
                                        .within(Words.integer(value, 1, Integer.MAX_VALUE)))
                                .applyTo(cluster))
                        .under(scheduling.withPlacement(Optional.of(Placement.SETS)));
            case POLICY -> under(scheduling.withPolicy(Optional.of(Words.constant(Policy.class, value))));
            case PLACEMENT -> under(scheduling.withPlacement(Optional.of(Words.constant(Placement.class, value))));
            case PLACE_WAIT -> under(scheduling.withPlaceWait(Scheduling.parseWait(value)));
        };
    }

    private Variant on(Cluster other) {
        return new Variant(name, other, scheduling);
    }

    private Variant under(Scheduling other) {
        return new Variant(name, cluster, other);
    }

    /** Copies of evenly spaced nodes, each beside its original, so that the fabric and the queues keep their proportions. */
    private Cluster grown(int count) {
        int wanted = cluster.nodes().size() + count;
        NodeTable.checkSize(wanted);
        Cluster grown = cluster;
        // Copies are copied in turn, so a small cluster grows large in a few rounds.
        while (grown.nodes().size() < wanted) {
            NodeTable nodes = grown.nodes();
            List<String> originals = nodes.names(nodes.where(node -> node.health() == Health.UP));
            if (originals.isEmpty()) {
                throw new Refusal("the cluster has no working node to add more of");
            }
            int copies = Math.min(wanted - nodes.size(), originals.size());
            List<String> chosen = IntStream.range(0, copies)
                    .mapToObj(copy -> originals.get((int) ((long) copy * originals.size() / copies)))
                    .toList();
            grown = NodeEdits.duplicate(
                            chosen,
                            chosen.stream()
                                    .map(node -> Names.unused(node + "-added", nodes::has))
                                    .toList())
                    .applyTo(grown);
        }
        return grown;
    }
}
