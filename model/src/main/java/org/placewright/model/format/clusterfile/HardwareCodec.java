package org.placewright.model.format.clusterfile;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Hardware;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.text.Sizes;

/** A node's resources as keys of its entry in the cluster file, one for each kind. */
final class HardwareCodec {
    private HardwareCodec() {}

    /** An entry's keys in their order: its names and type, its resources, and then these. */
    static List<String> entryKeys(String... last) {
        return Stream.of(
                        Stream.of("names", "type"),
                        ResourceKind.DECLARED.stream().map(ResourceKind::key),
                        Stream.of(last))
                .flatMap(keys -> keys)
                .toList();
    }

    static boolean listsDevices(String key) {
        return ResourceKind.withKey(key).filter(ResourceKind::hasTypes).isPresent();
    }

    /** What the entry leaves out is as in the hardware that it inherits. */
    static Hardware decode(Doc.Fields entry, Hardware inherited) {
        return Hardware.of(
                ResourceKind.DECLARED,
                kind -> entry.get(kind.key())
                        .map(value -> amounts(kind, value))
                        .orElseGet(() -> inherited.amounts(kind)));
    }

    /** Adds the keys to an entry. A kind that a node has unless something is said is always written. */
    static Doc.Fields encode(Doc.Fields entry, Hardware hardware) {
        ResourceKind.DECLARED.stream()
                .filter(kind -> hardware.amount(kind) > 0 || kind.unstatedAmount() > 0)
                .forEach(kind -> entry.put(kind.key(), amounts(kind, hardware)));
        return entry;
    }

    static Doc.Fields encodeDifference(Doc.Fields entry, Hardware hardware, Hardware inherited) {
        ResourceKind.DECLARED.stream()
                .filter(kind -> !hardware.amounts(kind).equals(inherited.amounts(kind)))
                .forEach(kind -> entry.put(kind.key(), amounts(kind, hardware)));
        return entry;
    }

    private static Doc amounts(ResourceKind kind, Hardware hardware) {
        if (hardware.amount(kind) == 0) {
            return Doc.of(0);
        }
        return switch (kind.form()) {
            case COUNT -> Doc.of(hardware.amount(kind));
            case SIZE -> Doc.of(hardware.text(kind));
            case DEVICES -> Doc.list(hardware.amounts(kind).stream().map(HardwareCodec::devices));
        };
    }

    private static List<Amount> amounts(ResourceKind kind, Doc value) {
        return switch (kind.form()) {
            case COUNT -> kind.onNode(value.asInt(0, kind.mostCount()));
            case SIZE -> value.as(kind::parse);
            case DEVICES ->
                value.asList().stream()
                        .flatMap(item -> devices(kind, item).stream())
                        .toList();
        };
    }

    private static List<Amount> devices(ResourceKind kind, Doc value) {
        if (value instanceof Doc.Scalar) {
            return value.as(kind::parse);
        }
        Doc.Fields fields = value.asFields().only("type", "count", "memory");
        int count = fields.get("count")
                .map(number -> number.asInt(1, kind.mostCount()))
                .orElse(1);
        long memory =
                fields.get("memory").map(size -> size.as(Sizes::parseMebibytes)).orElse(0L);
        return List.of(value.place().locate(() -> kind.devices(fields.text("type"), count, memory)));
    }

    private static Doc devices(Amount devices) {
        return Doc.mapping()
                .putIfAny("type", devices.type())
                .put("count", devices.count())
                .putIfAny("memory", devices.memoryMiB() == 0 ? "" : Sizes.exactMebibytes(devices.memoryMiB()));
    }
}
