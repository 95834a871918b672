package org.placewright.model.node;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Names;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Sizes;
import org.placewright.model.text.Words;

/** Identical GPUs in one node. An empty type, or a memory of 0, is unknown. */
public record Gpu(String type, int count, long memoryMiB) {
    public static final int MAX_COUNT = 1024;

    public Gpu {
        if (count < 1 || count > MAX_COUNT) {
            throw new Refusal("a GPU count must be from 1 to " + MAX_COUNT + ", not " + count);
        }
        if (!type.isEmpty()) {
            Names.checked("GPU type", type);
        }
    }

    /** Reads {@code 2}, {@code v100:4} or {@code v100:4:32GB}, several with commas. {@code 0} is none. */
    public static List<Gpu> parseList(String text) {
        if (text.isBlank() || text.strip().equals("0")) {
            return List.of();
        }
        return Stream.of(text.split(",", -1)).map(Gpu::parse).toList();
    }

    public static String format(List<Gpu> gpus) {
        return gpus.stream().map(Gpu::toString).collect(Collectors.joining(", "));
    }

    private static Gpu parse(String text) {
        String[] parts = text.strip().split(":", -1);
        if (parts.length > 3 || (parts.length == 1 && !parts[0].matches("\\d+"))) {
            throw new Refusal(
                    Words.quote(text) + " is not a GPU count, TYPE:COUNT or TYPE:COUNT:MEMORY, such as v100:4:32GB");
        }
        return new Gpu(
                parts.length == 1 ? "" : parts[0].strip(),
                Words.integer(parts[Math.min(1, parts.length - 1)], 1, MAX_COUNT),
                parts.length == 3 ? Sizes.parseMebibytes(parts[2]) : 0);
    }

    @Override
    public String toString() {
        if (memoryMiB > 0) {
            return type + ":" + count + ":" + Sizes.exactMebibytes(memoryMiB);
        }
        return type.isEmpty() ? Integer.toString(count) : type + ":" + count;
    }
}
