package org.placewright.model.placement;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.settings.Placement;
import org.placewright.model.wiring.FabricSpec;

class DragonflyTest {
    private static final int IN_A_GROUP = 8 * 4;
    private final Cluster cluster = Fixtures.generated(new FabricSpec.Dragonfly(12, 8, 4));
    private final Fabric fabric = Fabric.of(cluster);

    private static long groups(int[] nodes) {
        return IntStream.of(nodes).map(node -> node / IN_A_GROUP).distinct().count();
    }

    private int[] place(BitSet free, int count) {
        return Placer.of(Placement.COMPACT, fabric)
                .place(PlacementRequest.ofWholeNodes(free, new BitSet(), count))
                .orElseThrow();
    }

    @Test
    void onTheEmptyMachineEveryJobGetsTheFewestGroups() {
        for (int count = 1; count <= cluster.nodes().size(); count++) {
            assertThat(groups(place(cluster.nodes().all().toBitSet(), count)))
                    .isEqualTo((count + IN_A_GROUP - 1) / IN_A_GROUP);
        }
    }

    @Test
    void underLoadNoChoiceOfFreeNodesHasFewerGroups() {
        Random random = new Random(1);
        BitSet free = cluster.nodes().all().toBitSet();
        List<int[]> running = new ArrayList<>();
        for (int job = 0; job < 1000; job++) {
            int count = 1 + random.nextInt(1 << random.nextInt(8));
            while (free.cardinality() < count) {
                IntStream.of(running.remove(random.nextInt(running.size()))).forEach(free::set);
            }
            int[] room = IntStream.range(0, 12)
                    .map(group -> free.get(group * IN_A_GROUP, (group + 1) * IN_A_GROUP)
                            .cardinality())
                    .sorted()
                    .toArray();
            int[] chosen = place(free, count);
            assertThat(groups(chosen))
                    .isEqualTo(IntStream.rangeClosed(1, 12)
                            .filter(taken -> Arrays.stream(room, 12 - taken, 12).sum() >= count)
                            .findFirst()
                            .orElseThrow());
            IntStream.of(chosen).forEach(free::clear);
            running.add(chosen);
        }
    }
}
