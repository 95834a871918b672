package org.placewright.model.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Island;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.replay.WholeNodeAllocations;
import org.placewright.model.settings.Placement;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;
import org.placewright.model.workspace.Sample;

class CompactPlacerTest {
    @Test
    void onATorusASmallJobFillsAPocketAndLeavesTheLargeRegionWhole() {
        Fabric ring = Fabric.of(Fixtures.generated(new FabricSpec.Torus(List.of(16), 1)));
        BitSet free = NodeSet.of(0, 1, 2, 3, 4, 5, 10, 11).toBitSet();
        assertThat(Placer.of(Placement.COMPACT, ring)
                        .place(PlacementRequest.ofWholeNodes(free, new BitSet(), 2))
                        .orElseThrow())
                .containsExactly(10, 11);
    }

    @Property(tries = 1500, seed = "1")
    void onATreeNoOtherChoiceHasFewerHops(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster cluster = random.nextInt(5) == 0
                ? Fixtures.generated(new FabricSpec.FatTree(List.of(2, 2 + random.nextInt(2), 2), 1))
                : randomTree(random);
        Fabric fabric = Fabric.of(cluster);
        int[] free = IntStream.range(0, cluster.nodes().size())
                .filter(node -> node == 0 || random.nextInt(5) > 0)
                .toArray();
        int count = 1 + random.nextInt(free.length);
        int[] chosen = Placer.of(Placement.COMPACT, fabric)
                .place(PlacementRequest.ofWholeNodes(NodeSet.of(free).toBitSet(), new BitSet(), count))
                .orElseThrow();
        int[][] hops = hopsByBreadthFirstSearch(fabric.islands().get(0));
        long fewest = IntStream.range(0, 1 << free.length)
                .filter(subset -> Integer.bitCount(subset) == count)
                .mapToLong(subset -> total(
                        hops,
                        IntStream.range(0, free.length)
                                .filter(i -> (subset >> i & 1) == 1)
                                .map(i -> free[i])
                                .toArray()))
                .min()
                .orElseThrow();
        assertThat(chosen).hasSize(count).doesNotHaveDuplicates();
        assertThat(free).contains(chosen);
        assertThat(total(hops, chosen)).isEqualTo(fewest);
    }

    @Property(tries = 1000, seed = "2")
    void onAnyFabricItTakesTheFewestNodesThatHoldTheJob(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster cluster = Fixtures.pick(
                        random,
                        List.<Supplier<Cluster>>of(
                                () -> randomTree(random),
                                () -> Fixtures.generated(new FabricSpec.Hypercube(
                                        1 + random.nextInt(9), 1 + random.nextInt(3), FabricSpec.Numbering.GRAY)),
                                () -> Fixtures.generated(new FabricSpec.Torus(List.of(3, 5), 2)),
                                () -> Fixtures.generated(new FabricSpec.Dragonfly(4, 3, 2))))
                .get();
        int most = 1 + random.nextInt(8);
        int[] room = random.ints(cluster.nodes().size(), 0, most + 1).toArray();
        int units = 1 + random.nextInt(Math.min(150, Arrays.stream(room).sum()) + 2);
        Optional<int[]> chosen =
                Placer.of(Placement.COMPACT, Fabric.of(cluster)).place(offer(room, units));
        int[] roomiest = Arrays.stream(room)
                .map(value -> -value)
                .sorted()
                .map(value -> -value)
                .toArray();
        OptionalInt fewest = IntStream.rangeClosed(1, room.length)
                .filter(count -> Arrays.stream(roomiest, 0, count).sum() >= units)
                .findFirst();
        assertThat(chosen.isPresent()).isEqualTo(fewest.isPresent());
        chosen.ifPresent(nodes -> {
            assertThat(nodes).hasSize(fewest.getAsInt()).doesNotHaveDuplicates();
            assertThat(Arrays.stream(nodes).map(node -> room[node]).sum()).isGreaterThanOrEqualTo(units);
        });
    }

    @Test
    void onTheIdleCubeJobsGetASwitchAnEdgeAndAFace() {
        Cluster cube = Sample.CUBE_16.load();
        Map.of(2, "s1", 4, "edge1", 8, "face1")
                .forEach((count, set) -> assertThat(new WholeNodeAllocations(cube, Fabric.of(cube), Optional.empty())
                                .allocate("job", count))
                        .isEqualTo(cube.select("set:" + set).toArray()));
    }

    @Test
    void aLargeHypercubeGivesAWholeSubcube() {
        Cluster cluster = Sample.HYPERCUBE_12D.load();
        WholeNodeAllocations allocations = new WholeNodeAllocations(cluster, Fabric.of(cluster), Optional.empty());
        allocations.allocate("small", 1);
        assertThat(HostList.fold(cluster.nodes().names(NodeSet.of(allocations.allocate("job", 9 * 64)))))
                .isEqualTo("n[00577-01152]");
    }

    @Test
    void aSmallJobGoesWhereItLeavesLeastOver() {
        Cluster cluster = Fixtures.yaml(
                "{nodes: 'n[1-7]', switches: [{name: top, children: 'a,b'}, {name: a, nodes: 'n[1-4]'}, {name: b, nodes: 'n[5-7]'}]}");
        assertThat(new WholeNodeAllocations(cluster, Fabric.of(cluster), Optional.empty()).allocate("job", 3))
                .containsExactly(4, 5, 6);
        assertThat(new WholeNodeAllocations(cluster, Fabric.of(cluster), Optional.of(Placement.FIRST_FIT))
                        .allocate("job", 3))
                .containsExactly(0, 1, 2);
    }

    @Test
    void aNodeWithADeadAdapterJoinsNoJobOnSeveral() {
        Cluster cluster = Sample.FAT_TREE.load();
        WholeNodeAllocations allocations = new WholeNodeAllocations(cluster, Fabric.of(cluster), Optional.empty());
        assertThat(allocations.allocate("all", 1248)).isEmpty();
        assertThat(allocations.allocate("nearly", 1247))
                .hasSize(1247)
                .doesNotContain(cluster.nodes().indexOf("nrm008"));
        assertThat(allocations.allocate("alone", 1))
                .containsExactly(cluster.nodes().indexOf("nrm008"));
    }

    /** Unbalanced, with nodes on inner switches too, and either declared or cabled. */
    private static Cluster randomTree(Random random) {
        int switches = 1 + random.nextInt(10);
        boolean declared = random.nextBoolean();
        List<String> names = HostList.expand("n[1-" + (2 + random.nextInt(12)) + "]");
        Map<Integer, List<String>> nodesAt = names.stream()
                .collect(Collectors.groupingBy(name -> Math.max(random.nextInt(switches), random.nextInt(switches))));
        List<Link> links = IntStream.range(1, switches)
                .mapToObj(s -> declared
                        ? Link.parent("s" + random.nextInt(s), "s" + s)
                        : Link.cable("s" + random.nextInt(s), "s" + s, Speed.UNKNOWN))
                .toList();
        return NodeEdits.add(names, NodeSpec.UNKNOWN, List.of())
                .applyTo(Cluster.empty("tree"))
                .withWiring(Wiring.of(
                        IntStream.range(0, switches)
                                .mapToObj(s -> Switch.of("s" + s, nodesAt.getOrDefault(s, List.of())))
                                .toList(),
                        links));
    }

    private static int[][] hopsByBreadthFirstSearch(Island island) {
        return Arrays.stream(island.nodes())
                .mapToObj(node -> island.graph().distancesFrom(island.locationOf(node)))
                .map(bySwitch -> Arrays.stream(island.nodes())
                        .map(other -> bySwitch[island.locationOf(other)])
                        .toArray())
                .toArray(int[][]::new);
    }

    private static long total(int[][] hops, int[] nodes) {
        long sum = 0;
        for (int one : nodes) {
            for (int other : nodes) {
                sum += hops[one][other];
            }
        }
        return sum / 2;
    }

    private static PlacementRequest offer(int[] room, int units) {
        return new PlacementRequest(
                NodeSet.of(IntStream.range(0, room.length).filter(node -> room[node] > 0))
                        .toBitSet(),
                new BitSet(),
                units,
                new PlacementRequest.Capacity() {
                    @Override
                    public boolean isUniform() {
                        return false;
                    }

                    @Override
                    public int units(int node) {
                        return Math.min(units, room[node]);
                    }

                    @Override
                    public int spareCores(int node) {
                        return room[node];
                    }
                });
    }
}
