package org.placewright.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.placewright.model.Fixtures;
import org.placewright.model.RandomEdits;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.clusterfile.ClusterFile;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.picture.Palette;
import org.placewright.model.picture.Picture;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Point;
import org.placewright.model.workspace.Sample;

class MapLayoutTest {
    @Property(tries = 200, seed = "1")
    void everyNodeHasACellAndNoTwoBoxesOverlap(@ForAll long seed) {
        Random random = new Random(seed);
        Cluster cluster = random.nextBoolean()
                ? RandomEdits.cluster(random).withPositions(Map.of())
                : Fixtures.generated(Fixtures.pick(
                        random,
                        List.of(
                                new FabricSpec.FatTree(
                                                List.of(
                                                        1 + random.nextInt(20),
                                                        1 + random.nextInt(9),
                                                        1 + random.nextInt(4)),
                                                1),
                                        new FabricSpec.Hypercube(
                                                1 + random.nextInt(7),
                                                1 + random.nextInt(9),
                                                FabricSpec.Numbering.BINARY),
                                new FabricSpec.Torus(List.of(2 + random.nextInt(4), 3, 2), 2),
                                        new FabricSpec.Dragonfly(2 + random.nextInt(26), 3, 2))));
        MapLayout layout = MapLayout.of(cluster, Fabric.of(cluster));
        List<Box> boxes = layout.boxesIn(layout.bounds());
        assertThat(layout.nodesIn(layout.bounds())).isEqualTo(cluster.nodes().all());
        List<MapLayout> all = Fabric.of(cluster).networks().stream()
                .map(network ->
                        MapLayout.of(cluster, Fabric.of(cluster), new MapSubject.OfNetwork(network.name(), true)))
                .toList();
        assertThat(cluster.wiring().names())
                .allMatch(name -> all.stream().anyMatch(map -> map.box(name).isPresent()));
        assertThat(boxes)
                .allMatch(box -> boxes.stream()
                                .filter(other -> other.bounds().intersects(box.bounds()))
                                .count()
                        == 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"FAT_TREE", "GPU_QUEUES", "HYPERCUBE_12D"})
    void aLargeClusterFillsAWindowAndNotOneLine(Sample sample) {
        Rect bounds = Picture.of(sample.load(), Palette.LIGHT).layout().bounds();
        assertThat(bounds.width() / bounds.height()).isBetween(1.0, 2.2);
    }

    @Test
    void aHostIsDrawnOnceWhereItIsCabledWithItsVnodesInside() {
        Cluster cluster =
                ClusterFile.parse(new SourceFile(Path.of("site.yaml"), """
        placewright: 1
        nodes:
          - {names: 'a,b', cores: 0}
          - {names: 'a-[0-3]', cores: 8, kept: {pbs: {resources_available.host: a}}}
          - {names: 'b-[0-1]', cores: 8, kept: {pbs: {resources_available.host: b}}}
          - {names: c, cores: 8}
        switches: [{name: leaf, nodes: 'a,c'}]
        """)).cluster();
        MapLayout layout = MapLayout.of(cluster, Fabric.of(cluster));
        List<Box> boxes = layout.boxesIn(layout.bounds());
        assertThat(boxes.stream()
                        .map(box -> box.name() + " "
                                + box.hosts().stream().map(HostCell::name).toList()))
                .containsExactlyInAnyOrder("leaf [a, c]", "b [b]");
        assertThat(layout.cellsOf(cluster.nodes().all())).hasSize(9);
        for (Box box : boxes) {
            for (int at = 0; at < box.nodes().length; at++) {
                assertThat(box.nodeAt(box.cell(at).centreX(), box.cell(at).centreY()))
                        .isEqualTo(box.nodes()[at]);
            }
        }
        assertThat(cluster.nodes()
                        .names(layout.nodesIn(
                                layout.box("leaf").orElseThrow().gridCell(0).grown(-0.1))))
                .containsExactly("a", "a-0", "a-1", "a-2", "a-3");
    }

    @Test
    void aSwitchDrawnInAGapMovesNothingElse() {
        Cluster lab = Sample.TAGGED_LAB.load();
        Cluster drawn =
                SwitchEdits.add(List.of("new"), Map.of("new", new Point(0, 0))).applyTo(lab);
        assertThat(MapLayout.of(drawn, Fabric.of(drawn)).box("core").map(Box::bounds))
                .isEqualTo(MapLayout.of(lab, Fabric.of(lab)).box("core").map(Box::bounds));
    }

    @Test
    void aSwitchPlacedByHandStaysUntilTheLayoutIsAutomaticAgain() {
        Cluster cube = Sample.CUBE_16.load();
        Cluster moved = SwitchEdits.place(Map.of("s1", new Point(-300, 40))).applyTo(cube);
        assertThat(MapLayout.of(moved, Fabric.of(moved)).boxAt(-299, 41))
                .map(Box::name)
                .hasValue("s1");
        assertThat(SwitchEdits.layOutAutomatically().applyTo(moved)).isEqualTo(cube);
    }
}
