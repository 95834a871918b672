package org.placewright.model.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Link;
import org.placewright.model.cluster.Recipe;
import org.placewright.model.cluster.Speed;
import org.placewright.model.cluster.Wiring;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.RoutingModel;

class DamagedFabricTest {
    /** Faults that lie close together on a small torus can defeat the guess. It must then claim nothing. */
    @ParameterizedTest
    @CsvSource({"true,39", "false,35"})
    void aRenamedCubeOrTorusWithAFewBadCablesIsRecognisedAndTheyAreNamed(boolean cube, int leastOf40) {
        Random random = new Random(1);
        assertThat(IntStream.range(0, 40)
                        .filter(trial -> isRecognised(random, cube))
                        .count())
                .isGreaterThanOrEqualTo(leastOf40);
    }

    private static boolean isRecognised(Random random, boolean cube) {
        Cluster whole = Fixtures.generated(
                cube
                        ? new Recipe.Hypercube(5 + random.nextInt(3), 1, Recipe.Numbering.BINARY)
                        : new Recipe.Torus(
                                Stream.of(
                                                5 + random.nextInt(4),
                                                5 + random.nextInt(4),
                                                Fixtures.pick(random, List.of(0, 3, 5)))
                                        .filter(length -> length > 0)
                                        .toList(),
                                1));
        List<String> names = new ArrayList<>(whole.wiring().names());
        Collections.shuffle(names, random);
        UnaryOperator<String> renamed = name -> "x" + names.indexOf(name);
        List<Link> links = new ArrayList<>(whole.wiring().links().stream()
                .map(link -> link.renamed(renamed))
                .toList());
        List<Link> designed = List.copyOf(links);
        Collections.shuffle(links, random);
        List<String> expected = new ArrayList<>();
        for (int lost = 1 + random.nextInt(3); lost > 0; lost--) {
            expected.add(fault(Problem.Code.MISSING_CABLE, links.remove(0)));
        }
        Link stray = Link.cable("x" + random.nextInt(names.size()), "x" + random.nextInt(names.size()), Speed.UNKNOWN);
        if (!stray.from().equals(stray.to())
                && designed.stream().noneMatch(link -> link.joins(stray.from(), stray.to()))) {
            links.add(stray);
            expected.add(fault(Problem.Code.MISPLACED_CABLE, stray));
        }
        Cluster damaged = whole.withWiring(Wiring.of(
                whole.wiring().switches().stream()
                        .map(one -> one.withName(renamed.apply(one.name())))
                        .toList(),
                links));
        Fabric fabric = Fabric.of(damaged);
        if (fabric.kind() == FabricKind.IRREGULAR) {
            return false;
        }
        assertThat(fabric.kind()).isEqualTo(cube ? FabricKind.HYPERCUBE : FabricKind.TORUS);
        assertThat(Checks.run(damaged, fabric))
                .map(problem -> problem.code() + " " + new TreeSet<>(problem.switches()))
                .containsExactlyInAnyOrderElementsOf(expected);
        assertThat(new Routes(fabric, RoutingModel.DIMENSION_ORDER)
                        .allToAll(IntStream.range(0, 20).toArray()))
                .isNotEmpty();
        return true;
    }

    private static String fault(Problem.Code code, Link link) {
        return code + " " + new TreeSet<>(List.of(link.from(), link.to()));
    }

    @Test
    void oneSlowCableAmongManyIsNamed() {
        Cluster cluster = Fixtures.yaml("""
                switches: [{names: 'leaf[1-4]'}, {names: 'spine[1-3]'}]
                links: [{from: 'leaf[1-4]', to: 'spine[1-2]', speed: EDR}, {from: 'leaf[1-3]', to: spine3, speed: EDR}, {from: leaf4, to: spine3, speed: QDR}]
                """);
        assertThat(Checks.run(cluster, Fabric.of(cluster)))
                .filteredOn(problem -> problem.code() == Problem.Code.SLOW_CABLE)
                .map(Problem::switches)
                .containsExactly(List.of("leaf4", "spine3"));
    }
}
