package org.placewright.model.format.exchange;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.RuleKey;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Setting;

/** One thing that files can say of a node, a group or the cluster, or a class of such things. */
public sealed interface FieldKey {
    enum Plain implements FieldKey {
        ALL,
        ALL_ATTRIBUTES,
        DESIGNED_STATE,
        STATE,
        /** The tags that a node has; likewise the next two. */
        TAGS,
        QUEUES,
        SETS,
        /** The nodes that a group has. */
        MEMBERS,
        DESCRIPTION,
        STATUS,
        ALIASES,
        SWITCH_NAMES,
        NODE_TYPE
    }

    /** A declared setting of a queue or of the cluster. */
    record OfSetting(Setting<?> setting) implements FieldKey {}

    /** How much a node has of a kind. */
    record OfResource(ResourceKind kind) implements FieldKey {
        public static final FieldKey CORES = new OfResource(ResourceKind.CORES);
        public static final FieldKey MEMORY = new OfResource(ResourceKind.MEMORY);
        public static final FieldKey GPUS = new OfResource(ResourceKind.GPUS);
    }

    /** The type and memory of a node's devices, which some sources leave out. */
    record OfModel(ResourceKind kind) implements FieldKey {
        public static final FieldKey GPUS = new OfModel(ResourceKind.GPUS);
    }

    record OfAttribute(String name) implements FieldKey {}

    /** Every passthrough setting of one dialect. */
    record OfDialect(PassthroughSettings.Dialect dialect) implements FieldKey {}

    /** Schedulers match keys in any case. */
    record OfPassthrough(PassthroughSettings.Dialect dialect, String key) implements FieldKey {
        public OfPassthrough {
            key = key.toLowerCase(Locale.ROOT);
        }
    }

    /** One key of every entry of a kind of rule. With an empty key it is which entries there are. */
    record OfRule(RuleTable table, String key) implements FieldKey {
        public static OfRule entriesOf(RuleTable table) {
            return new OfRule(table, "");
        }

        public static OfRule of(RuleTable table, RuleKey<?> key) {
            return new OfRule(table, key.name());
        }
    }

    /** Whether a set contains this key, either itself or through a wildcard such as {@code ALL}. */
    default boolean isIn(Set<FieldKey> settings) {
        return settings.contains(this)
                || settings.contains(Plain.ALL)
                || (this instanceof OfAttribute && settings.contains(Plain.ALL_ATTRIBUTES))
                || (this instanceof OfPassthrough kept && settings.contains(new OfDialect(kept.dialect())));
    }

    static Set<FieldKey> of(Setting<?>... settings) {
        return of(List.of(settings));
    }

    static Set<FieldKey> of(Collection<Setting<?>> settings) {
        return settings.stream().map(OfSetting::new).collect(Collectors.toUnmodifiableSet());
    }

    static Set<FieldKey> plus(Set<FieldKey> settings, FieldKey... more) {
        return union(settings, List.of(more));
    }

    static Set<FieldKey> union(Collection<FieldKey> some, Collection<FieldKey> others) {
        return Stream.concat(some.stream(), others.stream()).collect(Collectors.toUnmodifiableSet());
    }
}
