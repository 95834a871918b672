package org.placewright.model.node;

import java.util.List;
import java.util.StringJoiner;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** What a node hands out to jobs. A memory of 0 is unknown, and limits nothing. */
public record Hardware(int cores, long memoryMiB, List<Gpu> gpus) {
    /** What a selection can compare, beside attributes. */
    public static final List<String> PROPERTIES = List.of("cores", "memory", "gpus", "gpu-type", "gpu-memory");

    public static final int MAX_CORES = 65_533;
    public static final Hardware UNKNOWN = new Hardware(1, 0, List.of());

    public Hardware {
        if (cores < 0 || cores > MAX_CORES) {
            throw new Refusal("a node has from 0 to " + Words.number(MAX_CORES) + " cores, not " + Words.number(cores));
        }
        gpus = List.copyOf(gpus);
    }

    public static Hardware ofCores(int cores) {
        return new Hardware(cores, 0, List.of());
    }

    public int gpuCount() {
        int count = 0;
        for (Gpu gpu : gpus) {
            count += gpu.count();
        }
        return count;
    }

    public Hardware withCores(int value) {
        return new Hardware(value, memoryMiB, gpus);
    }

    public Hardware withMemoryMiB(long value) {
        return new Hardware(cores, value, gpus);
    }

    public Hardware withGpus(List<Gpu> value) {
        return new Hardware(cores, memoryMiB, value);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ").add(Words.count(cores, "core"));
        if (memoryMiB > 0) {
            text.add(Sizes.roughMebibytes(memoryMiB));
        }
        gpus.forEach(gpu ->
                text.add(gpu.type().isEmpty() ? Words.count(gpu.count(), "GPU") : gpu.count() + " x " + gpu.type()));
        return text.toString();
    }
}
