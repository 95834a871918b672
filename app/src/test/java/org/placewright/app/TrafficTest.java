package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;

class TrafficTest {
    @TempDir
    Path folder;

    private static IntSummaryStatistics routes(Outcome traffic) {
        return traffic.json()
                .get("links")
                .valueStream()
                .mapToInt(link -> link.get("routes").asInt())
                .summaryStatistics();
    }

    @ParameterizedTest
    @CsvSource({"cube4-dor,64,32,32,dimension-order", "cube4-minhop,64,18,44,", "fattree-ftree,64,112,112,fat-tree"})
    void loadsAreThoseOfOpenSm(String name, int directions, int least, int most, String model) {
        Path run = Prerequisites.data("recorded/opensm/" + name);
        Path cluster = Outcome.imported(folder, run.resolve("ibnetdiscover.txt"));
        IntSummaryStatistics real =
                routes(Outcome.done("traffic", cluster, "--tables", run.resolve("dump_fts.txt"), "--json"));
        assertThat(List.of((int) real.getCount(), real.getMin(), real.getMax()))
                .containsExactly(directions, least, most);
        if (model != null) {
            Outcome modelled = Outcome.done("traffic", cluster, "--json");
            assertThat(modelled.json().get("routing").asText()).contains(model);
            assertThat(routes(modelled)).hasToString(real.toString());
        }
    }

    @Test
    void tablesOfAnotherFabricAreRefused() {
        Outcome outcome = Outcome.of(
                "traffic", "cube-16", "--tables", Prerequisites.data("recorded/opensm/cube4-dor/dump_fts.txt"));
        assertThat(outcome.exit()).isEqualTo(2);
        assertThat(outcome.err()).contains("dump_fts.txt:1: ", "sw15");
    }

    @Test
    void aFatTreeOfThreeLevelsIsLoadedEvenlyAtEach() {
        Path cluster = folder.resolve("tree.yaml");
        Outcome.done("generate", "fat-tree", "--fanout", "4,4,4", "-o", cluster);
        assertThat(Outcome.done("traffic", cluster, "--json")
                        .json()
                        .get("links")
                        .valueStream()
                        .map(link ->
                                link.get("routes").asInt() / link.get("cables").asInt())
                        .distinct())
                .containsExactly(60, 48);
    }

    @Test
    void aWholeSubcubeCarriesNoOtherTrafficAndOppositeCornersCrossThoseBetween() {
        CliWorkspace cli = CliWorkspace.of(folder, "hypercube-12d");
        int subcube = cli.submit("--sbatch", "-w n[00001-00072]");
        int corners = cli.submit("--sbatch", "-w n00073,n36864");
        int between = cli.submit("--sbatch", "-w n[00074-00144]");
        List<String> jobs = cli.run("traffic", "--json")
                .json()
                .get("jobs")
                .valueStream()
                .map(job -> job.get("id") + " " + job.get("sharesLinksWith") + " "
                        + (job.get("outsideShare").asDouble() > 0))
                .toList();
        assertThat(jobs)
                .containsExactly(
                        subcube + " [] false",
                        corners + " [" + between + "] true",
                        between + " [" + corners + "] true");
        assertThat(cli.run("route", "n00001", "n00072").out())
                .isEqualTo("s1 > s2 > s4 > s8  (3 hops, by the dimension-order model)\n");
    }

    @Test
    void grayOrderCostsFewerHopsThanBinary() {
        assertThat(Outcome.done("order", "cube-16").out().lines()).hasSize(16).doesNotHaveDuplicates();
        assertThat(Outcome.done("order", "hypercube-12d", "--compare")
                        .out()
                        .lines()
                        .skip(2)
                        .map(line -> line.split(" +", -1)))
                .hasSize(14)
                .allMatch(row -> row[1].equals(row[2]) && Double.parseDouble(row[3]) < Double.parseDouble(row[2]));
    }
}
