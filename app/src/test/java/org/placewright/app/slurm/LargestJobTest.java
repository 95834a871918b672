package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Folders;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.text.HostList;
import org.placewright.model.workspace.Location;

/** Holds what {@code blocks list} says could start against a real Slurm that runs our export. */
class LargestJobTest {
    private static final int STATES = Boolean.getBoolean("placewright.long") ? 25 : 2;

    @TempDir
    Path folder;

    @Test
    void ofTheSample() throws IOException {
        assertSlurmAgrees(CliWorkspace.of(folder, "gpu-pods"));
    }

    /** With sizes that end below the whole machine, Slurm overlooks the blocks of an incomplete group. */
    @ParameterizedTest
    @ValueSource(strings = {"", "14,28,112"})
    void ofSeleneWithABlockForEachUnit(String sizes) throws IOException {
        CliWorkspace site = CliWorkspace.of(
                folder, Outcome.imported(folder, Prerequisites.data("fabric/selene-compute.ibnetdiscover.gz")));
        site.run("blocks", "derive", "units");
        site.run("blocks", "sizes", sizes);
        site.run("cluster", "set", "--placement", "slurm");
        assertSlurmAgrees(site);
    }

    private void assertSlurmAgrees(CliWorkspace site) throws IOException {
        Path export = folder.resolve("export");

        site.run("export", "--to", "slurm", "-o", export);
        Cluster cluster = Location.of(site.workspace().toString()).load();
        Random random = new Random(1);
        for (int state = 0; state < STATES; state++) {
            try (SlurmSandbox slurm = SlurmSandbox.start(Folders.copy(export, folder.resolve("state" + state)))) {
                String out = HostList.fold(takenOut(cluster, random).stream()
                        .filter(node -> cluster.nodes()
                                .get(cluster.nodes().indexOf(node))
                                .spec()
                                .condition()
                                .takesJobs())
                        .toList());
                site.run("drain", out);
                slurm.run("scontrol", "update", "NodeName=" + out, "State=DRAIN", "Reason=test");
                JsonNode said = site.run("blocks", "list", "--json").json();
                int free = said.get("free").asInt();
                int largest = said.get("largestJob").asInt();
                assertThat(site.explain("--user", "user1", "--sbatch", "--exclusive -t 5 -N" + largest)
                                .get("verdict")
                                .asText())
                        .isEqualTo("now");
                assertThat(site.explain("--user", "user1", "--sbatch", "--exclusive -t 5 -N" + (largest + 1))
                                .get("verdict")
                                .asText())
                        .isNotEqualTo("now");
                assertThat(startsNow(slurm, largest, ""))
                        .as("%d without %s", largest, out)
                        .isTrue();
                IntStream.of(largest + 1, largest + 1 + random.nextInt(free - largest + 1), Math.max(free, largest + 1))
                        .distinct()
                        .forEach(count -> assertThat(startsNow(slurm, count, ""))
                                .as("%d without %s", count, out)
                                .isFalse());
                for (Map.Entry<String, JsonNode> bySegment :
                        said.get("largestJobBySegment").properties()) {
                    int segment = Integer.parseInt(bySegment.getKey());
                    int count = bySegment.getValue().asInt();
                    assertThat(count == 0 || startsNow(slurm, count, "--segment=" + segment))
                            .as("%s without %s", bySegment, out)
                            .isTrue();
                    assertThat(startsNow(slurm, count + segment, "--segment=" + segment))
                            .as("over %s without %s", bySegment, out)
                            .isFalse();
                }
                site.run("resume", out);
            }
        }
    }

    /** From some blocks none, from some a few, and from some most. */
    private static List<String> takenOut(Cluster cluster, Random random) {
        double hurt = 0.2 + 0.8 * random.nextDouble();
        return Stream.concat(
                        Stream.of(cluster.nodes()
                                .get(cluster.members(cluster.sets().get(0)).first())
                                .name()),
                        cluster.sets().stream()
                                .filter(block -> random.nextDouble() < hurt)
                                .flatMap(block -> {
                                    double share = random.nextDouble() * random.nextDouble();
                                    return cluster.nodes().names(cluster.members(block)).stream()
                                            .filter(node -> random.nextDouble() < share);
                                }))
                .distinct()
                .toList();
    }

    /** No job runs, so one that Slurm finds nodes for would start at once. */
    private static boolean startsNow(SlurmSandbox slurm, int nodes, String option) {
        return slurm.attemptAs(
                                "root",
                                "sbatch",
                                Stream.of("--test-only", "--exclusive", "-N" + nodes, option, "--wrap=true")
                                        .filter(word -> !word.isEmpty())
                                        .toArray(String[]::new))
                        .exit()
                == 0;
    }
}
