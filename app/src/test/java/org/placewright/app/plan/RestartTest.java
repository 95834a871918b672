package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.rules.SlurmVersion;

/** Changes that fail half-way, on which a controller stops, or that it takes only when it starts. */
class RestartTest {
    @TempDir
    Path folder;

    /** It has made itself a daemon, and so is no child of the test's. */
    private static void stop(Path pidFile) throws IOException {
        if (Files.exists(pidFile)) {
            // A shorter id leaves the end of an earlier one on the next line.
            ProcessHandle.of(Long.parseLong(Files.readAllLines(pidFile).get(0)))
                    .filter(process -> process.info().command().orElse("").contains("slurmctld"))
                    .ifPresent(daemon -> Stream.concat(Stream.of(daemon), daemon.descendants())
                            .toList()
                            .forEach(ProcessHandle::destroyForcibly));
        }
    }

    /** The site's own command spoils the files that the controller reads, as no check could foresee. */
    @Test
    void aConfigurationThatSlurmRejectsIsPutBackWithNoJobLost() throws IOException {
        Path site = SlurmSandbox.configured(
                folder.resolve("site"), "NodeName=n[1-2] CPUs=4\nPartitionName=batch Nodes=ALL Default=YES\n");
        try (SlurmSandbox slurm = SlurmSandbox.start(site)) {
            Path live = site.resolve("run").toRealPath();
            String original =
                    Files.readString(live.resolve("slurm.conf")).replace("MessageTimeout=60", "MessageTimeout=3");
            Files.writeString(live.resolve("slurm.conf"), original);
            Path config = Files.createDirectories(folder.resolve("master"));
            Files.writeString(config.resolve("slurm.conf"), original);
            slurm.run("sbatch", "-o", "/dev/null", "--wrap", "true");
            Processes.await(
                    slurm::log, () -> slurm.run("squeue", "-h", "-o", "%T").contains("RUNNING"));
            CliWorkspace cli = slurm.workspace("root", folder.resolve("site.db"));
            cli.run("queue", "add", "quick", "n1");
            String copy = "sed '/quick/s/n1/absent/' slurm.conf > " + live.resolve("slurm.conf");
            Path root = Prerequisites.slurmRoot().toRealPath();
            // As with systemd, the command returns long before the controller answers.
            String restart = "(sleep 8; SLURM_CONF=/%s/slurm.conf %s %s /usr/sbin/slurmctld -i) >/dev/null 2>&1 &"
                    .formatted(root.relativize(live), Prerequisites.program("chroot"), root);
            try {
                // In the foreground it stops. The restart makes it a daemon, which goes on with its old configuration.
                for (boolean stops : List.of(true, false)) {
                    Outcome apply = cli.attempt(
                            "apply", "--config", config, "--yes", "--copy-with", copy, "--restart-with", restart);
                    assertThat(apply.err()).contains("Everything is as it was before");
                    assertThat(apply.err().contains(restart)).as(apply.err()).isEqualTo(stops);
                    assertThat(apply.exit()).isEqualTo(2);
                    assertThat(List.of(config, live))
                            .allSatisfy(each -> assertThat(Files.readString(each.resolve("slurm.conf")))
                                    .isEqualTo(original));
                    assertThat(slurm.run("squeue", "-h", "-o", "%i %T") + slurm.run("sinfo", "-h", "-o", "%R"))
                            .isEqualTo("1 RUNNING\nbatch\n");
                }
            } finally {
                stop(live.resolve("slurmctld.pid"));
            }
        }
    }

    @Test
    void aUserWhomSlurmRefusesChangesNothingAndAFailedCopyIsSaidToBeUnfinished() throws IOException {
        Path site = SlurmSandbox.configured(
                folder.resolve("site"), "NodeName=n[1-2] CPUs=4\nPartitionName=batch Nodes=ALL Default=YES\n");
        try (SlurmSandbox slurm = SlurmSandbox.start(site)) {
            Path config = site.resolve("run");
            String original = Files.readString(config.resolve("slurm.conf"));
            CliWorkspace cli = slurm.workspace("ann", folder.resolve("site.db"));
            cli.run("tag", "add", "ssd", "n1");
            Outcome refused = cli.attempt("apply", "--config", config, "--yes", "--restart-with", "false");
            assertThat(refused.err()).contains("'scontrol reconfigure' failed", "Everything is as it was before");
            assertThat(refused.exit()).isEqualTo(2);

            Outcome unfinished = cli.attempt("apply", "--config", config, "--yes", "--copy-with", "false");
            assertThat(unfinished.err()).contains("The change is unfinished");
            assertThat(unfinished.exit()).isEqualTo(1);
            cli.run("rollback", "--yes", "--copy-with", "true");
            assertThat(cli.attempt("apply", "--config", config, "--yes", "--copy-with", "false")
                            .exit())
                    .isEqualTo(1);
            cli.run("rollback", "--leave");
            assertThat(cli.run("rollback", "--list").out())
                    .contains("failed, and put back", "rolled back", "left as it stood");
            assertThat(Files.readString(config.resolve("slurm.conf"))).isEqualTo(original);
        }
    }

    @Test
    @Tag("long")
    void anOlderSlurmTakesATagAtAReconfigureAndANodeOnlyAtARestart() throws IOException {
        Path config = folder.resolve("slurm");
        Outcome.done("export", "cube-16", "--to", "slurm", "-o", config);
        try (Slurmctld slurm = new Slurmctld(config)) {
            Assumptions.assumeFalse(
                    SlurmVersion.parse(slurm.run("sinfo", "-V").replaceFirst(".* ", ""))
                            .isAtLeast(new SlurmVersion(23, 11)),
                    "this machine's Slurm needs no restart");
            CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
            Outcome.done(
                    "import", config.resolve("slurm.conf"), config.resolve("topology.conf"), "-o", cli.workspace());
            cli.run("tag", "add", "ssd", "n101");
            assertThat(cli.run(
                                    "apply",
                                    "--config",
                                    config,
                                    "--from",
                                    "slurm",
                                    "--slurm-conf",
                                    slurm.configuration(),
                                    "--yes")
                            .out())
                    .contains("stops if it rejects its files");
            assertThat(slurm.sinfo("%N %f")).contains("n101 ssd");

            cli.run("node", "remove", "n802");
            Outcome refused = cli.attempt("apply", "--config", config, "--yes");
            assertThat(refused.out() + refused.err())
                    .contains("slurmctld and every slurmd must be restarted", "--restart-with");
            assertThat(refused.exit()).isEqualTo(2);
            try {
                cli.run(
                        "apply",
                        "--config",
                        config,
                        "--yes",
                        "--restart-with",
                        "scontrol shutdown slurmctld; " + Prerequisites.program("slurmctld") + " -L log");
                assertThat(slurm.sinfo("%N")).hasSize(15);
                cli.run("rollback", "--yes");
                cli.run("rollback", "--yes");
                assertThat(slurm.sinfo("%N %f")).hasSize(16).contains("n101 (null)");
            } finally {
                stop(config.resolve("pid"));
            }
        }
    }
}
