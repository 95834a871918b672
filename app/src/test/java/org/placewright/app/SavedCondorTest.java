package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.CondorPool;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.check.Drift;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.workspace.Location;

/** What is read from the saved output of real HTCondor pools. {@code src/test/htcondor/record} shows what the recorded one held. */
class SavedCondorTest {
    private static final Path RECORDED = Path.of("src/test/htcondor/recorded");
    private static final Path SLOTS = RECORDED.resolve("condor_status-long.txt.gz");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"condor_status-long.txt.gz, condor_q-long.txt.gz", "condor_status.json.gz, condor_q.json.gz"})
    void everyKindOfJobAndMachineIsRead(String slots, String queue) {
        CliWorkspace site = captured(RECORDED.resolve(slots), RECORDED.resolve(queue));

        assertThat(jobs(site, "state", "user", "nodes", "cores", "memoryMiB", "gpus", "account", "priority"))
                .containsExactlyInAnyOrder(
                        "1.0@head running alice mpi1 2 2048 0 null 0",
                        "1.0@sub2 running bob gpu 1 1024 1 physics -5",
                        "2.0@head suspended alice mpi2 1 2048 0 null 0",
                        "2.0@sub2 running bob stopping 1 128 0 null 0",
                        "3.0@head running alice draining 2 128 0 null 0",
                        "4.0@head held alice  1 2048 0 null 0",
                        "5.0@head queued alice  1 1024 0 null 0",
                        "6.0@head blocked alice  1 1024 3 null 0",
                        "7.0@head blocked alice  1 1024 0 null 0",
                        "8.0@head running alice  0 0 0 null 0");
        assertThat(jobs(site, "schedulerReason")).contains("4.0@head submitted on hold at user's request");
        assertThat(jobs(site, "estimatedStart")).contains("5.0@head 4000000000", "7.0@head null");
        assertThat(site.run("health", "--json")
                        .json()
                        .get("nodes")
                        .valueStream()
                        .map(group -> values(group, "nodes", "state", "draining", "reason", "since")))
                .containsExactlyInAnyOrder(
                        "drained drained false firmware 1798569629",
                        "draining drained true bad fan 1798569629",
                        "gone down false absent: it no longer reports to the collector null",
                        "stopping drained true its condor_startd is shutting down null");
        // The owner's machine and mpi1's idle claim are not free.
        JsonNode status = site.run("status", "--json").json().get(0);
        assertThat(values(status, "freeCores", "freeMemoryMiB", "freeGpus")).isEqualTo("5 6144 2");
        assertThat(status.get("gpuTypes").valueStream().map(type -> values(type, "type", "total", "free")))
                .containsExactly("Tesla_V100-PCIE-16GB 2 2", "TITAN_RTX 1 0");
    }

    @Test
    void aJobThatWaitsByARuleOfHTCondorStaysWaiting() {
        CliWorkspace site = captured(SLOTS, RECORDED.resolve("condor_q-long.txt.gz"));

        site.run("advance", "1h");

        assertThat(jobs(site, "state")).contains("4.0@head held", "5.0@head queued", "7.0@head blocked");
    }

    @Test
    void onlyTheSitesOwnAttributesAreKept() {
        Cluster cluster = Reading.saved(List.of(SLOTS)).cluster();

        assertThat(cluster.tagSpellings()).containsExactly("totalview");
        assertThat(cluster.nodes().attributeNames())
                .filteredOn(
                        name -> !name.matches("Arch|Microarch|OpSys.*|\\w+Domain|Cpu(Family|Model|Cache).*|[Hh]as.+"))
                .containsExactly("Rack");
    }

    @Test
    void aPoolMadeFromAnExportReadsAsItsDesign() {
        Path inputs = Cases.copy("condor-readings-leak", folder);
        Path captured = Outcome.imported(folder, inputs.resolve("condor_status-long.txt"));

        Outcome.done("export", captured, "--to", "htcondor", "-o", folder.resolve("again"));

        assertThat(Drift.between(
                        Location.of(inputs.resolve("design.yaml").toString()).load(),
                        Location.of(captured.toString()).load()))
                .isEmpty();
        assertThat(folder.resolve("again").toFile().list())
                .containsExactlyInAnyOrder("leaf1.conf", "leaf2.conf", "leaf2_2.conf", "dedicated.policy", "mpi.sub");
    }

    @Test
    void aCommentAfterTheListOfMachinesNamesNone() throws IOException {
        Path edited = Files.writeString(folder.resolve("a.conf"), "PLACEWRIGHT_MACHINES = n[1-2] # checked\n");

        assertThat(Outcome.done("nodes", Outcome.imported(folder, edited)).out().strip())
                .isEqualTo("n[1-2]");
    }

    @Test
    void whatIsFreeIsWhatTheSlotsOffer() {
        Path inputs = Cases.copy("condor-free-resources", folder);

        CliWorkspace site =
                captured(inputs.resolve("condor_status-long.txt"), inputs.resolve("condor_q-attributes.txt"));

        assertThat(values(site.run("status", "--json").json().get(0), "freeCores", "freeGpus"))
                .isEqualTo("5 0");
        assertThat(jobs(site, "cores", "memoryMiB", "gpus")).contains("7.0 3 4096 2", "8.0 1 null null");
        assertThat(jobs(site, "estimatedStart")).contains("8.0 null");
    }

    @Test
    void jobsOfTwoScheddsWithOneIdStayApart() {
        Path inputs = Cases.copy("condor-two-schedds", folder);
        Path slots = inputs.resolve("condor_status-long.txt");

        assertThat(jobs(captured(slots, inputs.resolve("condor_q-attributes.txt")), "user", "nodes"))
                .contains("1.0 alice cn01,cn02", "1.0@sub2 bob cn03", "1.1@sub2 bob cn03")
                .hasSize(8);
        assertThat(jobs(captured(slots), "user", "nodes"))
                .containsExactlyInAnyOrder("1.0@head alice cn01,cn02", "1.0@sub2 bob cn03", "1.1@sub2 bob cn03");
    }

    @Test
    void aSilentScheddsComplaintIsAWarningEvenInTheMiddleOfALine() {
        Path workspace = folder.resolve("site.db");

        Outcome capture = Outcome.done("capture", SLOTS, RECORDED.resolve("condor_q-silent.txt.gz"), "-o", workspace);

        assertThat(capture.err()).contains("the schedd on sub2.example.org did not answer");
        assertThat(jobs(new CliWorkspace(workspace), "name", "state"))
                .contains("7.0 sleep blocked", "1.0@sub2  running")
                .hasSize(10);
    }

    @ParameterizedTest
    @CsvSource({"condor_status-long.txt.gz, TotalCpus", "condor_q-long.txt.gz, QDate"})
    void outputThatIsCutShortIsRefused(String recording, String lost) throws IOException {
        String text = SourceFile.read(RECORDED.resolve(recording)).text();
        Path cut = Files.writeString(folder.resolve("cut.txt"), text.substring(0, text.lastIndexOf("\n" + lost) + 1));

        assertThat(Outcome.of("capture", cut, "-o", folder.resolve("site.db")).err())
                .contains("cut.txt:", "no " + lost, "cut short");
    }

    @Test
    void emptyQueuesAreAListing() {
        Reading reading = Reading.saved(List.of(
                Prerequisites.data("recorded/htcondor/idle/condor_status-long.txt"),
                RECORDED.resolve("condor_q-empty.txt")));

        assertThat(reading.jobs()).isEmpty();
        assertThat(reading.output().listsJobs()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Cpus", "State"})
    void useThatTheSlotsDoNotGiveIsUnknown(String attribute) throws IOException {
        Path slots = Files.writeString(
                folder.resolve("slots.txt"),
                SourceFile.read(SLOTS).text().replaceAll("(?m)^" + attribute + " = .*\n", ""));

        assertThat(Reading.saved(List.of(slots)).nodes())
                .filteredOn(node -> node.name().startsWith("gpu"))
                .singleElement()
                .matches(node -> !node.inUse().knows(ResourceKind.CORES));
    }

    @Test
    void howAMachineIsDrainedDependsOnItsJobsTimeToFinish() throws IOException {
        SiteCommands commands = commands(
                SourceFile.read(SLOTS).text().replace("DrainReason = \"bad fan\"", "DrainReason = \"Defrag head\""));

        assertThat(commands.drain(List.of("desk", "drained", "gone", "stopping"), "fan")
                        .commands())
                .singleElement()
                .satisfies(idle -> assertThat(idle)
                        .startsWith("condor_drain")
                        .contains("-check")
                        .endsWith("desk.example.org"));
        assertThat(commands.drain(List.of("gpu"), "fan").text())
                .contains("condor_off -peaceful")
                .doesNotContain("condor_drain");
        assertThat(commands.drain(List.of("draining"), "fan").text().lines())
                .satisfiesExactly(
                        first -> assertThat(first).isEqualTo("condor_drain -cancel draining.example.org"),
                        second -> assertThat(second).startsWith("condor_drain -reason fan -check"));
        assertThat(commands.resume(List.of("stopping"), "").remarks())
                .anyMatch(remark -> remark.contains("only when its present jobs have finished"));
    }

    private SiteCommands commands(String slots) throws IOException {
        Reading reading = Reading.saved(List.of(Files.writeString(folder.resolve("slots.txt"), slots)));
        return Origin.of(reading.cluster()).commands(Connection.of(Scheduler.HTCONDOR, "", "", ""), reading);
    }

    private CliWorkspace captured(Path... files) {
        Path workspace = folder.resolve("of" + files.length + ".db");
        Outcome.done(Stream.of(Stream.of("capture"), Stream.of(files), Stream.of("-o", workspace))
                .flatMap(words -> words)
                .toArray());
        return new CliWorkspace(workspace);
    }

    private static List<String> jobs(CliWorkspace site, String... keys) {
        return site.run("jobs", "--json")
                .json()
                .valueStream()
                .map(job -> values(job, "externalId") + " " + values(job, keys))
                .toList();
    }

    private static String values(JsonNode object, String... keys) {
        return Stream.of(keys)
                .map(object::get)
                .map(value -> value.isArray() ? String.join(",", CliWorkspace.texts(value)) : value.asText())
                .collect(Collectors.joining(" "))
                .replace(CondorPool.DOMAIN, "");
    }
}
