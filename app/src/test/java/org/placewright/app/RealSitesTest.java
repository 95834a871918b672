package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.node.Node;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;

/** Real sites' files and traces, against counts and results that were obtained without Placewright. */
class RealSitesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            slurm/aws-pcluster;      15;    90;  7; 0;   0;   gpu:15
            slurm/circe-superpod;    98;    0;   0; 5;   0;   batch:92 interactive:2 hp:92 backfill:92 ci-nightly:94 ci-manual:92 admin:98 debug:98
            slurm/epcc-cirrus;       407;   152; 2; 0;   0;   maintenance-all:407 maintenance-cpu:368 maintenance-gpu:38 maintenance-r1:280 maintenance-r2:126 maintenance-highmem:1 standard:368 highmem:1 gpu:38 tds:4 gpu-tds:2
            slurm/iitk-hpc2010;      512;   0;   0; 48;  512; debug:512
            slurm/nodeset-griz;      1;     0;   3; 0;   0;   ''
            slurm/nodeset-hotep;     104;   0;   3; 0;   0;   standard:0 login:0
            slurm/schedmd-testcase1; 10000; 0;   0; 529; 528; all:10000
            slurm/ubccr-medium;      217;   20;  6; 4;   3;   general-compute:215 debug:2
            slurm/unsw-abacus;       13;    0;   9; 5;   4;   Mem128:4 Mem256:4 Mem512:3 debug:1
            slurm/topology/azure-tree.conf;               16;   0; 0; 6;   5;    ''
            slurm/topology/topograph-oci-tree.conf;       96;   0; 0; 19;  18;   ''
            slurm/topology/x5-cycle.conf;                 89;   0; 0; 11;  26;   ''
            slurm/commands/spartan-topology-physical.txt; 87;   0; 0; 5;   4;    ''
            fabric/janus.ibnetdiscover;                   1356; 0; 0; 214; 2812; ''
            fabric/manpage-2007.ibnetdiscover;            4;    0; 0; 2;   2;    ''
            fabric/nvidia-ndr-2025.ibnetdiscover;         191;  0; 0; 40;  532;  ''
            fabric/plafrim.ibnetdiscover-p;               125;  0; 0; 9;   76;   ''
            """)
    void aSiteImportsWithItsCounts(String site, int nodes, int gpus, int tags, int switches, int links, String queues) {
        JsonNode found = Outcome.done("describe", Outcome.imported(folder, Prerequisites.data(site)), "--json")
                .json();
        assertThat(List.of(
                        found.get("nodes").asInt(),
                        found.get("gpus").asInt(),
                        found.get("tags").size(),
                        found.get("switches").asInt(),
                        found.get("links").asInt()))
                .containsExactly(nodes, gpus, tags, switches, links);
        assertThat(found.get("queues").properties())
                .map(queue -> queue.getKey() + ":" + queue.getValue())
                .containsExactlyInAnyOrderElementsOf(HostList.expand(queues));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        slurm/schedmd-block;                              nodes=32 placementSets=8
        slurm/topology/topograph-block.conf;              nodes=96 placementSets=12
        slurm/topology/schedmd-manpage-example.yaml;      nodes=32 switches=3 placementSets=4
        slurm/commands/exporter-26.05-scontrol-node.txt;  nodes=20 state:up=20
        slurm/commands/mila-scontrol-node.txt;            nodes=5 state:up=5
        slurm/commands/osc-owens-scontrol-partition.txt;  nodes=812 queues=15 queue:batch=810 queue:debug=640 queue:gpudebug=154 queue:hugemem=16 queue:quick=2 queue:systems=812 queue:dynamic=0
        slurm/commands/rivos-sinfo.json;                  nodes=4 state:down=1
        slurm/commands/slurmweb-25.11-nodes.json;         nodes=8 state:down=1 state:drained=1
        slurm/commands/slurmweb-25.11-partitions.json;    queues=2
        pbs/pbsnodes_a_nbc.txt;                           nodes=2 cores=2 gpus=0
        pbs/pbsnodes_vnodes.json;                         nodes=3 cores=376 gpus=0
        pbs/qmgr_print_server_nbc.txt;                    queues=1
        pbs/qstat_Qf_alcf.json;                           queues=34
        torque/pbsnodes_a_qtop.txt;                       nodes=829 cores=7872 gpus=0 tags=1 state:drained=6 state:down=4
        torque/pbsnodes_breniac.txt;                      nodes=988 cores=27664 gpus=0 tags=68 state:drained=12 state:down=4
        torque/pbsnodes_message.txt;                      nodes=1 cores=20 tags=6 state:up=1
        torque/pbsnodes_thinking.txt;                     nodes=149 cores=3556 gpus=10 tags=22 state:down=4
        torque/pbsnodes_x_goove.xml;                      nodes=333 cores=2624 gpus=0 tags=24 state:drained=12 state:down=1
        torque/server_priv_nodes_g0rg0n;                  nodes=12 cores=192 tags=0
        htcondor/status_long_partitionable.ads;           nodes=1 cores=8
        fabric/ibsim-2sw2path4hca.net;                    nodes=4 switches=2 links=2
        recorded/openpbs/nested-sets;                     nodes=17 cores=64 placementSets=15
        recorded/openpbs/overlapping-queues;              queue:gpu=4 queue:workq=14 gpus=4
        """)
    void aFileImportsWithItsCounts(String file, String counts) {
        // Only a workspace has the states that a program printed.
        Path workspace = folder.resolve("site.db");
        Outcome.done("import", Prerequisites.data(file), "-o", workspace);
        assertCounts(workspace, counts);
    }

    @Test
    void aurorasServerGivesItsDefaultQueueAndGroupingKeys() {
        String server = Prerequisites.data("pbs/qstat_Bf_alcf.json").toString();
        assertThat(Imports.of(List.of(server)).read().cluster().settings().get(Settings.SET_KEYS))
                .containsExactly("tier1", "tier0", "system");
        Cluster aurora = Imports.of(List.of(
                        server, Prerequisites.data("pbs/qstat_Qf_alcf.json").toString()))
                .read()
                .cluster();
        assertThat(aurora.defaultQueue().map(Queue::name)).hasValue("prod");
        assertThat(aurora.settings().passthrough().of(PassthroughSettings.Dialect.PBS))
                .containsEntry("queue_resource", "at_queue")
                .containsEntry("default_chunk.ncpus", "208");
    }

    @Test
    void theLeonardoMapImportsAsCsv() throws IOException {
        Path csv = Files.writeString(
                folder.resolve("map.csv"),
                "NODE,RACK,CELL,ROW,PARTITION,SWITCH\n"
                        + Files.readString(Prerequisites.data("fabric/leonardo-node-map.txt"))
                                .replaceAll("NODE +", "")
                                .replaceAll(" +[A-Z]+ +", ","));
        Path site = Outcome.imported(folder, csv);
        assertCounts(site, "nodes=4992 switches=392 queue:1=3456 queue:2=1536");
        List<Node> nodes = Location.of(site.toString()).load().nodes().list();
        assertThat(Stream.of("rack", "cell")
                        .map(name -> nodes.stream()
                                .map(node -> node.spec().attributes().get(name))
                                .distinct()
                                .count()))
                .containsExactly(138L, 22L);
    }

    /** A key with a colon is a selection; the others are describe's. */
    private static void assertCounts(Path site, String counts) {
        JsonNode described = Outcome.done("describe", site, "--json").json();
        Cluster cluster = Location.of(site.toString()).load();
        assertThat(Stream.of(counts.split(" ", -1))
                        .map(count -> count.split("=", 2)[0])
                        .map(key -> key + "="
                                + (key.contains(":")
                                        ? cluster.select(key).size()
                                        : described.get(key).isObject()
                                                ? described.get(key).size()
                                                : described.get(key).asInt())))
                .containsExactly(counts.split(" ", -1));
    }

    @Test
    void theNdrFabricHasItsNamedNodesAndEveryAdapter() {
        Cluster cluster = Imports.of(List.of(Prerequisites.data("fabric/nvidia-ndr-2025.ibnetdiscover")
                        .toString()))
                .read()
                .cluster();
        assertThat(cluster.select("!H-*").size()).isEqualTo(122);
        assertThat(cluster.wiring().switches().stream()
                        .mapToInt(sw -> sw.attachments().size())
                        .sum())
                .isEqualTo(582 - 40);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            slurm/circe-superpod;         undefined-node;      n[019-020]
            slurm/circe-superpod;         node-on-two-leaves;  circe-n051
            slurm/circe-superpod;         node-on-no-switch;   circe-n[019-020,059,081-098]
            slurm/circe-superpod;         unconnected-fabrics; ''
            slurm/circe-superpod;         conflicting-setting; circe-n[001-098]
            slurm/ubccr-medium;           undefined-node;      m[097-100],n[088-100]
            slurm/ubccr-medium;           conflicting-setting; g[001-008],gn[001-002]
            slurm/topology/x5-cycle.conf; switch-cycle;        ''
            """)
    void checkFindsASitesFaults(String site, String code, String nodes) {
        Outcome outcome = Outcome.of("check", Outcome.imported(folder, Prerequisites.data(site)), "--json");
        List<JsonNode> found = outcome.json()
                .valueStream()
                .filter(problem -> problem.get("code").asText().equals(code))
                .toList();
        assertThat(outcome.exit()).isEqualTo(1);
        assertThat(found).isNotEmpty();
        assertThat(HostList.fold(found.stream()
                        .flatMap(problem -> problem.get("nodes").valueStream())
                        .map(JsonNode::asText)
                        .toList()))
                .isEqualTo(nodes);
    }

    @Test
    void cirrusGetsItsRacksAndEnclosuresFromNamesAlone() {
        Path site = Outcome.imported(folder, Prerequisites.data("slurm/epcc-cirrus"));
        assertThat(Outcome.done("derive", site, "switches").err())
                .contains("rack: 2 groups", "enclosure: 16 groups", "highmem01");
        assertThat(Outcome.done("nodes", site, "--where", "switch:r2", "--expand")
                        .out())
                .isEqualTo(Outcome.done("nodes", site, "--where", "queue:maintenance-r2", "--expand")
                        .out());
        assertThat(Outcome.done("nodes", site, "--where", "switch:r1i7").out())
                .isEqualTo("r1i7n[0-6,9-15,18-24,27-33]\n");
    }
}
