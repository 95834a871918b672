package org.placewright.model.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.placewright.model.Fixtures;

/** Damaged input is accepted or refused, and never makes a parser fail. */
class MutatedInputTest {
    private static final List<Seed> SEEDS = Seed.all();
    private static final Pattern TOKEN = Pattern.compile("\\d+|[A-Za-z_]+|\\s+|.");
    private static final List<String> AWKWARD = List.of(
            "",
            "0",
            "-1",
            "65536",
            "2147483647",
            "2147483648",
            "99999999999999999999",
            "1e99",
            "[1-9999999999]",
            "null",
            "[",
            "]",
            "{",
            "}",
            "(",
            ")",
            "[]",
            "{}",
            "\"",
            "\"\"",
            "'",
            "\\",
            "=",
            ":",
            ",",
            ";",
            "|",
            "*",
            "#",
            "\n",
            "\n\n",
            "\t",
            "\0",
            "\u2028",
            "\u0130",
            "x".repeat(300));

    private record Mutated(Parser parser, String text) {
        @Override
        public String toString() {
            return parser + ": " + text.substring(0, Math.min(text.length(), 4000));
        }
    }

    @Example
    void everySeedIsAcceptedAndEveryParserHasOne() {
        assertThat(SEEDS).allMatch(seed -> seed.parser().accepts(seed.text()));
        assertThat(SEEDS).extracting(Seed::parser).contains(Parser.values());
    }

    @Property(seed = "1", tries = 800, shrinking = ShrinkingMode.OFF)
    void nothingButARefusalIsThrown(@ForAll("mutated") Mutated input) {
        assertThatCode(() -> input.parser().accepts(input.text())).doesNotThrowAnyException();
    }

    @Provide
    Arbitrary<Mutated> mutated() {
        return Arbitraries.randomValue(random -> {
            Seed seed = Fixtures.pick(random, SEEDS);
            String text = seed.text();
            for (int left = 1 + random.nextInt(3); left > 0; left--) {
                text = mutate(text, random);
            }
            return new Mutated(
                    seed.parser(),
                    random.nextInt(20) == 0
                            ? Inputs.stretched(text, random.nextInt(text.length() + 1), 1 + random.nextInt(6), 2000)
                            : text);
        });
    }

    private static String mutate(String text, Random random) {
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        if (tokens.isEmpty()) {
            return text;
        }
        MatchResult token = Fixtures.pick(random, tokens);
        String before = text.substring(0, token.start());
        String after = text.substring(token.end());
        return switch (random.nextInt(8)) {
            case 0 -> before;
            case 1 -> before + after.substring(after.indexOf('\n') + 1);
            case 2 -> before + Fixtures.pick(random, tokens).group() + after;
            case 3 -> before + token.group() + Fixtures.pick(random, AWKWARD) + after;
            default -> before + Fixtures.pick(random, AWKWARD) + after;
        };
    }
}
