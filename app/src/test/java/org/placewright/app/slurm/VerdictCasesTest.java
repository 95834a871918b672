package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;

/** Small sites and requests on which a real Slurm was asked. */
class VerdictCasesTest {
    @TempDir
    Path folder;

    private CliWorkspace imported(Path inputs, String files) {
        Path workspace = folder.resolve("site.db");
        Outcome.done(Stream.concat(
                        Stream.of("import", "-o", workspace),
                        Stream.of(files.split(" ", -1)).map(inputs::resolve))
                .toArray());
        return new CliWorkspace(workspace);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      default-memory            | global.conf              | -N1                                   | never
      no-realmemory             | slurm.conf               | --mem=2G                              | never
      gres-without-gpu-refused  | slurm.conf gres.conf     | --gres=nvme:1                         | now n1
      partition-limits-ignored  | slurm.conf               | -p m --mem=16000                      | never
      partition-limits-ignored  | slurm.conf               | -p x -N1 -n8 --mem-per-cpu=3000       | never
      partition-limits-ignored  | slurm.conf               | -p c -N1 -n12                         | never
      partition-limits-ignored  | slurm.conf               | -p g --gres=gpu:2                     | never
      partition-limits-ignored  | slurm.conf               | -p r                                  | never
      node-off-tree             | slurm.conf topology.conf | -p new -N1                            | never
      nodes-in-no-block         | slurm.conf topology.conf | -N1 -w n6                             | never
      nodes-in-no-block         | slurm.conf topology.conf | -N6                                   | never
      small-wrong-nows          | slurm.conf               | -p p --gres=gpu:A100:1                | never
      small-wrong-nows          | slurm.conf               | -p p -t 0                             | never
      small-wrong-nows          | slurm.conf               | -N1                                   | never
      small-wrong-nows          | slurm.conf               | -p p -a 1-5000                        | never
      small-wrong-nows          | slurm.conf               | -p p --gres=gpu:a100:1                | now g1
      reserved-cores-and-memory | slurm.conf               | -N1 -n16 --mem=1G                     | never
      reserved-cores-and-memory | slurm.conf               | --mem=62000                           | never
      hidden-cloud-nodes        | nodes.txt partitions.txt | -N6                                   | now d[1-4],s[1-2]
      gpus-total-on-one-node    | slurm.conf gres.conf     | --gpus=8 --cpus-per-gpu=4             | now g[1-2]
      gpus-total-on-one-node    | slurm.conf gres.conf     | --gpus=8 --mem-per-gpu=30G            | now g[1-2]
      valid-sbatch-refused      | slurm.conf               | -N 1,2,4                              | now c[1-4]
      valid-sbatch-refused      | slurm.conf               | -N 2-4:2                              | now c[1-2]
      valid-sbatch-refused      | slurm.conf               | comment.sh                            | now c1
      sbatch-reads-pbs-lines    | slurm.conf               | job.sh                                | never
      sbatch-reads-pbs-lines    | slurm.conf               | ignore.sh                             | now c1
      script-that-sbatch-refuses | slurm.conf              | dos.sh                                | never
      script-that-sbatch-refuses | slurm.conf              | bare.sh                               | never
      """)
    void theVerdictIsSlurms(String name, String files, String request, String verdict) {
        Path inputs = Cases.copy(name, folder);

        assertThat(imported(inputs, files)
                        .verdict(request.endsWith(".sh") ? inputs.resolve(request) : "--sbatch=" + request))
                .isEqualTo(verdict);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--gpus-per-task=1",
                "--gres=gpu:1 --cpus-per-gpu=4 -c2",
                "-n2 --gpus-per-task=1 --ntasks-per-gpu=1",
                "--mem-per-gpu=10G",
                "--gpus=6 --gpus-per-node=4",
                "-N1 --distribution=arbitrary"
            })
    void optionsThatSbatchRefusesOnAnyClusterAreBadUsage(String options) {
        assertThat(imported(Cases.copy("options-that-sbatch-refuses", folder), "slurm.conf gres.conf")
                        .attempt("explain", "--sbatch=" + options)
                        .exit())
                .isEqualTo(2);
    }

    @Test
    void aJobThatAsksForNoMemoryTakesAllOfItsNodes() {
        Path inputs = Cases.copy("default-memory", folder);
        CliWorkspace site = imported(inputs, "slurm.conf");
        site.submit(inputs.resolve("job.sh"));

        assertThat(site.run("jobs", "--json").json().findValuesAsText("state"))
                .containsExactly("running", "queued", "queued", "queued");
    }

    @Test
    void aGpuTypeInAnotherCaseIsCorrected() {
        JsonNode answer = CliWorkspace.of(
                        folder, Cases.copy("gpu-type-case", folder).resolve("c.yaml"))
                .explain("--sbatch=--gres=gpu:a100:2");

        assertThat(answer.get("verdict").asText()).isEqualTo("never");
        assertThat(CliWorkspace.texts(answer.get("fixes"))).contains("did you mean A100? Then it starts now");
    }
}
