package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Speed;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

class IbNetDiscoverTest {
    private static final String RECORDS = """
            Switch 8 "S-00000000000000a1" # "MF0;leaf-a:MQM9700/U1" enhanced port 0 lid 1 lmc 0
            [1] "H-00000000000000c1"[1](c1) # "alpha HCA-1" lid 5 4xEDR
            [2] "H-00000000000000c2"[1](c2) # "alpha mlx5_1" lid 6 4xEDR
            [3] "H-00000000000000c3"[1](c3) # "MT4129 ConnectX7   Mellanox Technologies" lid 7 4xEDR
            [4] "H-00000000000000c4"[1](c4) # "Mellanox Technologies Aggregation Node" lid 8 4xEDR
            [7] "S-00000000000000a2"[1] # "top" lid 2 4xHDR

            Switch 8 "S-00000000000000a2" # "top" base port 0 lid 2 lmc 0
            [1] "S-00000000000000a1"[7] # "MF0;leaf-a:MQM9700/U1" lid 1 1xHDR

            Ca 1 "H-00000000000000c1" # "alpha HCA-1"
            Ca 1 "H-00000000000000c2" # "alpha mlx5_1"
            Ca 1 "H-00000000000000c3" # "MT4129 ConnectX7   Mellanox Technologies"
            Ca 1 "H-00000000000000c4" # "Mellanox Technologies Aggregation Node"
            """;

    @Test
    void adaptersBecomeNodes() {
        Import result = Fixtures.imported(RECORDS);
        Wiring wiring = result.cluster().wiring();
        assertThat(result.cluster().nodes().names()).containsExactly("alpha", "H-00000000000000c3");
        assertThat(result.warnings()).singleElement().asString().contains("no host name");
        assertThat(wiring.require("leaf-a").attachments())
                .map(Attachment::adapter)
                .containsExactly("HCA-1", "mlx5_1", "");
        assertThat(wiring.links())
                .containsExactly(new Link(Link.Kind.CABLE, "leaf-a", 7, "top", 1, Speed.parse("1xHDR")));
    }

    @Test
    void thePortsFormListsEachCableTwice() {
        Wiring wiring = Fixtures.imported("""
                DR path slid 0; dlid 0; 0 -> new Switch {00000000000000a1} portnum 0 lid 0-0 ""
                CA 5 1 0x00000000000000c1 4x QDR - SW 1 3 0x00000000000000a1 ( 'beta HCA-1' - 'Rack # 4' )
                SW 1 3 0x00000000000000a1 4x QDR - CA 5 1 0x00000000000000c1 ( 'Rack # 4' - 'beta HCA-1' )
                SW 1 4 0x00000000000000a1 4x ???                              'Rack # 4'
                """).cluster().wiring();
        assertThat(wiring.switches())
                .containsExactly(new Switch(
                        "Rack-4",
                        "Rack # 4",
                        "0x00000000000000a1",
                        List.of(new Attachment("beta", 3, Speed.parse("QDR"), "HCA-1"))));
    }

    @Test
    void hostsThatHadNoNameYetStayApartAndAccentsAreKept() {
        Cluster cluster = Fixtures.imported("""
                CA 5 1 0x00000000000000c1 4x QDR - SW 1 3 0x00000000000000a1 ( 'localhost HCA-1' - 'Süd' )
                CA 6 1 0x00000000000000d1 4x QDR - SW 1 4 0x00000000000000a1 ( 'localhost HCA-1' - 'Süd' )
                SW 1 3 0x00000000000000a1 4x QDR - CA 5 1 0x00000000000000c1 ( 'Süd' - 'localhost HCA-1' )
                """).cluster();
        assertThat(cluster.nodes().names()).containsExactly("H-00000000000000c1", "H-00000000000000d1");
        assertThat(cluster.wiring().names()).containsExactly("Süd");
    }

    @Test
    void cablingJoinsTheSchedulersNodesByShortOrFullNameAndOutranksItsTopology() {
        Import result = Fixtures.imported(
                "NodeName=alpha.example.org CPUs=8\nSwitchName=wrong Nodes=alpha.example.org", RECORDS);
        assertThat(Fixtures.select(result.cluster(), "switch:leaf-a & cores=8")).isEqualTo("alpha.example.org");
        assertThat(result.warnings()).anyMatch(warning -> warning.startsWith("the fabric is taken from file1.conf"));
    }

    @Test
    void aFileThatIsCutShortIsRefused() {
        assertThatThrownBy(() -> Fixtures.imported(RECORDS.substring(0, RECORDS.indexOf("\n\n"))))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> Fixtures.imported(RECORDS.substring(0, RECORDS.indexOf("c3\""))))
                .hasMessageStartingWith("file0.conf:4: ");
    }
}
