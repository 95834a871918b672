package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;

/** {@code submit --to slurm} ties a job to nodes only if it starts on them now. Any other job is left to Slurm. */
class SlurmSubmitTest {
    private static final String PROMPT = """
            SelectType=select/cons_tres
            SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0
            """;
    private static final String SMALL = """
            SelectTypeParameters=CR_Core_Memory
            NodeName=n[1-4] CPUs=4 RealMemory=8000
            PartitionName=batch Nodes=ALL Default=YES DefaultTime=60 MaxTime=1-0
            """;

    @TempDir
    Path folder;

    private SlurmSandbox slurm;
    private CliWorkspace cli;
    private Path script;

    private record Submitted(String id, String tiedTo, String said) {}

    private void start(String nodes, String topology) throws IOException {
        Path site = SlurmSandbox.configured(folder.resolve("slurm"), PROMPT + nodes);
        if (!topology.isEmpty()) {
            Files.writeString(site.resolve("topology.conf"), topology);
        }
        slurm = SlurmSandbox.start(site);
        cli = slurm.workspace("root", folder.resolve("site.db"));
        script = Files.writeString(folder.resolve("job.sh"), "#!/bin/sh\ntrue\n");
    }

    @AfterEach
    void stop() throws IOException {
        if (slurm != null) {
            slurm.close();
        }
    }

    private Submitted submit(String options) {
        Outcome outcome = cli.run("submit", script, "--to", "slurm", "--sbatch", options);
        String id = outcome.out().strip();
        return new Submitted(id, field(id, "%n").replace("(null)", ""), outcome.err());
    }

    private String plan(String options) {
        return cli.run("submit", script, "--to", "slurm", "--sbatch", options, "--dry-run")
                .err();
    }

    private String sbatch(String options) {
        return slurm.run("sbatch", (options + " --parsable --wrap true").split(" ", -1))
                .strip();
    }

    private String field(String id, String format) {
        return slurm.run("squeue", "-h", "-t", "all", "-j", id, "-o", format).strip();
    }

    private void awaitRunning(String id, String context) {
        Processes.await(
                () -> "job " + id + " to start: " + context + slurm.run("squeue", "-o", "%i %T %r %N %n %Y %l %C %m %b")
                        + slurm.run("sinfo"),
                () -> field(id, "%T").equals("RUNNING"));
    }

    private void reserve(String start, String nodes) {
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "StartTime=" + start,
                "Duration=60",
                "Users=root",
                "Flags=IGNORE_JOBS,OVERLAP",
                "Nodes=" + nodes);
    }

    @Test
    void aNodeWhoseMemoryIsTakenOrThatIsReservedWithinTheDefaultTimeIsLeftOut() throws IOException {
        start(SMALL, "");
        reserve("now+30minutes", "n2");
        awaitRunning(sbatch("-w n1 --mem=7000"), "");

        assertThat(plan("-N2 --mem=2000")).contains("--nodelist=n[3-4]");
        assertThat(plan("-N3 -t 10"))
                .as("with no default, a job takes all memory")
                .contains("--nodelist=n[2-4]");
        assertThat(plan("-N4 -t 10 --mem=1000")).contains("--nodelist=n[1-4]");
        for (String later : List.of("-N3", "-N1 --hold", "-N1 --begin=2099-01-01", "-N1 -d afterok:1")) {
            assertThat(plan(later))
                    .as(later)
                    .contains("Slurm chooses its nodes")
                    .doesNotContain("--nodelist");
        }
        assertThat(submit("-N4").said()).contains("done. Slurm lists job", "as pending.");

        Outcome never = cli.attempt("submit", script, "--to", "slurm", "--sbatch", "-N1 --mem=9000");
        assertThat(never.exit()).isOne();
        assertThat(never.err()).contains("It can never run");
        assertThat(cli.attempt("submit", script, "--to", "slurm", "--sbatch", "-Q")
                        .exit())
                .isEqualTo(2);
        assertThat(slurm.run("squeue", "-h").lines()).hasSize(2);
    }

    @Test
    void nodesThatBackfillKeepsForAWaitingJobAreLeftOut() throws IOException {
        start(SMALL, "");
        awaitRunning(sbatch("-w n1 -t 30"), "");
        String waiting = sbatch("-N2 -x n[3-4] -t 30");
        Processes.await(slurm::log, () -> field(waiting, "%Y").equals("n[1-2]"));

        Submitted ours = submit("-N1 -t 120");

        assertThat(ours.tiedTo()).isEqualTo("n3");
        awaitRunning(ours.id(), ours.said());
    }

    @Test
    void theBlockRuleIsObeyedWithTheSitesOwnSizes() throws IOException {
        start("""
                SelectTypeParameters=CR_Core
                NodeName=n[01-17] CPUs=4
                PartitionName=batch Nodes=ALL Default=YES
                """, """
                BlockName=b1 Nodes=n[01-04]
                BlockName=b2 Nodes=n[05-08]
                BlockName=b3 Nodes=n[09-12]
                BlockName=b4 Nodes=n[13-16]
                BlockSizes=4,16
                """);
        slurm.run("scontrol", "update", "NodeName=n[01,05-06,09-10,13]", "State=DRAIN", "Reason=test");

        assertThat(plan("-N4")).doesNotContain("--nodelist");
        assertThat(plan("-N7")).doesNotContain("--nodelist");
        Submitted ours = submit("-N6");

        assertThat(ours.tiedTo()).isEqualTo("n[02-04,14-16]");
        awaitRunning(ours.id(), ours.said());
    }

    @Test
    void onARandomSiteEveryJobThatWeTieStartsNow() throws IOException {
        assertThat(tiedOf(Long.getLong("placewright.seed", 1), 10)).isGreaterThan(3);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(longs = {2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
    void andOnManyMore(long seed) throws IOException {
        assertThat(tiedOf(seed, 40)).isPositive();
    }

    /** A job that is not tied is handed over as Slurm alone would get it, and so starts whenever that would. */
    private int tiedOf(long seed, int rounds) throws IOException {
        Random random = new Random(seed);
        start(
                "SelectTypeParameters=%s\n%s\n"
                                .formatted(
                                        pick(random, "CR_Core_Memory", "CR_CPU_Memory", "CR_Core_Memory", "CR_Core"),
                                        pick(
                                                random,
                                                "",
                                                "DefMemPerCPU=1000",
                                                "DefMemPerNode=5000",
                                                "DefMemPerGPU=3000"))
                        + """
                        GresTypes=gpu
                        NodeName=n[01-08] Sockets=1 CoresPerSocket=4 ThreadsPerCore=%s RealMemory=8000
                        NodeName=n[09-16] Sockets=1 CoresPerSocket=8 RealMemory=16000 Gres=gpu:2
                        PartitionName=batch Nodes=ALL Default=YES DefaultTime=%s MaxTime=1-0 %s
                        """.formatted(
                                        pick(random, "1", "2"),
                                        pick(random, "20", "120"),
                                        pick(random, "", "", "DefMemPerCPU=500")),
                seed % 3 == 0
                        ? "BlockName=a Nodes=n[01-04]\nBlockName=b Nodes=n[05-08]\nBlockName=c Nodes=n[09-12]\nBlockName=d Nodes=n[13-16]\nBlockSizes=4,8,16\n"
                        : "SwitchName=a Nodes=n[01-08]\nSwitchName=b Nodes=n[09-16]\nSwitchName=top Switches=a,b\n");
        slurm.run("scontrol", "update", "NodeName=" + node(random), "State=DRAIN", "Reason=test");
        reserve("now+" + pick(random, "15", "45") + "minutes", node(random) + "," + node(random));
        reserve("now", node(random));
        List<String> jobs = new ArrayList<>();
        int tied = 0;
        for (int round = 0; round < rounds; round++) {
            if (round % 5 == 0) {
                while (jobs.size() > 3) {
                    slurm.run("scancel", jobs.remove(random.nextInt(jobs.size())));
                }
                for (int job = 0; job < 3; job++) {
                    jobs.add(sbatch(request(random)));
                }
                awaitPlan();
            }
            String options = request(random);
            Submitted ours = submit(options);
            if (ours.tiedTo().isEmpty()) {
                assertThat(ours.said()).contains("--job-name=job.sh " + options + "\n");
                slurm.run("scancel", ours.id());
            } else {
                tied++;
                awaitRunning(ours.id(), "seed " + seed + ", round " + round + ": " + ours.said());
                jobs.add(ours.id());
            }
        }
        System.out.printf("seed %d: %d of %d jobs were tied to nodes%n", seed, tied, rounds);
        return tied;
    }

    /** Until Slurm has looked at every job, and has cleared up after those that were cancelled. */
    private void awaitPlan() {
        Processes.await(
                slurm::log,
                () -> slurm.run("squeue", "-h", "-o", "%T %r")
                        .lines()
                        .noneMatch(line -> line.matches("PENDING None|COMPLETING.*")));
    }

    private static String request(Random random) {
        return Stream.of(
                        pick(
                                random,
                                "-N1",
                                "-N2",
                                "-N3",
                                "-n6",
                                "-N2 -c3",
                                "-N1 -c4",
                                "-n3 -c2",
                                "-N2 --gres=gpu:1",
                                "-N1 --gres=gpu:2",
                                "-N5"),
                        pick(random, "", "", "--mem=3000", "--mem=6000", "--mem-per-cpu=900", "--exclusive"),
                        pick(random, "", "-t10", "-t30", "-t300"))
                .filter(option -> !option.isEmpty())
                .collect(Collectors.joining(" "));
    }

    private static String node(Random random) {
        return "n%02d".formatted(1 + random.nextInt(16));
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
