package org.placewright.app.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.model.workspace.Workspace;

/** The busy site of {@code data/recorded/slurm}, whose README has Slurm's own figures. */
class RecordedSlurmJobsTest {
    /** Each job's state, cores, memory, GPUs and reason. */
    private static final List<String> JOBS = """
            1 running 1 64000 0 null
            2 running 1 1000 4 null
            3 running 4 4000 4 null
            4 running 1 1000 4 null
            5 running 1 1000 2 null
            6 running 17 17000 0 null
            7 running 1 1000 0 null
            8 queued 1 1000 0 Licenses
            9 queued 1 1000 0 Dependency
            10 queued 1 1000 0 BeginTime
            11 running 1 1000 0 null
            12 queued 1 1000 0 QOSMaxJobsPerUserLimit
            13 running 16 16000 0 null
            14 queued 1 1000 0 AssocGrpCpuLimit
            15 held 1 1000 0 JobHeldUser
            16 running 4 4000 0 null
            17+0 running 2 2000 0 null
            17+1 running 4 4000 0 null
            19 queued 1 1000 0 BeginTime
            20 running 16 16000 0 null
            21 queued 2 2000 0 ReqNodeNotAvail
            22_1 running 1 1000 0 null
            22_2 running 1 1000 0 null
            22_[3-10%2] queued 1 1000 0 JobArrayTaskLimit
            """.lines().toList();

    private static final List<String> KEYS =
            List.of("externalId", "state", "cores", "memoryMiB", "gpus", "schedulerReason");

    @TempDir
    Path folder;

    private CliWorkspace capture(String version, String names) {
        CliWorkspace site = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done(Stream.concat(
                        Stream.of("capture", "-o", site.workspace()),
                        Stream.of(names.split(" ", -1))
                                .map(name -> Prerequisites.data("recorded/slurm/" + version + "/" + name)))
                .toArray());
        return site;
    }

    private static Map<String, JsonNode> jobs(CliWorkspace site) {
        return site.run("jobs", "--all", "--json")
                .json()
                .valueStream()
                .collect(Collectors.toMap(job -> job.get("externalId").asText(), job -> job));
    }

    private static Stream<String> figures(JsonNode job) {
        return KEYS.stream().map(key -> job.get(key).asText().split(",", -1)[0]);
    }

    static Stream<Arguments> fullListings() {
        return Stream.of("24.11", "26.05")
                .flatMap(
                        version -> Stream.of(
                                Arguments.of(
                                        version,
                                        "scontrol-nodes.txt scontrol-partitions.txt scontrol-reservations.txt scontrol-jobs-details.txt"),
                                Arguments.of(
                                        version,
                                        "scontrol-nodes.txt scontrol-partitions.txt scontrol-jobs.txt squeue.txt"),
                                Arguments.of(
                                        version,
                                        "scontrol-nodes.json scontrol-partitions.json scontrol-reservations.json squeue.json")));
    }

    @ParameterizedTest
    @MethodSource("fullListings")
    void aFullListingGivesSlurmsFigures(String version, String files) {
        CliWorkspace site = capture(version, files);
        Map<String, JsonNode> jobs = jobs(site);

        assertThat(jobs.values().stream().map(job -> figures(job).collect(Collectors.joining(" "))))
                .containsExactlyInAnyOrderElementsOf(JOBS);
        assertThat(jobs.keySet())
                .filteredOn(id -> jobs.get(id).get("request").asText().contains("exclusive"))
                // 26.05's JSON shows exclusive use only in the nodes that a job has.
                .containsExactlyInAnyOrderElementsOf(
                        version.equals("26.05") && files.endsWith("json") ? List.of("20") : List.of("19", "20"));
        assertThat(Stream.of("account", "qos", "priority")
                        .map(key -> jobs.get("20").get(key).asText()))
                .containsExactly("chem", "high", "5113");
        assertFreeAsInSlurm(site, true);
        try (Workspace workspace = Workspace.open(site.workspace())) {
            assertThat(workspace.jobs().unfinished("6").run().orElseThrow().shares())
                    .extracting(share -> share.node() + " " + share.cores())
                    .containsExactly("c02 16", "c03 1");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "24.11, squeue.txt",
        "24.11, squeue-wide.txt",
        "24.11, squeue-as-captured.txt",
        "26.05, squeue.txt",
        "26.05, squeue-wide.txt",
        "26.05, squeue-as-captured.txt"
    })
    void aPoorerListingGivesSlurmsFigureOrNone(String version, String listing) {
        CliWorkspace site = capture(version, "scontrol-nodes.txt scontrol-partitions.txt " + listing);
        Map<String, JsonNode> jobs = jobs(site);

        for (String line : JOBS) {
            List<String> expected = List.of(line.split(" ", -1));
            List<String> ours = figures(jobs.get(expected.get(0))).toList();
            IntStream.range(0, KEYS.size())
                    .forEach(at -> assertThat(ours.get(at))
                            .as(line)
                            .isIn(
                                    expected.get(at),
                                    KEYS.get(at).matches("cores|memoryMiB|gpus") ? "null" : expected.get(at)));
        }
        assertThat(jobs.keySet())
                .filteredOn(id -> jobs.get(id).get("request").asText().contains("exclusive"))
                .isSubsetOf("19", "20");
        assertFreeAsInSlurm(site, !listing.equals("squeue.txt"));
    }

    @ParameterizedTest
    @CsvSource({
        "24.11, scontrol-nodes.txt scontrol-partitions.txt",
        "26.05, scontrol-nodes.json scontrol-partitions.json"
    })
    void theNodesAloneSayWhatIsInUse(String version, String files) {
        CliWorkspace site = capture(version, files);
        JsonNode queues = site.run("status", "--json").json();

        assertThat(queues.findValuesAsText("freeCores")).containsExactly("192", "57");
        assertThat(queues.get(1).get("freeGpus").asInt()).isEqualTo(4);
        assertThat(site.verdict("--sbatch=-p batch -w c02")).isEqualTo("later");
    }

    private static void assertFreeAsInSlurm(CliWorkspace site, boolean hasTypes) {
        JsonNode queues = site.run("status", "--json").json();
        assertThat(queues.findValuesAsText("freeCores")).containsExactly("192", "57");
        assertThat(queues.get(0).get("reservedCores").asInt()).isEqualTo(12);
        assertThat(queues.get(1).get("freeGpus").asInt()).isEqualTo(4);
        assertThat(queues.get(1)
                        .get("gpuTypes")
                        .valueStream()
                        .map(type -> type.get("type").asText() + " " + type.get("free")))
                .containsExactly(
                        hasTypes ? "1g.5gb 4" : "1g.5gb null", hasTypes ? "3g.20gb 0" : "3g.20gb null", "a100 0");
        assertThat(site.verdict("--sbatch=-p batch -w c01 --mem=1 -t 1")).isEqualTo("later");
    }

    @ParameterizedTest
    @MethodSource("fullListings")
    void noWaitingJobIsSaidToStartNowAndEachWaitsForItsCause(String version, String files) {
        CliWorkspace site = capture(version, files);
        List<String> waiting = List.of("8", "9", "10", "12", "14", "15", "19", "21", "22_[3-10%2]");

        assertThat(waiting)
                .allSatisfy(id -> assertThat(site.verdict("--job", id)).isEqualTo("later"));
        assertThat(Stream.of("8", "12", "14", "15").map(jobs(site)::get))
                .allSatisfy(
                        job -> assertThat(job.get("estimatedStart").isNull()).isTrue());

        site.run("advance", "1h");
        assertThat(Stream.of("9", "10", "15")
                        .map(jobs(site)::get)
                        .map(job -> job.get("state").asText()))
                .containsExactly("queued", "queued", "held");
        site.run("advance", "2d");
        Map<String, JsonNode> later = jobs(site);
        assertThat(later.get("9").get("started").asLong())
                .isGreaterThanOrEqualTo(later.get("1").get("ended").asLong());
        assertThat(later.get("10").get("started").asLong()
                        - later.get("10").get("submitted").asLong())
                .isGreaterThanOrEqualTo(86_400);
        assertThat(later.get("15").get("state").asText()).isEqualTo("held");
    }
}
