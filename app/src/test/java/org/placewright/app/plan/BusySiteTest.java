package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Sshd;

/** Applies on a real Slurm at which other things happen meanwhile. */
class BusySiteTest {
    @TempDir
    static Path home;

    private static SlurmSandbox slurm;
    private static Path config;
    private static String original;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() throws IOException {
        Path site = SlurmSandbox.configured(home.resolve("site"), """
                SelectType=select/cons_tres
                NodeName=n[1-4] CPUs=4
                PartitionName=batch Nodes=ALL Default=YES
                PartitionName=spare Nodes=n[3-4]
                """);
        slurm = SlurmSandbox.start(site);
        config = site.resolve("run");
        original = Files.readString(config.resolve("slurm.conf"));
    }

    @AfterAll
    static void stop() throws IOException {
        if (slurm != null) {
            slurm.close();
        }
    }

    @AfterEach
    void theSiteIsAsItWas() {
        assertThat(config.resolve("slurm.conf")).content().isEqualTo(original);
        assertThat(tags()).isEqualTo("(null)");
    }

    private static String tags() {
        return slurm.run("sinfo", "-h", "-n", "n1", "-p", "batch", "-o", "%f").strip();
    }

    private CliWorkspace tagged() {
        CliWorkspace cli = slurm.workspace("root", folder.resolve("site.db"));
        Outcome.done("capture", "--into", cli.workspace());
        cli.run("tag", "add", "ssd", "n1");
        return cli;
    }

    /** The copy outlives the connection. If no other can be made, the new files stay. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterALostConnectionTheNextRunSaysWhereThingsStand(boolean staysLost) throws IOException {
        Path copying = folder.resolve("copying");
        Path barred = folder.resolve("barred");
        try (Sshd sshd = slurm.login("root", "ForceCommand test ! -e " + barred + " && exec sh -s")) {
            CliWorkspace cli = sshd.captured(folder.resolve("site.db"));
            cli.run("tag", "add", "ssd", "n1");
            CompletableFuture<Outcome> apply = CompletableFuture.supplyAsync(() -> cli.attempt(
                    "apply",
                    "--config",
                    config,
                    "--yes",
                    "--copy-with",
                    "! mkdir %1$s || while [ -d %1$s ]; do sleep 0.1; done".formatted(copying)));
            Processes.await(apply::toString, () -> Files.exists(copying));
            if (staysLost) {
                Files.createFile(barred);
            }
            sshd.dropConnections();
            Outcome lost = apply.join();
            assertThat(lost.err())
                    .contains("gave no answer", staysLost ? "The change is unfinished" : "may still be running");
            assertThat(lost.exit()).isEqualTo(1);

            Files.delete(copying);
            Files.deleteIfExists(barred);
            Outcome rollback = cli.run("rollback", "--yes", "--copy-with", "true");
            assertThat(rollback.err() + rollback.out())
                    .contains(
                            "not finished",
                            staysLost ? "slurm.conf has yet to be written" : "slurm.conf is as this leaves it");
        }
    }

    @Test
    void aRollbackHasSlurmReadTheOldFileThatSomebodyHasPutBack() throws IOException {
        CliWorkspace cli = tagged();
        cli.run("apply", "--config", config, "--yes");
        Files.writeString(config.resolve("slurm.conf"), original);
        assertThat(tags()).isEqualTo("ssd");
        cli.run("rollback", "--yes");
    }

    /** The sandbox's files give every node State=IDLE. */
    @Test
    void nodesThatAreOutOfUseStaySoAndTakeNoJob() throws IOException {
        CliWorkspace cli = tagged();
        slurm.run("scontrol", "update", "NodeName=n[2-3]", "State=DRAIN", "Reason=\"\"bad\" DIMM\"");
        slurm.run("scontrol", "update", "NodeName=n[3-4]", "State=DOWN", "Reason=no power");
        String job = slurm.run("sbatch", "--parsable", "-x", "n1", "-o", "/dev/null", "--wrap", "true")
                .strip();
        Supplier<String> states = () -> slurm.run("sinfo", "-hN", "-p", "batch", "-O", "NodeList,StateComplete,Reason")
                + slurm.run("squeue", "-h", "-o", "%T")
                + slurm.run("scontrol", "show", "reservation");
        String before = states.get();
        assertThat(before).contains("idle+drain", "\"bad\" DIMM", "down+drain", "PENDING", "No reservations");

        assertThat(cli.run("apply", "--config", config, "--yes").out())
                .contains(
                        "State=IDLE to n[2-4], which are out of use",
                        "#   scontrol create reservation ReservationName=placewright-drain");
        assertThat(states.get()).isEqualTo(before);
        // The copy comes after the reservations and before our own reconfigure, and this one fails.
        assertThat(cli.attempt(
                                "rollback",
                                "--yes",
                                "--copy-with",
                                "! mkdir " + folder.resolve("once") + " || { scontrol reconfigure; sleep 2; false; }")
                        .exit())
                .isEqualTo(2);
        assertThat(states.get()).isEqualTo(before);
        cli.run("rollback", "--yes");
        assertThat(states.get()).isEqualTo(before);

        slurm.run("scancel", job);
        slurm.run("scontrol", "update", "NodeName=n[2-4]", "State=RESUME");
        slurm.run("scontrol", "reconfigure");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aQueueThatWasClosedWithScontrolStaysSoAndTheFilesDoNotSayIt(boolean wasCapturedClosed) throws IOException {
        Supplier<String> states = () -> slurm.run("sinfo", "-h", "-o", "%R %a")
                + slurm.run("squeue", "-h", "-o", "%T")
                + slurm.run("scontrol", "show", "reservation");
        CliWorkspace cli = tagged();
        slurm.run("scontrol", "update", "PartitionName=spare", "State=DOWN");
        String job = slurm.run("sbatch", "--parsable", "-p", "spare", "-o", "/dev/null", "--wrap", "true")
                .strip();
        if (wasCapturedClosed) {
            Outcome.done("capture", "--into", cli.workspace());
        }
        String before = states.get();

        assertThat(cli.run("apply", "--config", config, "--yes").out())
                .contains("closed with scontrol: spare")
                .doesNotContain("differs from its files");
        assertThat(Files.readString(config.resolve("slurm.conf"))).doesNotContain("State=DOWN");
        assertThat(states.get()).isEqualTo(before).contains("spare down", "PENDING");
        cli.run("rollback", "--yes");
        assertThat(states.get()).isEqualTo(before);

        slurm.run("scancel", job);
        slurm.run("scontrol", "update", "PartitionName=spare", "State=UP");
    }

    @Test
    void aClosedQueueStartsNoJobOnANodeThatItGainsAndStaysClosedAfterAFailure() {
        CliWorkspace cli = tagged();
        slurm.run("scontrol", "update", "PartitionName=spare", "State=DOWN");
        String job = slurm.run("sbatch", "--parsable", "-p", "spare", "-o", "/dev/null", "--wrap", "true")
                .strip();
        String failingCopy = "! mkdir " + folder.resolve("once") + " || { scontrol reconfigure; sleep 2; false; }";

        cli.run("node", "add", "n5", "--cores", "4");
        cli.run("queue", "add", "spare", "n[2,5]");
        assertThat(cli.attempt("apply", "--config", config, "--yes").err())
                .contains("nothing was changed", "on the new nodes");
        cli.run("node", "remove", "n5");
        assertThat(cli.run("apply", "--config", config).out())
                .contains("placewright-DOWN-spare StartTime=now Duration=15 'Nodes=n[2-4]'");
        cli.run("queue", "set", "spare", "--no-started");
        assertThat(cli.attempt("apply", "--config", config, "--yes", "--copy-with", failingCopy)
                        .exit())
                .isEqualTo(2);

        assertThat(slurm.run("sinfo", "-h", "-o", "%R %a") + slurm.run("squeue", "-h", "-o", "%T"))
                .contains("spare down", "PENDING");
        slurm.run("scancel", job);
        slurm.run("scontrol", "update", "PartitionName=spare", "State=UP");
    }

    @Test
    void aNodeThatIsDrainedDuringTheCopyStaysSo() {
        CliWorkspace cli = tagged();
        cli.run(
                "apply",
                "--config",
                config,
                "--yes",
                "--copy-with",
                "scontrol update NodeName=n4 State=DRAIN Reason=disk");

        assertThat(slurm.run("sinfo", "-h", "-n", "n4", "-p", "batch", "-o", "%T %E"))
                .contains("drained disk");
        slurm.run("scontrol", "update", "NodeName=n4", "State=RESUME");
        cli.run("rollback", "--yes", "--copy-with", "true");
    }

    @Test
    void aNodeIsNotSetDownUnderItsJob() {
        String job = slurm.run("sbatch", "--parsable", "-w", "n2", "-o", "/dev/null", "--wrap", "true")
                .strip();
        Processes.await(
                () -> "the job to start",
                () -> slurm.run("squeue", "-h", "-o", "%T").contains("RUNNING"));
        CliWorkspace cli = tagged();
        cli.run("node", "set", "n2", "--state", "down", "--reason", "sold");

        assertThat(cli.attempt("apply", "--config", config, "--yes").err())
                .contains("nothing was changed", "Slurm would end them: " + job);
        slurm.run("scancel", job);
        Processes.await(() -> "the job to end", () -> slurm.run("squeue", "-h").isEmpty());
    }

    @Test
    void aWorkspaceWhoseOnlyWorkIsAnApplyIsCopiedBeforeItIsReplaced() throws IOException {
        CliWorkspace cli = slurm.workspace("root", folder.resolve("site.db"));
        Files.writeString(config.resolve("slurm.conf"), original + "PartitionName=extra Nodes=n1\n");
        cli.run("apply", "--config", config, "--yes", "--overwrite");

        Outcome.done("import", "cube-16", "-o", cli.workspace(), "--force");
        assertThat(Outcome.done("rollback", cli.workspace() + ".bak.db", "--list")
                        .out())
                .contains("applied: queue extra");
    }

    @Test
    void aReservationMayShrinkButIsNeverLost() {
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=course",
                "Start=now+1day",
                "Duration=60",
                "Nodes=n[3-4]",
                "Partition=spare",
                "Users=root");
        CliWorkspace cli = tagged();
        for (List<String> edit : List.of(List.of("queue", "delete", "spare"), List.of("node", "remove", "n[3-4]"))) {
            cli.run(edit.get(0), edit.get(1), edit.get(2));
            Outcome apply = cli.attempt("apply", "--config", config, "--yes");
            assertThat(apply.err()).contains("nothing was changed", "Slurm would delete them: course");
            cli.run("undo");
        }
        cli.run("node", "remove", "n4");
        cli.run("apply", "--config", config, "--yes");
        assertThat(slurm.run("scontrol", "show", "reservation")).contains("Nodes=n3 ");
        cli.run("rollback", "--yes");
        slurm.run("scontrol", "delete", "ReservationName=course");
    }

    @Test
    void aNodeThatTheFilesLackIsNotWrittenIntoThemUnasked() throws IOException {
        Path file = config.resolve("slurm.conf");
        Files.writeString(file, original + "MaxNodeCount=8\n");
        slurm.run("scontrol", "reconfigure");
        slurm.run("scontrol", "create", "NodeName=d1", "State=FUTURE", "NodeAddr=127.0.0.1");
        CliWorkspace cli = tagged();
        assertThat(cli.run("apply", "--config", config, "--yes").out())
                .contains("The controller has d1 and the files do not");
        assertThat(Files.readString(file)).contains("Features=ssd", "Nodes=ALL").doesNotContain("d1");
        cli.run("rollback", "--yes");

        // Without room for dynamic nodes, somebody has taken it out of the files.
        Files.writeString(file, original);
        assertThat(cli.attempt("plan", "--config", config).out()).contains("the plan would undo that: node d1: added");
        slurm.run("scontrol", "delete", "NodeName=d1");
        slurm.run("scontrol", "reconfigure");
    }
}
