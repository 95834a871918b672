package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.site.Reading;

/** Busy servers of OpenPBS 23.06 and Torque 6.1.3, from the recordings that {@code src/test/recorded/README.md} describes. */
class PbsReadingTest {
    private static final Path PBS = Path.of("src/test/recorded/openpbs");
    private static final Path TORQUE = Path.of("src/test/recorded/torque");

    @TempDir
    Path folder;

    private String warnings = "";

    /** A copy that is older than its jobs, so that they decide the time of the reading. */
    private Path saved(Path recording, UnaryOperator<String> change) {
        try {
            Path copy = Files.writeString(
                    folder.resolve(recording.getFileName()), change.apply(Files.readString(recording)));
            return Files.setLastModifiedTime(copy, FileTime.fromMillis(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private CliWorkspace captured(Path recording, String names) {
        return captured(recording, names, text -> text);
    }

    private CliWorkspace captured(Path recording, String names, UnaryOperator<String> change) {
        CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
        warnings = Outcome.done(Stream.concat(
                                Stream.of("capture", "--force", "-o", cli.workspace()),
                                Stream.of(names.split(" ")).map(name -> saved(recording.resolve(name), change)))
                        .toArray())
                .err();
        return cli;
    }

    private static List<String> rows(JsonNode answer, String keys) {
        return answer.valueStream()
                .map(row -> Stream.of(keys.split(" "))
                        .map(key -> row.get(key).isArray()
                                ? String.join("+", CliWorkspace.texts(row.get(key)))
                                : row.get(key).asText())
                        .collect(Collectors.joining(" ")))
                .toList();
    }

    private static List<String> jobs(CliWorkspace cli) {
        return rows(cli.run("jobs", "--all", "--json").json(), "externalId state cores memoryMiB gpus nodes").stream()
                .map(String::strip)
                .toList();
    }

    private static JsonNode job(CliWorkspace cli, String id) {
        return cli.run("jobs", "--all", "--json")
                .json()
                .valueStream()
                .filter(job -> job.get("externalId").asText().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> use(CliWorkspace cli) {
        return rows(cli.run("nodes", "--json").json(), "name usedCores usedMemoryMiB usedGpus");
    }

    private static long local(String time) {
        return LocalDateTime.parse(time).atZone(ZoneId.systemDefault()).toEpochSecond();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pbsnodes-av.txt qstat-ft.txt", "pbsnodes-av.json qstat-ft.json"})
    void pbsGivesEachJobsStateAndAmounts(String files) {
        CliWorkspace cli = captured(PBS.resolve("busy"), files + " print-server.txt pbs_rstat-f.txt");

        assertThat(jobs(cli))
                .containsExactly(
                        "26.head running 2 4096 0 cn1",
                        "27.head running 4 7644 0 cn1+cn2",
                        "28.head running 10 40960 3 gpu1[0]+gpu1[1]",
                        "29.head running 1 1024 0 cn4",
                        "30.head running 1 null 1 gpu2+gpu2[0]+gpu2[1]",
                        "31.head suspended 2 2048 0 cn2",
                        "32[1].head completed 1 512 0",
                        "32[3].head running 1 512 0 cn2",
                        "32[5].head running 1 512 0 cn2",
                        "32[7].head queued 1 512 0",
                        "32[9].head queued 1 512 0",
                        "32[11].head queued 1 512 0",
                        "33.head held 1 null 0",
                        "34.head queued 1 null 0",
                        "35.head queued 1 null 0",
                        "36.head queued 1 null 0",
                        "37.head queued 16 32768 0",
                        "38[1].head held 1 null 0",
                        "38[2].head held 1 null 0",
                        "38[3].head held 1 null 0",
                        "39.head queued 1 null 0",
                        "40.head running 1 1024 0 cn5");
        assertThat(rows(cli.run("jobs", "--json").json(), "externalId account priority schedulerReason"))
                .contains(
                        "26.head chem 100 null",
                        "27.head null 0 null",
                        "28.head vision 0 null",
                        "37.head null 0 Insufficient amount of resource: ncpus");
        assertThat(job(cli, "32[7].head").get("estimatedStart").asLong()).isEqualTo(local("2026-12-30T04:28:57"));
    }

    /** The figures are resources_assigned, and all the cores of a vnode that is job-exclusive. */
    @ParameterizedTest
    @CsvSource({
        "busy,pbsnodes-av.txt print-server.txt qstat-ft.txt pbs_rstat-f.txt",
        "busy,pbsnodes-av.json qstat-ft.json",
        "busy,pbsnodes-av.txt qstat-f.txt",
        "busy,pbsnodes-av.txt",
        "busy,pbsnodes-av.json",
        "hidden,pbsnodes-av.txt print-server.txt print-sched.txt qstat-ft.txt pbs_rstat-f.txt"
    })
    void whatIsInUseOnAVnodeIsWhatPbsSays(String recording, String files) {
        assertThat(use(captured(PBS.resolve(recording), files)))
                .containsExactly(
                        "cn1 5 10240 0",
                        "cn2 3 2524 0",
                        "cn3 0 0 0",
                        "cn4 8 1024 0",
                        "cn5 4 8192 0",
                        "gpu1 0 0 0",
                        "gpu1[0] 8 32768 2",
                        "gpu1[1] 2 8192 1",
                        "gpu2 0 0 0",
                        "gpu2[0] 8 0 1",
                        "gpu2[1] 8 0 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pbsnodes-av-busy.txt qstat-f.txt", "pbsnodes-av-busy.json qstat-f.json"})
    void aJobThatCanNeverRunKeepsTheServersReason(String files) {
        CliWorkspace cli = captured(Prerequisites.data("recorded/openpbs/nested-sets"), files + " qmgr-print.txt");

        assertThat(rows(cli.run("jobs", "--json").json(), "externalId state cores memoryMiB schedulerReason"))
                .hasSize(8)
                .contains(
                        "14.pbsbox running 12 null null",
                        "15.pbsbox queued 32 null Not enough free nodes available",
                        "17.pbsbox blocked 68 null Can Never Run: Insufficient amount of resource: ncpus (R: 68 A: 64 T: 64)");
        assertThat(use(cli))
                .filteredOn(node -> !node.endsWith(" 4 0 0"))
                .containsExactly("n602 0 0 0", "n801 0 0 0", "n802 0 0 0", "pbsbox 0 0 0");
    }

    @Test
    void anOfflineNodeWithJobsIsDrainingSinceItsLastChange() {
        CliWorkspace cli = captured(PBS.resolve("busy"), "pbsnodes-av.txt");

        assertThat(rows(cli.run("nodes", "--json", "--where", "state:draining").json(), "name reason since"))
                .containsExactly("cn1 bad fan " + local("2026-12-29T18:29:00"));
    }

    @Test
    void aJobWaitsForItsHoldDependencyBeginTimeOrReservation() {
        CliWorkspace cli =
                captured(PBS.resolve("busy"), "pbsnodes-av.txt print-server.txt qstat-ft.txt pbs_rstat-f.txt");
        Supplier<List<String>> states = () -> jobs(cli).stream()
                .filter(job -> job.matches("3[3469].head .*"))
                .map(job -> job.split(" ", -1)[1])
                .toList();

        cli.run("advance", "4h");
        assertThat(states.get()).containsExactly("held", "queued", "queued", "queued");
        cli.run("advance", "2h");
        assertThat(states.get()).containsExactly("held", "queued", "running", "queued");
        cli.run("advance", "5h");
        assertThat(states.get()).containsExactly("held", "running", "running", "queued");
    }

    @Test
    void reservationsAreKeptFreeAndGoWhenTheServerHasNone() throws IOException {
        CliWorkspace cli =
                captured(PBS.resolve("busy"), "pbsnodes-av.txt print-server.txt qstat-ft.txt pbs_rstat-f.txt");

        assertThat(cli.run("reserve", "list").out().lines())
                .containsExactly(
                        "reservation 'R22', 2026-12-29 18:28:54 to 2026-12-30 14:28:54: cn5",
                        "reservation 'R23', 2026-12-31 00:28:46 to 2026-12-31 02:28:46: cn2",
                        "reservation 'S24', 2026-12-31 20:28:46 to 2026-12-31 21:28:46: cn1",
                        "reservation 'S24-2', 2027-01-01 20:28:46 to 2027-01-01 21:28:46: cn1",
                        "reservation 'S24-3', 2027-01-02 20:28:46 to 2027-01-02 21:28:46: cn1",
                        "maintenance window 'M25', 2027-01-07 02:28:46 to 2027-01-07 06:28:46: cn4,gpu1\\[[0-1]\\]");
        assertThat(cli.verdict("--qsub=-l select=1:ncpus=1:host=cn2,walltime=20:00:00"))
                .isEqualTo("now cn2");
        assertThat(cli.verdict("--qsub=-l select=1:ncpus=1:host=cn2,walltime=40:00:00"))
                .isEqualTo("later");

        Outcome.done("capture", "--into", cli.workspace(), saved(PBS.resolve("busy/pbsnodes-av.txt"), text -> text));
        assertThat(cli.run("reserve", "list").out()).contains("R23");
        Outcome.done(
                "capture",
                "--into",
                cli.workspace(),
                saved(PBS.resolve("busy/pbsnodes-av.txt"), text -> text.replaceAll(" +resv = .*\n", "")));
        assertThat(cli.run("reserve", "list").out()).doesNotContain("R23");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FREQ=WEEKLY;BYDAY=MO,TH;COUNT=3      | 2027-01-04 20:28 | 2027-01-07 20:28
            FREQ=WEEKLY;INTERVAL=2;COUNT=3       | 2027-01-14 20:28 | 2027-01-28 20:28
            FREQ=HOURLY;INTERVAL=5;COUNT=3       | 2027-01-01 01:28 | 2027-01-01 06:28
            """)
    void aStandingReservationHasEachOfItsTurns(String rule, String second, String third) {
        CliWorkspace cli = captured(
                PBS.resolve("busy"),
                "pbsnodes-av.txt qstat-ft.txt pbs_rstat-f.txt",
                text -> text.replace("FREQ=DAILY;COUNT=3", rule)
                        .replace("PBS_TZID=UTC", "PBS_TZID=" + ZoneId.systemDefault()));

        assertThat(cli.run("reserve", "list").out())
                .contains("'S24-2', " + second, "'S24-3', " + third)
                .doesNotContain("S24-4");
    }

    @Test
    void withoutItsJobsAnArrayIsOneWaitingJobAndThoseOnTheNodes() {
        assertThat(jobs(captured(PBS.resolve("busy"), "pbsnodes-av.txt qstat-f.txt")))
                .contains("32[].head queued 1 512 0", "32[3].head running 1 null null cn2", "38[].head held 1 null 0");
        assertThat(jobs(captured(TORQUE.resolve("busy"), "pbsnodes-a.txt qstat-f.txt")))
                .contains("5[].tq queued 1 null 0", "5[1].tq running 1 null null t2");
    }

    @Test
    void aJobOfAReservationThatWasNotReadStaysWaiting() {
        CliWorkspace cli = captured(PBS.resolve("busy"), "pbsnodes-av.txt print-server.txt qstat-ft.txt");
        cli.run("advance", "1h");

        assertThat(job(cli, "39.head").get("state").asText()).isEqualTo("queued");
        assertThat(warnings).contains("pbs_rstat -f");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pbsnodes-a.txt qstat-ft.txt", "pbsnodes-x.xml qstat-xt.xml"})
    void torqueGivesEachJobsStateAndAmounts(String files) {
        CliWorkspace cli = captured(TORQUE.resolve("busy"), files + " print-server.txt");

        assertThat(jobs(cli))
                .contains(
                        "0.tq running 2 4096 0 t1",
                        "1.tq running 4 4096 0 t1+t2",
                        "2.tq running 2 null 1 t2",
                        "4.tq suspended 2 null 0 t2",
                        "5[2].tq running 1 null 0 t2",
                        "5[3].tq held 1 null 0",
                        "6.tq held 1 null 0",
                        "7.tq queued 1 null 0",
                        "8.tq queued 1 null 0",
                        "9.tq queued 1 null 0",
                        "11.tq queued 6 null 0",
                        "12.tq cancelled 1 null 0",
                        "13.tq failed 1 null 0 t1");
        assertThat(use(cli)).containsExactly("t1 5 7168 0", "t2 5 null 1", "t3 8 null 0", "t4 0 0 0");
        assertThat(cli.run("nodes", "--where", "state:draining").out().strip()).isEqualTo("t1");
    }

    @Test
    void torquesGpusAreThoseOfItsGpuStatus() {
        Path nodes = Prerequisites.data("torque/pbsnodes_thinking.txt");

        assertThat(Reading.saved(List.of(nodes)).nodes().stream()
                        .mapToLong(node -> node.inUse().resources().amount(ResourceKind.GPUS))
                        .sum())
                .isEqualTo(Pattern.compile("gpu_state=(Exclusive|Shared)")
                        .matcher(SourceFile.read(nodes).text())
                        .results()
                        .count())
                .isPositive();
    }

    @Test
    void aListingThatLostItsIndentationOrTabsReadsAlike() {
        String files = "pbsnodes-av.txt print-server.txt qstat-ft.txt pbs_rstat-f.txt";
        List<String> clean = jobs(captured(PBS.resolve("busy"), files));

        assertThat(jobs(captured(PBS.resolve("busy"), files, text -> text.replaceAll("(?m)^[ \\t]+", ""))))
                .isEqualTo(clean);
        assertThat(jobs(captured(PBS.resolve("busy"), files, text -> text.replace("\t", "        "))))
                .isEqualTo(clean);
    }

    @Test
    void aListingThatIsCutShortIsRefused() {
        Path cut = saved(TORQUE.resolve("busy/qstat-ft.txt"), text -> text.substring(0, text.indexOf("    exec_host")));

        assertThat(Outcome.of("capture", TORQUE.resolve("busy/pbsnodes-a.txt"), cut, "-o", folder.resolve("cut.db"))
                        .err())
                .contains("qstat-ft.txt:1: ", "cut short");
    }

    @ParameterizedTest
    @CsvSource({
        "openpbs,pbsnodes-av.txt,6 running jobs are known only from the nodes,27.head running 4 null null cn1+cn2",
        "torque,pbsnodes-a.txt,4 running jobs are known only from the nodes,1.tq running 4 null null t1+t2"
    })
    void aServerThatHidesJobsIsSaidTo(String server, String nodes, String warning, String hiddenJob) {
        String files = nodes + " print-server.txt qstat-ft.txt";

        assertThat(jobs(captured(PBS.resolveSibling(server).resolve("hidden"), files)))
                .contains(hiddenJob);
        assertThat(warnings).contains("query_other_jobs", warning);
        captured(
                PBS.resolveSibling(server).resolve("busy"),
                files,
                text -> text.replace("query_other_jobs = True", "query_other_jobs = False"));
        assertThat(warnings).doesNotContain("those that wait");
    }

    @Test
    void aNodeThatIsExclusiveByItsSharingIsFreeWhenItsJobEnds() {
        CliWorkspace cli = captured(
                PBS.resolve("busy"),
                "pbsnodes-av.txt qstat-ft.txt",
                text -> text.replace("place = excl\n", "place = free\n"));

        assertThat(use(cli)).contains("cn4 8 1024 0");
        cli.run("advance", "25h");
        assertThat(use(cli)).contains("cn4 0 0 0");
    }

    /** The counts are those of the data's own list of sources. */
    @ParameterizedTest
    @CsvSource({
        "pbsnodes_a_qtop.txt,7587",
        "pbsnodes_breniac.txt,372",
        "pbsnodes_thinking.txt,106",
        "pbsnodes_x_goove.xml,2460"
    })
    void realSitesNodesGiveEveryRunningJob(String file, int count) {
        assertThat(Reading.saved(List.of(Prerequisites.data("torque/" + file))).jobs())
                .hasSize(count)
                .allMatch(job -> !job.nodes().isEmpty());
    }
}
