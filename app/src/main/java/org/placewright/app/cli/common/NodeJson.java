package org.placewright.app.cli.common;

import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Condition;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.status.Supply;
import org.placewright.model.text.Words;

/** The keys that the JSON of several commands shares. What is not known is null. */
public final class NodeJson {
    private NodeJson() {}

    /** A drained node keeps that state while it still runs a job. The time is Unix time. */
    public static Doc.Fields condition(Doc.Fields fields, Condition condition, Optional<Boolean> draining) {
        return fields.put("state", Words.of(condition.health()))
                .put("reason", condition.reason())
                .put(
                        "draining",
                        draining.map(busy -> Doc.of(busy.booleanValue())).orElse(Doc.none()))
                .put(
                        "since",
                        condition
                                .since()
                                .map(time -> Doc.of(time.getEpochSecond()))
                                .orElse(Doc.none()))
                .put("by", condition.by().map(Doc::of).orElse(Doc.none()))
                .put(
                        "flags",
                        Doc.texts(condition.flags().stream()
                                .sorted()
                                .map(Words::of)
                                .toList()));
    }

    /** As {@code cores}, {@code usedCores}, {@code idleCores}, {@code freeCores} and {@code reservedCores}, and for devices also {@code gpuTypes}. */
    public static Doc.Fields supplies(
            Doc.Fields fields,
            Function<ResourceKind, Supply> supplies,
            Function<ResourceKind, SortedMap<String, Supply>> types) {
        for (ResourceKind kind : ResourceKind.DECLARED) {
            Supply supply = supplies.apply(kind);
            String noun = Words.capitalised(kind.numberKey());
            fields.put(kind.numberKey(), Doc.of(supply.total()))
                    .put("used" + noun, Doc.of(supply.used()))
                    .put("idle" + noun, Doc.of(supply.idle()))
                    .put("free" + noun, Doc.of(supply.free()))
                    .put("reserved" + noun, Doc.of(supply.reserved()));
            if (kind.hasTypes()) {
                fields.put(
                        kind.keyPrefix() + "Types",
                        Doc.list(types.apply(kind).entrySet().stream()
                                .map(type -> ofType(type.getKey(), type.getValue()))));
            }
        }
        return fields;
    }

    private static Doc ofType(String type, Supply supply) {
        return Doc.mapping()
                .put("type", type.isEmpty() ? Doc.none() : Doc.of(type))
                .put("total", Doc.of(supply.total()))
                .put("used", Doc.of(supply.used()))
                .put("idle", Doc.of(supply.idle()))
                .put("free", Doc.of(supply.free()));
    }
}
