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
import org.placewright.app.support.CliWorkspace;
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
        CliWorkspace cli = CliWorkspace.of(folder, "fat-tree");
        cli.run("drain", "ncm[0001-0991]");
        int id = cli.submit(CliWorkspace.script("fat-tree", "wide.sh"));
        assertThat(CliWorkspace.nodes(cli.job(id))).isEqualTo("ncm[0992-1032],nrm[001-007,009-216]");
        assertThat(cli.verdict("--sbatch", "-N1 --exclusive")).isEqualTo("now nrm008");
    }

    @Test
    void aJobThatLosesANodeOrItsLinksEndsAtOnceWithTheCause() {
        CliWorkspace cli = CliWorkspace.of(folder, "fat-tree");
        int failing = cli.submit(CliWorkspace.script("fat-tree", "wide.sh"));
        int requeuing = cli.submit("--sbatch", "-N64 --exclusive -t 60");
        String lost = cli.job(requeuing).get("nodes").get(0).asText();
        cli.run("fail", lost, "--reason", "kernel panic");
        assertThat(cli.state(requeuing)).isEqualTo("running");
        assertThat(CliWorkspace.texts(cli.job(requeuing).get("nodes")))
                .hasSize(64)
                .doesNotContain(lost);
        assertThat(cli.run("jobs", requeuing).out()).contains("requeued", lost, "kernel panic");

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
            assertThat(cli.state(failing)).isEqualTo("running");
            cli.run("fail", "--link", leaf, spine);
        }
        assertThat(cli.state(failing)).isEqualTo("failed");
        assertThat(cli.reason(failing)).contains("link", leaf);
    }

    @Test
    void aConstraintSelectsOneClassWithinTheQueue() {
        CliWorkspace cli = CliWorkspace.of(folder, "fat-tree");
        cli.run("drain", "ncm[0001-0992]");
        assertThat(cli.verdict(CliWorkspace.script("fat-tree", "one-class.sh"))).isEqualTo("now ncm[0993-1032]");
        cli.run("drain", "ncm1000");
        assertThat(cli.verdict(CliWorkspace.script("fat-tree", "one-class.sh"))).isEqualTo("later");
    }

    @Test
    void aJobThatSetsTheClockHasWholeNodesThatAllowItUntilItEnds() {
        CliWorkspace cli = CliWorkspace.of(folder, "fat-tree");
        cli.run("node", "set", "!ncm[0500-0501]", "--attribute", "cpuControl=false");
        int id = cli.submit(CliWorkspace.script("fat-tree", "steady-clock.sh"));
        assertThat(CliWorkspace.nodes(cli.job(id))).isEqualTo("ncm[0500-0501]");
        assertThat(cli.run("jobs", id).out()).contains("turbo off", "2100000");
        assertThat(cli.verdict("--sbatch", "-w ncm0500")).isEqualTo("later");
        cli.run("advance", "30m");
        assertThat(cli.run("jobs", cli.submit("--sbatch", "-w ncm0500")).out())
                .contains("running")
                .doesNotContain("turbo");
    }

    @Test
    void aFinishedJobIsFoundAsARunningOneIs() {
        CliWorkspace cli = CliWorkspace.of(folder, "fat-tree");
        int id = cli.submit(CliWorkspace.script("fat-tree", "wide.sh"), "--user", "ann", "--run-time", "1h");
        assertThat(cli.attempt("submit", "--sbatch", "-N2000").out().strip()).isEqualTo("2");
        JsonNode running = cli.job(id);
        cli.run("advance", "30d");
        JsonNode found = cli.run("jobs", "--all", "--search", "user:ann node:ncm0100", "--json")
                .json();
        assertThat(found).hasSize(1);
        assertThat(found.get(0).get("state").asText()).isEqualTo("completed");
        List.of("id", "nodes", "request", "hops")
                .forEach(key -> assertThat(found.get(0).required(key)).isEqualTo(running.get(key)));
        assertThat(cli.run("jobs", id).out()).contains("submitted", "started", "completed");
        assertThat(cli.state(2)).isEqualTo("blocked");
    }

    @Test
    void aGpuJobInTheDefaultQueueIsToldWhereToGo() {
        CliWorkspace cli = CliWorkspace.of(folder, "gpu-queues");
        JsonNode answer = cli.explain(CliWorkspace.script("gpu-queues", "gpu-in-workq.sh"));
        assertThat(answer.get("verdict").asText()).isEqualTo("never");
        assertThat(answer.get("fixes").get(0).asText()).contains("-q gpu");
        assertThat(cli.attempt("submit", CliWorkspace.script("gpu-queues", "gpu-in-workq.sh"))
                        .exit())
                .isEqualTo(1);
        assertThat(cli.state(1)).isEqualTo("blocked");
    }

    @Test
    void onlyAJobThatASmallerGpuWouldServeIsWarnedOffTheScarceQueue() {
        CliWorkspace cli = CliWorkspace.of(folder, "gpu-queues");
        assertThat(cli.explain(CliWorkspace.script("gpu-queues", "small-in-biggpu.sh"))
                        .get("warnings")
                        .toString())
                .contains("scarce", "midgpu");
        assertThat(cli.explain("--qsub", "-q biggpu -l select=1:mem=500gb:ngpus=1")
                        .get("warnings"))
                .isEmpty();
    }

    @Test
    void anInteractiveJobHoldsItsNodesUntilItIsEndedOrReachesItsLimit() {
        CliWorkspace cli = CliWorkspace.of(folder, "gpu-queues");
        Path script = CliWorkspace.script("gpu-queues", "interactive.sh");
        List<Integer> ids = List.of(cli.submit(script), cli.submit(script));
        cli.run("advance", "59m");
        assertThat(ids).map(cli::state).containsExactly("running", "queued");
        cli.run("cancel", 1);
        cli.run("advance", "59m");
        assertThat(ids).map(cli::state).containsExactly("cancelled", "running");
        cli.run("advance", "1m");
        assertThat(cli.state(2)).isEqualTo("timeout");
    }

    @Test
    void sixtyFourRanksGetEightWholeNodes() {
        CliWorkspace cli = CliWorkspace.of(folder, "whole-node-mpi");
        cli.submit("--sbatch", "-N20");
        assertThat(cli.job(cli.submit(CliWorkspace.script("whole-node-mpi", "ranks.sh")))
                        .get("nodes"))
                .hasSize(8);
        cli.run("cancel", 1);
        Path submitFile = CliWorkspace.script("whole-node-mpi", "whole-machine.sub");
        JsonNode answer = cli.explain(submitFile);
        assertThat(CliWorkspace.texts(answer.get("nodes"))).hasSize(8).isSubsetOf(HostList.expand("node[01-24]"));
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
        CliWorkspace cli = CliWorkspace.of(folder, "tagged-lab");
        assertThat(cli.verdict(CliWorkspace.script("tagged-lab", "ecc-kf.sh"))).isEqualTo("now gpu[01-04]");
        assertThat(cli.run("explain", CliWorkspace.script("tagged-lab", "ecc-kf.sh"))
                        .out())
                .containsPattern("queue gpu +16 .*\\s+ecc +10 .*\\s+kf +10 ");
        JsonNode old = cli.explain(CliWorkspace.script("tagged-lab", "tesla.sh"));
        assertThat(CliWorkspace.nodes(old)).isEqualTo("gpu[01-02]");
        assertThat(old.get("warnings").toString()).contains("Tesla", "use ecc");
        assertThat(cli.verdict(CliWorkspace.script("tagged-lab", "ecc-gtx.sh"))).isEqualTo("never");
        assertThat(cli.explain("--qsub", "-q gpu -l nodes=1:c12k")
                        .get("warnings")
                        .toString())
                .contains("discouraged");
    }

    @Test
    void theUsersTableFollowsTheCluster() throws IOException {
        CliWorkspace cli = CliWorkspace.of(folder, "tagged-lab");
        cli.run("tag", "add", "fresh", "phi01");
        cli.run("export", "--to", "markdown", "-o", folder.resolve("out"));
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            assertThat(Files.readString(files.findFirst().orElseThrow())).containsPattern("(?s)phi.*fresh");
        }
    }
}
