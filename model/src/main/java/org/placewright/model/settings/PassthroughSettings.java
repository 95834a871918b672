package org.placewright.model.settings;

import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.NaturalOrder;

/** A scheduler's settings that Placewright does not model. They are kept as written, and go back out on export. */
public record PassthroughSettings(Map<Dialect, SortedMap<String, String>> settings) {
    public static final PassthroughSettings NOTHING = new PassthroughSettings(Map.of());

    /** Stands for the node's own name in a value, so that nodes which differ only by it still fold. */
    public static final String NODE_NAME = "{node}";

    public enum Dialect {
        SLURM,
        /**
         * Settings of {@code slurm.conf} that belong to no node or partition. Those that name some stay in the site's own file
         * until an edit changes one, which puts it among the cluster's {@link #SLURM} settings for export.
         */
        SLURM_CONTROLLER,
        /** Lines of {@code gres.conf}, by their number. */
        SLURM_GRES,
        /** {@code NodeSet} lines, by the set's name. */
        SLURM_NODESETS,
        /** Block sizes and order, and the entries of {@code topology.yaml}. */
        SLURM_TOPOLOGY,
        PBS,
        /** Each custom resource's type and flags, by its name. */
        PBS_RESOURCES,
        TORQUE,
        HTCONDOR,
        /** A machine's static and partitionable slots, each as an ad under its name. */
        HTCONDOR_SLOTS,
        /** The settings of a pool's submit host and negotiator that bear on a verdict. */
        HTCONDOR_CONFIG
    }

    public PassthroughSettings {
        Map<Dialect, SortedMap<String, String>> copy = new EnumMap<>(Dialect.class);
        settings.forEach((dialect, values) -> {
            if (!values.isEmpty()) {
                copy.put(dialect, Collections.unmodifiableSortedMap(new TreeMap<>(values)));
            }
        });
        settings = Collections.unmodifiableMap(copy);
    }

    /** A value with the node's own name in it replaced by {@link #NODE_NAME}. */
    public static String template(String value, String node) {
        int at = value.indexOf(node);
        int end = at + node.length();
        boolean whole = at >= 0 && (end == value.length() || !Character.isDigit(value.charAt(end)));
        return whole ? value.substring(0, at) + NODE_NAME + value.substring(end) : value;
    }

    public SortedMap<String, String> of(Dialect dialect) {
        return settings.getOrDefault(dialect, Collections.emptySortedMap());
    }

    /** The same settings, found under any case of their keys, as the schedulers find them. */
    public SortedMap<String, String> anyCase(Dialect dialect) {
        SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(of(dialect));
        return values;
    }

    /** Sets one setting, or removes it when the value is null. */
    public PassthroughSettings with(Dialect dialect, String key, @Nullable String value) {
        Map<String, String> values = new HashMap<>(of(dialect));
        values.compute(key, (name, old) -> value);
        return with(dialect, values);
    }

    public PassthroughSettings with(Dialect dialect, Map<String, String> values) {
        Map<Dialect, SortedMap<String, String>> changed = new HashMap<>(settings);
        SortedMap<String, String> sorted = new TreeMap<>(NaturalOrder.NAMES);
        sorted.putAll(values);
        changed.put(dialect, sorted);
        return new PassthroughSettings(changed);
    }
}
