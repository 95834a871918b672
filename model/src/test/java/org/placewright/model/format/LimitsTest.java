package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Tag;
import org.placewright.model.format.exchange.ImportMessages;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.InputSizeGuard;
import org.placewright.model.format.io.Place;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.text.HostList;

/** What passes a limit is refused with it, and what stays within one is read. */
class LimitsTest {
    private static final Cluster ONE_NODE = Fixtures.yaml("nodes: [" + "a".repeat(60) + "]");

    @TempDir
    Path folder;

    static Stream<Arguments> clusters() {
        return Stream.of(
                Arguments.of("NodeName=r[1-9999]n[1-9999]", ":1: ", "2,097,152 names"),
                Arguments.of(
                        "SwitchName=a Switches=a[1-2000000]\nSwitchName=b Switches=b[1-2000000]",
                        ":2: ",
                        "2,097,152 links"),
                Arguments.of(
                        "PartitionName=DEFAULT Nodes=n[1-2000000]\n" + "PartitionName=p\n".repeat(40),
                        ":35: ",
                        "names in all"),
                Arguments.of(
                        "NodeSet=s Nodes=n[1-2000000]\n" + "PartitionName=p Nodes=s\n".repeat(40),
                        ":1: ",
                        "names in all"),
                Arguments.of("nodes: [a]\ntags: {t: {rule: 'n[1-9999999999]'}}", ":2: ", "2,097,152 names"),
                Arguments.of(
                        "nodes: [a]\ngenerator: {shape: hypercube, dimensions: 40, nodesPerSwitch: 1}",
                        ":2: ",
                        "1 to 17"),
                Arguments.of(
                        "switches: [a]\nlinks: [{from: a, to: b, fromPorts: [1-65535, 1-65535]}]",
                        ":2: ",
                        "65,535 ports"),
                Arguments.of("nodes: " + "[".repeat(5000), ":1: ", "limit of 32"),
                Arguments.of("name,switch\nn[1-9000],s[1-9000]", ":2: ", "names in all"),
                Arguments.of(
                        "PLACEWRIGHT_MACHINES = a\nX = a\n" + "X = $(X)$(X)\n".repeat(40),
                        ":19: ",
                        "65,536 characters"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("clusters")
    void anImportIsRefusedAtTheLineThatPassesALimit(String text, String line, String limit) {
        assertThatThrownBy(() -> Fixtures.imported(text + "\n"))
                .isInstanceOf(InputError.class)
                .hasMessageStartingWith("file0.conf" + line)
                .hasMessageContaining(limit);
    }

    static Stream<Arguments> jobs() {
        String requirements = "executable = a\nrequirements = ";
        return Stream.of(
                Arguments.of("\n#PBS -J 1-9999999999", "100,000 jobs"),
                Arguments.of("\n#SBATCH --array=" + "1-50000,".repeat(5000) + "1", "100,000 jobs"),
                Arguments.of("executable = a\nqueue 99999999", "100,000 jobs"),
                Arguments.of("executable = a\nrequest_cpus = $(a)\na = $(b)\nb = $(a)", "limit of 64"),
                Arguments.of("\n#PBS -l select=" + "1+".repeat(100_000) + "1", "100,000 chunks"),
                Arguments.of("\n#SBATCH -C " + "a&b|".repeat(5000) + "c", "limit of 90"),
                Arguments.of(requirements + "a+b-".repeat(5000) + "c", "limit of 90"),
                Arguments.of(requirements + "(".repeat(5000), "limit of 90"),
                Arguments.of(requirements + "regexp(\"((a{1000}){1000}){1,1000}\", Machine)", "100,000 characters"),
                Arguments.of(
                        requirements + "regexp(\"" + "(".repeat(30_000) + ")".repeat(30_000) + "\", Machine)",
                        "too intricate"),
                Arguments.of(
                        "x = " + "a".repeat(60_000) + "\nexecutable = " + "$(x)".repeat(15_000), "65,536 characters"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("jobs")
    void aJobIsRefusedAtTheLineThatPassesALimit(String text, String limit) {
        SourceFile script = new SourceFile(Path.of("job"), text + "\nqueue\n");
        assertThatThrownBy(() -> new JobScripts(ONE_NODE, "ann").read(script))
                .hasMessageStartingWith("job:2: ")
                .hasMessageContaining(limit);
    }

    @Test
    void aNodeCountsOnceHoweverOftenItIsListed() {
        Place place = new Place("file", 1);
        Consumer<InputSizeGuard> full = count ->
                Stream.of("n[1-2097152]", "n1[0-9]", "n7").forEach(list -> count.nodes(place, HostList.parse(list)));

        InputSizeGuard.take(full);

        assertThatThrownBy(() -> InputSizeGuard.take(
                        full.andThen(count -> count.nodes(new Place("file", 2), HostList.parse("n0")))))
                .hasMessage("file:2: a cluster holds at most 2,097,152 nodes");
    }

    @Test
    void rulesBuildOnRulesToAnyDepth() {
        Cluster chain = Fixtures.yaml("nodes: [a, b]\ntags:\n  t0: a\n  loop: {rule: loop | t0}\n"
                + IntStream.range(0, 3000)
                        .mapToObj(i -> "  t" + (i + 1) + ": {rule: t" + i + "}\n")
                        .collect(Collectors.joining()));

        assertThat(Fixtures.select(chain, "t3000")).isEqualTo("a");
        assertThat(chain.tags().stream()
                        .filter(tag -> Rules.isCircular(chain, tag))
                        .map(Tag::name))
                .containsExactly("loop");
    }

    @Test
    void aFileCannotBeIncludedOverAndOver() throws IOException {
        Files.writeString(folder.resolve("part"), "#".repeat(1 << 20));
        Path main = Files.writeString(folder.resolve("slurm.conf"), "Include part\n".repeat(5000));

        assertThatThrownBy(() -> Importer.read(List.of(SourceFile.read(main)), new ImportMessages()))
                .hasMessage(main + ":6: files that are included again add up to more than the limit of 4MB");
    }

    @Test
    void aLogIsReadUpToALineWithoutEnd() throws IOException {
        Path log = Files.writeString(folder.resolve("log"), "a\r\nb\r\rc\n" + "x".repeat(17 << 20));
        List<String> lines = new ArrayList<>();

        assertThatThrownBy(() -> SourceFile.eachLine(log, (line, place) -> lines.add(line)))
                .hasMessage(log + ":5: this line is longer than the limit of 16MB");
        assertThat(lines).containsExactly("a", "b", "", "c");
    }

    @Test
    void aLargeGzippedFileIsReadWhole() throws IOException {
        String text = "0123456789\n".repeat(1_600_000);
        Path file = folder.resolve("large.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }

        assertThat(SourceFile.read(file).text().equals(text)).isTrue();
    }

    /** The benchmark {@code growth} measures its time. */
    @ParameterizedTest
    @ValueSource(strings = {"plain", "🙂"})
    void aLongListOfNamesThatDoNotFoldIsReadWhole(String comment) {
        List<String> names =
                IntStream.range(0, 50_000).mapToObj(at -> "i-" + at + "x").toList();
        String text = "# " + comment + "\nnodes:\n  - names: " + String.join(",", names) + "\n";

        assertThat(Fixtures.yaml(text).nodes().names()).isEqualTo(names);
        assertThatThrownBy(() -> Fixtures.yaml(text + "    cores: many\n")).hasMessageContaining(":4: ");
    }
}
