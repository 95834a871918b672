package org.placewright.app;

import static java.nio.file.Files.readString;
import static java.nio.file.Files.writeString;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.scheduler.state.Reservation;
import org.placewright.model.site.Reading;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.LiveView;
import org.placewright.model.workspace.Snapshot;

/** The embedded engine keeps the real scheduler's reservations free. */
class SiteReservationsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"24.11", "26.05"})
    void aRecordedSitesReservationsAreKeptFreeAndTheirOwnJobsRunInThem(String version) throws IOException {
        CliWorkspace site = captured(version, "scontrol-reservations.json");

        JsonNode batch = site.run("status", "--json").json().get(0);
        assertThat(batch.get("freeCores").asInt()).isEqualTo(192);
        assertThat(batch.get("reservedCores").asInt()).isEqualTo(12);
        assertThat(site.verdict("--sbatch", "-w c16 -t 10")).isEqualTo("later");
        assertThat(site.verdict("--sbatch", "-w c09 -t 10")).isEqualTo("now c09");
        assertThat(site.explain("--sbatch", "-w c09 -t 4:00:00").get("reasons").toString())
                .contains("maintenance window 'repair'");
        assertThat(site.verdict("--sbatch", "--reservation=course -t 10", "--user", "cat"))
                .isEqualTo("now c16");
        assertThat(site.verdict("--sbatch", "--reservation=course -t 10", "--user", "ann"))
                .isEqualTo("never");
    }

    @Test
    void aNodeThatIsReservedByAReservationThatWasNotReadIsKeptFree() throws IOException {
        CliWorkspace site = captured("24.11");

        assertThat(site.explain("--sbatch", "-w c16 -t 10").get("reasons").toString())
                .contains("a reservation that was not read");

        capture(site, "--into", "24.11", "scontrol-reservations.json");
        assertThat(names(site)).containsExactly("course", "repair");
    }

    @Test
    void aCaptureReplacesTheSitesReservationsUnderTheUsersNamesAndKeepsTheUsersOwn() throws IOException {
        CliWorkspace site = captured("24.11", "scontrol-reservations.json");
        site.run("reserve", "add", "mine", "c09", "--for", "1h");
        site.run("node", "rename", "c16", "teaching");
        assertThat(site.run("reserve", "list").out()).contains("teaching");
        site.run("reserve", "delete", "course");
        assertThat(names(site)).containsExactly("repair", "mine");

        Path renamed = writeString(
                folder.resolve("later.json"),
                readString(Prerequisites.data("recorded/slurm/24.11/scontrol-reservations.json"))
                        .replace("\"repair\"", "\"power\""));
        Outcome.done("capture", renamed, "--into", site.workspace());

        assertThat(names(site)).containsExactly("course", "power", "mine");
        assertThat(site.verdict("--sbatch", "-w teaching -t 10")).isEqualTo("later");
        site.run("undo");
        assertThat(names(site)).containsExactly("repair", "mine");
    }

    @Test
    void theLiveViewHasThem() {
        Reading reading =
                Reading.saved(Stream.of("scontrol-nodes.txt", "scontrol-partitions.txt", "scontrol-reservations.json")
                        .map(name -> Prerequisites.data("recorded/slurm/24.11/" + name))
                        .toList());

        Snapshot live = new LiveView().show(Design.of(reading.cluster()), 1, reading, List.of());

        assertThat(live.reservations())
                .extracting(Reservation::label)
                .containsExactly("reservation 'course'", "maintenance window 'repair'");
    }

    @ParameterizedTest
    @CsvSource({
        "HOURLY, 5h, later",
        "HOURLY, 330m, now n1",
        "DAILY, 20d, later",
        "DAILY, 20d2h, now n1",
        "WEEKLY, 6d, now n1",
        "WEEKLY, 14d, later",
        "WEEKDAY, 4d, later",
        "WEEKDAY, 5d, now n1",
        "WEEKDAY, 7d, later",
        "WEEKEND, 4d, now n1",
        "WEEKEND, 5d, later",
        "MAINT, 1d, now n1"
    })
    void oneThatRepeatsComesBack(String flag, String wait, String verdict) throws IOException {
        CliWorkspace site =
                with("r: {%s, EndTime: '2026-06-01T12:20:00Z', Nodes: n1, Users: ann, Flags: " + flag + "}");

        site.run("advance", wait);

        assertThat(site.verdict("--sbatch", "-w n1 -t 10")).isEqualTo(verdict);
    }

    @Test
    void aWaitingJobStartsInTheFirstGapThatIsLongEnough() throws IOException {
        CliWorkspace site =
                with("r: {%s, EndTime: '2026-06-01T20:00:00Z', Nodes: 'n[1-2]', Users: ann, Flags: WEEKDAY}");
        site.submit("--sbatch", "-N1 -t 2-0");

        site.run("advance", "4d7h");
        assertThat(site.state(1)).isEqualTo("queued");
        site.run("advance", "1h");
        assertThat(site.state(1)).isEqualTo("running");
    }

    @Test
    void aJobThatIsTooLongForItsReservationStartsAndEndsWithIt() throws IOException {
        CliWorkspace site = with("r: {%s, EndTime: '2026-06-01T13:00:00Z', Nodes: n2, Users: ann, Flags: MAINT}");
        site.submit("--sbatch", "--reservation=r -t 5:00:00", "--user", "ann");
        assertThat(CliWorkspace.nodes(site.job(1))).isEqualTo("n2");

        site.run("advance", "1h");

        assertThat(site.state(1)).isNotEqualTo("running");
    }

    @Test
    void accountsLicencesAndPartsOfNodesAreRespected() throws IOException {
        CliWorkspace site = with("""
                chem: {%1$s, EndTime: '2026-06-02T12:00:00Z', Nodes: n1, Cores: n1=2, Accounts: science, Users: -bob}
                  solver: {%1$s, EndTime: '2026-06-02T12:00:00Z', Licenses: 'solver:2', Users: ann}
                associations:
                  science: {Parent: root}
                  chem: {Parent: science}
                  arts: {Parent: root}
                  chem/ann: {}
                  chem/bob: {}
                  arts/cat: {}""");

        assertThat(Stream.of("ann", "bob", "cat")
                        .map(user -> site.verdict("--sbatch", "--reservation=chem -t 10", "--user", user)))
                .containsExactly("now n1", "never", "never");
        assertThat(site.verdict("--sbatch", "--reservation=solver -t 10", "--user", "ann"))
                .isEqualTo("now n2");
        assertThat(site.verdict("--sbatch", "-w n1 -t 10")).isEqualTo("later");
    }

    @Test
    void aRenamedQueueIsRenamedInTheRules() throws IOException {
        CliWorkspace site = with("""
                r: {%s, EndTime: '2026-06-02T12:00:00Z', Nodes: n1, PartitionName: work}
                associations: {chem/ann/work: {MaxJobs: 2}}
                queues: {work: 'n[1-2]'}""");

        site.run("queue", "rename", "work", "batch");

        assertThat(site.run("describe", "--rules").out()).contains("chem/ann/batch: MaxJobs=2", "PartitionName=batch");
    }

    /** The clock starts at noon on a Monday, which {@code %s} makes a reservation's start. */
    private CliWorkspace with(String reservations) throws IOException {
        return CliWorkspace.of(
                folder,
                writeString(
                        folder.resolve("site.yaml"),
                        """
                placewright: 2
                nodes: [{names: 'n[1-2]', cores: 4}]
                readAt: '2026-06-01T12:00:00Z'
                reservations:
                """ + "  " + reservations.formatted("StartTime: '2026-06-01T12:00:00Z'") + "\n"));
    }

    private CliWorkspace captured(String version, String... more) {
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        capture(site, "-o", version, more);
        return site;
    }

    private static void capture(CliWorkspace site, String how, String version, String... more) {
        Outcome.done(Stream.concat(
                        Stream.of("capture", how, site.workspace()),
                        Stream.concat(
                                        Stream.of("scontrol-nodes.txt", "scontrol-partitions.txt", "squeue.json"),
                                        Stream.of(more))
                                .map(name -> Prerequisites.data("recorded/slurm/" + version + "/" + name)))
                .toArray());
    }

    private static List<String> names(CliWorkspace site) {
        return site.run("reserve", "list", "--json").json().findValuesAsText("name");
    }
}
