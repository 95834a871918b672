package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.Slurmctld;
import org.placewright.app.support.Sshd;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.site.Reading;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

/** The commands, on a real controller that runs the export of cube-16. */
class LiveSlurmTest {
    @TempDir
    Path folder;

    private Slurmctld slurm;
    private CliWorkspace cli;
    private Path script;

    @BeforeEach
    void startSlurm() throws IOException {
        cli = CliWorkspace.of(folder, "cube-16");
        cli.run("export", "--to", "slurm", "-o", folder.resolve("slurm"));
        slurm = new Slurmctld(folder.resolve("slurm"));
        script = Files.writeString(
                folder.resolve("it's a job.sh"),
                "#!/bin/sh\n#SBATCH -N4 --exclusive -t 10 -o /dev/null\necho \"$(hostname)\" '%s'\n");
    }

    @AfterEach
    void stopSlurm() throws IOException {
        if (slurm != null) {
            slurm.close();
        }
    }

    private Outcome live(Object... arguments) {
        return cli.attempt(
                "live",
                Stream.concat(Stream.of(arguments), Stream.of("--from", "slurm", "--slurm-conf", slurm.configuration()))
                        .toArray());
    }

    private void awaitRunning(String id) {
        Processes.await(
                slurm::log,
                () -> slurm.run("squeue", "-h", "-j", id, "-o", "%T").contains("RUNNING"));
    }

    @Test
    void throughSshAHostileReasonStaysTextBothWays() throws IOException {
        Path trap = folder.resolve("ran");
        String reason = "\"fan\" isn't $(touch " + trap + ") `touch " + trap + "`; ' \\ ! $HOME \"end\"";
        awaitRunning(slurm.run("sbatch", "--parsable", "-J", "two\nlines|x", script.toString())
                .strip());
        slurm.run("sbatch", "--hold", script.toString());
        try (Sshd sshd = new Sshd(folder.resolve("ssh"))) {
            assertThat(live(
                                    "drain",
                                    "n801",
                                    "--reason",
                                    reason,
                                    "--ssh",
                                    Sshd.HOST,
                                    "--ssh-config",
                                    sshd.configuration(),
                                    "--yes")
                            .exit())
                    .isZero();
            CliWorkspace captured = new CliWorkspace(folder.resolve("captured.db"));
            Outcome.done(
                    "capture",
                    "--from",
                    "slurm",
                    "--ssh",
                    Sshd.HOST,
                    "--ssh-config",
                    sshd.configuration(),
                    "--slurm-conf",
                    slurm.configuration(),
                    "-o",
                    captured.workspace());

            assertThat(slurm.sinfo("%N %E")).contains("n801 " + reason);
            assertThat(Location.of(captured.workspace().toString())
                            .load()
                            .nodes()
                            .list())
                    .filteredOn(node -> node.health() != Health.UP)
                    .map(node -> Map.entry(node.name(), node.spec().condition().healthAndReason()))
                    .containsExactly(Map.entry("n801", new Condition(Health.DRAINED, reason)));
            assertThat(trap).doesNotExist();
            assertThat(captured.run("jobs", "--json")
                            .json()
                            .valueStream()
                            .map(job -> job.get("externalId") + " "
                                    + job.get("state").asText() + " "
                                    + job.get("nodes").size() + " "
                                    + job.get("name").asText()))
                    .containsExactly("\"1\" running 4 two lines|x", "\"2\" held 0 it's a job.sh");
            assertThat(Outcome.of(
                                    "capture",
                                    "--from",
                                    "slurm",
                                    "--ssh",
                                    Sshd.STRANGER,
                                    "--ssh-config",
                                    sshd.configuration(),
                                    "-o",
                                    folder.resolve("no.db"))
                            .err())
                    .contains("Host key verification failed");
        }
        assertThat(cli.run("live", "log").out()).contains("scontrol update NodeName=n801 State=DRAIN", ": done");
    }

    @Test
    void aSubmittedJobGetsTheSubcubeThatWeChose() {
        awaitRunning(slurm.run("sbatch", "--parsable", "-N2", "-w", "n102,n501", script.toString())
                .strip());
        Outcome submitted = cli.run("submit", script, "--to", "slurm", "--slurm-conf", slurm.configuration());
        String id = submitted.out().strip();
        awaitRunning(id);
        String nodes = slurm.run("squeue", "-h", "-j", id, "-o", "%N").strip();
        Cluster cube = Sample.CUBE_16.load();

        assertThat(submitted.err()).contains("--nodelist=" + nodes);
        assertThat(Fabric.of(cube).meanHops(cube.select(nodes).toArray())).hasValue(4 / 6.0);
        assertThat(cli.job(1).get("externalId").asText()).isEqualTo(id);
        assertThat(slurm.run("scontrol", "write", "batch_script", id, "-")).contains("echo \"$(hostname)\" '%s'");
        assertThat(cli.attempt(
                                "submit",
                                script,
                                "--sbatch",
                                "-N17",
                                "--to",
                                "slurm",
                                "--slurm-conf",
                                slurm.configuration())
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void placementKeepsClearOfReservedNodesAndOfJobsThatWaitForTheirs() throws IOException {
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "StartTime=now",
                "Duration=60",
                "Users=" + System.getProperty("user.name"),
                "Nodes=n[101-102,201-202]");
        slurm.run("sbatch", "--begin=now+1hour", "-J", "\"Jobs\":{", "-w", "n[301-302,401-402]", script.toString());
        String verbatim = "#!/bin/sh\n#SBATCH -N8 --exclusive -t 10 -o /dev/null\necho '\u001B[31mred'\u00a0\n";
        Files.writeString(script, verbatim.replace("\n", "\r\n"));
        Outcome submitted = cli.run("submit", script, "--to", "slurm", "--slurm-conf", slurm.configuration());

        assertThat(submitted.err()).contains("--nodelist=n[501-502,601-602,701-702,801-802]");
        assertThat(slurm.run(
                        "scontrol", "write", "batch_script", submitted.out().strip(), "-"))
                .isEqualTo(verbatim);
        for (String options : List.of("-N2 other.sh", "--wait", "--reservation=x", "--array=1-3")) {
            assertThat(cli.attempt(
                                    "submit",
                                    script,
                                    "--sbatch",
                                    options,
                                    "--to",
                                    "slurm",
                                    "--slurm-conf",
                                    slurm.configuration())
                            .exit())
                    .as(options)
                    .isEqualTo(2);
        }
    }

    @Test
    void aChangeIsOnlyShownUntilItIsConfirmedAndDifferencesAreListed() {
        assertThat(live("status").out()).contains("It runs as designed.");
        cli.run("tag", "add", "fast", "n[101-102]");
        assertThat(live("status").out()).contains("- tag fast: n[101-102]");

        assertThat(live("tags").out()).contains("scontrol update 'NodeName=n[101-102]' AvailableFeatures=fast");
        assertThat(slurm.sinfo("%f")).doesNotContain("fast");
        assertThat(live("tags", "--yes").err()).contains("done");
        assertThat(live("status").exit()).isZero();
        cli.run("tag", "remove", "fast", "n101");
        live("tags", "--yes");
        assertThat(slurm.sinfo("%N %f")).contains("n101 (null)", "n102 fast");

        String id =
                slurm.run("sbatch", "--parsable", "--hold", script.toString()).strip();
        live("cancel", id, "--yes");
        assertThat(slurm.run("squeue", "-h", "-t", "all", "-o", "%T")).contains("CANCELLED");
        assertThat(live("status", "--ssh=-oProxyCommand=true").err()).contains("is not a host");
    }

    @Test
    void savedSqueueTablesReadAsTheLiveCluster() throws IOException {
        awaitRunning(slurm.run("sbatch", "--parsable", "-J", "a b", "-w", "n[301-302,401-402]", script.toString())
                .strip());
        slurm.run("sbatch", "--begin=now+1hour", script.toString());
        for (String layout : List.of("--all", "--long", "--format=%i|%T|%P|%N|%r|%D|%j")) {
            Reading reading = Reading.saved(
                    List.of(Files.writeString(folder.resolve("squeue.txt"), slurm.run("squeue", layout))));
            assertThat(reading.jobs())
                    .map(job -> job.externalId() + " " + job.state() + " " + HostList.fold(job.nodes()) + job.reason())
                    .containsExactlyInAnyOrder(
                            "1 RUNNING n[301-302,401-402]", "2 QUEUED its begin time has not come (BeginTime)");
        }
    }
}
