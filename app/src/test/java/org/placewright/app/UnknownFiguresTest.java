package org.placewright.app;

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
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

/** A figure is the scheduler's own, or is shown as unknown. */
class UnknownFiguresTest {
    @TempDir
    Path folder;

    private CliWorkspace captured(Path from, String... files) {
        Path out = folder.resolve("site.db");
        Outcome.done(Stream.of(Stream.of("capture"), Stream.of(files).map(from::resolve), Stream.of("-o", out))
                .flatMap(words -> words)
                .toArray());
        return new CliWorkspace(out);
    }

    private static List<String> values(JsonNode object, String... keys) {
        return Stream.of(keys).map(key -> object.get(key).asText()).toList();
    }

    @Test
    void aTotalOfWhichAPartIsUnknownIsUnknown() throws IOException {
        CliWorkspace site = CliWorkspace.ofYaml(folder, """
            nodes:
              - {names: a1, cores: 4, memory: 8GB}
              - {names: b1, cores: 4}
            queues:
              both: {nodes: "a1,b1", default: true}
              known: a1
            """);

        assertThat(values(site.run("describe", "--json").json(), "cores", "memoryMiB", "knownMemoryMiB"))
                .containsExactly("8", "null", "8192");
        assertThat(site.run("describe").out()).contains("memory unknown (8 GB on 1 of the nodes)");
        assertThat(site.run("status", "--json").json())
                .map(queue -> queue.get("freeMemoryMiB").asText())
                .containsExactly("null", "8192");
        assertThat(site.run("status").out()).containsPattern("both .* 8 +unknown ");

        site.run("drain", "b1");
        assertThat(values(site.run("status", "--json").json().get(0), "memoryMiB", "freeMemoryMiB"))
                .containsExactly("null", "8192");
    }

    @Test
    void aNodeOfUnknownUseIsNeitherIdleNorFree() {
        CliWorkspace site = captured(Cases.copy("slurm-node-states", folder), "26.05/sinfo-Nl.txt");

        assertThat(site.run("nodes", "--where", "state:idle").out().strip()).isEqualTo("d[1-2],n[06,09],s[1-2]");
        JsonNode queues = site.run("status", "--json").json();
        assertThat(values(
                        queues.get(0),
                        "queue",
                        "running",
                        "waiting",
                        "usedCores",
                        "freeCores",
                        "freeMemoryMiB",
                        "freeGpus"))
                .containsExactly("big", "null", "null", "null", "null", "null", "0");
        assertThat(values(queues.get(1), "queue", "usedCores", "freeCores")).containsExactly("burst", "0", "20");
        assertThat(site.run("nodes", "--where", "n08", "--long").out()).containsPattern("n08( +unknown){4}");
    }

    @Test
    void aTimeThatTheListingLacksIsUnknown() {
        CliWorkspace site = captured(Prerequisites.data("recorded/slurm/24.11"), "scontrol-nodes.txt", "squeue.txt");

        assertThat(site.run("jobs", "--json").json())
                .isNotEmpty()
                .allMatch(job -> job.get("submitted").isNull()
                        && job.at("/events/0/time").isNull());
        assertThat(site.run("jobs", "1").out()).contains("unknown submitted").containsPattern("Memory +unknown");
    }

    @ParameterizedTest
    @CsvSource({"24.11, scontrol-nodes.txt", "26.05, scontrol-nodes.json"})
    void theFiguresOfABusySlurmAreItsOwn(String version, String nodes) {
        CliWorkspace site = captured(
                Prerequisites.data("recorded/slurm/" + version),
                nodes,
                "scontrol-partitions.txt",
                "squeue.json",
                "scontrol-reservations.txt");

        JsonNode queues = site.run("status", "--json").json();
        // The 12 idle cores of c16 are reserved.
        assertThat(values(queues.get(0), "queue", "cores", "usedCores", "idleCores", "freeCores", "reservedCores"))
                .containsExactly("batch", "256", "64", "192", "192", "12");
        assertThat(values(queues.get(1), "queue", "idleCores", "freeCores", "usedGpus", "freeGpus"))
                .containsExactly("gpu", "57", "57", "14", "4");
        assertThat(queues.get(1).get("gpuTypes"))
                .map(type -> String.join(" ", values(type, "type", "used", "free")))
                .containsExactly("1g.5gb 0 4", "3g.20gb 2 0", "a100 12 0");
        assertThat(site.run("jobs", "--search", "account:phys qos:low", "--json")
                        .json())
                .map(job -> job.get("externalId").asText())
                .containsExactly("19");
    }
}
