package org.placewright.model.format.exchange;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.ClusterSettings;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.SettingValues;

/**
 * Single settings, layered. A value at its default was not stated, so it leaves an earlier one standing; and a value can be
 * withdrawn again, which returns it to the default unless someone has changed it.
 */
enum SettingsMerge {
    /** The second's stated values replace the first's. */
    OVERLAY,
    /** The first's values that equal the second's return to their defaults. */
    WITHDRAW;

    NodeSpec apply(NodeSpec first, NodeSpec second) {
        Hardware was = first.hardware();
        Hardware is = second.hardware();
        Hardware hardware = this == WITHDRAW
                ? was
                : Hardware.of(Hardware.kindsOf(Stream.of(was, is)), kind -> amounts(kind, was, is));
        return new NodeSpec(
                hardware,
                entries(first.attributes(), second.attributes()),
                value(first.condition(), second.condition(), Condition.UP),
                value(first.designed(), second.designed(), Condition.UP),
                passthrough(first.passthrough(), second.passthrough()),
                value(first.type(), second.type(), ""));
    }

    Queue apply(Queue first, Queue second) {
        return new Queue(
                first.name(),
                this == OVERLAY ? second.members() : first.members(),
                value(first.description(), second.description(), ""),
                values(first.settings(), second.settings()),
                passthrough(first.passthrough(), second.passthrough()));
    }

    /** The name and the faults are always the first's. */
    ClusterSettings apply(ClusterSettings first, ClusterSettings second) {
        return first.withDescription(value(first.description(), second.description(), ""))
                .withValues(values(first.values(), second.values()))
                .withPassthrough(passthrough(first.passthrough(), second.passthrough()))
                .withRules(this == OVERLAY ? first.rules().overlaidWith(second.rules()) : first.rules());
    }

    private SettingValues values(SettingValues first, SettingValues second) {
        return this == OVERLAY
                ? second.orElse(first)
                : first.only(setting -> !Objects.equals(first.get(setting), second.get(setting)));
    }

    /** One scheduler's settings belong together, so they are replaced as a whole. */
    private PassthroughSettings passthrough(PassthroughSettings first, PassthroughSettings second) {
        return new PassthroughSettings(entries(first.settings(), second.settings()));
    }

    /** The same devices keep the type and memory that only the earlier source knows. */
    private static List<Amount> amounts(ResourceKind kind, Hardware earlier, Hardware later) {
        List<Amount> stated = later.amounts(kind);
        boolean saysLess = stated.equals(earlier.amounts(kind).stream()
                        .map(amount -> amount.part(amount.count()))
                        .toList())
                || (later.amount(kind) == earlier.amount(kind)
                        && stated.stream().allMatch(amount -> amount.type().isEmpty()));
        return !later.states(kind) || saysLess ? earlier.amounts(kind) : stated;
    }

    private <K, V> Map<K, V> entries(Map<K, V> first, Map<K, V> second) {
        Map<K, V> result = new HashMap<>(first);
        if (this == OVERLAY) {
            result.putAll(second);
        } else {
            second.forEach(result::remove);
        }
        return result;
    }

    private <T> T value(T first, T second, T unstated) {
        if (this == OVERLAY) {
            return second.equals(unstated) ? first : second;
        }
        return first.equals(second) ? unstated : first;
    }
}
