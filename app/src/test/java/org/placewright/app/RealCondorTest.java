package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Sample;

/** Exports as HTCondor's own tools read them. None of these talks to a daemon. */
class RealCondorTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HYPERCUBE_12D")
    void htcondorReadsASample(Sample sample) throws IOException {
        Outcome.done("export", sample.id(), "--to", "htcondor", "-o", folder);
        Cluster cluster = sample.load();
        List<String> seen = new ArrayList<>();
        for (Path file : configurations()) {
            List<String> values = values(file, "PLACEWRIGHT_MACHINES", "NUM_CPUS", "STARTD_ATTRS");
            List<String> machines = HostList.expand(values.get(0));
            seen.addAll(machines);
            assertThat(cluster.nodes().stream(cluster.nodes().named(machines)))
                    .allMatch(node -> node.hardware().cores() == Integer.parseInt(values.get(1)));
            assertThat(values(file, Words.list(values.get(2)).toArray(String[]::new)))
                    .noneMatch(value -> value.contains("Not defined"));
            assertThat(Words.list(values.get(2))).contains("DedicatedScheduler", "ParallelSchedulingGroup");
        }
        assertThat(seen).containsExactlyInAnyOrderElementsOf(cluster.nodes().names());

        Files.writeString(folder.resolve("openmpiscript"), "#!/bin/sh\n");
        Files.writeString(folder.resolve("my_mpi_program"), "");
        String said = Processes.output(
                environment(configurations().get(0)),
                "env",
                "-C",
                folder.toString(),
                Prerequisites.program("condor_submit"),
                "-dry-run",
                "job.ad",
                "mpi.sub");
        assertThat(said).doesNotContain("WARNING", "ERROR");
        assertThat(Files.readString(folder.resolve("job.ad")))
                .contains("JobUniverse=11", "WantParallelSchedulingGroups=true")
                .contains(
                        sample == Sample.WHOLE_NODE_MPI
                                ? List.of("MinHosts=8", "RequestCpus=8")
                                : List.of("MinHosts="));
    }

    @Test
    void usersTextStaysTextAndNoTagBecomesAKnob() throws IOException {
        Path site = Files.writeString(folder.resolve("site.yaml"), """
            nodes: [{names: n1, attributes: {note: "$(LOG) $ENV(HOME) \\"x\\"\\nSTART = False"}}]
            tags: {start: n1, include: n1, m7.large: n1}
            """);
        Outcome.done("export", site, "--to", "htcondor", "-o", folder);
        List<String> values = values(configurations().get(0), "note", "START", "Site_start", "m7_large");
        assertThat(values).containsExactly("\"$(LOG) $ENV(HOME) \\\"x\\\"_START = False\"", "True", "True", "True");
        assertThat(Processes.output(
                        environment(configurations().get(0)),
                        Prerequisites.program("condor_config_val"),
                        "-eval",
                        "note"))
                .contains("$(LOG) $ENV(HOME)");
    }

    @Test
    void noKnobOfTheRealProgramCanBeSetByATag() throws IOException {
        Path empty = Files.writeString(folder.resolve("empty"), "");
        List<String> knobs = Processes.output(environment(empty), Prerequisites.program("condor_config_val"), "-dump")
                .lines()
                .filter(line -> line.matches("\\w+ =.*"))
                .map(line -> line.split(" ", 2)[0])
                .toList();
        Path site = Files.writeString(
                folder.resolve("site.yaml"), "nodes: [{names: n1, tags: ['" + String.join("','", knobs) + "']}]\n");
        Outcome.done("export", site, "--to", "htcondor", "-o", folder);
        assertThat(knobs).hasSizeGreaterThan(1000);
        assertThat(Words.list(values(configurations().get(0), "STARTD_ATTRS").get(0)))
                .hasSizeGreaterThan(1000)
                .filteredOn(knobs::contains)
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            memory: 2100TB | MB of memory, as on n1
            tags: [YOU_MUST_CHANGE_THIS_INVALID_CONDOR_CONFIGURATION_VALUE] | YOU_MUST_CHANGE
            """)
    void anExportThatWouldStopTheDaemonIsRefused(String setting, String cause) throws IOException {
        Path site = Files.writeString(folder.resolve("site.yaml"), "nodes: [{names: n1, " + setting + "}]\n");

        Outcome export = Outcome.of("export", site, "--to", "htcondor", "-o", folder);

        assertThat(export.err()).contains("HTCondor would refuse this export", cause);
        assertThat(configurations()).isEmpty();
    }

    private List<Path> configurations() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".conf"))
                    .sorted()
                    .toList();
        }
    }

    private static List<String> values(Path configuration, String... names) {
        return Processes.output(
                        environment(configuration),
                        Stream.concat(Stream.of(Prerequisites.program("condor_config_val")), Stream.of(names))
                                .toArray(String[]::new))
                .lines()
                .toList();
    }

    private static Map<String, String> environment(Path configuration) {
        return Map.of(
                "CONDOR_CONFIG",
                configuration.toString(),
                "_CONDOR_CONDOR_HOST",
                "127.0.0.1",
                "_CONDOR_NO_DNS",
                "True",
                "_CONDOR_DEFAULT_DOMAIN_NAME",
                "localhost",
                "_CONDOR_NETWORK_INTERFACE",
                "127.0.0.1");
    }
}
