package org.placewright.app.condor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.settings.PassthroughSettings;
import org.placewright.model.workspace.Location;

/** Verdicts on the saved output of HTCondor pools: their reasons, fixes and caveats. {@link CondorDifferentialTest} holds the matches to a real one. */
class CondorVerdictsTest {
    private static final Path RECORDED = Path.of("src/test/htcondor/recorded");
    private static final Path SLOTS = RECORDED.resolve("condor_status-long.txt.gz");

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            condor-static-slots     | cpus.sub   | TARGET.Cpus >= RequestCpus (RequestCpus = 2); their Cpus is 1 | request_cpus = 1,
            condor-static-slots     | memory.sub | TARGET.Memory >= RequestMemory (RequestMemory = 3072)         | request_memory = 2048MB
            condor-macros-too-early | items.sub  | RequestMemory = 65536                                         | request_memory = 16384MB
            condor-macros-too-early | later.sub  | RequestCpus = 32                                              | request_cpus = 8,
            """)
    void aJobThatFitsNoSlotNeverRuns(String name, String file, String reason, String fix) {
        Path inputs = Cases.copy(name, folder);
        JsonNode answer = imported(inputs.resolve("status.txt")).explain(inputs.resolve(file));

        assertThat(answer.get("verdict").asText()).isEqualTo("never");
        assertThat(answer.at("/reasons/0/message").asText()).contains(reason);
        assertThat(CliWorkspace.texts(answer.get("fixes")))
                .singleElement()
                .asString()
                .contains(fix)
                .endsWith("it starts now");
        assertThat(answer.get("warnings")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"bare.sub, 3", "comment.sub, 2"})
    void everyItemIsAJob(String file, int jobs) {
        Path inputs = Cases.copy("condor-queue-count", folder);
        Outcome answer = imported(inputs.resolve("status.txt")).run("explain", inputs.resolve(file));

        assertThat(answer.out()).startsWith("now").contains("the first of " + jobs + " jobs");
        assertThat(answer.err()).isEmpty();
    }

    @Test
    void aStaticSlotIsTakenWholeAndAPartitionableOneInRoundedAmounts() throws IOException {
        CliWorkspace statics =
                imported(Cases.copy("condor-static-slots", folder).resolve("status.txt"));
        statics.submit(job("request_memory = 1;queue 3"));
        assertThat(jobs(statics, "state")).containsExactly("running", "running", "queued");
        statics.run("cancel", "1_0");
        assertThat(jobs(statics, "state")).containsExactly("running", "running");

        // 5,400 MB become 5,504, so a third does not fit in 16,384.
        CliWorkspace partitioned =
                imported(Cases.copy("condor-queue-count", folder).resolve("status.txt"));
        partitioned.submit(job("request_memory = 5400;queue 3"));
        assertThat(jobs(partitioned, "state")).containsExactly("running", "running", "queued");
        assertThat(partitioned.verdict(job("request_memory = 5376;queue"))).isEqualTo("now w1");
    }

    @Test
    void eachJobOfAFileHasItsOwnRequestAndPriority() throws IOException {
        CliWorkspace site = imported(Cases.copy("condor-queue-count", folder).resolve("status.txt"));
        Path file = job("request_cpus = $(n);priority = $(p:0);+Seed = $(Process);queue n,p from (;6;9;6;6 5;6;)");

        assertThat(CliWorkspace.texts(site.explain(file).get("warnings")))
                .singleElement()
                .asString()
                .contains(" 1 can never run", "RequestCpus = 9");
        site.attempt("submit", file);
        assertThat(jobs(site, "state")).containsExactly("queued", "blocked", "queued", "running", "queued");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TARGET.Project == "bio"   |                              | START: TARGET.Project == "bio"    | set +Project = "bio", and it starts now
            RequestCpus >= 4          |                              | RequestCpus >= 4 (RequestCpus = 1) | set request_cpus = 4, and it starts now
            AcctGroup =?= "cms"       |                              | START: AcctGroup =?= "cms"        | set accounting_group = cms, and it starts now
            Cpus >= 2                 | requirements = Memory > 1e9  | their Memory is 16384             |
            Cpus >= 2                 |                              | START of its dynamic slot         |
            true                      | requirements = Arhc == "X86_64" | no slot has Arhc               | did you mean Arch? Then it starts now
            true                      | requirements = Machine == "w2" && Memory > 1 | their Machine is "w1" | drop Machine == "w2" from its requirements, and it starts now
            """)
    void theClauseThatFailsIsNamedWithWhatToChange(String start, String line, String reason, String fix)
            throws IOException {
        JsonNode answer = withPolicy(start).explain(job((line == null ? "" : line) + ";queue"));

        assertThat(answer.get("verdict").asText()).isEqualTo("never");
        assertThat(answer.at("/reasons/0/message").asText()).contains(reason);
        assertThat(CliWorkspace.texts(answer.at("/reasons/0/nodes"))).containsExactly("w1");
        assertThat(CliWorkspace.texts(answer.get("fixes")))
                .containsAll(Stream.ofNullable(fix).toList());
    }

    @Test
    void aPolicyHoldsForEachUserAndForAJobOfAnotherLanguage() throws IOException {
        CliWorkspace site = withPolicy("Owner == \"ann\"");
        site.submit("--sbatch", "-c2", "--user", "ann");
        site.attempt("submit", "--sbatch", "-c2", "--user", "bob");
        assertThat(jobs(site, "state")).containsExactly("running", "blocked");

        site.run("cluster", "set", "--placement", "compact");
        assertThat(caveats(site.explain("--sbatch", "-c2", "--user", "bob"))).containsExactly("START");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            KeyboardIdle > 900 |                                          | KeyboardIdle
            true               | requirements = userMap("a", Owner) == 1  | userMap()
            true               | request_memory = $ENV(SIZE)              | request_memory
            true               | concurrency_limits = matlab              | concurrency_limits
            true               | request_disk = 47G                       | Disk
            true               | universe = local                         | universe
            """)
    void whatCannotBeJudgedIsACaveatBesideTheFilesThatWereNotRead(String start, String line, String setting)
            throws IOException {
        JsonNode answer = withPolicy(start).explain(job((line == null ? "" : line) + ";queue"));

        assertThat(answer.get("verdict").asText()).isEqualTo("now");
        assertThat(caveats(answer))
                .containsExactlyInAnyOrder(setting, "condor_config_val -dump", "condor_config_val -negotiator -dump");
    }

    @Test
    void aJobThatMatchesOnlyWhatOtherJobsLeaveIsToldSo() throws IOException {
        CliWorkspace site = withPolicy("true");

        assertThat(caveats(site.explain(job("requirements = Cpus == 2;queue")))).contains("PartitionableSlot");
        assertThat(caveats(site.explain(job("requirements = Cpus == 9;queue")))).doesNotContain("PartitionableSlot");
    }

    @Test
    void aSavedConfigurationIsObeyedOrNamed() throws IOException {
        CliWorkspace site = imported(SLOTS, RECORDED.resolve("condor_config_val-dump.txt.gz"));
        assertThat(site.explain(job("requirements = Machine == \"gpu.example.org\";queue"))
                        .toString())
                .contains("\"never\"", "TARGET.TotalGPUs =?= undefined");

        JsonNode answer = site.explain(job("queue"));
        assertThat(answer.get("verdict").asText()).isEqualTo("now");
        assertThat(caveats(answer)).containsExactlyInAnyOrder("JOB_TRANSFORM_NAMES", "GROUP_NAMES");
        assertThat(site.verdict(job("queue 20001"))).isEqualTo("never");
    }

    @ParameterizedTest
    @CsvSource({"condor_status-long.txt.gz, condor_q-long.txt.gz", "condor_status.json.gz, condor_q.json.gz"})
    void capturedJobsHoldTheirGpusAndAreExplainedByTheirAds(String slots, String queue) throws IOException {
        CliWorkspace site = captured(RECORDED.resolve(slots), RECORDED.resolve(queue));

        assertThat(site.run("explain", "--job", "1.0@sub2.example.org").out())
                .startsWith("now: It has started already, on gpu.example.org.");
        assertThat(site.explain("--job", "7.0@head.example.org")
                        .at("/reasons/0/message")
                        .asText())
                .contains("no slot has HasTeapot");
        assertThat(site.verdict(job("request_gpus = 2;gpus_maximum_capability = 7.0;queue")))
                .isEqualTo("now gpu.example.org");
        Path titan = job("request_gpus = 1;require_gpus = DeviceName == \"TITAN RTX\";queue");
        assertThat(site.verdict(titan)).isEqualTo("later");
        assertThat(caveats(site.explain(titan))).contains("condor_userprio").doesNotContain("condor_q");
    }

    @Test
    void theFaultsOfHtcondorThatKeepAMatchedJobWaitingAreNamed() throws IOException {
        CliWorkspace site = imported(SLOTS);

        assertThat(caveats(site.explain(job("request_gpus = 1;require_gpus = ECCEnabled;queue"))))
                .contains("require_gpus");
        assertThat(caveats(site.explain(job("request_gpus = 1;require_gpus = ECCEnabled == true;queue"))))
                .doesNotContain("require_gpus");
        assertThat(caveats(site.explain(job("universe = parallel;machine_count = 3;queue"))))
                .contains("machine_count");
    }

    @Test
    void aPoolOfAnOldReleaseIsMatchedByItsOwnExpressions() throws IOException {
        CliWorkspace site = captured(Prerequisites.data("htcondor/status_long_partitionable.ads"));

        assertThat(site.verdict(job("request_cpus = 4;queue"))).startsWith("now");
        assertThat(site.verdict(job("request_cpus = 5;queue"))).isEqualTo("later");
        assertThat(site.verdict(job("request_cpus = 9;queue"))).isEqualTo("never");
    }

    @Test
    void slotsWithoutAListOfJobsSaySo() throws IOException {
        assertThat(caveats(captured(SLOTS).explain(job("queue")))).contains("condor_q");
    }

    @Test
    void likeMachinesShareOneEntryThatHasNothingOfTheMoment() throws IOException {
        Path idle = Outcome.imported(
                Files.createDirectory(folder.resolve("idle")),
                Prerequisites.data("recorded/htcondor/idle/condor_status-long.txt"));
        Path busy = Outcome.imported(
                Files.createDirectory(folder.resolve("busy")),
                Prerequisites.data("recorded/htcondor/two-schedds/condor_status-long.txt"));

        assertThat(slotsOf(busy)).hasSize(2).isEqualTo(slotsOf(idle));
    }

    private static Set<Map<String, String>> slotsOf(Path cluster) {
        return Location.of(cluster.toString()).load().nodes().list().stream()
                .map(node -> node.spec().passthrough().of(PassthroughSettings.Dialect.HTCONDOR_SLOTS))
                .collect(Collectors.toSet());
    }

    private CliWorkspace withPolicy(String start) throws IOException {
        Path status = Cases.copy("condor-queue-count", folder).resolve("status.txt");
        return imported(
                Files.writeString(status, Files.readString(status).replace("Start = true", "Start = " + start)));
    }

    private CliWorkspace imported(Path... files) {
        return read("import", files);
    }

    private CliWorkspace captured(Path... files) {
        return read("capture", files);
    }

    private CliWorkspace read(String command, Path... files) {
        Path workspace = folder.resolve(files[0].getParent().getFileName() + ".db");
        Outcome.done(Stream.of(Stream.of(command), Stream.of(files), Stream.of("-o", workspace))
                .flatMap(words -> words)
                .toArray());
        return new CliWorkspace(workspace);
    }

    /** A semicolon ends a line. */
    private Path job(String lines) throws IOException {
        return Files.writeString(folder.resolve("job.sub"), "executable = run.sh\n" + lines.replace(';', '\n') + "\n");
    }

    private static List<String> jobs(CliWorkspace site, String key) {
        return site.run("jobs", "--json").json().findValuesAsText(key);
    }

    private static List<String> caveats(JsonNode answer) {
        return answer.get("caveats").findValuesAsText("setting");
    }
}
