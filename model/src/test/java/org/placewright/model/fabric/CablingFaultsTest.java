package org.placewright.model.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.RoutingModel;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

class CablingFaultsTest {
    /** Faults that lie close together on a small fabric can defeat the guess. It must then claim nothing. */
    @ParameterizedTest
    @CsvSource({"HYPERCUBE,39", "TORUS,35", "DRAGONFLY,38", "FAT_TREE,36"})
    void aRenamedFabricWithAFewBadCablesIsRecognisedAndTheyAreNamed(FabricKind kind, int leastOf40) {
        Random random = new Random(1);
        assertThat(IntStream.range(0, 40)
                        .filter(trial -> isRecognised(random, kind))
                        .count())
                .isGreaterThanOrEqualTo(leastOf40);
    }

    private static FabricSpec fabricSpec(Random random, FabricKind kind) {
        int some = 5 + random.nextInt(4);
        int more = 5 + random.nextInt(4);
        return switch (kind) {
            case HYPERCUBE -> new FabricSpec.Hypercube(5 + random.nextInt(3), 1, FabricSpec.Numbering.BINARY);
            case TORUS ->
                new FabricSpec.Torus(
                        Fixtures.pick(
                                random, List.of(List.of(some, more), List.of(some, more, 3), List.of(some, more, 5))),
                        1);
            case DRAGONFLY ->
                new FabricSpec.Dragonfly(Fixtures.pick(random, List.of(some + 1, 2 * some + 1, more + 4)), some, 1);
            default ->
                new FabricSpec.FatTree(
                        random.nextBoolean() ? List.of(16, 2 * some) : List.of(12, 12, more - 2),
                        1 + random.nextInt(2));
        };
    }

    private static boolean isRecognised(Random random, FabricKind kind) {
        Cluster whole = Fixtures.generated(fabricSpec(random, kind));
        List<String> names = new ArrayList<>(whole.wiring().names());
        Collections.shuffle(names, random);
        UnaryOperator<String> renamed = name -> "x" + names.indexOf(name);
        List<Link> links = new ArrayList<>(whole.wiring().links().stream()
                .map(link -> link.renamed(renamed))
                .toList());
        List<Link> designed = List.copyOf(links);
        Collections.shuffle(links, random);
        Set<String> expected = new HashSet<>();
        for (int lost = 1 + random.nextInt(3); lost > 0; lost--) {
            expected.add(fault(Problem.Code.MISSING_CABLE, links.remove(0)));
        }
        List<String> carrying = whole.wiring().switches().stream()
                .filter(one -> !one.attachments().isEmpty())
                .map(Switch::name)
                .toList();
        Link stray = Link.cable(
                renamed.apply(Fixtures.pick(random, carrying)), "x" + random.nextInt(names.size()), Speed.UNKNOWN);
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
        assertThat(fabric.kind()).isEqualTo(kind);
        assertThat(new Routes(fabric, RoutingModel.defaultFor(fabric))
                        .allToAll(IntStream.range(0, 20).toArray()))
                .isNotEmpty();
        List<Problem> found = Checks.run(damaged, fabric);
        assertThat(found)
                .allMatch(problem -> expected.stream().anyMatch(fault -> names(problem, fault)), "one of " + expected);
        return expected.stream().allMatch(fault -> found.stream().anyMatch(problem -> names(problem, fault)));
    }

    /** Between two groups of a dragonfly, a problem may name all their switches. */
    private static boolean names(Problem problem, String fault) {
        List<String> words = List.of(fault.split(" ", -1));
        return problem.code().name().equals(words.get(0)) && problem.switches().containsAll(words.subList(1, 3));
    }

    private static String fault(Problem.Code code, Link link) {
        return code + " " + link.from() + " " + link.to();
    }

    @Test
    void aSmallFatTreeKeepsItsShapeWithOneOrTwoWrongCables() {
        for (int seed = 0; seed < 500; seed++) {
            Random random = new Random(seed);
            Cluster whole = smallFatTree(4 + random.nextInt(5), 2 + random.nextInt(3), 1 + random.nextInt(4));
            List<Link> designed = whole.wiring().links();
            List<Link> links = new ArrayList<>(designed);
            Set<String> expected = new HashSet<>();
            Set<String> touched = new HashSet<>();
            for (int wrong = 1 + random.nextInt(2); wrong > 0; ) {
                Link from = Fixtures.pick(random, designed);
                String end = random.nextBoolean() ? from.from() : from.to();
                Link stray =
                        Link.cable(end, Fixtures.pick(random, whole.wiring().names()), Speed.UNKNOWN);
                if (!stray.to().equals(end)
                        && links.stream().noneMatch(link -> link.joins(end, stray.to()))
                        && designed.stream().noneMatch(link -> link.joins(end, stray.to()))
                        && touched.add(from.from())) {
                    links.add(stray);
                    expected.add(fault(Problem.Code.MISPLACED_CABLE, stray));
                    // It is either a further cable, or one that was plugged into the wrong switch.
                    if (random.nextBoolean()) {
                        links.remove(from);
                        expected.add(fault(Problem.Code.MISSING_CABLE, from));
                    }
                    wrong--;
                }
            }
            Cluster damaged = whole.withWiring(whole.wiring().withLinks(links));
            Fabric fabric = Fabric.of(damaged);
            List<Problem> found = Checks.run(damaged, fabric);
            String trial = "seed " + seed + " " + expected + " "
                    + found.stream().map(Problem::message).toList();
            assertThat(fabric.kind()).as(trial).isEqualTo(FabricKind.FAT_TREE);
            assertThat(found).as(trial).hasSameSizeAs(expected);
            assertThat(expected).as(trial).allMatch(fault -> found.stream().anyMatch(problem -> names(problem, fault)));
        }
    }

    @Test
    void oneCableBetweenTwoLeavesIsMisplacedAndMakesNoDragonfly() {
        Cluster whole = smallFatTree(4, 2, 4);
        List<Link> links = new ArrayList<>(whole.wiring().links());
        links.add(Link.cable("leaf3", "leaf4", Speed.UNKNOWN));
        Cluster damaged = whole.withWiring(whole.wiring().withLinks(links));
        Fabric fabric = Fabric.of(damaged);

        assertThat(fabric.kind()).isEqualTo(FabricKind.FAT_TREE);
        assertThat(Checks.run(damaged, fabric))
                .singleElement()
                .matches(problem -> names(problem, "MISPLACED_CABLE leaf3 leaf4"));
    }

    private static Cluster smallFatTree(int leaves, int spines, int cables) {
        return Fixtures.yaml(
                "nodes: 'n[1-%d]'\nswitches: [{names: 'spine[1-%d]'}%s]\nlinks: [{from: 'leaf[1-%d]', to: 'spine[1-%d]', count: %d}]\n"
                        .formatted(
                                4 * leaves,
                                spines,
                                IntStream.range(0, leaves)
                                        .mapToObj(leaf -> ", {name: leaf%d, nodes: 'n[%d-%d]'}"
                                                .formatted(leaf + 1, 4 * leaf + 1, 4 * leaf + 4))
                                        .collect(Collectors.joining()),
                                leaves,
                                spines,
                                cables));
    }

    @Test
    void aCableMissingFromABundleOfAHypercubeIsNamed() {
        Cluster cube = Fixtures.generated(new FabricSpec.Hypercube(3, 1, FabricSpec.Numbering.BINARY));
        List<Link> links = cube.wiring().links();
        Cluster doubled = cube.withWiring(cube.wiring()
                .withLinks(Stream.concat(
                                links.stream(),
                                links.stream().skip(1).map(link -> Link.cable(link.from(), link.to(), Speed.UNKNOWN)))
                        .toList()));
        assertThat(Checks.run(doubled, Fabric.of(doubled)))
                .map(Problem::message)
                .containsExactly("the hypercube lacks 1 cable between s1 and s2");
    }

    @Test
    void uplinksThatTakeTurnsAreADesignAndNoFault() {
        Cluster cluster = Fixtures.yaml("""
            nodes: 'n[1-4]'
            switches: [{name: a, nodes: n1}, {name: b, nodes: n2}, {name: c, nodes: n3}, {name: d, nodes: n4}, {names: 's[1-4]'}]
            links: [{from: 'a,b,c,d', to: 's[1-4]', count: 4}, {from: a, to: 's[2-4]'}, {from: b, to: 's[1,3-4]'},
                    {from: c, to: 's[1-2,4]'}, {from: d, to: 's[1-3]'}]
            """);
        assertThat(Checks.run(cluster, Fabric.of(cluster))).isEmpty();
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
