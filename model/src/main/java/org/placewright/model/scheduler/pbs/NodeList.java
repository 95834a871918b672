package org.placewright.model.scheduler.pbs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The value of {@code -l nodes}, such as {@code 4:ppn=8:ecc+n7#excl}. It has the words of both PBS and Torque. */
public record NodeList(List<NodeList.Part> parts, PlaceSpec.Use use) {
    private static final Set<String> GPU_MODES =
            Set.of("shared", "exclusive", "exclusive_thread", "exclusive_process", "default", "reseterr");

    /**
     * So many nodes of one kind.
     *
     * @param numbers by {@code ppn}, by PBS's {@code cpp}, which may be written {@code ncpus}, and by Torque's {@code gpus} and {@code mics}
     * @param properties each is a tag or a node's name
     */
    public record Part(int count, Map<String, Integer> numbers, List<String> properties) {
        public int processes() {
            return numbers.getOrDefault("ppn", 1);
        }

        public int cores() {
            return (int) Math.min(Integer.MAX_VALUE, (long) processes() * numbers.getOrDefault("cpp", 1));
        }
    }

    /** A word after a hash holds for every part. */
    public static NodeList parse(String text) {
        List<String> common = new ArrayList<>(List.of(text.split("#", -1)));
        String parts = common.remove(0);
        PlaceSpec.Use use = common.contains("excl")
                ? PlaceSpec.Use.EXCL
                : common.contains("shared") ? PlaceSpec.Use.SHARED : PlaceSpec.Use.UNSTATED;
        common.removeAll(List.of("excl", "shared"));
        return new NodeList(
                SelectChunk.parts(parts).stream()
                        .map(part -> part(part, common))
                        .toList(),
                use);
    }

    private static Part part(String text, List<String> common) {
        List<String> words = new ArrayList<>(List.of(text.split(":", -1)));
        int count = words.get(0).matches("-?\\d+") ? SelectChunk.parseCount(words.remove(0), 1) : 1;
        words.addAll(common);
        Map<String, Integer> numbers = new HashMap<>();
        List<String> properties = new ArrayList<>();
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length == 2 && pair[0].matches("ppn|cpp|ncpus|gpus|mics")) {
                numbers.put(
                        pair[0].replace("ncpus", "cpp"),
                        SelectChunk.parseCount(pair[1], pair[0].equals("ppn") ? 1 : 0));
            } else if (pair.length == 2 || word.isEmpty()) {
                throw new Refusal(
                        word.isEmpty()
                                ? "a part of it is empty"
                                : "only ppn, ncpus, cpp, gpus and mics take a value here, not " + Words.quote(word)
                                        + "; put it after a comma");
            } else if (!(numbers.containsKey("gpus") && GPU_MODES.contains(word))) {
                properties.add(word);
            }
        }
        return new Part(count, numbers, properties);
    }

    public boolean has(String number) {
        return parts.stream().anyMatch(part -> part.numbers().containsKey(number));
    }

    public long nodes() {
        return parts.stream().mapToLong(Part::count).sum();
    }

    public long cores() {
        return parts.stream()
                .mapToLong(part -> (long) part.count() * part.cores())
                .sum();
    }
}
