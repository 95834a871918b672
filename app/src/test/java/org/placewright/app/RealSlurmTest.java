package org.placewright.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Slurmctld;
import org.placewright.model.check.Difference;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Node;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Sample;

class RealSlurmTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"HYPERCUBE_12D", "GPU_PODS"})
    void slurmAcceptsASample(Sample sample) throws IOException {
        assertSlurmAgrees(sample.id());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "fabric/janus.ibnetdiscover",
                "fabric/nvidia-ndr-2025.ibnetdiscover",
                "slurm/ubccr-medium",
                "slurm/iitk-hpc2010",
                "slurm/unsw-abacus",
                "slurm/topology/x5-cycle.conf",
                "slurm/commands/osc-owens-scontrol-partition.txt",
                "slurm/commands/exporter-26.05-scontrol-node.txt",
                "torque/pbsnodes_thinking.txt",
                "recorded/openpbs/overlapping-queues"
            })
    void slurmAcceptsARealSite(String site) throws IOException {
        assertSlurmAgrees(Outcome.imported(folder, Prerequisites.data(site)).toString());
    }

    @Test
    void whatSlurmPrintsOfAnExportImportsAsTheExportDoes() throws IOException {
        Outcome.done("export", "gpu-queues", "--to", "slurm", "-o", folder);
        Cluster exported = Imports.of(List.of(folder.toString())).read().cluster();
        try (Slurmctld slurm = new Slurmctld(folder)) {
            for (String layout : List.of("--all", "--oneliner")) {
                List<SourceFile> shown = Stream.of("nodes", "partitions", "topology")
                        .map(what -> new SourceFile(Path.of(what), slurm.run("scontrol", layout, "show", what)))
                        .toList();
                assertThat(Differences.between(
                                exported, new Imports(List.of(), shown).read().cluster()))
                        .map(Difference::message)
                        .allMatch(message -> message.matches(".*: slurm(-gres)? .*"));
            }
        }
    }

    @Test
    void slurmAcceptsPlacementSetsAsNestedSwitches() throws IOException {
        assertSlurmAgrees("cube-16", "--topology=sets");
    }

    private void assertSlurmAgrees(String reference, String... options) throws IOException {
        Path export = folder.resolve("export");
        Outcome.done(Stream.concat(Stream.of("export", reference, "--to", "slurm", "-o", export), Stream.of(options))
                .toArray());
        Cluster cluster = Location.of(reference).load();
        try (Slurmctld slurm = new Slurmctld(export)) {
            assertThat(slurm.sinfo("%N|%R|%c|%f").stream()
                            .map(RealSlurmTest::withSortedFeatures)
                            .sorted()
                            .toList())
                    .isEqualTo(expectedRows(cluster));
            assertThat(slurm.log())
                    .contains("Running as primary")
                    .doesNotContainPattern(
                            "(?i)fatal|invalid (hostnames|node)|lack access|no switch can reach|error:.*(topology|switch|gres|pars)");
        }
    }

    private static List<String> expectedRows(Cluster cluster) {
        return cluster.effectiveQueues().stream()
                .flatMap(queue -> cluster.members(queue).stream().mapToObj(index -> {
                    Node node = cluster.nodes().get(index);
                    String features = cluster.tags().stream()
                            .filter(tag -> cluster.members(tag).contains(index))
                            .flatMap(tag -> tag.spellings().stream())
                            .sorted()
                            .collect(Collectors.joining(","));
                    return String.join(
                            "|",
                            node.name(),
                            cluster.queues().isEmpty() ? "main" : queue.name(),
                            Integer.toString(node.hardware().cores()),
                            features.isEmpty() ? "(null)" : features);
                }))
                .sorted()
                .toList();
    }

    private static String withSortedFeatures(String row) {
        int start = row.lastIndexOf('|') + 1;
        return row.substring(0, start)
                + Words.list(row.substring(start)).stream().sorted().collect(Collectors.joining(","));
    }
}
