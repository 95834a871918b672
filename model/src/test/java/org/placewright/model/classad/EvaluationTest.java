package org.placewright.model.classad;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no real HTCondor can be asked: unknown values, and ads that would take for ever. */
class EvaluationTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            time() > 5 && false; false
            time() > 5 || true; true
            time() > 5 && true; unknown("time()")
            isUndefined(userMap("a")); unknown("userMap()")
            regexp("^(?!a)", "b") ? 1 : 2; unknown("regexp(\\"^(?!a)\\")")
            """)
    void anUnknownValueDecidesNothingThatItNeedNot(String expression, String value) {
        assertThat(Expression.parse(expression).constant()).hasToString(value);
    }

    @Test
    void attributesThatUseEachOtherComeToAnEnd() {
        assertThat(Ad.parse("[ a = b; b = a ]").value("a")).isEqualTo(AdValues.ERROR);
        assertThat(Ad.parse("[ a = eval(\"a + a\") ]").value("a").isTrue()).isFalse();
        assertThat(doubling("# + #").value("a60")).isInstanceOf(AdValue.Unknown.class);
        assertThat(doubling("strcat(#, #)").value("a60")).isInstanceOf(AdValue.Unknown.class);
    }

    @Test
    void aTextThatEndsInABackslashReadsBack() {
        assertThat(Ad.parse(Ad.EMPTY.with("a", Expression.parse("\"c:\\\"")).toString())
                        .value("a")
                        .text())
                .contains("c:\\");
    }

    private static Ad doubling(String form) {
        return Ad.parse(IntStream.rangeClosed(1, 60)
                .mapToObj(at -> "a" + at + " = " + form.replace("#", "a" + (at - 1)))
                .collect(Collectors.joining("; ", "[ a0 = 1; ", " ]")));
    }
}
