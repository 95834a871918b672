package org.placewright.app.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.reference.ReferenceSimulator.Started;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

/** The {@link ReferenceSimulator} must give each trace's known answer, and {@code simulate} must start every job when it does. */
class ReferenceReplayTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"easy, 6835, 92.7", "fcfs, 353776, 6815"})
    void kth(String policy, double meanWait, double meanSlowdown) throws IOException {
        Path trace = Prerequisites.data("traces/KTH-SP2.swf");
        List<Started> reference = ReferenceSimulator.replay(trace, 100, policy.equals("easy"));
        hasTheKnownAnswer(reference, 28_481, meanWait, meanSlowdown);
        assertThat(simulateAgrees(reference, fatTree("5,5", 4), trace, policy)
                        .get("skipped")
                        .asInt())
                .isEqualTo(8);
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"easy, 22183, 207.3", "fcfs, 174627, 2680"})
    void ricc(String policy, double meanWait, double meanSlowdown) throws IOException {
        Path trace = Prerequisites.data("traces/RICC-2010-2.swf.gz");
        List<Started> reference = ReferenceSimulator.replay(trace, 8192, policy.equals("easy"));
        hasTheKnownAnswer(reference, 447_784, meanWait, meanSlowdown);
        simulateAgrees(reference, fatTree("16,8,8", 8), trace, policy);
    }

    /** The known answers are rounded: the wait to a second, and the slowdown to three or four digits. */
    private static void hasTheKnownAnswer(List<Started> reference, int jobs, double wait, double slowdown) {
        assertThat(reference.size()).isEqualTo(jobs);
        assertThat(meanWait(reference)).isCloseTo(wait, within(0.5));
        assertThat(meanSlowdown(reference)).isCloseTo(slowdown, within(slowdown < 1000 ? 0.05 : 0.5));
    }

    private JsonNode simulateAgrees(List<Started> reference, Path cluster, Path trace, String policy)
            throws IOException {
        Path csv = folder.resolve("jobs.csv");
        JsonNode answer = Outcome.done("simulate", cluster, trace, "--policy", policy, "--jobs-csv", csv, "--json")
                .json();
        Map<Long, Long> starts;
        try (Stream<String> rows = Files.lines(csv)) {
            starts = rows.skip(1)
                    .map(row -> row.split(",", 4))
                    .collect(Collectors.toMap(row -> Long.valueOf(row[0]), row -> Long.valueOf(row[2])));
        }
        assertThat(starts.size()).isEqualTo(reference.size());
        assertThat(reference.stream()
                        .filter(one -> starts.getOrDefault(one.job().id(), -1L) != one.start())
                        .findFirst())
                .as("the first job that starts at another time")
                .isEmpty();
        assertThat(answer.get("meanWaitSeconds").asDouble()).isCloseTo(meanWait(reference), within(0.01));
        assertThat(answer.get("meanBoundedSlowdown").asDouble()).isCloseTo(meanSlowdown(reference), within(0.01));
        return answer;
    }

    private Path fatTree(String fanout, int cores) {
        Path cluster = folder.resolve("cluster.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", fanout, "--cores", cores, "-o", cluster);
        return cluster;
    }

    private static double meanWait(List<Started> jobs) {
        return jobs.stream().mapToLong(Started::waited).average().orElseThrow();
    }

    private static double meanSlowdown(List<Started> jobs) {
        return jobs.stream().mapToDouble(Started::boundedSlowdown).average().orElseThrow();
    }
}
