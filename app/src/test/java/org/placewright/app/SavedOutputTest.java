package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.job.JobState;
import org.placewright.model.site.Reading;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.LiveView;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Snapshot;

class SavedOutputTest {
    @TempDir
    Path folder;

    private CliWorkspace captured(Path... files) {
        CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done(Stream.concat(Stream.of("capture", "-o", cli.workspace()), Stream.of(files))
                .toArray());
        return cli;
    }

    private static List<String> jobs(CliWorkspace cli) {
        return cli.run("jobs", "--all", "--json")
                .json()
                .valueStream()
                .map(job -> (job.get("externalId").asText() + " "
                                + job.get("state").asText() + " " + CliWorkspace.nodes(job)
                                + job.get("reason").asText(""))
                        .strip())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"pbsnodes-av-busy.txt,qstat-f.txt", "pbsnodes-av-busy.json,qstat-f.json"})
    void recordedOpenPbsGivesItsJobsAndTheEngineTakesThemOver(String nodes, String listing) {
        Path run = Prerequisites.data("recorded/openpbs/nested-sets");
        CliWorkspace cli = captured(run.resolve(nodes), run.resolve("qmgr-print.txt"), run.resolve(listing));

        assertThat(jobs(cli))
                .contains("10.pbsbox running n101", "11.pbsbox running n[301-302,401-402]")
                .anyMatch(job -> job.endsWith("queued Not enough free nodes available"));
        cli.run("cancel", 1);
        assertThat(cli.state(1)).isEqualTo("cancelled");
    }

    /** The counts are those of the data's own list of sources. */
    @ParameterizedTest
    @CsvSource({
        "torque/pbsnodes_a_qtop.txt,7587",
        "torque/pbsnodes_breniac.txt,372",
        "torque/pbsnodes_thinking.txt,106",
        "torque/pbsnodes_x_goove.xml,2460",
        "htcondor/status_long_partitionable.ads,4",
        "slurm/commands/slurmweb-25.11-jobs.json,15"
    })
    void realListingsGiveEveryJob(String file, int count) {
        assertThat(Reading.saved(List.of(Prerequisites.data(file))).jobs())
                .hasSize(count)
                .allMatch(job -> job.state() != JobState.RUNNING || !job.nodes().isEmpty());
    }

    @Test
    void torquesQstatIsReadWithItsFoldedLinesAndSlotRanges() throws IOException {
        Path nodes = Files.writeString(folder.resolve("nodes"), "a.lab np=8\nb.lab np=8\n");
        String listing = """
                Job Id: 41.head.lab
                    Job_Name = melt
                    Job_Owner = ann@head.lab
                    job_state = R
                    queue = batch
                    ctime = Tue Mar  3 09:00:00 2020
                    exec_host = a/0-3,6+
                \tb/0+b/1
                    Resource_List.walltime = 01:00:00
                    start_time = Tue Mar  3 09:05:00 2020

                Job Id: 42[1].head.lab
                    job_state = Q
                    queue = batch
                    ctime = Tue Mar  3 09:06:00 2020
                    Resource_List.nodes = 2:ppn=8
                """;
        Path file = Files.writeString(folder.resolve("qstat.txt"), listing);
        CliWorkspace cli = captured(nodes, file);

        assertThat(Reading.saved(List.of(file))
                        .jobs()
                        .get(0)
                        .run()
                        .orElseThrow()
                        .shares())
                .map(share -> share.node() + " " + share.cores())
                .containsExactly("a 5", "b 2");
        assertThat(jobs(cli)).containsExactly("41.head.lab running a.lab,b.lab", "42[1].head.lab queued");
        assertThat(cli.job(2).get("request").asText()).startsWith("2 nodes of 8 cores");
        assertThat(Outcome.of(
                                "capture",
                                nodes,
                                Files.writeString(file, listing.substring(0, 120)),
                                "-o",
                                folder.resolve("cut.db"))
                        .err())
                .contains("qstat.txt:1: ", "cut short");
    }

    @Test
    void theRestOfAnArrayStaysOneJobAndAJobThatLeavesIsKept() throws IOException {
        LiveView view = new LiveView();
        Design design = Design.of(Sample.CUBE_16.load());
        Path file = folder.resolve("squeue.txt");
        view.show(
                design,
                0,
                Reading.saved(List.of(Files.writeString(file, "JOBID|ST|NODELIST\n9_1|R|n101\n9_[2-5]|PD|\n"))),
                List.of());
        Snapshot later = view.show(
                design,
                0,
                Reading.saved(List.of(Files.writeString(file, "JOBID|ST|NODELIST\n9_2|R|n101\n9_[3-5]|PD|\n"))),
                List.of());

        assertThat(later.jobs())
                .map(job -> job.label() + " " + job.state())
                .containsExactly("9_1 COMPLETED", "9_[3-5] QUEUED", "9_2 RUNNING");
    }

    @Test
    void condorsQueueGivesRunningHeldAndParallelJobs() throws IOException {
        Path status = Files.writeString(
                folder.resolve("status.txt"), "Machine = \"a\"\nTotalCpus = 8\n\nMachine = \"b\"\nTotalCpus = 8\n");
        Path queue = Files.writeString(folder.resolve("queue.txt"), """
                AllRemoteHosts = "slot1_1@a,slot1_1@b"
                ClusterId = 7
                JobStatus = 2
                MinHosts = 2
                ProcId = 0
                QDate = 1700000000
                RequestCpus = 8

                ClusterId = 8
                HoldReason = "via condor_hold (by user ann)"
                JobStatus = 5
                ProcId = 3
                QDate = 1700000100
                """);
        assertThat(jobs(captured(status, queue)))
                .containsExactly("7.0 running a,b", "8.3 held via condor_hold (by user ann)");
    }
}
