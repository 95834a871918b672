package org.placewright.model.scheduler.pbs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.job.Chunk;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.resource.Resources;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.PbsSizes;
import org.placewright.model.text.Sizes;

/** The chunks that Torque's {@code nodes}, {@code procs}, {@code mem} and {@code pmem} come to. The resources are by name. */
public record TorqueChunks(Conditions conditions, Map<String, String> resources) {
    /** For a job that has {@code nodes} or {@code procs}, or else one node of {@code ncpus}. */
    public List<Chunk> all() {
        List<Chunk> chunks = new ArrayList<>();
        Optional.ofNullable(resources.get("nodes"))
                .map(NodeList::parse)
                .ifPresent(list -> list.parts().forEach(part -> chunks.add(chunkOf(part, list.nodes()))));
        if (count("procs") > 0) {
            chunks.add(Chunk.cores(count("procs")));
        }
        if (chunks.isEmpty()) {
            chunks.add(Chunk.of(
                    1,
                    Chunk.Unit.NODE,
                    Resources.ofCores(Math.max(1, count("ncpus"))).plus(ResourceKind.GPUS.of(count("ngpus")))));
        }
        return withMemory(chunks);
    }

    private Chunk chunkOf(NodeList.Part part, long nodes) {
        long gpus = part.numbers().getOrDefault("gpus", 0) + (count("ngpus") + nodes - 1) / nodes;
        return Chunk.of(
                        part.count(),
                        Chunk.Unit.NODE,
                        Resources.ofCores(Math.max(1, part.cores())).plus(ResourceKind.GPUS.of(gpus)))
                .requiring(Selection.allOf(part.properties().stream().map(conditions::property)));
    }

    /** {@code mem} is for the whole job, and {@code pmem} for each core. */
    public List<Chunk> withMemory(List<Chunk> chunks) {
        long units = chunks.stream().mapToLong(Chunk::count).sum();
        long shared = (mebibytes("mem") + units - 1) / units;
        return chunks.stream()
                .map(chunk -> {
                    Resources each = chunk.each();
                    long memory = Math.max(
                            each.amount(ResourceKind.MEMORY),
                            Math.max(shared, Resources.product(mebibytes("pmem"), each.cores())));
                    return Chunk.of(
                                    chunk.count(),
                                    chunk.unit(),
                                    each.with(
                                            ResourceKind.MEMORY,
                                            ResourceKind.MEMORY.of(memory).amounts()))
                            .requiring(chunk.constraint());
                })
                .toList();
    }

    private int count(String name) {
        return SelectChunk.parseCount(resources.getOrDefault(name, "0"), 0);
    }

    private long mebibytes(String name) {
        return (PbsSizes.bytes(resources.getOrDefault(name, "0")) + Sizes.MIB - 1) / Sizes.MIB;
    }
}
