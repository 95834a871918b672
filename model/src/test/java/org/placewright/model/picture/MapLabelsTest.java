package org.placewright.model.picture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.layout.MapLayout;
import org.placewright.model.node.NodeSet;
import org.placewright.model.workspace.Sample;

class MapLabelsTest {
    @ParameterizedTest
    @CsvSource({
        "cn001 cn002, 5, cn001 cn002",
        "rack12-node01 rack12-node02, 6, node01 node02",
        "rack12-node01 rack12-node02, 3, 01 02",
        "n01.hpc.example.org n02.hpc.example.org, 5, n01 n02",
        "r1-alpha r1-omega, 3, ' '",
        "s[1-64] s[1025-1088], 11, 1-64 1025-1088",
        "switch-a[1-2] switch-b[1-2], 8, a[1-2] b[1-2]"
    })
    void aNameLosesWhatItSharesAndNeverWhatTellsItApart(String names, int letters, String shown) {
        ShortNames neighbours = new ShortNames(Stream.of(names.split(" ", -1)));

        assertThat(Stream.of(names.split(" ", -1))
                        .map(name -> neighbours.fitted(name, letters * Labels.width("n", Labels.SMALLEST_FITTED))))
                .containsExactly(shown.split(" ", -1));
    }

    @Test
    void anOutlineHoldsItsSetsNodesAndLiesOutsideThoseOfItsSubsets() {
        Cluster cluster = Sample.CUBE_16.load();
        MapLayout layout = MapLayout.of(cluster, Fabric.of(cluster));
        Map<String, SetOutline> outlines =
                SetOutline.of(cluster, layout).stream().collect(Collectors.toMap(SetOutline::name, outline -> outline));

        assertThat(cluster.sets())
                .allSatisfy(set -> assertThat(NodeSet.union(
                                outlines.get(set.name()).parts().stream().map(layout::nodesIn)))
                        .isEqualTo(cluster.members(set)));
        assertThat(Stream.of("s1", "edge1", "face1", "all")
                        .map(name -> outlines.get(name).level()))
                .containsExactly(0, 1, 2, 3);
    }
}
