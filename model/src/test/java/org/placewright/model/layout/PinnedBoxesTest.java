package org.placewright.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Point;
import org.placewright.model.wiring.Speed;

class PinnedBoxesTest {
    @Test
    void afterRandomEditsNoTwoBoxesOverlapAndThosePlacedByHandKeepTheirOrder() {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            Cluster cluster = Fixtures.generated(new FabricSpec.FatTree(List.of(4, 2 + random.nextInt(3)), 1));
            for (int step = 0; step < 20; step++) {
                cluster = edit(random, cluster, step).applyTo(cluster);
                check(cluster, "seed " + seed + ", step " + step);
            }
        }
    }

    @Test
    void spinesThatWerePlacedByHandLeaveNoFrameBehindAndHaveTheLeavesBelowThem() {
        Cluster cluster = Fixtures.yaml("""
                nodes: n[1-8]
                switches: [{names: 's[1-2]'}, {name: a, nodes: 'n[1-2]'}, {name: b, nodes: 'n[3-4]'}, {name: c, nodes: 'n[5-6]'}, {name: d, nodes: 'n[7-8]'}]
                links: [{from: 'a,b,c,d', to: 's[1-2]', count: 4}]
                positions: {s1: [300, 500], s2: [500, 500]}
                """);
        MapLayout layout = MapLayout.of(cluster, Fabric.of(cluster));

        assertThat(framesIn(layout.root()))
                .allMatch(frame -> frame.label().isEmpty() && frame.lines().isEmpty());
        assertThat(layout.box("a").orElseThrow().bounds().y()).isGreaterThan(500);
        assertThat(layout.alwaysDrawnEdges()).hasSize(8);
    }

    private static Stream<Frame> framesIn(Frame frame) {
        return Stream.concat(Stream.of(frame), frame.frames().stream().flatMap(PinnedBoxesTest::framesIn));
    }

    private static Edit edit(Random random, Cluster cluster, int step) {
        String one = Fixtures.pick(random, cluster.wiring().names());
        Point place = new Point(random.nextInt(300), random.nextInt(200));
        return switch (random.nextInt(6)) {
            case 0 ->
                NodeEdits.add(
                        HostList.expand("x" + step + "n[1-" + (1 + random.nextInt(40)) + "]"),
                        NodeSpec.UNKNOWN,
                        random.nextInt(4) == 0 ? List.of() : List.of(one));
            case 1 -> SwitchEdits.add(List.of("new" + step), Map.of("new" + step, place));
            case 2 ->
                CablingEdits.setCables(
                        List.of(one),
                        List.of(Fixtures.pick(random, cluster.wiring().names())),
                        random.nextInt(3),
                        Speed.UNKNOWN);
            case 3 -> SwitchEdits.duplicate(List.of(one));
            default -> SwitchEdits.place(Map.of(one, place));
        };
    }

    private static void check(Cluster cluster, String trial) {
        MapLayout layout = MapLayout.of(cluster, Fabric.of(cluster));
        List<Box> boxes = layout.boxesIn(layout.bounds());
        assertThat(boxes.size())
                .isGreaterThanOrEqualTo(cluster.wiring().switches().size());
        for (Box box : boxes) {
            assertThat(boxes)
                    .as(trial)
                    .filteredOn(other -> other.bounds().grown(-0.01).intersects(box.bounds()))
                    .containsExactly(box);
        }
        Map<String, Point> shown = layout.pinnedPlaces();
        cluster.positions()
                .forEach((name, place) -> cluster.positions().forEach((other, otherPlace) -> {
                    assertThat(place.x() >= otherPlace.x()
                                    || shown.get(name).x() < shown.get(other).x())
                            .as(trial)
                            .isTrue();
                    assertThat(place.y() >= otherPlace.y()
                                    || shown.get(name).y() < shown.get(other).y())
                            .as(trial)
                            .isTrue();
                }));
    }
}
