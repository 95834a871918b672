package org.placewright.app;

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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.workload.SacctFormat;
import org.placewright.model.format.workload.Workloads;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.Trace;

/** The files of sacct-forms are one day of Slurm 24.11, printed in each way. Those named for a shell were saved by script. */
class JobLogsTest {
    private static final String FORMAT =
            "JobID,JobName,User,Partition,State,Submit,Eligible,Start,End,Elapsed,NCPUS,NNodes,Timelimit";
    private static final List<String> JOBS = List.of(
            "1 of ann: 16 cores on 2, at 0, waited 4, ran 2 of 3600",
            "2 of bob: 4 cores on 1, at 0, waited 4, ran 2 of 1800",
            "3_1 of ann: 2 cores on 1, at 3, waited 1, ran 2 of 600");

    @TempDir
    Path folder;

    private Path form(String name) {
        return Cases.copy("sacct-forms", folder).resolve(name + ".txt");
    }

    private Path log(String text) throws IOException {
        return Files.writeString(folder.resolve("log.txt"), text);
    }

    private static List<String> described(Trace trace) {
        return trace.jobs().stream()
                .map(job -> "%s of %s: %d cores on %d, at %d, waited %d, ran %d of %d"
                        .formatted(
                                job.externalId(),
                                job.request().user(),
                                LoggedJobs.cores(job),
                                LoggedJobs.nodes(job),
                                job.submitted() - trace.firstSubmission(),
                                LoggedJobs.realWait(job).orElseThrow(),
                                LoggedJobs.runSeconds(job),
                                LoggedJobs.limitSeconds(job)))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"clean", "padded", "tres", "cputime", "sacct-bash", "sacct-zsh", "sacct-recalled", "sacct-more"})
    void eachFormGivesTheSameJobs(String name) {
        Trace trace = Workloads.read(form(name));

        assertThat(described(trace)).isEqualTo(JOBS);
        assertThat(trace.skips().jobs()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"headless", "headless-ended", "headless-delimiter", "padded-headless", "clean"})
    void outputWithoutAHeadingIsReadByItsFormat(String name) {
        Trace trace = Workloads.read(
                form(name),
                SacctFormat.parse("jobid%20,jobn,user,part,state,sub,elig,start,end,elap,ncpus,nnodes,time"));

        assertThat(described(trace)).isEqualTo(JOBS);
        assertThat(trace.skips().jobs()).isEqualTo(2);
    }

    @Test
    void everyCommandThatReadsALogTakesTheFormat() {
        Path log = form("headless");
        Path workspace = folder.resolve("site.db");
        Outcome.done("import", "cube-16", "-o", workspace);

        assertThat(Outcome.done("simulate", "fat-tree", log, "--format", FORMAT, "--json")
                        .json()
                        .get("jobs")
                        .asInt())
                .isEqualTo(3);
        assertThat(Outcome.done("compare", "fat-tree", log, "--format=" + FORMAT, "--json")
                        .json()
                        .at("/0/jobs")
                        .asInt())
                .isEqualTo(3);
        assertThat(Outcome.done("feed", workspace, log, "--format", FORMAT).out())
                .startsWith("3 jobs to arrive");
    }

    @Test
    void aMissingOrWrongFormatIsNamed() {
        Path log = form("headless");

        assertThatThrownBy(() -> Workloads.read(log))
                .hasMessage(log
                        + ":1: this seems to be output of sacct without its heading; give the --format that made it");
        assertThatThrownBy(() -> Workloads.read(log, SacctFormat.parse("JobID,Submit,Start,End,NCPUS")))
                .hasMessage(log + ":1: this is no record of sacct with the 5 columns of the format, in that order");
    }

    @Test
    void aRealLogWithoutItsHeadingIsReadWhole() {
        Trace trace = Workloads.read(
                Prerequisites.data("slurm/commands/xdmod-pozidriv.sacct.gz"),
                SacctFormat.parse(
                        "JobID|JobIDRaw|Cluster|Partition|QOS|Account|Group|GID|User|UID|Submit|Eligible|Start|End|Elapsed|ExitCode|State|NNodes|NCPUS|ReqCPUS|ReqMem|ReqTRES|AllocTRES|Timelimit|NodeList|JobName"));

        assertThat(trace.jobs().size() + trace.skips().jobs()).isEqualTo(11_704);
        assertThat(trace.skips().messages())
                .allMatch(message -> message.matches(".*: it (has no size or no run time|never started)"));
    }

    @Test
    void linesKeepTheirNumbersAndABannerIsNamed() {
        Path log = form("sacct-bash");

        assertThat(Workloads.read(log).skips().messages())
                .containsExactly(
                        log + ":2,7-8: left out 3 lines of text outside the log",
                        log + ":14: skipped 1 job: it had not ended",
                        log + ":15: skipped 1 job: it never started");
    }

    @Test
    void severalRunsOfSacctAndOtherCommandsShareAFile() throws IOException {
        Path log = log("""
ann@login1 ~ % sacct -b -P
JobID|State|ExitCode
1|COMPLETED|0:0
ann@login1 ~ % id -u
1000
ann@login1 ~ % export SACCT_FORMAT=jobid,user,submit,start,end,ncpus
ann@login1 ~ % sacct -nP
1|ann|1000000000|1000000010|1000000030|4
ann@login1 ~ % sacct -nP --delimiter ';' \\
> -o ncpus,jobid,user,submit,start,elapsed
8;2;bob;1000000005;1000000010;01:00
ann@login1 ~ %""");

        assertThat(described(Workloads.read(log)))
                .containsExactly(
                        "1 of ann: 4 cores on 0, at 0, waited 10, ran 20 of 20",
                        "2 of bob: 8 cores on 0, at 5, waited 5, ran 60 of 60");
    }

    @Test
    void aSpreadsheetsDaysAreNotTakenForUnixTime() throws IOException {
        Path log = log("JobID|Submit|Start|End|NCPUS\n1|45658.25|45658.5|45659.125|4\n");
        assertThatThrownBy(() -> Workloads.read(log))
                .hasMessageContainingAll(log + ":2: ", "a spreadsheet's number of days");
    }

    @Test
    void everyTimeFormatIsReadOrRefused() throws IOException {
        Map<String, String> refused = Map.of(
                "relative",
                "is not a whole date",
                "%a %T",
                "is not a whole date",
                "%D %T",
                "the day or the month first",
                "%d/%m/%Y %T",
                "the day or the month first");
        for (String line : Files.readAllLines(form("times"))) {
            String[] parts = line.split("\\|", 2);
            Path log = log("JobID|Submit|Start|End|NCPUS\n" + parts[1] + "\n");
            if (refused.containsKey(parts[0])) {
                assertThatThrownBy(() -> Workloads.read(log))
                        .hasMessageContainingAll(log + ":2: ", refused.get(parts[0]), "SLURM_TIME_FORMAT=%s");
            } else {
                Trace trace = Workloads.read(log);
                assertThat(trace.firstSubmission()).as(line).isEqualTo(1_798_568_408);
                assertThat(described(trace))
                        .as(line)
                        .containsExactly("1 of : 16 cores on 0, at 0, waited 4, ran 2 of 2");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"+0200,+0100", "' CEST',' CET'"})
    void aZoneInTheTimesCounts(String summer, String winter) throws IOException {
        Path log = log(
                "JobID|Submit|Start|End|NCPUS\n1|2025-10-26T02:40:00%1$s|2025-10-26T02:50:00%1$s|2025-10-26T02:10:00%2$s|1\n"
                        .formatted(summer, winter));

        assertThat(described(Workloads.read(log)))
                .containsExactly("1 of : 1 cores on 0, at 0, waited 600, ran 1200 of 1200");
    }

    @Test
    void aJobThatCrossesAChangeOfTheClocksRunsAsLongAsElapsedSays() {
        Trace trace = Workloads.read(Cases.copy("sacct-daylight-saving", folder).resolve("jobs.txt"));

        assertThat(trace.jobs()).map(LoggedJobs::runSeconds).containsExactly(1200L, 1200L);
        assertThat(trace.lastSubmission() - trace.firstSubmission()).isEqualTo(210 * 86_400 + 50 * 60);
    }

    @Test
    void aLogInWhichNoJobCouldBeReadIsAnError() {
        Outcome outcome = Outcome.of(
                "simulate", "cube-16", Cases.copy("sacct-dates", folder).resolve("sacct-dates.txt"));

        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err())
                .contains(
                        "sacct-dates.txt:2-4: skipped 3 jobs",
                        "'13/01/2025 00:00:00'",
                        "no job in the log could be read");
    }

    @Test
    void coresAreCountedFromTheHostsOfARecord() {
        Path cluster = folder.resolve("c.yaml");
        Outcome.done("generate", "single-switch", "--nodes", 1, "--cores", 8, "-o", cluster);
        Path log = Cases.copy("accounting-cores-from-hosts", folder).resolve("acct.log");

        assertThat(Outcome.done("simulate", cluster, log, "--json")
                        .json()
                        .get("utilisation")
                        .asDouble())
                .isEqualTo(1.0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
end=130 exec_host=a/0+a/1+b/0                                   | 3 cores on 2
end=130 exec_host=a/0-3,6+b/2                                   | 6 cores on 2
end=130 exec_host=a/3*4+b/0*8                                   | 12 cores on 2
end=130 exec_host=a/0 exec_vnode=(a:ncpus=4:mem=1kb)+(b:ncpus=2) | 6 cores on 2
end=130 Resource_List.select=2:ncpus=4+1:mem=1gb                | 9 cores on 0
resources_used.walltime=00:00:20 resources_used.ncpus=5         | 5 cores on 0
""")
    void aPbsRecordMayGiveItsAmountsInOtherFields(String fields, String size) throws IOException {
        Path log = log("[root@head ~]# cat 20250101\n01/01/2025 01:00:00;E;1;user=ann etime=100 start=110 " + fields
                + "\n[root@head ~]# ");

        assertThat(described(Workloads.read(log)))
                .containsExactly("1 of ann: " + size + ", at 0, waited 10, ran 20 of 20");
    }
}
