package org.placewright.model.format.clusterfile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Memory;
import org.placewright.model.node.NodeType;
import org.placewright.model.node.Processors;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;

/** Node types in a cluster file. A node of a type has only the keys in which it differs from it. */
final class NodeTypeCodec {
    static final String KEY = "nodeTypes";

    private static final PassthroughSettings.Dialect SLURM = PassthroughSettings.Dialect.SLURM;

    private NodeTypeCodec() {}

    static NodeType decode(String name, Doc.Fields fields) {
        fields.only(
                "sockets",
                "coresPerSocket",
                "threadsPerCore",
                "cores",
                "installedMemory",
                "reservedMemory",
                "memory",
                "gpus",
                "adapters",
                "weight");
        Hardware hardware = HardwareCodec.decode(fields, Hardware.UNKNOWN);
        return new NodeType(
                name,
                processors(fields, hardware.cores()),
                new Memory(size(fields, "installedMemory"), size(fields, "reservedMemory"), hardware.memoryMiB()),
                hardware.amounts(ResourceKind.GPUS),
                fields.get("adapters")
                        .map(count -> count.asInt(0, NodeType.MAX_ADAPTERS))
                        .orElse(0),
                fields.get("weight")
                        .map(weight -> weight.asInt(0, NodeType.MAX_WEIGHT))
                        .orElse(0));
    }

    private static Processors processors(Doc.Fields fields, int cores) {
        if (List.of("sockets", "coresPerSocket", "threadsPerCore").stream()
                .allMatch(key -> fields.get(key).isEmpty())) {
            return Processors.withoutLayout(cores);
        }
        if (fields.get("cores").isPresent() || fields.get("coresPerSocket").isEmpty()) {
            throw new Refusal("a node type with sockets or threads has coresPerSocket in place of cores");
        }
        return Processors.of(
                count(fields, "sockets"), count(fields, "coresPerSocket"), count(fields, "threadsPerCore"));
    }

    private static int count(Doc.Fields fields, String key) {
        return fields.get(key).map(count -> count.asInt(1, Hardware.MAX_CORES)).orElse(1);
    }

    private static long size(Doc.Fields fields, String key) {
        return fields.get(key).map(size -> size.as(Sizes::parseMebibytes)).orElse(0L);
    }

    static Doc encode(NodeType type) {
        Doc.Fields fields = Doc.mapping();
        Processors processors = type.processors();
        if (processors.hasLayout()) {
            fields.put("sockets", processors.sockets()).put("coresPerSocket", processors.coresPerSocket());
        } else {
            fields.put("cores", processors.cpus());
        }
        if (processors.threadsPerCore() > 1) {
            fields.put("threadsPerCore", processors.threadsPerCore());
        }
        fields.putIfAny("installedMemory", size(type.memory().installedMiB()))
                .putIfAny("reservedMemory", size(type.memory().reservedMiB()));
        HardwareCodec.encodeDifference(
                fields,
                Hardware.UNKNOWN
                        .with(ResourceKind.MEMORY, type.memory().statedMiB())
                        .with(ResourceKind.GPUS, type.gpus()),
                Hardware.UNKNOWN);
        if (type.adapters() > 0) {
            fields.put("adapters", type.adapters());
        }
        return type.weight() > 0 ? fields.put("weight", type.weight()) : fields;
    }

    private static String size(long mebibytes) {
        return mebibytes == 0 ? "" : Sizes.exactMebibytes(mebibytes);
    }

    /** A node's kept settings without those that its type gives it. One of those that it lacks is empty. */
    static PassthroughSettings withoutInherited(PassthroughSettings own, PassthroughSettings inherited) {
        Map<String, String> differing = new HashMap<>(own.of(SLURM));
        inherited.of(SLURM).forEach((key, value) -> {
            differing.remove(key, value);
            if (!own.anyCase(SLURM).containsKey(key)) {
                differing.put(key, "");
            }
        });
        return own.with(SLURM, differing);
    }

    static PassthroughSettings withInherited(PassthroughSettings written, PassthroughSettings inherited) {
        SortedMap<String, String> all = written.anyCase(SLURM);
        inherited.of(SLURM).forEach((key, value) -> {
            all.putIfAbsent(key, value);
            all.remove(key, "");
        });
        return written.with(SLURM, all);
    }
}
