package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

/** Runs of OpenPBS 23.06, replayed. Among sets of one size PBS has no defined order, so only the sizes are compared. */
class RecordedPbsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "explicit-sets-only",
                "nested-sets",
                "overlapping-queues",
                "switch-sets-no-span",
                "switch-sets-span",
                "waits-for-a-set",
                "exclusive-job-spans"
            })
    void theSameJobsStartInSetsOfTheSameSize(String name) throws IOException {
        Path run = Prerequisites.data("recorded/openpbs/" + name);
        CliWorkspace cli = new CliWorkspace(folder.resolve("site.db"));
        Outcome.done("import", run.resolve("pbsnodes-av.txt"), run.resolve("qmgr-print.txt"), "-o", cli.workspace());
        List<List<String>> sets = cli.run("sets", "list", "--json")
                .json()
                .valueStream()
                .map(set -> CliWorkspace.texts(set.get("nodes")))
                .toList();
        List<String[]> rows = Files.readAllLines(run.resolve("observed.tsv")).stream()
                .filter(line -> line.startsWith("-"))
                .map(line -> line.split("\t", -1))
                .toList();
        assertThat(rows).isNotEmpty();
        for (int id = 1; id <= rows.size(); id++) {
            String[] row = rows.get(id - 1);
            cli.attempt("submit", "--qsub", row[0]);
            List<String> ours = CliWorkspace.texts(cli.job(id).get("nodes"));
            List<String> theirs = row[2].isEmpty() ? List.of() : List.of(row[2].split(",", -1));
            assertThat(ours).as(row[0]).hasSameSizeAs(theirs);
            assertThat(smallestSet(sets, ours)).as(row[0]).isEqualTo(smallestSet(sets, theirs));
        }
    }

    private static OptionalInt smallestSet(List<List<String>> sets, List<String> nodes) {
        return sets.stream()
                .filter(set -> set.containsAll(nodes))
                .mapToInt(List::size)
                .min();
    }
}
