package org.placewright.model.whatif;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A cluster, and the settings that replace its own and its queues'. */
public record Variant(String name, Cluster cluster, SettingValues overrides) {
    /** What a variant may say apart from settings, in the order in which it takes effect. Settings come last. */
    private enum Change {
        NAME,
        CLUSTER,
        ADD,
        LOSE,
        SETS
    }

    /** The settings that a variant may replace. */
    public static List<Setting<?>> settings() {
        return Settings.all().stream().filter(Setting::isVariantKey).toList();
    }

    /** From words such as {@code placement=sets sets=500 lose=switch:leaf3}. With none it is the cluster as it is. */
    public static Variant parse(List<String> words, Cluster base, Function<String, Cluster> loader) {
        Map<String, String> given = byKey(words);
        List<String> name = new ArrayList<>();
        Variant variant = new Variant("as it is", base, SettingValues.DEFAULTS);
        for (Change change : Change.values()) {
            String value = given.get(Words.of(change));
            if (value != null) {
                name.add(Words.of(change) + "=" + value);
                variant = variant.with(change, value, loader);
            }
        }
        for (Setting<?> setting : settings()) {
            String value = given.get(setting.word());
            if (value != null) {
                name.add(setting.type() instanceof SettingType.Choice ? value : setting.word() + "=" + value);
                variant = variant.with(setting, value);
            }
        }
        return name.isEmpty() || given.containsKey(Words.of(Change.NAME))
                ? variant
                : new Variant(String.join(", ", name), variant.cluster, variant.overrides);
    }

    private static Map<String, String> byKey(List<String> words) {
        List<String> keys = Stream.concat(
                        Stream.of(Change.values()).map(Words::of),
                        settings().stream().map(Setting::word))
                .toList();
        Map<String, String> given = new HashMap<>();
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2) {
                throw new Refusal(Words.quote(word) + " is not of the form KEY=VALUE, such as placement=compact");
            }
            String key = pair[0].strip().toLowerCase(Locale.ROOT);
            if (!keys.contains(key)) {
                throw new Refusal(Words.quote(pair[0]) + " is not one of " + String.join(", ", keys));
            }
            if (given.put(key, pair[1]) != null) {
                throw new Refusal("a variant gives " + pair[0] + " twice");
            }
        }
        return given;
    }

    private Variant with(Change change, String value, Function<String, Cluster> loader) {
        return switch (change) {
            case NAME -> new Variant(Names.checked("variant", value), cluster, overrides);
            case CLUSTER -> on(loader.apply(value));
            case ADD -> on(grown(Words.integer(value, 1, HostList.MAX_NAMES)));
            case LOSE ->
                on(NodeEdits.delete(cluster.nodes().names(cluster.select(value)))
                        .applyTo(cluster));
            case SETS ->
                on(SetEdits.replace(new SetCompiler(cluster, Fabric.of(cluster))
                                        .within(Words.integer(value, 1, Integer.MAX_VALUE)))
                                .applyTo(cluster))
                        .with(Settings.PLACEMENT, Words.of(Placement.SETS));
        };
    }

    private <T> Variant with(Setting<T> setting, String value) {
        return new Variant(name, cluster, overrides.with(setting, setting.type().read(value)));
    }

    private Variant on(Cluster other) {
        return new Variant(name, other, overrides);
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
