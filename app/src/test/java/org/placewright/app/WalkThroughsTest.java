package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.workspace.Sample;

/** Runs each command of the manual's walk-throughs. The lines under it must be printed, with {@code ...} standing for any text. */
class WalkThroughsTest {
    private static final String PROMPT = "    $ ./placewright ";

    @ParameterizedTest
    @EnumSource(Sample.class)
    void saysWhatTheCommandsPrint(Sample sample, @TempDir Path folder) throws IOException {
        List<String> printed = List.of();
        int checked = 0;
        for (String line :
                Files.readAllLines(Prerequisites.CHECKOUT.resolve("docs/walk-throughs/" + sample.id() + ".md"))) {
            if (line.startsWith(PROMPT)) {
                printed = run(ShellWords.of(line.substring(PROMPT.length())), folder);
            } else if (line.startsWith("    ")) {
                String expected = Stream.of(line.substring(4).split("\\.\\.\\.", -1))
                        .map(Pattern::quote)
                        .collect(Collectors.joining(".*"));
                assertThat(printed).as(line).anyMatch(actual -> actual.matches(expected));
                checked++;
            }
        }
        assertThat(checked).isPositive();
    }

    private static List<String> run(List<String> words, Path folder) {
        if (words.get(0).equals("modules")) {
            Prerequisites.program("/usr/share/lmod/lmod/libexec/lmod");
        }
        Outcome outcome = Outcome.of(words.stream()
                .map(word -> word.startsWith("out/")
                        ? folder.resolve(word)
                        : word.startsWith("sample-clusters/") ? Prerequisites.CHECKOUT.resolve(word) : word)
                .toArray());
        assertThat(outcome.exit()).as(outcome.err()).isLessThan(2);
        return (outcome.out() + outcome.err()).replace(folder + "/", "").lines().toList();
    }
}
