package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.check.Drift;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.site.Connection;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.workspace.Location;

/**
 * The case {@code slurm-node-states} is the output of real controllers on its {@code nodes.conf}, in UTC. Jobs ran on n01, n03, n07
 * and n08. Then n01 and n02 were drained, n03 and n04 set to fail, and n05 set down.
 */
class SlurmNodesTest {
    @TempDir
    Path folder;

    private Path states;

    @BeforeEach
    void copyTheRecordings() {
        states = Cases.copy("slurm-node-states", folder);
    }

    private Path read(String command, Path from, String files, Object... more) {
        Path out = folder.resolve("site.db");
        Outcome.done(Stream.of(
                        Stream.of(command),
                        Stream.of(files.split(" ", -1)).map(from::resolve),
                        more.length == 0 ? Stream.of("-o", out, "--force") : Stream.of(more))
                .flatMap(words -> words)
                .toArray());
        return out;
    }

    private static String select(Object cluster, String selection) {
        return Outcome.done("nodes", cluster, "--where", selection).out().strip();
    }

    private static JsonNode node(Object cluster, String name) {
        return Outcome.done("nodes", cluster, "--where", name, "--json").json().get(0);
    }

    private String exported(Object cluster) throws IOException {
        Outcome.done("export", cluster, "--to", "slurm", "-o", folder.resolve("export"), "--force");
        return Files.readString(folder.resolve("export/nodes.conf"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "22.05/scontrol-nodes.txt",
                "24.11/scontrol-nodes.txt",
                "26.05/scontrol-nodes-future.txt",
                "26.05/scontrol-nodes.json",
                "22.05/sinfo-format.txt",
                "24.11/sinfo-format.txt",
                "26.05/sinfo-format.txt",
                "26.05/sinfo.txt 26.05/sinfo-R.txt"
            })
    void everyListingTellsDrainingFromDrainedWithWhoAndWhen(String files) {
        Path site = read("capture", states, files);

        assertThat(select(site, "state:draining")).isEqualTo("n[01,03]");
        assertThat(select(site, "state:drained")).isEqualTo("n[01-04]");
        assertThat(select(site, "state:down & !state:future")).isEqualTo("n05");
        JsonNode fan = Outcome.done("health", site, "--json")
                .json()
                .get("nodes")
                .valueStream()
                .filter(group -> CliWorkspace.texts(group.get("nodes")).equals(List.of("n01")))
                .findFirst()
                .orElseThrow();
        assertThat(Stream.of("state", "draining", "reason", "by")
                        .map(key -> fan.get(key).asText()))
                .containsExactly("drained", "true", "fan [slot 2]", "root");
        assertThat(Instant.ofEpochSecond(fan.get("since").asLong())
                        .atZone(files.endsWith(".json") ? ZoneOffset.UTC : ZoneId.systemDefault())
                        .toLocalDateTime())
                .isBetween(LocalDateTime.parse("2026-12-29T18:35:59"), LocalDateTime.parse("2026-12-29T18:36:21"));
    }

    @Test
    void whoAndWhenReachNoDesignAndMakeNoStepOfTheirOwn() throws IOException {
        Path site = read("capture", states, "26.05/scontrol-nodes.txt 26.05/scontrol-partitions.txt");
        String history = Outcome.done("history", site).out();
        read("capture", states, "26.05/scontrol-nodes.txt 26.05/scontrol-partitions.txt", "--into", site);
        Outcome.done("import", site, "-o", folder.resolve("site.yaml"));

        assertThat(Outcome.done("history", site).out()).isEqualTo(history);
        assertThat(Files.readString(folder.resolve("site.yaml")) + exported(site))
                .doesNotContain("root", "fan", "DRAIN");
    }

    @ParameterizedTest
    @CsvSource({"ann@example.org@1798568469, ann@example.org, 1798568469", "ann@Ystday 12:00, ann, null"})
    void aTimeInAnotherFormatIsReadOrUnknown(String suffix, String by, String since) throws IOException {
        Path listing = states.resolve("24.11/scontrol-nodes.txt");
        Files.writeString(listing, Files.readString(listing).replace("root@2026-12-29T18:35:59", suffix));

        JsonNode node = node(read("capture", states, "24.11/scontrol-nodes.txt"), "n02");

        assertThat(Stream.of("reason", "by", "since").map(key -> node.get(key).asText()))
                .containsExactly("bad DIMM", by, since);
    }

    /** The states are in the spelling of Slurm's node_state_string_complete. */
    @ParameterizedTest
    @CsvSource({
        "IDLE+PLANNED, up, now",
        "IDLE+COMPLETING, up, now",
        "IDLE+POWER_DOWN, up, now",
        "IDLE+REBOOT_REQUESTED, up, now",
        "IDLE+POWERED_DOWN, up, now",
        "IDLE+NOT_RESPONDING+POWERING_UP, up, now",
        "IDLE+POWERING_DOWN, up, later",
        "IDLE+BLOCKED, up, later",
        "UNKNOWN, up, later",
        "IDLE+NOT_RESPONDING, down, later",
        "DOWN+REBOOT_ISSUED, down, later",
        "IDLE+DRAIN+INVALID_REG, drained, later",
        "IDLE+DRAIN+NOT_RESPONDING, drained, later",
        "DOWN+DRAIN, down, later"
    })
    void aNodeTakesJobsInTheStatesInWhichSlurmGivesItAny(String shown, String state, String verdict)
            throws IOException {
        Path listing = states.resolve("24.11/scontrol-nodes.txt");
        Files.writeString(listing, Files.readString(listing).replace("State=IDLE ", "State=" + shown + " "));

        Path site = read("capture", states, "24.11/scontrol-nodes.txt");

        assertThat(node(site, "n06").get("state").asText()).isEqualTo(state);
        assertThat(node(site, "n06").get("freeCores").asInt()).isEqualTo(verdict.equals("now") ? 4 : 0);
        assertThat(new CliWorkspace(site).verdict("--sbatch=-p big -w n06")).startsWith(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"nodes.conf", "22.05/scontrol-nodes.txt", "24.11/scontrol-nodes.txt", "26.05/scontrol-nodes.json"
            })
    void reservedCoresAndMemoryAreNotHandedOutAndComeBackInAnExport(String file) throws IOException {
        Path site = read("import", states, file);
        String first = exported(site);
        Outcome.done("import", folder.resolve("export/nodes.conf"), "-o", folder.resolve("again.yaml"));

        for (Object cluster : List.of(site, folder.resolve("again.yaml"))) {
            assertThat(select(cluster, "cores=12 & memory=6000MB")).isEqualTo("s1");
            assertThat(select(cluster, "cores=10 & memory=8000MB")).isEqualTo("s2");
        }
        assertThat(first)
                .contains(
                        "NodeName=s1 CPUs=16 RealMemory=8000 ",
                        "NodeName=s2 CPUs=16 RealMemory=8000 ",
                        "MemSpecLimit=2000");
        assertThat(exported(folder.resolve("again.yaml")).lines().filter(line -> line.startsWith("NodeName=s")))
                .isNotEmpty()
                .allMatch(first::contains);
    }

    /** The figures are the CPUEfctv of Slurm 22.05, 24.11 and 26.05, which agree. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CpuSpecList=0; 14",
                "CPUs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CoreSpecCount=2; 6",
                "CPUs=8 Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CpuSpecList=0-2; 5",
                "CPUs=16 CoreSpecCount=3 MemSpecLimit=9000; 13",
                "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CoreSpecCount=3 CpuSpecList=0-1; 14",
                "Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 CoreSpecCount=8; 14"
            })
    void theReserveIsWhatSlurmMakesOfItsSettings(String settings, int cores) throws IOException {
        Files.writeString(folder.resolve("one.conf"), "NodeName=a RealMemory=8000 " + settings + "\n");

        assertThat(select(read("import", folder, "one.conf"), "memory=8000MB & cores=" + cores))
                .isEqualTo("a");
    }

    @Test
    void aJobCannotHaveWhatIsReserved() throws IOException {
        CliWorkspace site =
                new CliWorkspace(read("import", Cases.copy("reserved-cores-and-memory", folder), "slurm.conf"));

        assertThat(site.verdict("--sbatch=-N1 -n16 --mem=1G")).isEqualTo("never");
        assertThat(site.verdict("--sbatch=--mem=62000")).isEqualTo("never");
        assertThat(site.verdict("--sbatch=-N1 -n14 --mem=60000")).startsWith("now");

        Outcome.done("node", site.workspace(), "set", "n1", "--cores", "30", "--memory", "100000MB");
        Outcome.done("node", site.workspace(), "set", "n2", "--cores", "16", "--memory", "64000MB");
        assertThat(exported(site.workspace()))
                .contains("NodeName=n1 CPUs=32 RealMemory=104000 ", "NodeName=n2 CPUs=16 RealMemory=64000 ");
    }

    @Test
    void aClusterFileOfTheFirstReleaseExportsItsOwnAmountsUntilAndAfterItIsImportedAgain() throws IOException {
        Path file = Files.writeString(folder.resolve("old.yaml"), """
            placewright: 1
            name: old
            nodes:
              - names: n[1-2]
                cores: 16
                memory: 64000MB
                kept:
                  slurm: {CoresPerSocket: 8, CpuSpecList: "7,15", MemSpecLimit: 4000, Sockets: 2}
            """);
        assertThat(exported(file)).contains("CPUs=16 RealMemory=64000 ");

        read("import", Cases.copy("reserved-cores-and-memory", folder), "slurm.conf", "--into", file);

        assertThat(select(file, "cores=14 & memory=60000MB")).isEqualTo("n[1-2]");
        assertThat(exported(file)).contains("CPUs=16 RealMemory=64000 ");
    }

    @Test
    void cloudNodesThatTheListingHidesTakeJobs() {
        Path site = folder.resolve("c.yaml");
        read("import", Cases.copy("hidden-cloud-nodes", folder), "nodes.txt partitions.txt", "-o", site);

        assertThat(Outcome.done("check", site, "--json").json()).isEmpty();
        assertThat(select(site, "state:cloud & cores=8")).isEqualTo("d[1-4]");
        assertThat(Outcome.done("explain", site, "--sbatch=-N4").out()).startsWith("now");
        assertThat(Outcome.done("export", site, "--to", "slurm", "-o", folder.resolve("export"))
                        .err())
                .contains("their lines are a guess", "d[1-4]");
    }

    @Test
    void aNodeThatALaterSlurmHidesIsAFutureOne() {
        Path site = read("capture", states, "24.11/scontrol-nodes.txt 24.11/scontrol-partitions.txt");

        assertThat(select(site, "state:future & state:down & cores=2 & memory=4000MB"))
                .isEqualTo("f[1-2]");
        assertThat(select(site, "state:powered-down & state:cloud & state:idle"))
                .isEqualTo("d[1-2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nodes.conf", "26.05/scontrol-nodes-future.txt 26.05/scontrol-partitions.txt"})
    void aHiddenNodeStaysAsItIsKnown(String first) throws IOException {
        Path site = read("import", states, first);

        read("capture", states, "22.05/scontrol-nodes.txt 22.05/scontrol-partitions.txt", "--into", site);

        assertThat(select(site, "tag:burst & state:cloud & memory=16000MB")).isEqualTo("d[1-2]");
        assertThat(select(site, "state:future & state:down")).isEqualTo("f[1-2]");
        assertThat(exported(site)).doesNotContain("guess");
    }

    @Test
    void aListingOfAFewNodesDoesNotPutTheRestOutOfUse() {
        Path site = read(
                "import",
                Prerequisites.data("recorded/slurm/26.05/several-topologies"),
                "scontrol-nodes.txt scontrol-partitions.txt");

        assertThat(select(site, "state:up & cores=4 & memory=8000MB")).isEqualTo("n[01-16]");
        assertThat(node(site, "s1").get("cores").asInt()).isEqualTo(12);
    }

    @Test
    void aHiddenNodeIsNoDifferenceFromTheDesignAndIsNotChanged() {
        Cluster design =
                Location.of(read("import", states, "nodes.conf").toString()).load();
        Reading reading = Reading.saved(
                List.of(states.resolve("22.05/scontrol-nodes.txt"), states.resolve("22.05/scontrol-partitions.txt")));

        assertThat(Drift.between(design, reading.cluster())).isEmpty();
        SiteCommands commands =
                Origin.of(design).commands(new Connection(Scheduler.SLURM, "", "", "", Map.of()), reading);
        assertThatThrownBy(() -> commands.applyTags(design)).hasMessageContaining("already have the design's tags");
        assertThatThrownBy(() -> commands.drain(List.of("d1"), "fan")).hasMessageContaining("does not list d1");
    }

    @Test
    void anUnknownDefaultQueueIsAssumedUntilAFileTellsIt() throws IOException {
        Path inputs = Cases.copy("default-queue-unknown", folder);
        Path site = read("import", inputs, "nodes.txt");

        JsonNode answer = new CliWorkspace(site).explain("--sbatch=-N1");
        assertThat(answer.get("verdict").asText()).isEqualTo("now");
        assertThat(answer.get("caveats").findValuesAsText("message"))
                .contains("it is not known which queue is the default; 'a' is assumed");
        assertThat(Outcome.done("check", site).out())
                .contains("default-queue-unknown")
                .doesNotContain("refused");
        assertThat(exported(site)).doesNotContain("Default=YES");

        read("import", inputs, "slurm.conf", "--into", site);
        assertThat(Outcome.done("check", site).out()).doesNotContain("default-queue-unknown");
    }

    @ParameterizedTest
    @ValueSource(strings = {"26.05/sinfo.txt", "26.05/sinfo-l.txt", "26.05/sinfo-Nl.txt"})
    void sinfoGivesTheDefaultQueueAndChangesNothingThatItDoesNotShow(String table) {
        Path site = read("import", states, "26.05/scontrol-nodes-future.txt");
        assertThat(new CliWorkspace(site).verdict("--sbatch=-w d1")).isEqualTo("never");

        read("import", states, table, "--into", site);

        assertThat(new CliWorkspace(site).verdict("--sbatch=-w d1")).isEqualTo("now d1");
        assertThat(select(site, "tag:burst & cores=8 | queue:later | cores=12 & memory=6000MB"))
                .isEqualTo("d[1-2],f[1-2],s1");
    }

    @Test
    void anInventoryWithSomeOfSinfosHeadingsKeepsItsOtherColumns() throws IOException {
        Files.writeString(folder.resolve("racks.csv"), "NODELIST;CPUS;MEMORY;RACK\na[1-2];8;64GB;r1\n");

        assertThat(select(read("import", folder, "racks.csv"), "cores=8 & memory=64GB"))
                .isEqualTo("a[1-2]");
    }

    @Test
    void aSummaryOfUnlikeNodesGivesNoneOfThemTheLeastSize() {
        Outcome imported = Outcome.done("import", states.resolve("24.11/sinfo.json"), "-o", folder.resolve("c.yaml"));

        assertThat(imported.err()).contains("does not give the CPUs of n06,s[1-2]");
        assertThat(select(folder.resolve("c.yaml"), "cores=4")).isEqualTo("n[01-05,07-09]");
    }

    @Test
    void aLiveSlurmGivesItsFutureNodesAndItsOwnTimes() throws IOException {
        try (SlurmSandbox slurm = SlurmSandbox.start(
                SlurmSandbox.configured(folder.resolve("slurm"), Files.readString(states.resolve("nodes.conf"))))) {
            slurm.run("scontrol", "update", "NodeName=n02", "State=DRAIN", "Reason=bad DIMM");
            Path site = folder.resolve("live.db");

            assertThat(Outcome.done(slurm.reachedAs("ann", "capture", "-o", site))
                            .err())
                    .doesNotContain("leaves out");

            assertThat(select(site, "state:future & cores=2")).isEqualTo("f[1-2]");
            JsonNode own = Outcome.parse(slurm.run("scontrol", "--json", "show", "node", "n02"))
                    .at("/nodes/0");
            assertThat(node(site, "n02").get("since")).isEqualTo(own.at("/reason_changed_at/number"));
            assertThat(node(site, "n02").get("by")).isEqualTo(own.get("reason_set_by_user"));
        }
    }
}
