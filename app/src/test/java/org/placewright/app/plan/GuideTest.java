package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;

class GuideTest {
    private static final Pattern SCRIPT = Pattern.compile("(?s)```\\w*\\n(.*?)```");

    @TempDir
    Path folder;

    private String guide(Object cluster, String... options) throws IOException {
        Outcome.done(Stream.concat(Stream.of("export", cluster, "--to", "guide", "-o", folder), Stream.of(options))
                .toArray());
        return Files.readString(folder.resolve("guide.md"));
    }

    @ParameterizedTest
    @CsvSource({
        "gpu-queues,pbs,8",
        "tagged-lab,torque,7",
        "fat-tree,slurm,6",
        "gpu-queues,slurm,8",
        "whole-node-mpi,htcondor,4"
    })
    void everyScriptStartsOnTheIdleCluster(String sample, String scheduler, int least) throws IOException {
        List<String> scripts = SCRIPT.matcher(guide(sample, "--scheduler", scheduler))
                .results()
                .map(script -> script.group(1))
                .toList();
        assertThat(scripts)
                .hasSizeGreaterThanOrEqualTo(least)
                .allSatisfy(script -> assertThat(Outcome.done(
                                        "explain", sample, Files.writeString(folder.resolve("job"), script), "--json")
                                .json()
                                .get("verdict")
                                .asText())
                        .as(script)
                        .isEqualTo("now"));
    }

    @Test
    void itSaysWhereGpusAreToBeHadAndWhichTagsToUse() throws IOException {
        assertThat(guide("gpu-queues"))
                .contains(
                        "never starts in `workq`",
                        "### One V100S GPU in `biggpu`",
                        "#PBS -l select=1:ncpus=1:ngpus=1",
                        "Its nodes are scarce",
                        "| `K20` | 5 GB | 1 | 29 | `gpu` |")
                .doesNotContain("GPU in `workq`");
        assertThat(guide("tagged-lab"))
                .contains("| Deprecated | `Tesla` | 10 | An old name. Use `ecc`. |", "#PBS -l nodes=1:ppn=1:gpus=1");
    }

    @Test
    void aScriptThatCouldNotRunAndAHiddenQueueAreLeftOutAndTextStaysText() throws IOException {
        Files.writeString(
                folder.resolve("slurm.conf"),
                "SelectType=select/cons_tres\nNodeName=n[1-4] CPUs=4 RealMemory=900\nPartitionName=one Nodes=ALL Default=YES MaxNodes=1\nPartitionName=secret Nodes=ALL Hidden=YES\n");
        Path site = Outcome.imported(folder, folder.resolve("slurm.conf"));
        Outcome.done("queue", site, "set", "one", "--description", "<b>a | b</b>");
        assertThat(Outcome.done("export", site, "--to", "guide", "-o", folder).err())
                .contains("the script for 'MPI on several nodes' is left out", "hidden queues are left out: secret");
        assertThat(guide(site))
                .contains("&lt;b&gt;a \\| b", "at most 1 node a job", "#SBATCH --partition=one")
                .doesNotContain("secret", "MPI");
    }
}
