package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

/** The figures of the real fabrics were counted from their files by other means than the product. */
class FabricDescriptionTest {
    @TempDir
    Path folder;

    private static JsonNode fabric(Object cluster) {
        return Outcome.done("describe", cluster, "--json").json().get("fabric");
    }

    private static List<String> faults(Path cluster, String code) {
        return Outcome.of("check", cluster, "--json")
                .json()
                .valueStream()
                .filter(problem -> problem.get("code").asText().equals(code))
                .map(problem -> problem.get("message").asText())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            janus.ibnetdiscover;           [79,81,54]; 1.125; 4; 3; 0; 0
            nvidia-ndr-2025.ibnetdiscover; [31,9];     1.2;   2; 0; 0; 26
            plafrim.ibnetdiscover-p;       [4,2];      26.5;  5; 0; 3; 1
            """)
    void aRealFatTreeIsDescribedAsItIs(
            String file, String levels, double worst, int diameter, int directors, int offLeaves, int missing) {
        Path cluster = Outcome.imported(folder, Prerequisites.data("fabric/" + file));
        JsonNode fabric = fabric(cluster);

        assertThat(fabric.get("kind").asText()).isEqualTo("fat-tree");
        assertThat(fabric.get("switchesByLevel")).hasToString(levels);
        assertThat(fabric.get("blocking").asDouble()).isEqualTo(worst);
        assertThat(fabric.at("/diameter/hops").asInt()).isEqualTo(diameter);
        assertThat(fabric.at("/bisection/exact").booleanValue()).isFalse();
        assertThat(fabric.path("directors")).hasSize(directors).allMatch(chips -> chips.size() == 45);
        assertThat(fabric.path("offLeaves")).hasSize(offLeaves);
        assertThat(faults(cluster, "missing-cable").stream()
                        .filter(message -> !message.contains(" rail"))
                        .mapToInt(message -> Integer.parseInt(message.replaceAll(".* lacks (\\d+) .*", "$1")))
                        .sum())
                .isEqualTo(missing);
        assertThat(faults(cluster, "misplaced-cable")).allMatch(message -> message.contains(" of b08-p1-dgx-08-c01 "));
    }

    @Test
    void theNdrScanHasRailsWithALeafMissingAndTwoCablesCrossed() {
        Path cluster = Outcome.imported(folder, Prerequisites.data("fabric/nvidia-ndr-2025.ibnetdiscover"));
        assertThat(Stream.of("rails", "units")
                        .map(key -> fabric(cluster).get(key).asInt()))
                .containsExactly(4, 8);
        assertThat(faults(cluster, "missing-cable"))
                .anyMatch(message -> message.startsWith("unit unit1 has leaves on 3 of the 4 rails"));
        assertThat(faults(cluster, "misplaced-cable")).hasSize(2);
    }

    @Test
    void plafrimsDegradedCablesAreNamedButNotThoseOfItsOlderSwitches() {
        assertThat(faults(Outcome.imported(folder, Prerequisites.data("fabric/plafrim.ibnetdiscover-p")), "slow-cable"))
                .satisfiesExactly(
                        link -> assertThat(link).contains("ports 7:7", "4xSDR"),
                        node -> assertThat(node).contains("dancharia"));
    }

    @Test
    void theSamplesHaveTheirKnownFigures() {
        assertThat(Outcome.done("describe", "fat-tree").out())
                .contains("fat tree, 2 levels, blocking 1:2;", "at most 32 Tb/s (an estimate)");
        assertThat(fabric("cube-16").get("bisection")).hasToString("{\"cables\":4.0,\"exact\":true}");
        assertThat(fabric("hypercube-12d").get("diameter")).hasToString("{\"hops\":12,\"exact\":true}");
    }

    @Test
    void blockingIsGivenForEachLevel() {
        Path cluster = folder.resolve("tree.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", "12,4,4", "--blocking", 3, "-o", cluster);
        assertThat(fabric(cluster).get("blockingByLevel")).hasToString("[3.0,1.0]");
    }
}
