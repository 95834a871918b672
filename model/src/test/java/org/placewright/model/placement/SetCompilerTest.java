package org.placewright.model.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.replay.PlacementSetTrial;
import org.placewright.model.replay.WholeNodeAllocations;
import org.placewright.model.settings.Placement;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.workspace.Sample;

class SetCompilerTest {
    static Stream<FabricSpec> uneven() {
        return Stream.of(
                new FabricSpec.FatTree(List.of(2, 5, 3), 1),
                new FabricSpec.Dragonfly(7, 3, 1),
                new FabricSpec.Torus(List.of(5, 3, 6), 1),
                new FabricSpec.Hypercube(5, 1, FabricSpec.Numbering.GRAY));
    }

    @ParameterizedTest
    @MethodSource("uneven")
    void freshSetsAreNeverStale(FabricSpec fabricSpec) {
        Cluster bare = Fixtures.generated(fabricSpec);
        Fabric fabric = Fabric.of(bare);
        SetCompiler compiler = new SetCompiler(bare, fabric);
        assertThat(Checks.run(
                        SetEdits.replace(compiler.within(compiler.largestBudget()))
                                .applyTo(bare),
                        fabric))
                .isEmpty();
    }

    private static Cluster compiled(Cluster cluster, int budget) {
        return SetEdits.replace(new SetCompiler(cluster, Fabric.of(cluster)).within(budget))
                .applyTo(cluster);
    }

    private static List<Problem.Code> problems(Cluster cluster) {
        return Checks.run(cluster, Fabric.of(cluster)).stream()
                .map(Problem::code)
                .toList();
    }

    private static Map<Integer, Long> countsBySize(Cluster cluster) {
        return cluster.sets().stream()
                .collect(
                        Collectors.groupingBy(set -> cluster.members(set).size(), TreeMap::new, Collectors.counting()));
    }

    @Test
    void aCubeGetsItsSwitchesEdgesFacesAndWhole() {
        Cluster cube = SetEdits.generate(Fabric.of(Sample.CUBE_16.load()))
                .applyTo(Sample.CUBE_16.load().withSets(List.of()));
        assertThat(countsBySize(cube)).isEqualTo(Map.of(2, 8L, 4, 4L, 8, 2L, 16, 1L));
        WholeNodeAllocations allocations = new WholeNodeAllocations(cube, Fabric.of(cube), Optional.of(Placement.SETS));
        assertThat(Stream.of(2, 4, 8)
                        .map(count -> Math.round(100
                                * Fabric.of(cube)
                                        .meanHops(allocations.allocate("job" + count, count))
                                        .orElseThrow())))
                .containsExactly(0L, 67L, 114L);
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 9_000, 20_000})
    void theLargestSampleKeepsToItsBudgetWithASetForEveryJobSize(int budget) {
        Cluster cluster = compiled(Sample.HYPERCUBE_12D.load(), budget);
        Map<Integer, Long> counts = countsBySize(cluster);
        assertThat(cluster.sets()).hasSize(budget);
        assertThat(counts).containsEntry(36_864, 1L);
        assertThat(counts.getOrDefault(9, 0L)).isEqualTo(budget > 4_096 ? 4_096 : 0);
        assertThat(counts.keySet()).allMatch(size -> size == 36_864 || counts.containsKey(2 * size));
        assertThat(problems(cluster)).isEmpty();
    }

    @Property(tries = 150, seed = "1")
    void anyClusterGetsDistinctSetsWithinTheBudgetAndNoWarningOfThem(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster cluster = RandomEdits.cluster(random);
        for (int edits = random.nextInt(15); edits > 0; edits--) {
            cluster = RandomEdits.attempt(RandomEdits.next(random, cluster), cluster);
        }
        Fabric fabric = Fabric.of(cluster);
        Assume.that(fabric.hasSwitches()
                && fabric.nodesOnNoSwitch().size() < cluster.nodes().size());
        int budget = fabric.islands().size() + random.nextInt(60);
        Cluster result = compiled(cluster.withSets(List.of()), budget);
        assertThat(result.sets())
                .hasSizeBetween(1, budget)
                .map(PlacementSet::name)
                .doesNotHaveDuplicates();
        assertThat(problems(result))
                .doesNotContain(Problem.Code.JOB_FITS_NO_SET, Problem.Code.NODE_IN_NO_SET, Problem.Code.STALE_SET);
    }

    @Test
    void moreSetsGiveFewerHops() {
        Cluster cube =
                Fixtures.yaml("{nodes: 'n[1-256]', generator: {shape: hypercube, dimensions: 6, nodesPerSwitch: 4}}");
        Fabric fabric = Fabric.of(cube);
        SetCompiler compiler = new SetCompiler(cube, fabric);
        assertThat(compiler.within(20).summary()).contains("coarser");
        assertThat(Stream.of(compiler.largestBudget(), compiler.defaultBudget(), 1)
                        .map(budget -> PlacementSetTrial.ofSets(
                                        cube, fabric, compiler.within(budget).sets())
                                .stream()
                                .mapToDouble(PlacementSetTrial.Size::meanHops)
                                .sum())
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void setsThatFallShortAreReportedAndMended() {
        Cluster cluster = Fixtures.yaml("""
                nodes: 'n[1-6]'
                switches: [{name: a, nodes: 'n[1-3]'}, {name: b, nodes: 'n[4-6]'}]
                links: [{from: a, to: b}]
                sets: {a: 'n[1-3]', b: 'n[4-5]'}
                """);
        assertThat(problems(cluster))
                .containsExactly(Problem.Code.JOB_FITS_NO_SET, Problem.Code.NODE_IN_NO_SET, Problem.Code.STALE_SET);
        assertThat(problems(Checks.run(cluster, Fabric.of(cluster))
                        .get(0)
                        .fix()
                        .orElseThrow()
                        .applyTo(cluster)))
                .isEmpty();
    }
}
