package org.placewright.model.job;

import java.util.StringJoiner;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Sizes;
import org.placewright.model.cluster.Words;

/** What one unit of a job needs on a node. A memory of 0 is none in particular, and an empty GPU type is any. */
public record Resources(int cores, long memoryMiB, int gpus, String gpuType) {
    public static final Resources ONE_CORE = ofCores(1);

    public Resources {
        if (cores < 1 || memoryMiB < 0 || gpus < 0) {
            throw new Refusal("a job needs at least one core, and no negative amount of memory or GPUs");
        }
    }

    public static Resources ofCores(int cores) {
        return new Resources(cores, 0, 0, "");
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ").add(Words.count(cores, "core"));
        if (memoryMiB > 0) {
            text.add(Sizes.roughMebibytes(memoryMiB));
        }
        if (gpus > 0) {
            text.add(Words.count(gpus, gpuType.isEmpty() ? "GPU" : gpuType + " GPU"));
        }
        return text.toString();
    }
}
