package org.placewright.model.fuzz;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Jazzer's target. An input's first byte picks the parser, the next three a part to repeat, and the rest is the text. */
public final class Fuzz {
    private static final List<Parser> PARSERS = List.of(Parser.values());
    private static final int HEAD = 4;
    private static final int STRETCH = 5000;
    private static final Map<Parser, Integer> RUNS = new EnumMap<>(Parser.class);

    private Fuzz() {}

    /** Writes the seeds into the folder of a corpus. */
    public static void main(String[] arguments) throws IOException {
        Path corpus = Files.createDirectories(Path.of(arguments[0]));
        List<Seed> seeds = Seed.all();
        for (int i = 0; i < seeds.size(); i++) {
            char parser = (char) PARSERS.indexOf(seeds.get(i).parser());
            Files.writeString(
                    corpus.resolve("seed-" + i),
                    parser + "\0".repeat(HEAD - 1) + seeds.get(i).text());
        }
    }

    /** Loads and instruments the classes, which would count against the first inputs' time. */
    public static void fuzzerInitialize() {
        Seed.all().forEach(seed -> seed.parser().accepts(seed.text()));
    }

    public static void fuzzerTestOneInput(byte[] input) {
        if (input.length < HEAD) {
            return;
        }
        ByteBuffer head = ByteBuffer.wrap(input);
        Parser parser = PARSERS.get(Byte.toUnsignedInt(head.get()) % PARSERS.size());
        int from = head.getChar();
        int length = head.get();
        String text = new String(input, HEAD, input.length - HEAD, StandardCharsets.UTF_8);
        RUNS.merge(parser, 1, Integer::sum);
        // A long input reaches new counts and so stays in the corpus. The hash keeps most of its offspring short and
        // quick.
        boolean stretches = length > 0 && length <= 8 && Arrays.hashCode(input) % 8 == 0;
        parser.accepts(stretches ? Inputs.stretched(text, from, length, STRETCH) : text);
    }

    public static void fuzzerTearDown() {
        System.err.println("Runs of each parser: " + RUNS);
    }
}
