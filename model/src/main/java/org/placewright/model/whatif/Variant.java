package org.placewright.model.whatif;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeTable;
import org.placewright.model.placement.SetCompiler;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A cluster under a name. */
public record Variant(String name, Cluster cluster) {
    /** What a variant may say apart from settings, in the order in which it takes effect. Settings come last. */
    private enum Change {
        NAME,
        CLUSTER,
        ADD,
        LOSE,
        SETS
    }

    /** From words such as {@code placement=sets lose=switch:leaf3 bf_window=2880}. With none it is the cluster as it is. */
    public static Variant parse(List<String> words, Cluster base, Function<String, Cluster> loader) {
        Map<String, String> given = byKey(words);
        boolean isNamed = given.containsKey(Words.of(Change.NAME));
        List<String> name = new ArrayList<>();
        Variant variant = new Variant("as it is", base);
        for (Change change : Change.values()) {
            String value = given.remove(Words.of(change));
            if (value != null) {
                name.add(Words.of(change) + "=" + value);
                variant = variant.with(change, value, loader);
            }
        }
        for (Map.Entry<String, String> pair : given.entrySet()) {
            Assignment one = new Assignment(SettingKeys.named(pair.getKey(), variant.cluster), pair.getValue());
            boolean speaksForItself = one.key() instanceof SettingKey.Own own
                    && own.queue().isEmpty()
                    && own.setting().type() instanceof SettingType.Choice;
            name.add(speaksForItself ? one.value() : one.toString());
            variant = variant.on(Assignment.applyAll(List.of(one), variant.cluster));
        }
        return name.isEmpty() || isNamed ? variant : new Variant(String.join(", ", name), variant.cluster);
    }

    /** In the order given, but for the policy and then the placement, which decide what other settings there are. */
    private static Map<String, String> byKey(List<String> words) {
        List<String> first = Stream.concat(
                        Stream.of(Change.values()).map(Words::of),
                        Stream.of(Settings.POLICY.word(), Settings.PLACEMENT.word()))
                .toList();
        Set<String> seen = new HashSet<>();
        Map<String, String> given = new LinkedHashMap<>();
        words.stream()
                .map(Assignment::split)
                .sorted(Comparator.comparing(
                        pair -> first.indexOf(pair.getKey().toLowerCase(Locale.ROOT)), Integer::compareUnsigned))
                .forEach(pair -> {
                    String key = pair.getKey().contains(":")
                            ? pair.getKey()
                            : pair.getKey().toLowerCase(Locale.ROOT);
                    if (!seen.add(key)) {
                        throw new Refusal("a variant gives " + pair.getKey() + " twice");
                    }
                    given.put(first.contains(key) ? key : pair.getKey(), pair.getValue());
                });
        return given;
    }

    private Variant with(Change change, String value, Function<String, Cluster> loader) {
        return switch (change) {
            case NAME -> new Variant(Names.checked("variant", value), cluster);
            case CLUSTER -> on(loader.apply(value));
            case ADD -> on(grown(Words.integer(value, 1, HostList.MAX_NAMES)));
            case LOSE ->
                on(NodeEdits.delete(cluster.nodes().names(cluster.select(value)))
                        .applyTo(cluster));
            case SETS ->
                on(SettingKey.Own.of(Settings.PLACEMENT)
                        .set(
                                SetEdits.replace(new SetCompiler(cluster, Fabric.of(cluster))
                                                .within(Words.integer(value, 1, Integer.MAX_VALUE)))
                                        .applyTo(cluster),
                                Words.of(Placement.SETS)));
        };
    }

    private Variant on(Cluster other) {
        return new Variant(name, other);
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
