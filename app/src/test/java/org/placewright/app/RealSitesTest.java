package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Needs;
import org.placewright.app.support.Outcome;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.HostList;
import org.placewright.model.workspace.Imports;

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
        JsonNode found = Outcome.done("describe", Outcome.imported(folder, Needs.data(site)), "--json")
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

    @Test
    void theNdrFabricHasItsNamedNodesAndEveryAdapter() {
        Cluster cluster = Imports.read(List.of(
                        Needs.data("fabric/nvidia-ndr-2025.ibnetdiscover").toString()))
                .cluster();
        assertThat(cluster.select("!H-*").size()).isEqualTo(122);
        assertThat(cluster.wiring().switches().stream()
                        .mapToInt(owner -> owner.attachments().size())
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
        Outcome outcome = Outcome.of("check", Outcome.imported(folder, Needs.data(site)), "--json");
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
        Path site = Outcome.imported(folder, Needs.data("slurm/epcc-cirrus"));
        assertThat(Outcome.done("derive", site, "switches").err())
                .contains("rack: 2 groups", "enclosure: 16 groups", "highmem01");
        assertThat(Outcome.done("nodes", site, "--where", "switch:r2", "--expand")
                        .out())
                .isEqualTo(Outcome.done("nodes", site, "--where", "queue:maintenance-r2", "--expand")
                        .out());
        assertThat(Outcome.done("nodes", site, "--where", "switch:r1i7").out())
                .isEqualTo("r1i7n[0-6,9-15,18-24,27-33]\n");
    }

    @ParameterizedTest
    @CsvSource({"easy,6835,92.7", "fcfs,353776,6815"})
    void theKthTraceReplaysToItsKnownAnswer(String policy, double wait, double slowdown) {
        Path cluster = folder.resolve("kth.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", "5,5", "--cores", 4, "-o", cluster);
        JsonNode result = Outcome.done(
                        "simulate", cluster, Needs.data("traces/KTH-SP2.swf"), "--policy", policy, "--json")
                .json();
        assertThat(List.of(result.get("jobs").asInt(), result.get("skipped").asInt()))
                .containsExactly(28_481, 8);
        assertThat(result.get("meanWaitSeconds").asDouble()).isCloseTo(wait, within(wait / 100));
        assertThat(result.get("meanBoundedSlowdown").asDouble()).isCloseTo(slowdown, within(slowdown / 100));
    }
}
