package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Slurmctld;
import org.placewright.app.support.Terminal;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.workspace.Workspace;

/** A change goes to the cluster that the workspace came from, and names it first. */
class OwnClusterTest {
    private static final String CASE = "live-forgets-host";

    @TempDir
    Path folder;

    @Test
    void aChangeGoesToTheHostOfTheCapture() throws Exception {
        Terminal terminal = Terminal.inCase(CASE, folder);
        Outcome outcome = terminal.done("""
                placewright capture --from slurm --ssh far -o far.db >/dev/null 2>&1
                placewright live far.db cancel 42 --from slurm --yes 2>&1
                placewright live far.db drain c1 --reason test --ssh root@far --yes
                """);

        assertThat(outcome.out()).startsWith("On Slurm on far:\nscancel 42\nCancel job 42: done.");
        assertThat(terminal.lines("ran.log"))
                .containsExactly("far: scancel 42", "far: scontrol update NodeName=c1 State=DRAIN Reason=test");
    }

    @Test
    void theFilesAndVariablesOfTheCaptureCountInAnotherFolderAndEnvironment() throws Exception {
        Terminal terminal = Terminal.inCase(CASE, folder);
        Outcome outcome = terminal.done("""
                echo 'echo "$SLURM_CONF $SLURM_CLUSTERS ${SLURM_CONF_SERVER-none}"' >>bin/scancel
                SLURM_CONF=./a.conf SLURM_CLUSTERS=a placewright capture --from slurm -o w.db
                cd bin
                SLURM_CONF=b.conf SLURM_CLUSTERS=b SLURM_CONF_SERVER=b placewright live ../w.db cancel 42 --yes
                """);
        Path conf = terminal.folder().toRealPath().resolve("a.conf");

        assertThat(outcome.err())
                .contains(
                        "On Slurm on this machine with " + conf + " and SLURM_CLUSTERS=a:",
                        "done. " + conf + " a none");
    }

    @Test
    void anSshConfigurationIsKeptByItsWholePath() {
        assertThat(Connection.of(Scheduler.SLURM, "far", "src/config", "etc/slurm.conf"))
                .extracting(Connection::sshConfig, Connection::slurmConf)
                .containsExactly(Path.of("src/config").toAbsolutePath().toString(), "etc/slurm.conf");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--ssh=near.invalid", "--slurm-conf=/none/slurm.conf", "--ssh-config=/none/config", "--from=pbs"
            })
    void anOptionThatNamesAnotherClusterIsRefused(String option) {
        CliWorkspace cli = savedOutput();
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            workspace.site().remember(Connection.of(Scheduler.SLURM, "far.invalid", "", ""), reading());
        }
        Outcome outcome = cli.attempt("live", "cancel", "42", option, "--yes");

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err())
                .startsWith("error: nothing was changed: this workspace came from Slurm on far.invalid");
    }

    @Test
    void aWorkspaceFromFilesChangesOnlyAClusterWithItsNodesAndJobs() throws IOException {
        Connection here = new Connection(Scheduler.SLURM, "", "", "", Map.of());
        try (Workspace workspace = Workspace.open(savedOutput().workspace())) {
            Origin origin = workspace.origin();
            assertThat(origin.commands(here, reading()).cancel("42").text()).isEqualTo("scancel 42");

            replace("squeue.txt", "ann", "bob");
            assertThatThrownBy(() -> origin.commands(here, reading()))
                    .hasMessageContaining("its job 42 is bob's and the workspace's is ann's");

            replace("nodes.txt", "c2", "d2");
            assertThatThrownBy(() -> origin.commands(here, reading())).hasMessageContaining("1 of the workspace's 2");
        }
    }

    @Test
    void connectGivesAWorkspaceItsClusterAndSubmitGoesThereAlone() throws IOException {
        Outcome.done("export", "cube-16", "--to", "slurm", "-o", folder.resolve("slurm"));
        CliWorkspace cli = savedOutput();
        Path script = Files.writeString(folder.resolve("job.sh"), "#!/bin/sh\n#SBATCH -o /dev/null\ntrue\n");
        try (Slurmctld slurm = new Slurmctld(folder.resolve("slurm"))) {
            assertThat(cli.attempt("submit", script, "--to", "slurm", "--slurm-conf", slurm.configuration())
                            .err())
                    .contains("seems to be another cluster");

            cli.run("live", "connect", "--from", "slurm", "--slurm-conf", slurm.configuration());
            assertThat(cli.attempt("submit", script, "--to", "slurm", "--sbatch", "-M other")
                            .err())
                    .contains("leave out --clusters");
            assertThat(cli.run("submit", script, "--to", "slurm").err())
                    .startsWith("On Slurm on this machine with " + slurm.configuration());
            assertThat(slurm.run("squeue", "-h", "-o", "%j")).isEqualTo("job.sh\n");
        }
    }

    private CliWorkspace savedOutput() {
        Path copy = Cases.copy(CASE, folder);
        CliWorkspace cli = new CliWorkspace(folder.resolve("saved.db"));
        Outcome.done("capture", copy.resolve("nodes.txt"), copy.resolve("squeue.txt"), "-o", cli.workspace());
        return cli;
    }

    private Reading reading() {
        return Reading.saved(List.of(folder.resolve(CASE + "/nodes.txt"), folder.resolve(CASE + "/squeue.txt")));
    }

    private void replace(String name, String old, String fresh) throws IOException {
        Path file = folder.resolve(CASE).resolve(name);
        Files.writeString(file, Files.readString(file).replace(old, fresh));
    }
}
