package org.placewright.app.past;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.workload.LoggedEnds;
import org.placewright.model.format.workload.SacctFormat;

/** Ended jobs from saved logs. */
class RecordedLogsTest {

    @TempDir
    Path folder;

    private CliWorkspace cli;

    @BeforeEach
    void makeWorkspace() {
        cli = CliWorkspace.of(folder, "cube-16");
    }

    @Test
    void aDayOfSlurmHasEachEndThatSacctPrintsAndASecondImportAddsNothing() throws IOException {
        Path log = Prerequisites.data("recorded/slurm-days/tree/sacct.txt");
        List<String> lines = Files.readAllLines(log);
        int state = List.of(lines.get(0).split("\\|", -1)).indexOf("State");
        Map<String, Long> printed = lines.stream()
                .skip(1)
                .map(line -> line.split("\\|", -1))
                .filter(cells -> !cells[0].contains("."))
                .collect(Collectors.groupingBy(
                        cells -> "job-" + cells[state].split(" ", 2)[0].toLowerCase(Locale.ROOT),
                        Collectors.counting()));

        cli.run("record", "--log", log);
        List<String> events = Events.of(cli);

        assertThat(countByKind(events)).containsAllEntriesOf(printed);
        assertThat(cli.run("record", "--log", log).out()).contains(" 0 of them new");
        assertThat(Events.of(cli)).isEqualTo(events);
    }

    @Test
    void aTorqueLogHasItsExitStatuses() {
        Outcome taken = cli.run("record", "--log", Prerequisites.data("torque/accounting_20160612"));

        assertThat(taken.err()).contains("ended too long ago to be kept");
        List<String> ends = SourceFile.read(Prerequisites.data("torque/accounting_20160612")).lines().stream()
                .filter(line -> line.contains(";E;") && !line.contains("[]"))
                .toList();
        Map<String, Long> kinds = countByKind(Events.of(cli));
        assertThat(kinds)
                .containsEntry("job-submitted", (long) ends.size())
                .containsEntry(
                        "job-completed",
                        ends.stream()
                                .filter(line -> line.contains("Exit_status=0") && !line.contains(" start=0 "))
                                .count());
    }

    @Test
    void theServersOwnExitStatusesAreToldApart() throws IOException {
        String end =
                "03/01/2026 10:00:00;E;%d.srv.example.org;user=ann ctime=1772350000 start=1772350100 end=%d %s Resource_List.walltime=01:00:00 Exit_status=%d\n";
        Path log = Files.writeString(
                folder.resolve("20260301"),
                end.formatted(1, 1772350200, "exec_host=n101/0", -11)
                        + end.formatted(2, 1772350201, "exec_vnode=(n101:ncpus=1)", -29)
                        + end.formatted(3, 1772350202, "exec_host=n101/0", 271)
                        + end.formatted(4, 1772353710, "exec_host=n101/0", 271)
                        + "03/01/2026 10:00:00;D;5.srv.example.org;requestor=ann@login\n"
                        + end.formatted(5, 1772353711, "exec_host=n101/0+n102/0", 143)
                        + end.formatted(6, 1772353712, "exec_host=n102/0", 143));

        cli.run("record", "--log", log);

        assertThat(Events.of(cli, "--since", "2026-03-01T07:29:00Z"))
                .containsExactly(
                        "job-timeout 1",
                        "job-timeout 2",
                        "job-cancelled 3",
                        "job-timeout 4",
                        "job-cancelled 5",
                        "job-failed 6");
        assertThat(Events.of(cli, "--nodes", "n102", "--kind", "job-started"))
                .containsExactly("job-started 5", "job-started 6");
    }

    @ParameterizedTest
    @ValueSource(strings = {"condor_history-long.txt", "condor_history.json"})
    void aHistoryOfHtcondorHasAParallelJobsMachines(String name) {
        cli.run("record", "--log", Prerequisites.data("recorded/htcondor/" + name));

        assertThat(cli.run("changes").out())
                .contains("job 1.0 (openmpiscript) of alice was cancelled on cn[01-02].example.org");
    }

    @Test
    void sacctsTimesAreThoseOfTheUsersZoneUnlessTheyGiveOne() throws IOException {
        Path log = Files.writeString(folder.resolve("sacct.txt"), """
                JobID|State|Submit|Start|End
                1|FAILED|2026-07-01T10:00:00|2026-07-01T11:00:00|2026-07-01T12:00:00
                2|FAILED|2026-07-01T10:00:00+0000|2026-07-01T11:00:00+0000|2026-07-01T12:00:00+0000
                """);
        List<Long> ends = new ArrayList<>();

        LoggedEnds.read(log, SacctFormat.UNKNOWN, ZoneId.of("Europe/Berlin"), report -> ends.add(report.ended()));

        assertThat(ends)
                .map(Instant::ofEpochSecond)
                .containsExactly(Instant.parse("2026-07-01T10:00:00Z"), Instant.parse("2026-07-01T12:00:00Z"));
    }

    @Test
    void badInputIsRefusedWithItsCauseAndChangesNothing() throws IOException {
        Path stateless = Files.writeString(folder.resolve("short.txt"), "JobID|Submit|Start|End\n1|1|2|3\n");
        Path other = Files.writeString(folder.resolve("notes.txt"), "hello\n");
        Map<Path, String> before = Folders.contents(folder);

        Map.of(
                        List.<Object>of("record", "--log", stateless),
                        "short.txt:1: the column State is missing",
                        List.<Object>of("record", "--log", other),
                        "notes.txt: not a known log",
                        List.<Object>of("record", "--no-reading", "--keep-jobs", "6m"),
                        "less than a day",
                        List.<Object>of("record", "--once"),
                        "give --from",
                        List.<Object>of("changes", "--since", "2026-02-30"),
                        "is not a span",
                        List.<Object>of("changes", "--kind", "nodes"),
                        "is not one of")
                .forEach((words, cause) -> {
                    Outcome refused = cli.attempt(
                            (String) words.get(0),
                            words.subList(1, words.size()).toArray());
                    assertThat(refused.exit()).isEqualTo(2);
                    assertThat(refused.err()).contains(cause);
                });
        assertThat(Folders.contents(folder)).isEqualTo(before);
    }

    private static Map<String, Long> countByKind(List<String> events) {
        return events.stream().collect(Collectors.groupingBy(event -> event.split(" ", 2)[0], Collectors.counting()));
    }

    @Test
    void aDayWithoutAnEndDoesNotStopTheOthersAndABadLogStopsAll() throws IOException {
        Path log = Prerequisites.data("pbs/accounting_ncar.log");
        Path empty = Files.writeString(folder.resolve("20260301"), "");
        Path other = Files.writeString(folder.resolve("notes.txt"), "hello\n");
        Map<Path, String> before = Folders.contents(folder);

        assertThat(cli.attempt("record", "--keep-jobs", "400d", "--log", log, other)
                        .exit())
                .isEqualTo(2);
        assertThat(cli.attempt("record", "--log", log, folder.resolve("absent")).err())
                .contains("absent: no such file");
        assertThat(cli.attempt("record", "--log", empty).err()).contains("the log has no job that ended");
        assertThat(Folders.contents(folder)).isEqualTo(before);

        Outcome taken = cli.run("record", "--log", empty, log, "--keep-jobs", "forever");
        assertThat(taken.out()).contains("20260301: 0 ended jobs", "ncar.log: 4 ended jobs");
        assertThat(taken.err()).contains("ncar.log may be of another cluster").doesNotContain("too long ago");
    }

    @Test
    void sacctsOutputWithoutAHeadingIsReadByItsFormat() throws IOException {
        Path log = Files.writeString(
                folder.resolve("sacct.txt"),
                "1|DEADLINE|1772350000|1772350100|1772350100|None assigned\n2|FAILED|1772350000|1772350100|1772350200|n101\n");

        assertThat(cli.run("record", "--log", log, "--format", "jobid,state,submit,start,end,nodelist")
                        .err())
                .doesNotContain("another cluster");
        assertThat(cli.run("changes").out()).contains("job 1 missed its deadline", "job 2 failed on n101");
    }
}
