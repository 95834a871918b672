package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.workspace.Workspace;

/** Every change is judged by what a real Slurm shows afterwards. The tests share one controller, and each has its own nodes. */
class SlurmChangesTest {
    private static SlurmSandbox slurm;

    @TempDir
    Path folder;

    private CliWorkspace cli;

    @BeforeAll
    static void start(@TempDir Path site) throws IOException {
        slurm = SlurmSandbox.start(SlurmSandbox.configured(site, """
                SelectType=select/cons_tres
                SelectTypeParameters=CR_Core
                SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0
                NodeName=n[01-16] CPUs=4
                PartitionName=batch Nodes=ALL Default=YES
                """));
    }

    @AfterAll
    static void stop() throws IOException {
        if (slurm != null) {
            slurm.close();
        }
    }

    @BeforeEach
    void connect() {
        cli = slurm.workspace("root", folder.resolve("site.db"));
    }

    private static String sbatch(String options) {
        return slurm.run("sbatch", ("--parsable " + options + " --wrap true").split(" ", -1))
                .strip();
    }

    private static List<String> unfinished(String id) {
        return slurm.run("squeue", "-h", "-r", "-t", "PD,R", "-j", id, "-o", "%i")
                .lines()
                .toList();
    }

    private static void awaitRunning(String id) {
        Processes.await(
                slurm::log,
                () -> slurm.run("squeue", "-h", "-t", "PD", "-j", id).isEmpty());
    }

    /** Puts a script in the place of one of Slurm's clients, which it reaches as $REAL. */
    private void replace(String client, String script) throws IOException {
        Map<String, String> variables = new HashMap<>(slurm.environment("root"));
        Path bin = Files.createDirectories(folder.resolve("bin"));
        String real = variables.get("PATH").split(":", -1)[0] + "/" + client;
        Files.writeString(bin.resolve(client), "#!/bin/sh\nREAL=" + real + "\n" + script + "\nexec $REAL \"$@\"\n")
                .toFile()
                .setExecutable(true);
        variables.merge("PATH", bin.toString(), (path, first) -> first + ":" + path);
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            workspace
                    .site()
                    .remember(
                            new Connection(Scheduler.SLURM, "", "", "", variables), Reading.take(slurm.shell("root")));
        }
    }

    private void assertEnds(Outcome outcome, int exit, String... words) {
        assertThat(outcome.err()).contains(words);
        assertThat(outcome.exit()).as(outcome.err()).isEqualTo(exit);
        assertThat(cli.run("live", "log").out()).contains(words).doesNotContain(": done");
    }

    @Test
    void aJobOutlivesADrain() {
        String id = sbatch("-w n01");
        awaitRunning(id);

        assertThat(cli.run("live", "drain", "n01", "--reason", "fan", "--yes").err())
                .contains("Drain n01: done.");
        assertThat(slurm.run("sinfo", "-h", "-n", "n01", "-o", "%T")).contains("draining");
        assertThat(cli.run("live", "resume", "n01", "--yes").err()).contains("Resume n01: done.");
        assertThat(unfinished(id)).containsExactly(id);
    }

    @Test
    void tagsAreGivenWithAWordOnHowLongTheyLast() {
        cli.run("tag", "add", "ssd", "n13");

        assertThat(cli.run("live", "tags", "--yes").err()).contains("put them into slurm.conf too", "1 node: done.");
        assertThat(slurm.run("sinfo", "-h", "-n", "n13", "-o", "%f %b")).isEqualTo("ssd ssd\n");
    }

    @Test
    void aUserWithoutRightsChangesNothing() {
        String id = sbatch("--hold");
        cli = slurm.workspace("ann", folder.resolve("ann.db"));
        cli.run("tag", "add", "fast", "n02");

        assertEnds(
                cli.attempt("live", "drain", "n02", "--reason", "fan", "--yes"),
                2,
                "nothing was changed",
                "Not drained: n02",
                "Invalid user id");
        assertEnds(cli.attempt("live", "tags", "--yes"), 2, "Not changed: n02");
        assertEnds(cli.attempt("live", "cancel", id, "--yes"), 2, "Still there: " + id, "permission denied");
    }

    @Test
    void aPartialFailureNamesTheNodesOnBothSides() throws IOException {
        replace("scontrol", "[ $1 != update ] || { $REAL update NodeName=n03,n99 $3 $4; exit; }");

        assertEnds(
                cli.attempt("live", "drain", "n[03-05]", "--reason", "fan", "--yes"),
                1,
                "failed in part. Drained: n03; not drained: n[04-05]",
                "Invalid node name");
    }

    @Test
    void aTagThatFailsDoesNotStopTheOthers() throws IOException {
        replace("scontrol", "case $* in *=a) exec $REAL update $2 ActiveFeatures=unknown; esac");
        cli.run("tag", "add", "a", "n06");
        cli.run("tag", "add", "b", "n07");

        assertEnds(cli.attempt("live", "tags", "--yes"), 1, "Changed: n07; changed, but not as designed: n06");
    }

    @Test
    void aCommandThatSucceedsWithoutEffectIsNotDone() throws IOException {
        String id = sbatch("--hold");
        replace("scancel", "exec $REAL 999999");

        assertEnds(cli.attempt("live", "cancel", id, "--yes"), 2, "nothing was changed", "reported no error");
        assertThat(cli.attempt("live", "cancel", "999999", "--yes").err()).contains("lists no unfinished job 999999");
    }

    @Test
    void aChangeThatCannotBeReadBackIsUnknown() throws IOException {
        replace("scontrol", "[ ! -e $0.down ] || exit 1; [ $1 != update ] || touch $0.down");

        assertEnds(
                cli.attempt("live", "drain", "n08", "--reason", "fan", "--yes"),
                1,
                "the result is unknown",
                "could not be read back");
    }

    @Test
    void soIsOneThatGetsNoAnswer() throws IOException {
        replace("scontrol", "[ $1 != update ] || exec sleep 600");

        assertEnds(
                cli.attempt("live", "drain", "n09", "--reason", "fan", "--yes", "--timeout", "3s"),
                1,
                "the result is unknown",
                "did not answer",
                "not drained: n09");
    }

    @Test
    void tasksOfAnArrayAreCancelledSinglyInRangesAndAsSlurmListsThem() {
        String id = sbatch("--hold --array=1-99:2%3");

        cli.run("live", "cancel", id + "_[3-95:4]", "--yes");
        assertThat(unfinished(id)).hasSize(26).contains(id + "_5").doesNotContain(id + "_7");
        cli.run("live", "cancel", id + "_97", "--yes");
        cli.run("live", "cancel", id + "_[6-90%3]", "--yes");
        assertThat(unfinished(id)).containsExactlyInAnyOrder(id + "_1", id + "_5", id + "_93", id + "_99");
        assertThat(cli.attempt("live", "cancel", id + "_2", "--yes").exit()).isEqualTo(2);
        cli.run("live", "cancel", id, "--yes");
        assertThat(unfinished(id)).isEmpty();
    }

    @Test
    void aPartOfAHeterogeneousJobIsCancelledOnlyWhileItRuns() {
        String id = sbatch("--hold -w n10 : -w n11 : -w n12");

        assertEnds(
                cli.attempt("live", "cancel", id + "+1", "--yes"),
                2,
                "Still there: " + id + "+1",
                "individual component");
        slurm.run("scontrol", "release", id);
        awaitRunning(id);
        cli.run("live", "cancel", id + "+1", "--yes");
        assertThat(unfinished(id)).containsExactlyInAnyOrder(id + "+0", id + "+2");
        assertThat(cli.run("live", "cancel", id + "+0", "--yes").err())
                .contains("Slurm ends these with it: " + id + "+2");
        assertThat(unfinished(id)).isEmpty();
    }
}
