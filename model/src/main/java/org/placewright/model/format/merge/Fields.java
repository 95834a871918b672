package org.placewright.model.format.merge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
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
import org.placewright.model.settings.Grouping;
import org.placewright.model.settings.Limits;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.settings.SiteSettings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;

/** Every setting that is merged by itself. Attributes and kept settings are those that some version has. */
final class Fields {
    private static final List<Field<NodeSpec, ?>> OF_EVERY_NODE = List.of(
            new Field<>(
                    Plain.DESIGNED_STATE,
                    "state",
                    NodeSpec::designed,
                    (spec, state) -> spec.withCondition(state).withPassing(spec.condition()),
                    Condition::toString),
            new Field<>(Plain.STATE, "state", NodeSpec::condition, NodeSpec::withPassing, Condition::toString));

    private static final List<Field<Scheduling, ?>> OF_SCHEDULING = List.of(
            new Field<>(Plain.POLICY, "policy", Scheduling::policy, Scheduling::withPolicy, Fields::word),
            new Field<>(Plain.PLACEMENT, "placement", Scheduling::placement, Scheduling::withPlacement, Fields::word),
            new Field<>(
                    Plain.WHOLE_NODES, "whole nodes", Scheduling::wholeNodes, Scheduling::withWholeNodes, Fields::yes),
            new Field<>(
                    Plain.PLACE_WAIT,
                    "wait for a good place",
                    Scheduling::placeWaitSeconds,
                    Scheduling::withPlaceWait,
                    Fields::time),
            new Field<>(Plain.SET_KEYS, "set keys", Grouping::keys, Grouping::withKeys, keys -> String.join(", ", keys))
                    .within(Scheduling::grouping, Scheduling::withGrouping),
            new Field<Grouping, Boolean>(
                            Plain.SPAN_SETS,
                            "span sets",
                            Grouping::spans,
                            (old, spans) -> new Grouping(old.keys(), spans, old.onlyExplicit()),
                            Fields::yes)
                    .within(Scheduling::grouping, Scheduling::withGrouping),
            new Field<Grouping, Boolean>(
                            Plain.ONLY_EXPLICIT_SETS,
                            "only explicit sets",
                            Grouping::onlyExplicit,
                            (old, only) -> new Grouping(old.keys(), old.spans(), only),
                            Fields::yes)
                    .within(Scheduling::grouping, Scheduling::withGrouping));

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
        ofKept(versions.map(NodeSpec::kept))
                .forEach(field -> fields.add(field.within(NodeSpec::kept, NodeSpec::withKept)));
        return fields;
    }

    static List<Field<Queue, ?>> ofQueue(Versions<Queue> versions) {
        List<Field<Queue, ?>> fields = new ArrayList<>(List.of(
                new Field<>(Plain.DESCRIPTION, "description", Queue::description, Queue::withDescription, text -> text),
                new Field<>(Plain.PRIORITY, "priority", Queue::priority, Queue::withPriority, String::valueOf),
                new Field<>(Plain.MAX_TIME, "longest time", Limits::maxSeconds, Limits::withMaxSeconds, Fields::time)
                        .within(Queue::limits, Queue::withLimits),
                new Field<>(
                                Plain.DEFAULT_TIME,
                                "default time",
                                Limits::defaultSeconds,
                                Limits::withDefaultSeconds,
                                Fields::time)
                        .within(Queue::limits, Queue::withLimits)));
        for (Queue.Flag flag : Queue.Flag.values()) {
            fields.add(new Field<Queue, Boolean>(
                    settingOf(flag),
                    Words.of(flag),
                    queue -> queue.is(flag),
                    (queue, on) -> queue.with(flag, on),
                    Fields::yes));
        }
        for (Limits.Count count : Limits.Count.values()) {
            fields.add(new Field<Limits, OptionalInt>(
                            new FieldKey.OfLimit(count),
                            count.label(),
                            limits -> limits.of(count),
                            (limits, value) -> limits.with(count, value),
                            value -> value.isPresent() ? Integer.toString(value.getAsInt()) : "")
                    .within(Queue::limits, Queue::withLimits));
        }
        OF_SCHEDULING.forEach(field -> fields.add(field.within(Queue::scheduling, Queue::withScheduling)));
        ofKept(versions.map(Queue::kept)).forEach(field -> fields.add(field.within(Queue::kept, Queue::withKept)));
        return fields;
    }

    /** The name is not among them: it often comes from a file's or a host's name. */
    static List<Field<ClusterSettings, ?>> ofSettings(Versions<ClusterSettings> versions) {
        List<Field<ClusterSettings, ?>> fields = new ArrayList<>(List.of(
                new Field<>(
                        Plain.DESCRIPTION,
                        "description",
                        ClusterSettings::description,
                        ClusterSettings::withDescription,
                        text -> text),
                new Field<>(
                                Plain.FAIR_SHARE,
                                "fair share",
                                SiteSettings::fairShareSeconds,
                                SiteSettings::withFairShare,
                                Fields::time)
                        .within(ClusterSettings::site, ClusterSettings::withSite),
                new Field<>(
                                Plain.SWITCH_WAIT,
                                "longest wait for switches",
                                SiteSettings::maxSwitchWaitSeconds,
                                SiteSettings::withMaxSwitchWait,
                                Durations::format)
                        .within(ClusterSettings::site, ClusterSettings::withSite),
                new Field<>(
                                Plain.MODULE_PATH,
                                "module path",
                                SiteSettings::modulePath,
                                SiteSettings::withModulePath,
                                path -> path)
                        .within(ClusterSettings::site, ClusterSettings::withSite)));
        OF_SCHEDULING.forEach(
                field -> fields.add(field.within(ClusterSettings::scheduling, ClusterSettings::withScheduling)));
        ofKept(versions.map(ClusterSettings::kept))
                .forEach(field -> fields.add(field.within(ClusterSettings::kept, ClusterSettings::withKept)));
        return fields;
    }

    private static List<Field<PassthroughSettings, ?>> ofKept(Versions<PassthroughSettings> versions) {
        List<Field<PassthroughSettings, ?>> fields = new ArrayList<>();
        for (PassthroughSettings.Dialect dialect : keys(versions.map(PassthroughSettings::settings))) {
            if (dialect == PassthroughSettings.Dialect.SLURM_GRES) {
                // Its keys are only the numbers of lines, which shift.
                fields.add(new Field<PassthroughSettings, Map<String, String>>(
                        new FieldKey.OfDialect(dialect),
                        "lines of gres.conf",
                        kept -> kept.of(dialect),
                        (kept, lines) -> kept.with(dialect, lines),
                        lines -> String.join("; ", lines.values())));
            } else {
                keys(versions.<Map<String, String>>map(kept -> kept.of(dialect)))
                        .forEach(key -> fields.add(ofKept(dialect, key)));
            }
        }
        return fields;
    }

    private static Field<PassthroughSettings, Optional<String>> ofKept(
            PassthroughSettings.Dialect dialect, String key) {
        return new Field<>(
                new FieldKey.OfKept(dialect, key),
                Words.of(dialect) + " " + key,
                kept -> Optional.ofNullable(kept.of(dialect).get(key)),
                (kept, value) -> {
                    Map<String, String> changed = new HashMap<>(kept.of(dialect));
                    changed.compute(key, (name, old) -> value.orElse(null));
                    return kept.with(dialect, changed);
                },
                value -> value.orElse(""));
    }

    private static <K extends Comparable<K>, V> Set<K> keys(Versions<Map<K, V>> versions) {
        Set<K> keys = new TreeSet<>(versions.mine().keySet());
        keys.addAll(versions.base().keySet());
        keys.addAll(versions.site().keySet());
        return keys;
    }

    private static FieldKey settingOf(Queue.Flag flag) {
        return switch (flag) {
            case DEFAULT -> Plain.DEFAULT;
            case SCARCE -> Plain.SCARCE;
            case ENABLED -> Plain.ENABLED;
            case STARTED -> Plain.STARTED;
        };
    }

    private static String time(OptionalLong seconds) {
        return seconds.isPresent() ? Durations.format(seconds.getAsLong()) : "";
    }

    private static String yes(boolean on) {
        return on ? "yes" : "no";
    }

    private static String word(Optional<? extends Enum<?>> constant) {
        return constant.map(Words::of).orElse("");
    }
}
