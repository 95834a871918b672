package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.RecordedDay;

/** Days of jobs that a real Slurm scheduled, replayed without their starts and nodes. */
class RecordedDaysTest {
    @TempDir
    Path folder;

    /** With each run's length in place of its start and end, and without what Slurm chose for it. */
    private Path withoutSchedule(Path log) throws IOException {
        List<String> lines = Files.readAllLines(log);
        List<String> columns = List.of(lines.get(0).split("\\|", -1));
        List<String> kept = columns.stream()
                .filter(column -> !column.matches("Start|End|NodeList|Priority|Flags"))
                .toList();
        return Files.write(
                folder.resolve("blind.txt"),
                Stream.concat(
                                Stream.of(String.join("|", kept) + "|ElapsedRaw"),
                                lines.stream()
                                        .skip(1)
                                        .map(line -> line.split("\\|", -1))
                                        .filter(row -> row[columns.indexOf("Start")].startsWith("2"))
                                        .map(row -> kept.stream()
                                                        .map(column -> row[columns.indexOf(column)])
                                                        .collect(Collectors.joining("|"))
                                                + "|"
                                                + Duration.between(
                                                                LocalDateTime.parse(row[columns.indexOf("Start")]),
                                                                LocalDateTime.parse(row[columns.indexOf("End")]))
                                                        .toSeconds()))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"tree", "blocks"})
    void theWaitsAreAsNearAsThoseOfASecondRealRun(String name) throws IOException {
        Path day = Prerequisites.data("recorded/slurm-days/" + name);
        Path site = RecordedDay.site(day, folder);
        JsonNode seen = Outcome.done("simulate", site, day.resolve("sacct.txt"), "--json")
                .json();
        JsonNode blind = Outcome.done("simulate", site, withoutSchedule(day.resolve("sacct.txt")), "--json")
                .json();

        assertThat(blind.get("meanWaitSeconds"))
                .as("the real starts decide nothing")
                .isEqualTo(seen.get("meanWaitSeconds"));
        assertThat(blind.get("skipped").asInt()).isZero();
        assertThat(blind.get("notes").toString()).contains("does not give each job's real start, nodes");
        double real = seen.get("realMeanWaitSeconds").asDouble();
        System.out.println(
                name + ": " + real + " s real, " + seen.get("meanWaitSeconds") + " s replayed; " + seen.get("users"));
        assertThat(seen.get("meanWaitSeconds").asDouble()).isBetween(0.75 * real, 1.25 * real);
        assertThat(seen.get("users"))
                .hasSize(4)
                .allSatisfy(
                        user -> assertThat(Math.abs(user.get("meanWaitSeconds").asDouble()
                                        - user.get("realMeanWaitSeconds").asDouble()))
                                .isLessThan(0.55 * real));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\""})
    void aLogWithCommasBetweenItsColumnsReadsTheSame(String quote) throws IOException {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        Path site = RecordedDay.site(day, folder);
        List<String> lines = Files.readAllLines(day.resolve("sacct.txt")).subList(0, 300);
        List<String> withCommas = lines.stream()
                .map(line -> Stream.of(line.split("\\|", -1))
                        .map(cell -> cell.contains(",") ? quote + cell + quote : cell)
                        .collect(Collectors.joining(",")))
                .toList();

        assertThat(Outcome.done("simulate", site, Files.write(folder.resolve("log.csv"), withCommas), "--json")
                        .json())
                .isEqualTo(Outcome.done("simulate", site, Files.write(folder.resolve("log.txt"), lines), "--json")
                        .json());
    }

    @Test
    void withoutHalfOfTheGpuNodesTheJobsWaitLonger() {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        Path site = RecordedDay.site(day, folder);
        double before = Outcome.done("simulate", site, day.resolve("sacct.txt"), "--json")
                .json()
                .get("meanWaitSeconds")
                .asDouble();
        Outcome.done("node", site, "remove", "g[5-8]");

        assertThat(Outcome.done("simulate", site, day.resolve("sacct.txt"), "--json")
                        .json()
                        .get("meanWaitSeconds")
                        .asDouble())
                .isGreaterThan(1.3 * before);
    }

    @Test
    void aLogThatIsCutFromTheMiddleOfADayBeginsWithTheJobsThatRanThen() throws IOException {
        Path day = Prerequisites.data("recorded/slurm-days/tree");
        List<String> lines = Files.readAllLines(day.resolve("sacct.txt"));
        Path cut = Files.write(
                folder.resolve("cut.txt"),
                lines.stream()
                        .filter(line -> line.split("\\|", -1)[10].compareTo("2026-03-02T15") > 0)
                        .toList());
        Path jobs = folder.resolve("jobs.csv");

        assertThat(Outcome.done("simulate", RecordedDay.site(day, folder), cut, "--jobs-csv", jobs)
                        .out())
                .containsPattern("begins at 2026-03-02 15:0.*with the \\d\\d jobs that ran then");
        Map<String, String> nodes = Files.readAllLines(jobs).stream()
                .map(line -> line.split(",", 10))
                .collect(Collectors.toMap(row -> row[0], row -> row[9].replace("\"", "")));
        assertThat(lines.stream()
                        .skip(1)
                        .map(line -> line.split("\\|", -1))
                        .filter(row -> row[9].compareTo("2026-03-02T15") < 0 && row[10].compareTo("2026-03-02T15") > 0))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(nodes.get(row[0])).isEqualTo(row[22]));
    }
}
