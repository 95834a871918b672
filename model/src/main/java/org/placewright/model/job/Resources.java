package org.placewright.model.job;

import java.util.StringJoiner;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Cores, memory and GPUs on one node. A memory of 0 is none in particular, and an empty GPU type is any. */
public record Resources(int cores, long memoryMiB, int gpus, String gpuType) {
    public static final Resources NONE = ofCores(0);
    public static final Resources ONE_CORE = ofCores(1);

    public Resources {
        if (cores < 0 || memoryMiB < 0 || gpus < 0) {
            throw new Refusal("a job cannot ask for a negative amount");
        }
    }

    public static Resources ofCores(int cores) {
        return new Resources(cores, 0, 0, "");
    }

    public Resources plus(Resources other) {
        return new Resources(
                capped((long) cores + other.cores),
                Math.min(Long.MAX_VALUE / 4, memoryMiB + other.memoryMiB),
                capped((long) gpus + other.gpus),
                gpuType.isEmpty() ? other.gpuType : gpuType);
    }

    public Resources times(int factor) {
        return new Resources(
                capped((long) cores * factor),
                (long) Math.min(Long.MAX_VALUE / 4.0, (double) memoryMiB * factor),
                capped((long) gpus * factor),
                gpuType);
    }

    /** No node has this much, so a request that overflows stays one that cannot be met. */
    private static int capped(long amount) {
        return (int) Math.min(Integer.MAX_VALUE, amount);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ");
        if (cores > 0) {
            text.add(Words.count(cores, "core"));
        }
        if (memoryMiB > 0) {
            text.add(Sizes.roughMebibytes(memoryMiB));
        }
        if (gpus > 0) {
            text.add(Words.count(gpus, gpuType.isEmpty() ? "GPU" : gpuType + " GPU"));
        }
        return text.toString();
    }
}
