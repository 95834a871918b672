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
import org.placewright.app.support.Desk;
import org.placewright.app.support.Outcome;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.HostList;
import org.placewright.model.wiring.Switch;
import org.placewright.model.workspace.Location;

/** What each sample is there to show, with the scripts of its folder. */
class SampleJobsTest {
    @TempDir
    Path folder;

    @Test
    void aWideJobAvoidsTheDeadAdapter() {
        Desk desk = Desk.of(folder, "fat-tree");
        desk.run("drain", "ncm[0001-0991]");
        int id = desk.submit(Desk.script("fat-tree", "wide.sh"));
        assertThat(Desk.nodes(desk.job(id))).isEqualTo("ncm[0992-1032],nrm[001-007,009-216]");
        assertThat(desk.outlook("--sbatch", "-N1 --exclusive")).isEqualTo("now nrm008");
    }

    @Test
    void aJobThatLosesANodeOrItsLinksEndsAtOnceWithTheCause() {
        Desk desk = Desk.of(folder, "fat-tree");
        int failing = desk.submit(Desk.script("fat-tree", "wide.sh"));
        int requeuing = desk.submit("--sbatch", "-N64 --exclusive -t 60");
        String lost = desk.job(requeuing).get("nodes").get(0).asText();
        desk.run("fail", lost, "--reason", "kernel panic");
        assertThat(desk.state(requeuing)).isEqualTo("running");
        assertThat(Desk.texts(desk.job(requeuing).get("nodes"))).hasSize(64).doesNotContain(lost);
        assertThat(desk.run("jobs", requeuing).out()).contains("requeued", lost, "kernel panic");

        Cluster cluster = Location.of("fat-tree").load();
        String leaf = cluster.wiring().switches().stream()
                .map(Switch::name)
                .filter(name ->
                        cluster.nodes().names(cluster.select("switch:" + name)).size() == 32)
                .findFirst()
                .orElseThrow();
        List<String> spines = cluster.wiring().links().stream()
                .filter(link -> link.from().equals(leaf) || link.to().equals(leaf))
                .map(link -> link.from().equals(leaf) ? link.to() : link.from())
                .toList();
        for (String spine : spines) {
            assertThat(desk.state(failing)).isEqualTo("running");
            desk.run("fail", "--link", leaf, spine);
        }
        assertThat(desk.state(failing)).isEqualTo("failed");
        assertThat(desk.reason(failing)).contains("link", leaf);
    }

    @Test
    void aConstraintSelectsOneClassWithinTheQueue() {
        Desk desk = Desk.of(folder, "fat-tree");
        desk.run("drain", "ncm[0001-0992]");
        assertThat(desk.outlook(Desk.script("fat-tree", "one-class.sh"))).isEqualTo("now ncm[0993-1032]");
        desk.run("drain", "ncm1000");
        assertThat(desk.outlook(Desk.script("fat-tree", "one-class.sh"))).isEqualTo("later");
    }

    @Test
    void aJobThatSetsTheClockHasWholeNodesThatAllowItUntilItEnds() {
        Desk desk = Desk.of(folder, "fat-tree");
        desk.run("node", "set", "!ncm[0500-0501]", "--attribute", "cpuControl=false");
        int id = desk.submit(Desk.script("fat-tree", "steady-clock.sh"));
        assertThat(Desk.nodes(desk.job(id))).isEqualTo("ncm[0500-0501]");
        assertThat(desk.run("jobs", id).out()).contains("turbo off", "2100000");
        assertThat(desk.outlook("--sbatch", "-w ncm0500")).isEqualTo("later");
        desk.run("advance", "30m");
        assertThat(desk.run("jobs", desk.submit("--sbatch", "-w ncm0500")).out())
                .contains("running")
                .doesNotContain("turbo");
    }

    @Test
    void aFinishedJobIsFoundAsARunningOneIs() {
        Desk desk = Desk.of(folder, "fat-tree");
        int id = desk.submit(Desk.script("fat-tree", "wide.sh"), "--user", "ann", "--run-time", "1h");
        assertThat(desk.attempt("submit", "--sbatch", "-N2000").out().strip()).isEqualTo("2");
        JsonNode running = desk.job(id);
        desk.run("advance", "30d");
        JsonNode found = desk.run("jobs", "--all", "--search", "user:ann node:ncm0100", "--json")
                .json();
        assertThat(found).hasSize(1);
        assertThat(found.get(0).get("state").asText()).isEqualTo("completed");
        List.of("id", "nodes", "request", "hops")
                .forEach(key -> assertThat(found.get(0).required(key)).isEqualTo(running.get(key)));
        assertThat(desk.run("jobs", id).out()).contains("submitted", "started", "completed");
        assertThat(desk.state(2)).isEqualTo("blocked");
    }

    @Test
    void aGpuJobInTheDefaultQueueIsToldWhereToGo() {
        Desk desk = Desk.of(folder, "gpu-queues");
        JsonNode answer = desk.explain(Desk.script("gpu-queues", "gpu-in-workq.sh"));
        assertThat(answer.get("verdict").asText()).isEqualTo("never");
        assertThat(answer.get("fixes").get(0).asText()).contains("-q gpu");
        assertThat(desk.attempt("submit", Desk.script("gpu-queues", "gpu-in-workq.sh"))
                        .exit())
                .isEqualTo(1);
        assertThat(desk.state(1)).isEqualTo("blocked");
    }

    @Test
    void onlyAJobThatASmallerGpuWouldServeIsWarnedOffTheScarceQueue() {
        Desk desk = Desk.of(folder, "gpu-queues");
        assertThat(desk.explain(Desk.script("gpu-queues", "small-in-biggpu.sh"))
                        .get("warnings")
                        .toString())
                .contains("scarce", "midgpu");
        assertThat(desk.explain("--qsub", "-q biggpu -l select=1:mem=500gb:ngpus=1")
                        .get("warnings"))
                .isEmpty();
    }

    @Test
    void anInteractiveJobHoldsItsNodesUntilItIsEndedOrReachesItsLimit() {
        Desk desk = Desk.of(folder, "gpu-queues");
        Path script = Desk.script("gpu-queues", "interactive.sh");
        List<Integer> ids = List.of(desk.submit(script), desk.submit(script));
        desk.run("advance", "59m");
        assertThat(ids).map(desk::state).containsExactly("running", "queued");
        desk.run("cancel", 1);
        desk.run("advance", "59m");
        assertThat(ids).map(desk::state).containsExactly("cancelled", "running");
        desk.run("advance", "1m");
        assertThat(desk.state(2)).isEqualTo("timeout");
    }

    @Test
    void sixtyFourRanksGetEightWholeNodes() {
        Desk desk = Desk.of(folder, "whole-node-mpi");
        desk.submit("--sbatch", "-N20");
        assertThat(desk.job(desk.submit(Desk.script("whole-node-mpi", "ranks.sh")))
                        .get("nodes"))
                .hasSize(8);
        desk.run("cancel", 1);
        Path submitFile = Desk.script("whole-node-mpi", "whole-machine.sub");
        JsonNode answer = desk.explain(submitFile);
        assertThat(Desk.texts(answer.get("nodes"))).hasSize(8).isSubsetOf(HostList.expand("node[01-24]"));
        assertThat(answer.get("warnings").toString()).contains("64 slots", "machine_count = 8", "request_cpus = 8");
    }

    @Test
    void theExportedSubmitFileAsksForEightWholeNodes() throws IOException {
        Outcome.done("export", "whole-node-mpi", "--to", "htcondor", "-o", folder);
        try (Stream<Path> files = Files.list(folder)) {
            JsonNode answer = Outcome.done(
                            "explain",
                            "whole-node-mpi",
                            files.filter(file -> file.toString().endsWith(".sub"))
                                    .findFirst()
                                    .orElseThrow(),
                            "--json")
                    .json();
            assertThat(answer.get("nodes")).hasSize(8);
            assertThat(answer.get("warnings")).isEmpty();
        }
    }

    @Test
    void tagsNarrowStepByStepAndAnOldNameStillWorks() {
        Desk desk = Desk.of(folder, "tagged-lab");
        assertThat(desk.outlook(Desk.script("tagged-lab", "ecc-kf.sh"))).isEqualTo("now gpu[01-04]");
        assertThat(desk.run("explain", Desk.script("tagged-lab", "ecc-kf.sh")).out())
                .containsPattern("queue gpu +16 .*\\s+ecc +10 .*\\s+kf +10 ");
        JsonNode old = desk.explain(Desk.script("tagged-lab", "tesla.sh"));
        assertThat(Desk.nodes(old)).isEqualTo("gpu[01-02]");
        assertThat(old.get("warnings").toString()).contains("Tesla", "use ecc");
        assertThat(desk.outlook(Desk.script("tagged-lab", "ecc-gtx.sh"))).isEqualTo("never");
        assertThat(desk.explain("--qsub", "-q gpu -l nodes=1:c12k")
                        .get("warnings")
                        .toString())
                .contains("discouraged");
    }

    @Test
    void theUsersTableFollowsTheCluster() throws IOException {
        Desk desk = Desk.of(folder, "tagged-lab");
        desk.run("tag", "add", "fresh", "phi01");
        desk.run("export", "--to", "markdown", "-o", folder.resolve("out"));
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(Files.readString(files.findFirst().orElseThrow())).containsPattern("(?s)phi.*fresh");
        }
    }
}
