package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.select;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.fabric.Generators;
import org.placewright.model.node.Hardware;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Wiring;
import org.placewright.model.workspace.Imports;

class FabricScanTest {
    private static final String LINK_INFO = """
        CA: a1 HCA-1:
              0x0000000000000011      3    1[  ] ==( 4X      25.78125 Gbps Active/  LinkUp)==>       1    1[  ] "Unnamed switch" ( )
        Switch: 0x00000000000000a0 Unnamed switch:
                   1    1[  ] ==( 4X      25.78125 Gbps Active/  LinkUp)==>       3    1[  ] "a1 HCA-1" ( )
                   1    2[  ] ==(                Down/ Polling)==>             [  ] "" ( )
                   1    3[  ] ==( 4X          10.0 Gbps (FDR10) Active/  LinkUp)==>       2    7[  ] "Unnamed switch" (Could be 25.78125 Gbps)
        Switch: 0x00000000000000b0 Unnamed switch:
                   2    7[  ] ==( 4X          10.0 Gbps (FDR10) Active/  LinkUp)==>       1    3[  ] "Unnamed switch" ( )
        """;
    private static final String OMNI_PATH = """
        Getting All Node Records...
        Link Summary

        2 Links in Fabric:
        Rate NodeGUID          Port Type Name
        100g 0x0011750101000001   1 FI   a1 hfi1_0
        <->  0x0011750102000001   5 SW   edge1
        100g 0x0011750102000001  48 SW   edge1
        <->  0x0011750102000002   3 SW   core1
        -------------------------------------------------------------------------------
        """;

    @Test
    void aNameMapNamesTheSwitchesThatIblinkinfoKnowsByLid() {
        Cluster cluster = imported(
                        "# map\n0xA0 \"leaf\"\n0x00000000000000b0 \"spine\"\n0x10 \"b7 mlx5_0\"\n", LINK_INFO)
                .cluster();
        assertThat(cluster.wiring().links())
                .containsExactly(new Link(Link.Kind.CABLE, "leaf", 3, "spine", 7, Speed.parse("FDR10")));
        assertThat(cluster.wiring().require("leaf").attachments())
                .containsExactly(new Attachment("b7", 1, Speed.parse("EDR"), "mlx5_0"));
    }

    @Test
    void theThreeOmniPathListsAgree() {
        Cluster reported = imported(OMNI_PATH).cluster();
        assertThat(reported.wiring().links())
                .containsExactly(new Link(Link.Kind.CABLE, "core1", 3, "edge1", 48, Speed.parse("100G")));
        assertThat(select(reported, "switch:edge1")).isEqualTo("a1");
        for (String other : List.of(
                "0x0011750101000001;1;FI;a1 hfi1_0;0x0011750102000001;5;SW;edge1\n0x0011750102000001;48;SW;edge1;0x0011750102000002;3;SW;core1\n",
                "Rate;LinkDetails;CableLength;Port.NodeDesc;Port.PortNum;Port.NodeDesc;Port.PortNum\n100g;;2m;a1 hfi1_0;1;edge1;5\n100g;;;edge1;48;core1;3\n")) {
            assertThat(Differences.between(reported, imported(other).cluster())).isEmpty();
        }
    }

    @Test
    void separateFabricsStaySeparateThoughTheyShareNodes() {
        Cluster cluster = imported(OMNI_PATH, LINK_INFO).cluster();
        assertThat(cluster.nodes().names()).containsExactly("a1");
        assertThat(Fabric.of(cluster).networks()).hasSize(2);
    }

    @Test
    void aScanThatIsCutShortIsRefused() {
        assertThatThrownBy(() -> imported(LINK_INFO.substring(0, LINK_INFO.lastIndexOf("Switch:"))))
                .hasMessageContaining("file0.conf:6")
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> imported(OMNI_PATH.substring(0, OMNI_PATH.lastIndexOf("100g"))))
                .hasMessageContaining("ends after 1 link");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cube4-dor", "cube4-minhop", "fattree-ftree"})
    void iblinkinfoAndIbnetdiscoverAgreeAloneAndTogether(String fabric) {
        List<String> files = Stream.of("ibnetdiscover.txt", "iblinkinfo.txt")
                .map(name ->
                        Fixtures.data("recorded/opensm/" + fabric + "/" + name).toString())
                .toList();
        Wiring expected = Imports.of(files.subList(0, 1)).read().cluster().wiring();
        assertThat(expected.links()).isNotEmpty();
        assertThat(Imports.of(files.subList(1, 2)).read().cluster().wiring()).isEqualTo(expected);
        assertThat(Imports.of(files).read().cluster().wiring()).isEqualTo(expected);
    }

    @Test
    void aTopologyIsComparedWithTheCablesWhateverItsNames() {
        Cluster cables = Generators.cluster(
                "site", new FabricSpec.FatTree(List.of(3, 2, 2), 1), "n[01-12]", Hardware.UNKNOWN, Speed.UNKNOWN);
        String leaves =
                "SwitchName=a Nodes=n[01-03]\nSwitchName=b Nodes=n[04-06]\nSwitchName=c Nodes=n[07-09]\nSwitchName=d Nodes=n[10-12]\n";
        Function<String, List<String>> faults =
                topology -> Differences.semantic(imported(topology).cluster(), cables).stream()
                        .filter(difference -> difference.area().isFabric())
                        .map(Difference::message)
                        .toList();
        assertThat(faults.apply(leaves + "SwitchName=top Switches=a,b,c,d")).isEmpty();
        assertThat(faults.apply(
                        leaves.replace("01-03", "01-04").replace("04-06", "05-06") + "SwitchName=top Switches=a,b,c,d"))
                .singleElement()
                .asString()
                .startsWith("the topology has n04 on a, but the cables on ");
        assertThat(faults.apply(
                        leaves + "SwitchName=p Switches=a,c\nSwitchName=q Switches=b,d\nSwitchName=top Switches=p,q"))
                .hasSize(2)
                .allMatch(fault -> fault.contains("hang from different switches"));
        assertThat(faults.apply(leaves)).singleElement().asString().contains("no switch above them all");
    }
}
