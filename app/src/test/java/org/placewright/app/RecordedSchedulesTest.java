package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.SeededWorkload;
import org.placewright.model.store.RevisionStore;
import org.placewright.model.workspace.Workspace;

/**
 * The engine gives the schedules in {@code src/test/schedules}, job for job. Where a change is meant to alter them,
 * {@code -Dplacewright.record=true} records them anew. Of the KTH trace, which is not ours to copy, only a digest is kept.
 */
class RecordedSchedulesTest {
    private static final Path RECORDED = Path.of("src/test/schedules");

    @TempDir
    Path folder;

    static Stream<Arguments> choices() {
        return Stream.of("fcfs", "greedy", "easy", "conservative")
                .flatMap(policy -> Stream.of("compact", "sets", "isolated", "first-fit")
                        .map(placement -> Arguments.of(policy, placement)));
    }

    @ParameterizedTest
    @MethodSource("choices")
    void aSeededWorkloadWithMemoryGpusAndFailures(String policy, String placement) throws IOException {
        String name = policy + "-" + placement;
        boolean sharesFairly = placement.equals("sets") || placement.equals("first-fit");
        Path workspace = CliWorkspace.ofYaml(
                        folder,
                        Files.readString(RECORDED.resolve("cluster.yaml")).replace("placewright: 1\n", "") + "policy: "
                                + policy + "\nplacement: " + placement + (sharesFairly ? "\nfairShare: 2h\n" : "\n"))
                .workspace();
        try (Workspace open = Workspace.open(workspace)) {
            assertRecorded("seeded/" + name, SeededWorkload.run(open, name.hashCode()));
        }
    }

    /** Every policy and every placement once, or all their pairs in the Maven profile {@code long}. */
    static Stream<Arguments> choicesForKth() {
        return Boolean.getBoolean("placewright.long")
                ? choices()
                : Stream.of(
                        Arguments.of("fcfs", "sets"),
                        Arguments.of("greedy", "first-fit"),
                        Arguments.of("easy", "compact"),
                        Arguments.of("conservative", "isolated"));
    }

    @ParameterizedTest
    @MethodSource("choicesForKth")
    void theKthTrace(String policy, String placement) throws IOException {
        Path cluster = folder.resolve("kth.yaml");
        Path jobs = folder.resolve("jobs.csv");
        Outcome.done("generate", "fat-tree", "--fanout", "5,5", "--cores", 4, "-o", cluster);
        Path trace = Prerequisites.data("traces/KTH-SP2.swf");
        // Isolation leaves so much of this small cluster idle that the queue grows without end, so it gets the first
        // weeks only.
        if (placement.equals("isolated") && policy.matches("easy|conservative")) {
            trace = Files.write(
                    folder.resolve("start.swf"), Files.readAllLines(trace).subList(0, 1_500));
        }
        Outcome.done("simulate", cluster, trace, "--policy", policy, "--placement", placement, "--jobs-csv", jobs);
        assertRecorded("kth/" + policy + "-" + placement, List.of(RevisionStore.digest(Files.readString(jobs))));
    }

    private static void assertRecorded(String name, List<String> lines) throws IOException {
        Path file = RECORDED.resolve(name + ".txt");
        if (Boolean.getBoolean("placewright.record")) {
            Files.createDirectories(file.getParent());
            Files.write(file, lines);
        }
        assertThat(lines).containsExactlyElementsOf(Files.readAllLines(file));
    }
}
