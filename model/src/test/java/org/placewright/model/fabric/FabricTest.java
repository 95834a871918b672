package org.placewright.model.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Wiring;

class FabricTest {
    static Stream<Arguments> shapes() {
        return Stream.of(
                Arguments.of(new FabricSpec.SingleSwitch(5), "single switch"),
                Arguments.of(new FabricSpec.FatTree(List.of(32, 39), 2), "fat tree, 2 levels, blocking 1:2"),
                Arguments.of(new FabricSpec.FatTree(List.of(4, 4, 3), 1), "fat tree, 3 levels, blocking 1:1"),
                Arguments.of(new FabricSpec.Hypercube(5, 2, FabricSpec.Numbering.GRAY), "5-dimensional hypercube"),
                Arguments.of(new FabricSpec.Torus(List.of(5, 5, 5), 1), "5 x 5 x 5 torus"),
                Arguments.of(new FabricSpec.Torus(List.of(3, 3), 1), "3 x 3 torus"),
                Arguments.of(new FabricSpec.Dragonfly(9, 4, 2), "dragonfly, 9 groups of 4 switches"));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aGeneratedFabricIsRecognisedFromItsCablingAlone(FabricSpec fabricSpec, String summary) {
        Cluster cluster = Fixtures.generated(fabricSpec);
        List<String> shuffled = new ArrayList<>(cluster.wiring().names());
        Collections.shuffle(shuffled, new Random(1));
        Cluster renamed = SwitchEdits.rename(
                        cluster.wiring().names(),
                        shuffled.stream().map(name -> "x" + name).toList())
                .applyTo(cluster);
        assertThat(renamed.wiring().origin()).isEmpty();
        assertThat(Fabric.of(cluster).summary()).isEqualTo(summary);
        assertThat(Fabric.of(renamed).summary()).isEqualTo(summary);
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void hopsAreThoseOfShortestPaths(FabricSpec fabricSpec, String summary) {
        Island island = Fabric.of(Fixtures.generated(fabricSpec)).islands().get(0);
        int[] nodes =
                new Random(2).ints(0, island.nodes().length).distinct().limit(5).toArray();
        long expected = Arrays.stream(nodes)
                        .mapToLong(node -> Arrays.stream(nodes)
                                .map(other ->
                                        island.graph().distancesFrom(island.locationOf(node))[island.locationOf(other)])
                                .sum())
                        .sum()
                / 2;
        assertThat(island.pairwiseHops(nodes)).as(summary).isEqualTo(expected);
    }

    static Stream<FabricSpec> small() {
        return Stream.of(
                new FabricSpec.Hypercube(3, 2, FabricSpec.Numbering.BINARY),
                new FabricSpec.Torus(List.of(4, 3), 1),
                new FabricSpec.Torus(List.of(3, 3), 1),
                new FabricSpec.Dragonfly(4, 3, 1),
                new FabricSpec.FatTree(List.of(4, 3), 2),
                new FabricSpec.FatTree(List.of(2, 2, 2), 1));
    }

    @ParameterizedTest
    @MethodSource("small")
    void theDiameterAndTheBisectionAreThoseOfATrialOfEveryCut(FabricSpec fabricSpec) {
        Island island = Fabric.of(Fixtures.generated(fabricSpec)).mainIsland();
        SwitchGraph graph = island.graph();
        int nodes = island.nodes().length;
        int narrowest = IntStream.range(0, 1 << graph.size())
                .map(side -> {
                    int[] inside = IntStream.range(0, graph.size())
                            .filter(s -> (side >> s & 1) == 1)
                            .toArray();
                    int links = IntStream.of(inside)
                            .flatMap(s -> IntStream.of(graph.neighbours(s))
                                    .filter(other -> (side >> other & 1) == 0)
                                    .map(other -> graph.cablesBetween(s, other)))
                            .sum();
                    return links
                            + Math.abs(nodes / 2
                                    - IntStream.of(inside)
                                            .map(s -> graph.nodes(s).length)
                                            .sum());
                })
                .min()
                .orElseThrow();
        Bisection bisection = island.extent().bisection().orElseThrow();
        assertThat(bisection.bandwidth())
                .isBetween((double) narrowest, bisection.exact() ? narrowest : 1.25 * narrowest);
        assertThat(island.extent().diameter())
                .isEqualTo(new Diameter(
                        IntStream.of(island.nodes())
                                .flatMap(one -> IntStream.of(island.nodes())
                                        .map(other -> (int) island.pairwiseHops(new int[] {one, other})))
                                .max()
                                .orElseThrow(),
                        true));
    }

    @Test
    void grayNumberingMakesConsecutiveSwitchesNeighbours() {
        Wiring wiring = Fixtures.generated(new FabricSpec.Hypercube(4, 1, FabricSpec.Numbering.GRAY))
                .wiring();
        assertThat(IntStream.range(1, 16))
                .allMatch(s -> wiring.links().stream().anyMatch(link -> link.joins("s" + s, "s" + (s + 1))));
    }

    @Test
    void nodesWithSeveralAdaptersAreAsNearAsTheirNearestSwitches() {
        Fabric fabric = Fabric.of(
                Fixtures.yaml(
                        "{nodes: 'a,b,c,loose', switches: [{name: x, nodes: 'a,b'}, {name: y, nodes: 'b,c'}], links: {from: x, to: y}}"));
        assertThat(fabric.meanHops(new int[] {1, 2})).hasValue(0);
        assertThat(fabric.meanHops(new int[] {0, 2})).hasValue(1);
        assertThat(fabric.meanHops(new int[] {0, 3})).isEmpty();
    }
}
