package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.LargeInput;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.model.text.HostList;

/** Input past a limit is refused before it is built, which only a small heap can show. */
class SmallHeapTest {
    private static final String NEARLY_ALL = "[1-2000000]";
    private static final String TOO_MANY_NODES = "a cluster holds at most 2,097,152 nodes";

    @TempDir
    Path folder;

    private final List<String> commands = new ArrayList<>();
    private final List<String> expected = new ArrayList<>();

    /** Runs each argument as a command, with tabs between its words. */
    static final class Child {
        private Child() {}

        public static void main(String[] commands) {
            for (String command : commands) {
                Outcome outcome = Outcome.of((Object[]) command.split("\t", -1));
                System.out.println(outcome.exit() + " " + outcome.err().strip());
            }
        }
    }

    @Test
    void eachRefusalNamesItsPlaceAndItsLimit() throws IOException {
        refused(
                "range.conf",
                "NodeName=n[1-9999999999]",
                ":1: NodeName=: bad host list 'n[1-9999999999]': it holds more than the limit of 2,097,152 names");
        refused("self.conf", "Include self.conf", ":1: 'self.conf' includes itself");
        refused("two.conf", "NodeName=a" + NEARLY_ALL + "\nNodeName=b" + NEARLY_ALL, ":2: " + TOO_MANY_NODES);
        refused("two.yaml", "nodes:\n- a" + NEARLY_ALL + "\n- b" + NEARLY_ALL, ":3: " + TOO_MANY_NODES);
        refused("two.csv", "name,cores\na" + NEARLY_ALL + ",1\nb" + NEARLY_ALL + ",1", ":3: " + TOO_MANY_NODES);
        refused("nodes", "a" + NEARLY_ALL + " np=1\nb" + NEARLY_ALL + " np=1", ":2: " + TOO_MANY_NODES);
        refused(
                "links.yaml",
                "links:\n- from: a" + NEARLY_ALL + "\n  to: b" + NEARLY_ALL + "\nswitches: []",
                ":2: a fabric holds at most 2,097,152 links");
        refused(
                "tags.conf",
                "NodeName=n" + NEARLY_ALL + " Features=" + String.join(",", HostList.expand("f[1-40]")),
                ":1: up to here, the lists, tags, queues and sets hold more than the limit of 67,108,864 names in all");
        Path all = Cases.copy("limit-nodes-all", folder).resolve("all.conf");
        expect(
                all
                        + ":34: up to here, the lists, tags, queues and sets hold more than the limit of 67,108,864 names in all",
                "import",
                all,
                "--dry-run");
        expect(
                "the options: select: a job has at most 100,000 chunks",
                "explain",
                "cube-16",
                "--qsub",
                "-l select=100001:ncpus=1");
        Path records = LargeInput.PBSNODES.write(folder, HostList.MAX_NAMES + 1);
        expect(records + ":" + (4 * HostList.MAX_NAMES + 2) + ": " + TOO_MANY_NODES, "import", records, "--dry-run");
        Path bomb = bomb();
        expect(bomb + ": the file is larger than the limit of 256MB", "import", bomb, "--dry-run");
        expect(
                bomb + ": the file expands more than the limit of 200 times; unpack it first if it is a real log",
                "simulate",
                "cube-16",
                bomb);
        expect(
                "a fabric holds at most 2,097,152 links",
                "generate",
                "fat-tree",
                "--fanout",
                "4000,500",
                "--blocking",
                "0.25",
                "-o",
                folder.resolve("out.yaml"));

        assertThat(runInASmallHeap().lines()).containsSubsequence(expected);
    }

    @Tag("long")
    @ParameterizedTest
    @MethodSource("inputsThatGrowByNodes")
    void aFileWithOneNodeTooManyIsRefusedInEveryFormat(LargeInput input) throws IOException {
        Path file = input.write(folder, HostList.MAX_NAMES + 1);
        expect("", "import", file, "--dry-run");

        assertThat(runInASmallHeap()).startsWith("2 error: " + file + ":").contains("2,097,152");
    }

    @Tag("long")
    @Test
    void aClusterFileWithOneNodeTooManyIsRefusedWhenItIsOpened() throws IOException {
        Path file = LargeInput.YAML_ENTRIES.write(folder, HostList.MAX_NAMES + 1);
        expect(file + ":" + (2 * HostList.MAX_NAMES + 2) + ": " + TOO_MANY_NODES, "describe", file);

        assertThat(runInASmallHeap().lines()).containsSubsequence(expected);
    }

    static Stream<LargeInput> inputsThatGrowByNodes() {
        return Stream.of(LargeInput.values()).filter(LargeInput::growsByNodes);
    }

    private String runInASmallHeap() {
        Stream<String> java = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName());
        return Processes.output(Map.of(), Stream.concat(java, commands.stream()).toArray(String[]::new));
    }

    private void refused(String name, String text, String error) throws IOException {
        Path file = Files.writeString(folder.resolve(name), text + "\n");
        expect(file + error, "import", file, "--dry-run");
    }

    private void expect(String error, Object... command) {
        commands.add(Stream.of(command).map(String::valueOf).collect(Collectors.joining("\t")));
        expected.add("2 error: " + error);
    }

    /** Joined gzip files read as one, so a megabyte is packed only once. */
    private Path bomb() throws IOException {
        ByteArrayOutputStream member = new ByteArrayOutputStream();
        try (OutputStream packed = new GZIPOutputStream(member)) {
            packed.write((";".repeat(1023) + "\n").repeat(1024).getBytes(StandardCharsets.UTF_8));
        }
        Path bomb = folder.resolve("bomb.gz");
        try (OutputStream out = Files.newOutputStream(bomb)) {
            for (int i = 0; i < 300; i++) {
                member.writeTo(out);
            }
        }
        return bomb;
    }
}
