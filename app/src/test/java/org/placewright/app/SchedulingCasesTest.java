package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;

/** Requests that schedulers and their tools are known to get wrong, and the rules of the engine, from the command line. */
class SchedulingCasesTest {
    @TempDir
    Path folder;

    @Test
    void alternativesAndCountsOfFeatures() throws IOException {
        CliWorkspace cli =
                CliWorkspace.ofYaml(folder, "nodes: 'a[1-2],b[1-4]'\ntags: {rack1: 'a[1-2]', rack2: 'b[1-4]'}");
        assertThat(cli.verdict("--sbatch", "-N5 -C 'rack1|rack2'")).startsWith("now");
        assertThat(cli.verdict("--sbatch", "-N3 -C '[rack1|rack2]'")).isEqualTo("now b[1-3]");
        assertThat(cli.verdict("--sbatch", "-N5 -C '[rack1|rack2]'")).isEqualTo("never");
        assertThat(cli.verdict("--sbatch", "-N6 -C '[rack1*2&rack2*4]'")).isEqualTo("now a[1-2],b[1-4]");
    }

    @Test
    void aDrainedNodeIsNamedAndABusyOneIsWaitedFor() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, "nodes: 'q[1-2]'");
        cli.run("drain", "q2");
        Stream.of("-w q1 -t 10", "-w q2", "-w q1").forEach(options -> cli.submit("--sbatch", options));
        assertThat(List.of(2, 3)).map(cli::state).containsOnly("queued");
        assertThat(cli.reason(2)).contains("q2", "drained");
        assertThat(cli.reason(3)).doesNotContain("drained");
        cli.run("advance", "10m");
        assertThat(List.of(2, 3)).map(cli::state).containsExactly("queued", "running");
    }

    @Test
    void theWaitForOneSwitchIsCapped() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(
                folder,
                "nodes: 'x[1-8]'\nswitches: [{name: a, nodes: 'x[1-4]'}, {name: b, nodes: 'x[5-8]'}, {name: top}]\nlinks: [{from: 'a,b', to: top}]");
        cli.submit("--sbatch", "-w x[1-2,5-6] -t 2:00:00");
        assertThat(cli.explain("--sbatch", "-N4 --switches=1@60").toString()).contains("later", "capped");
        int id = cli.submit("--sbatch", "-N4 --switches=1@60");
        cli.run("advance", "299s");
        assertThat(cli.state(id)).isEqualTo("queued");
        cli.run("advance", "1s");
        assertThat(CliWorkspace.nodes(cli.job(id))).isEqualTo("x[3-4,7-8]");
    }

    @Test
    void aQueueDoesNotBorrowNodesThatAreTiedToAnother() throws IOException {
        Path qmgr = Files.writeString(
                folder.resolve("server.qmgr"),
                """
                create resource pool type=string_array,flag=h
                create queue vip queue_type=execution,enabled=true,started=true
                create queue work queue_type=execution,enabled=true,started=true
                set server node_group_enable = True
                set server node_group_key = pool
                """
                        + Stream.of("a1", "a2", "b1", "b2")
                                .map(node -> "create node %s resources_available.ncpus=4,resources_available.pool=%s%n"
                                        .formatted(node, node.startsWith("a") ? "A,queue=vip" : "B"))
                                .collect(Collectors.joining()));
        CliWorkspace cli = CliWorkspace.of(folder, Outcome.imported(folder, qmgr));
        assertThat(cli.verdict("--qsub", "-q work -l select=3:ncpus=4")).isEqualTo("never");
        assertThat(cli.verdict("--qsub", "-q work -l select=2:ncpus=4")).isEqualTo("now b[1-2]");
    }

    @Test
    void eachNodeHasItsReasonAndASpellingIsOffered() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(
                folder, "nodes: [{names: 'g[1-3]', cores: 2, gpus: [{count: 1}]}]\ntags: {fast: 'g[1-2]', slow: g3}");
        cli.run("drain", "g2");
        cli.submit("--qsub", "-l nodes=g1:ppn=2");
        JsonNode answer = cli.explain("--qsub", "-l nodes=1:ppn=1:gpus=1:fast");
        assertThat(answer.get("verdict").asText()).isEqualTo("later");
        assertThat(answer.get("reasons")
                        .valueStream()
                        .map(reason -> reason.get("code").asText() + " " + CliWorkspace.nodes(reason)))
                .contains("busy g1", "unavailable g2", "constraint g3");
        assertThat(cli.explain("--qsub", "-l nodes=1:ppn=1:gpus=1:fsat").toString())
                .contains("never", "did you mean fast");
    }

    @Test
    void aParallelJobStaysInOneSchedulingGroup() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(
                folder,
                "nodes: [{names: 'm[1-6]', cores: 4}]\nswitches: [{name: small, nodes: 'm[1-2]'}, {name: large, nodes: 'm[3-6]'}, {name: top}]\nlinks: [{from: 'small,large', to: top}]");
        String file =
                "universe = parallel\nmachine_count = %d\nrequest_cpus = 4\n+WantParallelSchedulingGroups = True\nqueue\n";
        assertThat(cli.verdict(Files.writeString(folder.resolve("three"), file.formatted(3))))
                .isEqualTo("now m[3-5]");
        assertThat(cli.verdict(Files.writeString(folder.resolve("five"), file.formatted(5))))
                .isEqualTo("never");
    }

    @Test
    void arraysDependenciesAndHolds() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, "nodes: 'n[1-4]'");
        cli.submit("--sbatch", "--array=1-3%2 -t 10", "--run-time", "1m");
        List<Integer> later = Stream.of("-d afterok:1", "-d afternotok:1", "--hold")
                .map(options -> cli.submit("--sbatch", options))
                .toList();
        assertThat(List.of(1, 2, 3, 4, 5, 6))
                .map(cli::state)
                .containsExactly("running", "running", "queued", "queued", "queued", "held");
        cli.run("advance", "2m");
        cli.run("release", 6);
        assertThat(later).map(cli::state).containsExactly("running", "blocked", "running");
    }

    @Test
    void fairSharePutsTheLighterUserFirst() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, "nodes: n1\nfairShare: 7d");
        Stream.of("ann", "ann", "bo").forEach(user -> cli.submit("--sbatch", "-t 10", "--user", user));
        cli.run("advance", "10m");
        assertThat(List.of(2, 3)).map(cli::state).containsExactly("queued", "running");
    }

    @Test
    void priorityAndRunningLimits() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(
                folder,
                "nodes: 'n[1-2]'\nqueues: {low: {rule: '*', default: true}, high: {rule: '*', priority: 5, maxRunningPerUser: 1}}");
        Stream.of("-N2 -t 10", "-N1", "-p high", "-p high").forEach(options -> cli.submit("--sbatch", options));
        cli.run("advance", "10m");
        assertThat(List.of(2, 3, 4)).map(cli::state).containsExactly("running", "running", "queued");
    }

    @Test
    void windowsKeepTheirNodes() throws IOException {
        CliWorkspace cli = CliWorkspace.ofYaml(folder, "nodes: 'n[1-2]'");
        cli.run("reserve", "add", "power", "n1", "--in", "1h", "--for", "1h", "--maintenance");
        cli.run("reserve", "add", "course", "n2", "--for", "5h", "--users", "ann");
        assertThat(cli.verdict("--sbatch", "-t 60")).isEqualTo("now n1");
        assertThat(cli.run("explain", "--sbatch", "-t 61").out()).contains("later", "in 2h");
        assertThat(cli.verdict("--sbatch", "-t 61 --reservation course", "--user", "ann"))
                .isEqualTo("now n2");
        assertThat(cli.verdict("--sbatch", "-t 61 --reservation course", "--user", "bo"))
                .isEqualTo("never");
    }

    @Test
    void aDrainIsShownFirstAndUndoingItResumesOnlyWhatItDrained() {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.submit("--sbatch", "-w n101 -t 90");
        cli.run("fail", "n102,n201,n202");
        assertThat(cli.run("drain", "switch:s1", "--dry-run").out()).contains("workq", "1h30m");
        cli.run("drain", "switch:s1");
        cli.run("undo");
        assertThat(cli.run("nodes", "--where", "!state:up").out().strip()).isEqualTo("n[102,201-202]");
        cli.run("resume", "n102");
        assertThat(cli.run("health").out()).contains("switch s2");
    }
}
