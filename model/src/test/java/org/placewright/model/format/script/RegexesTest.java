package org.placewright.model.format.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.classad.Regexes;
import org.placewright.model.selection.Selection;

class RegexesTest {
    private static final List<String> NAMES = List.of("cn001", "gpu01", "a".repeat(200));

    @ParameterizedTest
    @ValueSource(strings = {"^cn", "n\\d{3}$", "(?i)CN", "[[:digit:]]{3}", "^(.*){1,60}(.*)001"})
    void itFindsAPartOfAName(String expression) {
        assertThat(Regexes.matching(expression, NAMES)).contains(List.of("cn001"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"regexp(\"^(?!gpu)\", Machine)", "!regexp(\"(0)\\1\", Machine)"})
    void whatNeedsBacktrackingGivesAWarningAndRulesOutNoNode(String requirements) {
        List<String> warnings = new ArrayList<>();
        assertThat(new Requirements(requirements, Fixtures.yaml("nodes: [cn001, gpu01]"), warnings::add).selection())
                .isEqualTo(new Selection.All());
        assertThat(warnings).singleElement().asString().contains("regexp(", "not modelled");
    }

    @Test
    void aMalformedExpressionIsRefused() {
        assertThatThrownBy(() -> Regexes.matching("cn[", NAMES)).hasMessageContaining("is not a regular expression");
    }
}
