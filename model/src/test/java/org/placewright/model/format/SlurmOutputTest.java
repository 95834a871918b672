package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.select;
import static org.placewright.model.Fixtures.spec;
import static org.placewright.model.Fixtures.yaml;
import static org.placewright.model.resource.ResourceKind.GPUS;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.slurm.TopologyKind;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.rules.SlurmVersion;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;

class SlurmOutputTest {
    private static final String NODE = """
        NodeName=a1.example.org Arch=x86_64 CoresPerSocket=4
           CPUAlloc=0 CPUTot=8 CPULoad=0.01
           AvailableFeatures=ib,ssd
           Gres=gpu:a100:2(S:0-1)
           OS=Linux 6.1 #1 SMP State=odd
           RealMemory=64000 AllocMem=0 Sockets=2 Boards=1
           State=IDLE+DRAIN ThreadsPerCore=1 TmpDisk=0 Weight=5
           Partitions=main
           Reason=Low RealMemory=1 on boot [root@2026-01-01T00:00:00]
        """.replace(" State=odd", "");

    @Test
    void scontrolAddsTheStateToTheConfiguration() {
        Import result = imported(
                NODE, "NodeName=a[1-2] CPUs=16 Gres=gpu:2 Weight=7\nPartitionName=main Nodes=ALL AllowGroups=lab\n");
        NodeSpec node = spec(result.cluster(), "a1");
        assertThat(node.hardware()).isEqualTo(new Hardware(16, 64_000, List.of(GPUS.devices("a100", 2, 0))));
        assertThat(node.condition().withoutOrigin())
                .isEqualTo(new Condition(Health.DRAINED, "Low RealMemory=1 on boot"));
        assertThat(select(result.cluster(), "ssd")).isEqualTo("a1");
        assertThat(result.warnings())
                .anyMatch(warning -> warning.matches("for a1, file0.conf says 8 cores.*file1.conf says 16 cores.*"));
    }

    @Test
    void outputThatIsCutShortIsRefused() {
        assertThatThrownBy(() -> imported(NODE + NODE.replace("a1", "a2").substring(0, 150)))
                .hasMessageContaining("file0.conf:10")
                .hasMessageContaining("cut short");
    }

    @Test
    void theJsonOfOldAndNewVersionsReadsAlike() {
        Cluster old = imported("""
            {"nodes":[{"name":"a1","cpus":8,"real_memory":4096,"features":"ib","state":"idle","state_flags":["DRAIN"],"partitions":["p"]}],
             "partitions":[{"name":"p","nodes":"a1","flags":["default"],"max_time_limit":60,"default_time_limit":4294967294,"maximum_nodes_per_job":-1,"state":"UP"}]}
            """).cluster();
        Cluster recent = imported("""
            {"sinfo":[{"node":{"state":["IDLE","DRAIN"]},"nodes":{"nodes":["a1"]},"cpus":{"minimum":8},"memory":{"minimum":4096},"features":{"total":"ib"},
              "partition":{"name":"p","nodes":{"configured":"a1"},"flags":["DEFAULT"],"partition":{"state":["UP"]},
                "maximums":{"time":{"set":true,"infinite":false,"number":60},"nodes":{"set":true,"infinite":true,"number":0}}}}]}
            """).cluster();
        assertThat(Differences.between(old, recent)).isEmpty();
        assertThat(select(recent, "queue:p & ib & state:drained")).isEqualTo("a1");
        assertThat(recent.requireQueue("p").settings().only(Setting.Section.LIMITS))
                .isEqualTo(SettingValues.DEFAULTS.with(Settings.MAX_TIME, OptionalLong.of(3600)));
    }

    @Test
    void blocksKeepTheirOrderAndSizes() {
        String blocks = "BlockName=z Nodes=n[1-2]\nBlockName=a Nodes=n[3-5]\nBlockSizes=2,4\n";
        assertThat(Target.SLURM.export(imported(blocks).cluster()).files().get("topology.conf"))
                .endsWith(blocks);
    }

    @Test
    void theSmallestSetsBecomeBlocksWithNeighboursTogether() {
        Cluster cluster = yaml(
                "nodes: 'n[1-8]'\nsets: {a: 'n[1-2]', b: 'n[3-4]', c: 'n[5-6]', d: 'n[7-8]', ac: 'n[1-2,5-6]', bd: 'n[3-4,7-8]'}");
        assertThat(export(cluster, "23.11", TopologyKind.BLOCK).files().get("topology.conf"))
                .endsWith(
                        "BlockName=a Nodes=n[1-2]\nBlockName=c Nodes=n[5-6]\nBlockName=b Nodes=n[3-4]\nBlockName=d Nodes=n[7-8]\nBlockSizes=2,4,8\n");
        assertThatThrownBy(() -> export(cluster, "22.05", TopologyKind.BLOCK)).hasMessageContaining("came in 23.11");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodes: 'n[1-4]'",
                "nodes: 'n[1-4]'\nsets: {empty: {key: block}}\nkept: {slurm-topology: {BlockSizes: 0}}"
            })
    void aClusterWithoutBlocksHasNoBlockTopology(String cluster) {
        assertThatThrownBy(() -> export(yaml(cluster), "24.05", TopologyKind.BLOCK))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("has no blocks");
    }

    @Test
    void unlinkedSwitchesGetNoCommonRootInEitherForm() {
        Cluster cluster = imported("SwitchName=east Nodes=e[1-3]\nSwitchName=west Nodes=w[1-3]\n")
                .cluster();
        for (String version : List.of("22.05", "25.05")) {
            assertThat(Fixtures.readBack(export(cluster, version, TopologyKind.TREE))
                            .cluster()
                            .wiring())
                    .isEqualTo(cluster.wiring());
        }
    }

    @Test
    void topologyYamlComesBackWithTheEntriesThatAreNotModelled() {
        Cluster cluster = imported("""
            - topology: loops
              cluster_default: true
              ring: {rings: [{ring: r0, nodes: 'n[1-4]'}]}
            - topology: racks
              block: {block_sizes: [2], blocks: [{block: b1, nodes: 'n[1-2]'}, {block: b2, nodes: 'n[3-4]'}]}
            - topology: net
              tree: {switches: [{switch: '007', nodes: 'n[1-4]'}]}
            """).cluster();
        Export export = Target.SLURM.export(
                cluster, new ExportOptions(Optional.of(SlurmVersion.WITH_RINGS), Optional.empty(), Optional.empty()));
        Cluster back = Fixtures.readBack(export).cluster();
        assertThat(export.files()).containsOnlyKeys("nodes.conf", "topology.yaml");
        assertThat(List.of(back.wiring(), back.sets(), back.settings().passthrough()))
                .containsExactly(
                        cluster.wiring(), cluster.sets(), cluster.settings().passthrough());
    }

    @Test
    void aYamlAliasIsRefused() {
        assertThatThrownBy(() -> imported(
                        "- topology: a\n  tree: &t {switches: [{switch: s, nodes: n1}]}\n- topology: b\n  tree: *t\n"))
                .hasMessageContaining("file0.conf:4: YAML aliases");
    }

    private static Export export(Cluster cluster, String version, TopologyKind kind) {
        return Target.SLURM.export(
                cluster,
                new ExportOptions(Optional.of(SlurmVersion.parse(version)), Optional.of(kind), Optional.empty()));
    }
}
