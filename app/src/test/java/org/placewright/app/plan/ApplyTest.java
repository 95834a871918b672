package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.Main;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.app.support.Sshd;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.Shell;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.site.plan.OwnCommands;
import org.placewright.model.site.plan.Planner;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.SiteChanges;
import org.placewright.model.workspace.Workspace;

/** Applies and rollbacks on a real Slurm 24.11 with accounting, on which jobs run and wait throughout. */
class ApplyTest {
    @TempDir
    static Path home;

    private static SlurmSandbox slurm;
    private static Path config;
    private static Map<String, String> original;
    private static String jobs;

    @TempDir
    Path folder;

    private CliWorkspace cli;

    @BeforeAll
    static void start() throws IOException {
        Path site = SlurmSandbox.configured(home.resolve("site"), """
                SelectType=select/cons_tres
                AccountingStorageEnforce=limits,qos
                PriorityWeightAge=100
                DefMemPerCPU=100
                GresTypes=gpu
                Licenses=fluent:3
                NodeName=n[1-8] CPUs=4 RealMemory=8000 Features=ib
                NodeName=g1 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CoreSpecCount=1 Gres=gpu:a100:2 Weight=9
                NodeSet=fast Feature=ib
                PartitionName=batch Nodes=fast Default=YES MaxTime=600 Priority=5 OverSubscribe=YES AllowGroups=root
                """);
        Files.writeString(
                site.resolve("topology.conf"),
                "# By rack\nBlockName=b1 Nodes=n[1-2]\nBlockName=b2 Nodes=n[3-4]\nBlockName=b3 Nodes=n[5-6]\nBlockSizes=2\n");
        slurm = SlurmSandbox.startWithAccounting(site);
        config = site.resolve("run");
        Files.setPosixFilePermissions(config.resolve("topology.conf"), PosixFilePermissions.fromString("rw-rw-r--"));
        Files.setAttribute(config.resolve("topology.conf"), "unix:uid", 4321);
        Stream.of("-N2", "-N4", "-N6")
                .forEach(size ->
                        slurm.run("sbatch", size, "--exclusive", "-t", "500", "-o", "/dev/null", "--wrap", "true"));
        Processes.await(ApplyTest::jobs, () -> jobs().contains("2 RUNNING"));
        jobs = jobs();
        original = files();
    }

    @AfterAll
    static void stop() throws IOException {
        if (slurm != null) {
            slurm.close();
        }
    }

    private static String jobs() {
        return slurm.run("squeue", "-h", "-S", "i", "-o", "%i %T %N");
    }

    /** With their owners and modes, and with anything that an apply may have left beside them. */
    private static Map<String, String> files() throws IOException {
        Map<String, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.list(config)) {
            for (Path file : all.filter(one -> one.getFileName().toString().matches(".*\\.conf.*"))
                    .toList()) {
                files.put(
                        file.getFileName().toString(),
                        Files.readAttributes(file, "unix:uid,gid,mode") + "\n" + Files.readString(file));
            }
        }
        return files;
    }

    @BeforeEach
    void capture() {
        Shell shell = slurm.shell("root");
        Reading reading = Reading.take(shell, RuleQueries.all());
        cli = new CliWorkspace(folder.resolve("site.db"));
        Location.save(reading.imported(), cli.workspace(), Outputs.UNFORCED, "Capture");
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            workspace.site().remember(shell.connection(), reading);
        }
    }

    @AfterEach
    void theSiteIsAsItWas() throws IOException {
        assertOld();
    }

    private void edit() {
        cli.run("tag", "add", "ssd", "n[2-3]");
        cli.run("queue", "add", "quick", "n[1-4]", "--max-time", "30m");
        cli.run("sets", "add", "b4", "n[7-8]");
        cli.run("sets", "set", "b4", "--key", "block");
        cli.run("policy", "qos", "normal", "MaxJobsPerUser=7");
    }

    private static List<String> shown() {
        return List.of(
                slurm.run("sinfo", "-h", "-n", "n2", "-p", "batch", "-o", "%f").strip(),
                slurm.run("sinfo", "-h", "-o", "%R").lines().sorted().collect(Collectors.joining(",")),
                Boolean.toString(slurm.run("scontrol", "show", "topology").contains("b4")),
                slurm.run("sacctmgr", "-nP", "show", "qos", "format=Name,MaxJobsPU")
                        .strip());
    }

    private static void assertNew() {
        assertThat(shown()).containsExactly("ib,ssd", "batch,quick", "true", "normal|7");
        assertThat(jobs()).isEqualTo(jobs);
    }

    private static void assertOld() throws IOException {
        assertThat(files()).isEqualTo(original);
        assertThat(shown()).containsExactly("ib", "batch", "false", "normal|");
        assertThat(jobs()).isEqualTo(jobs);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aTagAQueueABlockAndALimitOutlastAReconfigureAndAreRolledBack(boolean throughSsh) throws IOException {
        if (throughSsh) {
            cli = new CliWorkspace(folder.resolve("remote.db"));
            Outcome.done(slurm.reachedAs("root", "capture", "-o", cli.workspace()));
        }
        assertThat(cli.run("plan", "--config", config).out()).isEmpty();
        edit();
        Outcome preview = cli.run("apply", "--config", config);
        assertThat(preview.out())
                .contains(
                        "node n[2-3]: gains the tag ssd",
                        "2 running jobs use what changes: 1, 2",
                        "1 waiting job will be scheduled by the new settings: 3",
                        "is enough on Slurm 24.11",
                        "+BlockName=b4 Nodes=n[7-8]",
                        "set MaxJobsPerUser=7");
        assertOld();

        cli.run(
                "apply",
                "--config",
                config,
                "--yes",
                "--copy-with",
                "cat topology.conf >> " + folder.resolve("copies"));
        slurm.run("scontrol", "reconfigure");
        assertNew();
        assertThat(files().get("topology.conf"))
                .isEqualTo(
                        original.get("topology.conf").replace("BlockSizes", "BlockName=b4 Nodes=n[7-8]\nBlockSizes"));
        assertThat(cli.run("plan", "--config", config).out()).isEmpty();

        cli.run("rollback");
        assertNew();
        cli.run("rollback", "--yes");
        assertThat(Files.readString(folder.resolve("copies")))
                .containsOnlyOnce("b4")
                .endsWith("n[5-6]\nBlockSizes=2\n");
        assertThat(cli.run("rollback", "--list").out()).contains("rolled back", "scontrol reconfigure: done");
        assertThat(cli.attempt("rollback", "--yes").err()).contains("nothing to take back");
    }

    private static final class Killed extends Error {}

    /** Nothing of the run reaches the journal or the site after so many writes of the journal. Says whether it came to that. */
    private boolean killAfter(int writes, Function<SiteChanges, SiteChanges.Review> reviewer) {
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            long last = workspace.versions().site() + writes;
            SiteChanges changes = new SiteChanges(
                    new SiteChanges.Access() {
                        private boolean isKilled;

                        @Override
                        public <T> T call(Function<Workspace, T> work) {
                            if (!isKilled && workspace.versions().site() == last) {
                                isKilled = true;
                                throw new Killed();
                            }
                            return work.apply(workspace);
                        }
                    },
                    connection -> new Shell(connection, Shell.DEFAULT_TIMEOUT, false));
            changes.run(reviewer.apply(changes), step -> {});
            return false;
        } catch (Killed killed) {
            return true;
        }
    }

    private JournalEntry.State lastState() {
        try (Workspace workspace = Workspace.open(cli.workspace())) {
            return workspace.site().journal().stream()
                    .reduce((earlier, later) -> later)
                    .orElseThrow()
                    .state();
        }
    }

    /** A step is written before it runs and after, so an even number stops just after a step, with its outcome unknown. */
    @Test
    void afterAKillAtAnyStepTheNextRunFinishesItOrTakesItBack() throws IOException {
        edit();
        Origin.Named stored = new Origin.Named(Optional.empty(), "", "", "");
        boolean isLong = Boolean.getBoolean("placewright.long");
        for (int writes = isLong ? 1 : 2; writes <= (isLong ? 9 : 8); writes += isLong ? 1 : 2) {
            for (boolean finishes : isLong ? List.of(false, true) : List.of(writes % 4 == 2)) {
                assertThat(killAfter(
                                writes,
                                changes -> changes.reviewApply(stored, config.toString(), Planner.Options.NONE)))
                        .isTrue();
                assertThat(lastState()).isEqualTo(JournalEntry.State.APPLYING);
                if (finishes) {
                    Outcome finished = cli.run("apply", "--config", config, "--yes");
                    assertThat(finished.err() + finished.out()).contains("begun, and not finished", "Where it stands");
                    assertNew();
                    assertThat(killAfter(writes, changes -> changes.reviewRollback(stored, OwnCommands.NONE)))
                            .isTrue();
                    assertThat(cli.attempt("apply", "--config", config, "--yes").err())
                            .contains("finish that with 'placewright rollback'");
                }
                cli.run("rollback", "--yes");
                assertOld();
            }
        }
    }

    @Test
    void aDrainThatTheReconfigureEndedIsSetAgainByTheRunAfterAKill() throws IOException {
        slurm.run("scontrol", "update", "NodeName=g1", "State=DRAIN", "Reason=fan");
        cli.run("tag", "add", "ssd", "n1");
        Origin.Named stored = new Origin.Named(Optional.empty(), "", "", "");

        assertThat(killAfter(6, changes -> changes.reviewApply(stored, config.toString(), Planner.Options.NONE)))
                .isTrue();
        assertThat(slurm.run("scontrol", "show", "node", "g1")).doesNotContain("DRAIN");
        assertThat(slurm.run("scontrol", "show", "reservation")).contains("placewright-drain", "Nodes=g1 ");
        cli.run("rollback", "--yes");

        assertThat(slurm.run("scontrol", "show", "node", "g1")).contains("DRAIN", "Reason=fan");
        assertThat(slurm.run("scontrol", "show", "reservation")).contains("No reservations");
        slurm.run("scontrol", "update", "NodeName=g1", "State=RESUME");
    }

    @Test
    void aChangeThatSlurmDoesNotShowIsPutBack() throws IOException {
        cli.run("tag", "add", "ssd", "n1");
        Path copy = Files.createDirectories(folder.resolve("copy"));
        for (String name : List.of("slurm.conf", "topology.conf")) {
            Files.copy(config.resolve(name), copy.resolve(name));
        }
        Outcome apply = cli.attempt("apply", "--config", copy, "--yes");
        assertThat(apply.err()).contains("Slurm does not show this: node n1: gains the tag ssd");
        assertThat(apply.exit()).isEqualTo(2);
        assertThat(copy.resolve("slurm.conf")).hasSameBinaryContentAs(config.resolve("slurm.conf"));
    }

    @Test
    void aReadOnlyFolderIsRefusedBeforeAnythingRuns() throws IOException, InterruptedException {
        Prerequisites.permission("unshare", "--mount", "true");
        try (Sshd sshd = slurm.login(
                "root",
                "ForceCommand unshare --mount sh -c 'mount --bind -o ro %1$s %1$s && exec sh -s'"
                        .formatted(config.toRealPath()))) {
            cli = sshd.captured(folder.resolve("remote.db"));
            edit();
            Outcome apply = cli.attempt("apply", "--config", config, "--yes");
            assertThat(apply.err()).contains("nothing was changed", "You may not write slurm.conf, topology.conf");
            assertThat(apply.exit()).isEqualTo(2);
        }
    }

    @Test
    void neitherOverwritesSomebodyElsesEditNorCostsAJob() throws IOException {
        Path file = config.resolve("slurm.conf");
        String text = Files.readString(file);
        cli.run("queue", "add", "quick", "n[1-4]");
        cli.run("policy", "qos", "urgent", "Priority=5");
        Files.writeString(file, text + "PartitionName=theirs Nodes=n8\n");
        assertRefused(
                cli.attempt("apply", "--config", config, "--yes"),
                "has changed since the workspace read it, and the plan would undo that: queue theirs: removed");
        Files.writeString(file, text);

        cli.run("apply", "--config", config, "--yes");
        String applied = Files.readString(file);
        Files.writeString(file, applied + "# Checked by Bob\n");
        assertRefused(cli.attempt("rollback", "--yes"), "Somebody has changed slurm.conf since the apply");
        Files.writeString(file, applied);
        slurm.run("sacctmgr", "-i", "modify", "qos", "urgent", "set", "Priority=6");
        assertRefused(cli.attempt("rollback", "--yes"), "Somebody has changed this since the apply");
        slurm.run("sacctmgr", "-i", "modify", "qos", "urgent", "set", "Priority=5");
        String job = slurm.run("sbatch", "--parsable", "-p", "quick", "-o", "/dev/null", "--wrap", "true")
                .strip();
        assertRefused(cli.attempt("rollback", "--yes"), "The queue quick would go, and these jobs with it: " + job);
        slurm.run("scancel", job);
        cli.run("rollback", "--yes");

        String pinned = slurm.run(
                        "sbatch", "--parsable", "-w", "n8", "--begin=now+600", "-o", "/dev/null", "--wrap", "true")
                .strip();
        cli.run("node", "remove", "n[1,8]");
        Outcome removal = cli.attempt("apply", "--config", config, "--yes");
        slurm.run("scancel", pinned);
        assertRefused(
                removal,
                "Slurm would not take the files",
                "Drain the nodes first",
                "name a node that would go, and could be ended: " + pinned);
    }

    @Test
    void aTagThatWasSetWithScontrolAndCapturedIsMadeToLast() {
        slurm.run("scontrol", "update", "NodeName=n2", "AvailableFeatures=ib,ssd");

        Outcome.done("capture", "--into", cli.workspace());
        cli.run("apply", "--config", config, "--yes");
        assertThat(shown().get(0)).isEqualTo("ib,ssd");
        cli.run("rollback", "--yes");
    }

    @Test
    void aProcessThatIsKilledLeavesAnApplyThatCanBeTakenBack() throws IOException {
        edit();
        Path mark = folder.resolve("copying");
        Process apply = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "apply",
                        cli.workspace().toString(),
                        "--config",
                        config.toString(),
                        "--yes",
                        "--copy-with",
                        "mkdir " + mark + " && sleep 60; true")
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        try {
            Processes.await(() -> SourceFile.read(folder.resolve("log")).text(), () -> Files.exists(mark));
            assertThat(cli.attempt("rollback", "--yes").err()).contains("is still under way");
        } finally {
            List<ProcessHandle> children = apply.descendants().toList();
            apply.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
        }
        Outcome rollback = cli.run("rollback", "--yes");
        assertThat(rollback.err() + rollback.out())
                .contains("begun, with no answer", "slurm.conf has yet to be written");
    }

    @Test
    void whatWouldStopTheControllerIsRefusedBeforehand() {
        cli.run("policy", "set", "PriorityWeightTRES=gres/absent=5");
        assertRefused(
                cli.attempt("apply", "--config", config, "--yes"), "Slurm would not take the files", "gres/absent");
    }

    private static void assertRefused(Outcome outcome, String... causes) {
        assertThat(outcome.err()).contains("nothing was changed").contains(causes);
        assertThat(outcome.exit()).isEqualTo(2);
    }
}
