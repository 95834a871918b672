package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Workspace;

class WhatIfTest {
    @TempDir
    Path folder;

    private Path roomyCluster() {
        Path cluster = folder.resolve("site.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", "16,16", "--cores", 96, "-o", cluster);
        return cluster;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm/commands/gcm-sacct-multiline.txt | 2   | 0  | :2,10: skipped 2 records: a step of a job
            slurm/commands/ubccr-sacct-2110.txt    | 1   | 0  | :5-8: skipped 4 records: it repeats an earlier record
            pbs/accounting_ncar.log                | 4   | 0  | :6: skipped 1 record: a run that was broken off
            torque/accounting_20160612             | 154 | 82 | skipped 57 jobs: it has no end record in this log
            """)
    void everyRealLogReplaysAndSaysWhatItSkipped(String file, int jobs, int skipped, String note) {
        Outcome outcome = Outcome.done("compare", roomyCluster(), Prerequisites.data(file), "--json");

        assertThat(outcome.err()).contains(note);
        assertThat(outcome.json()).hasSize(2).allSatisfy(trial -> {
            assertThat(List.of(
                            trial.get("jobs").asInt(),
                            trial.get("skipped").asInt(),
                            trial.at("/real/jobs").asInt()))
                    .containsExactly(jobs, skipped, jobs);
        });
    }

    @Test
    void aSmallLogGivesTheFiguresWorkedOutByHand() throws IOException {
        Path cluster = Files.writeString(folder.resolve("pair.yaml"), """
                placewright: 1
                nodes: 'n[1-4]'
                switches: [{name: a, nodes: 'n[1-3]'}, {name: b, nodes: n4}]
                links: [{from: a, to: b}]
                queues: {short: {nodes: 'n[1-4]', maxTime: 1h, default: true}}
                """);
        Path log = Files.writeString(folder.resolve("sacct.txt"), """
                JobID|JobName|Partition|Submit|Start|End|NCPUS|NNodes|Timelimit
                1|a|b|short|2025-01-01T00:00:00|2025-01-01T00:00:00|2025-01-01T00:10:00|4|4|00:10:00
                2|x|<b>=1|2025-01-01T00:00:00|2025-01-01T00:15:00|2025-01-01T00:25:00|2|2|00:10:00
                3|x|short|2025-01-01T00:00:00|2025-01-01T00:15:00|2025-01-01T00:25:00|1|1|02:00:00
                4|x|short|2025-01-01T00:00:00|Unknown|Unknown|1|1|00:10:00
                5|x|short|2025-01-01T00
                """);
        Path page = folder.resolve("report.html");
        Path csv = folder.resolve("figures.csv");
        Outcome outcome = Outcome.done(
                "compare",
                cluster,
                log,
                "--variant",
                "name==now",
                "--variant",
                "add=2",
                "--variant",
                "lose=n4",
                "-o",
                page,
                "--csv",
                csv,
                "--json");

        assertThat(outcome.json()
                        .valueStream()
                        .map(trial -> trial.get("jobs") + " " + trial.get("meanWaitSeconds") + " "
                                + trial.at("/real/meanErrorSeconds")))
                .containsExactly("2 300.0 150.0", "2 0.0 450.0", "1 0.0 900.0");
        assertThat(outcome.err())
                .contains(
                        ":4: skipped 1 job: queue 'short' allows at most 1h",
                        ":5: skipped 1 job: it never started",
                        ":6: skipped 1 job: the record is cut short",
                        ":2: skipped 1 job: wider than the usable cluster or its queue (under lose=n4)");
        assertThat(csv).content().contains("'=now,all,all,2,300,1.5,0.75,0.25,0\n");
        assertThat(page)
                .content()
                .contains("&lt;b&gt;=1", "<svg", "The log does not give each job")
                .doesNotContain("<b>", "<script", "src=", "href=");
    }

    @Test
    void sacctOutputThatWentThroughASpreadsheetStillReads() throws IOException {
        Path log = Files.writeString(folder.resolve("sacct.csv"), """
            "JobID", "Submit", "Start", "End", "NCPUS"
            "1", "2025-01-01 00:00:00", "2025-01-01 00:01:00", "2025-01-01 00:10:00", "4"
            """);
        assertThat(Workloads.read(log).jobs())
                .map(job -> List.of(
                        (long) LoggedJobs.cores(job),
                        LoggedJobs.realWait(job).orElseThrow(),
                        LoggedJobs.runSeconds(job)))
                .containsExactly(List.of(4L, 60L, 540L));
    }

    @Test
    void scatteredJobsShareLinksAndCompactOnesDoNot() throws IOException {
        Path trace = Files.writeString(
                folder.resolve("t.swf"),
                "1 0 -1 100 4 -1 -1 4 100\n2 0 -1 100 8 -1 -1 8 100\n3 0 -1 100 8 -1 -1 8 100\n");
        Path cluster = folder.resolve("star.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", "2,3", "--blocking", 2, "--cores", 4, "-o", cluster);

        assertThat(Outcome.done("compare", cluster, trace, "--json")
                        .json()
                        .valueStream()
                        .map(trial -> trial.get("name").asText() + " " + trial.get("meanHops") + " "
                                + trial.get("sharedLinks")))
                .containsExactly("compact 0.0 0.0", "first-fit 2.0 0.5");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HYPERCUBE_12D")
    void aSamplesWorkloadIsTheGeneratorsAndRunsWhole(Sample sample) {
        assertThat(Prerequisites.CHECKOUT.resolve(Path.of("sample-clusters", sample.id(), "workload.swf")))
                .hasContent(Outcome.done("workload", sample.id(), "--jobs", 600).out());
        assertThat(Outcome.done("simulate", sample.id(), sample.id(), "--json")
                        .json()
                        .get("jobs")
                        .asInt())
                .isEqualTo(600);
    }

    @Test
    void aFedWorkspaceSchedulesAsTheReplayDoesHoweverItsClockIsMoved() {
        CliWorkspace cli = CliWorkspace.of(folder, "tagged-lab");
        cli.run("feed", "tagged-lab");
        Stream.of("7m", "31h", "1s", "400d").forEach(step -> cli.run("advance", step));

        assertThat(cli.run("jobs", "--all", "--json")
                        .json()
                        .valueStream()
                        .mapToLong(job -> job.get("started").asLong()
                                - job.get("submitted").asLong())
                        .average()
                        .orElseThrow())
                .isCloseTo(
                        Outcome.done("simulate", "tagged-lab", "tagged-lab", "--json")
                                .json()
                                .get("meanWaitSeconds")
                                .asDouble(),
                        within(0.001));
    }

    @Test
    void theLargestJobThatStatusNamesStartsAndOneNodeMoreDoesNot() {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.run("queue", "set", "workq", "--placement", "compact");
        cli.submit("--sbatch", "-w n101,n201,n301,n401,n501,n601,n701 -t 10");
        cli.run("drain", "n801");
        JsonNode queue = cli.run("status", "--json").json().get(0);

        assertThat(Stream.of("running", "freeCores", "largestOnOneSwitch", "largest")
                        .map(key -> queue.get(key).asInt()))
                .containsExactly(1, 53, 1, 8);
        assertThat(cli.verdict("--sbatch", "--exclusive -N8")).startsWith("now");
        assertThat(cli.verdict("--sbatch", "--exclusive -N9")).isEqualTo("later");
    }

    @Test
    void thePastHasARequeuedJobOnTheNodesThatItLost() {
        CliWorkspace cli = CliWorkspace.of(folder, "cube-16");
        cli.submit("--sbatch", "-N2 --exclusive -t 60");
        cli.run("advance", "10m");
        cli.run("fail", "n101");
        cli.run("advance", "2h");
        try (Session session = new Session(Workspace.open(cli.workspace()))) {
            assertThat(Stream.of(599, 600, 4200)
                            .map(time -> session.longWork().past(time).jobs().get(0))
                            .map(job -> job.state() + " " + job.nodes().contains("n101")))
                    .containsExactly("RUNNING true", "RUNNING false", "COMPLETED false");
        }
    }
}
