package org.placewright.model.scheduler.pbs;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/**
 * One part of {@code -l select}, such as {@code 2:ncpus=8:mem=4gb}.
 *
 * @param count empty if it is left out
 * @param resources in the order in which they are written
 */
public record SelectChunk(OptionalInt count, Map<String, String> resources) {
    static final int MOST = 100_000;

    public static SelectChunk of(int count, Map<String, String> resources) {
        return new SelectChunk(OptionalInt.of(count), resources);
    }

    public static List<SelectChunk> parse(String select) {
        List<SelectChunk> chunks =
                parts(select).stream().map(SelectChunk::parseOne).toList();
        requireFew(total(chunks));
        return chunks;
    }

    /** What the plus signs join. */
    static List<String> parts(String text) {
        requireFew(text.chars().filter(c -> c == '+').count() + 1);
        return List.of(text.split("\\+", -1));
    }

    private static void requireFew(long chunks) {
        if (chunks > MOST) {
            throw new Refusal("a job has at most " + Words.number(MOST) + " chunks");
        }
    }

    static int parseCount(String text, int least) {
        return Words.integer(text, least, 100_000_000);
    }

    private static SelectChunk parseOne(String text) {
        List<String> parts = new ArrayList<>(List.of(text.split(":", -1)));
        OptionalInt count =
                parts.get(0).contains("=") ? OptionalInt.empty() : OptionalInt.of(parseCount(parts.remove(0), 1));
        Map<String, String> resources = new LinkedHashMap<>();
        for (String part : parts) {
            String[] pair = part.split("=", 2);
            if (pair.length < 2 || pair[0].isEmpty() || pair[1].isEmpty()) {
                throw new Refusal("a chunk takes name=value, not " + Words.quote(part)
                        + (part.matches("[A-Za-z][\\w-]*") ? "; for a tag write " + part + "=True" : ""));
            }
            if (resources.put(pair[0], pair[1].replaceFirst("^([\"'])(.+)\\1$", "$2")) != null) {
                throw new Refusal(pair[0] + " stands twice in one chunk");
            }
        }
        return new SelectChunk(count, resources);
    }

    public static long total(List<SelectChunk> chunks) {
        return chunks.stream().mapToLong(SelectChunk::times).sum();
    }

    public static String text(List<SelectChunk> chunks) {
        return chunks.stream().map(SelectChunk::toString).collect(Collectors.joining("+"));
    }

    public int times() {
        return count.orElse(1);
    }

    /** With another value of a resource, or without it if that is null. */
    public SelectChunk with(String name, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(resources);
        changed.compute(name, (key, old) -> value);
        return new SelectChunk(count, changed);
    }

    @Override
    public String toString() {
        return times()
                + resources.entrySet().stream()
                        .map(one -> ":" + one.getKey() + "=" + one.getValue())
                        .collect(Collectors.joining());
    }
}
