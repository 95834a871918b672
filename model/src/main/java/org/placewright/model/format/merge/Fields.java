package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.exchange.FieldKey;
import org.placewright.model.format.exchange.FieldKey.OfResource;
import org.placewright.model.format.exchange.FieldKey.Plain;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Words;

/** Every setting that is merged by itself. The attributes and passthrough settings are those that some version has. */
final class Fields {
    private static final List<Field<NodeSpec, ?>> OF_EVERY_NODE = List.of(
            new Field<>(
                    Plain.DESIGNED_STATE,
                    "state",
                    NodeSpec::designed,
                    (spec, state) -> spec.withCondition(state).withTransient(spec.condition()),
                    Condition::toString),
            new Field<>(Plain.STATE, "state", NodeSpec::condition, NodeSpec::withTransient, Condition::toString),
            new Field<>(Plain.NODE_TYPE, "type", NodeSpec::type, NodeSpec::withType, name -> name));

    private record Rating(Tag.Status status, String replacement) {}

    static final List<Field<Tag, ?>> OF_TAG = List.of(
            new Field<>(Plain.DESCRIPTION, "description", Tag::description, Tag::withDescription, text -> text),
            new Field<Tag, Rating>(
                    Plain.STATUS,
                    "status",
                    tag -> new Rating(tag.status(), tag.replacement()),
                    (tag, rating) -> tag.withStatus(rating.status(), rating.replacement()),
                    rating -> Words.of(rating.status())
                            + (rating.replacement().isEmpty() ? "" : " for " + rating.replacement())),
            new Field<>(Plain.ALIASES, "aliases", Tag::aliases, Tag::withAliases, names -> String.join(", ", names)));

    static final List<Field<PlacementSet, ?>> OF_SET =
            List.of(new Field<>(Plain.MEMBERS, "key", PlacementSet::key, PlacementSet::withKey, key -> key));

    private Fields() {}

    static List<Field<NodeSpec, ?>> ofNode(Versions<NodeSpec> versions) {
        List<Field<NodeSpec, ?>> fields = new ArrayList<>();
        for (ResourceKind kind : Hardware.kindsOf(
                Stream.of(versions.mine(), versions.base(), versions.site()).map(NodeSpec::hardware))) {
            fields.add(new Field<Hardware, List<Amount>>(
                            new OfResource(kind),
                            kind.label(),
                            hardware -> hardware.amounts(kind),
                            (hardware, amounts) -> hardware.with(kind, amounts),
                            kind::format)
                    .within(NodeSpec::hardware, NodeSpec::withHardware));
        }
        fields.addAll(OF_EVERY_NODE);
        keys(versions.map(NodeSpec::attributes))
                .forEach(name -> fields.add(new Field<NodeSpec, Optional<Attribute>>(
                        new FieldKey.OfAttribute(name),
                        "attribute " + name,
                        spec -> Optional.ofNullable(spec.attributes().get(name)),
                        (spec, value) -> spec.withAttribute(name, value.orElse(null)),
                        value -> value.map(Attribute::typed).orElse(""))));
        ofPassthrough(versions.map(NodeSpec::passthrough))
                .forEach(field -> fields.add(field.within(NodeSpec::passthrough, NodeSpec::withPassthrough)));
        return fields;
    }

    static List<Field<Queue, ?>> ofQueue(Versions<Queue> versions) {
        List<Field<Queue, ?>> fields = new ArrayList<>();
        fields.add(new Field<>(
                Plain.DESCRIPTION, "description", Queue::description, Queue::withDescription, text -> text));
        Settings.of(Setting.Owner.QUEUE)
                .forEach(setting -> fields.add(of(setting).within(Queue::settings, Queue::withSettings)));
        ofPassthrough(versions.map(Queue::passthrough))
                .forEach(field -> fields.add(field.within(Queue::passthrough, Queue::withPassthrough)));
        return fields;
    }

    /** The name is not among them: it often comes from a file's or a host's name. */
    static List<Field<ClusterSettings, ?>> ofSettings(Versions<ClusterSettings> versions) {
        List<Field<ClusterSettings, ?>> fields = new ArrayList<>();
        fields.add(new Field<>(
                Plain.DESCRIPTION,
                "description",
                ClusterSettings::description,
                ClusterSettings::withDescription,
                text -> text));
        Settings.of(Setting.Owner.CLUSTER)
                .forEach(setting ->
                        fields.add(of(setting).within(ClusterSettings::values, ClusterSettings::withValues)));
        ofPassthrough(versions.map(ClusterSettings::passthrough))
                .forEach(field ->
                        fields.add(field.within(ClusterSettings::passthrough, ClusterSettings::withPassthrough)));
        return fields;
    }

    private static List<Field<PassthroughSettings, ?>> ofPassthrough(Versions<PassthroughSettings> versions) {
        List<Field<PassthroughSettings, ?>> fields = new ArrayList<>();
        for (PassthroughSettings.Dialect dialect : keys(versions.map(PassthroughSettings::settings))) {
            if (dialect == PassthroughSettings.Dialect.SLURM_GRES) {
                // Its keys are only the numbers of lines, which shift.
                fields.add(new Field<PassthroughSettings, Map<String, String>>(
                        new FieldKey.OfDialect(dialect),
                        "lines of gres.conf",
                        passthrough -> passthrough.of(dialect),
                        (passthrough, lines) -> passthrough.with(dialect, lines),
                        lines -> String.join("; ", lines.values())));
            } else {
                keys(versions.<Map<String, String>>map(passthrough -> passthrough.of(dialect)))
                        .forEach(key -> fields.add(ofPassthrough(dialect, key)));
            }
        }
        return fields;
    }

    private static Field<PassthroughSettings, Optional<String>> ofPassthrough(
            PassthroughSettings.Dialect dialect, String key) {
        return new Field<>(
                new FieldKey.OfPassthrough(dialect, key),
                Words.of(dialect) + " " + key,
                passthrough -> Optional.ofNullable(passthrough.of(dialect).get(key)),
                (passthrough, value) -> {
                    Map<String, String> changed = new HashMap<>(passthrough.of(dialect));
                    changed.compute(key, (name, old) -> value.orElse(null));
                    return passthrough.with(dialect, changed);
                },
                value -> value.orElse(""));
    }

    private static <K extends Comparable<K>, V> Set<K> keys(Versions<Map<K, V>> versions) {
        Set<K> keys = new TreeSet<>(versions.mine().keySet());
        keys.addAll(versions.base().keySet());
        keys.addAll(versions.site().keySet());
        return keys;
    }

    private static <V> Field<SettingValues, V> of(Setting<V> setting) {
        return new Field<>(
                new FieldKey.OfSetting(setting),
                setting.label(),
                values -> values.get(setting),
                (values, value) -> values.with(setting, value),
                setting.type()::format);
    }
}
