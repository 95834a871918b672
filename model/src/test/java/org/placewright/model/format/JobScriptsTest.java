package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.job.Submission;
import org.placewright.model.workspace.Sample;

class JobScriptsTest {
    private static final Cluster CLUSTER = Sample.TAGGED_LAB.load();

    private static Submission read(String lines) {
        return new JobScripts(CLUSTER, "ann").read(new SourceFile(Path.of("job"), lines.replace(" / ", "\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            `#SBATCH -N2-4 --mem=2G`; 2 to 4 nodes of 1 core, 2 GB
            `#SBATCH -n 16 -c2 --mem-per-cpu 500 # a remark`; 16 tasks of 2 cores, 1000 MB
            `#SBATCH --nodes 2 / #SBATCH --ntasks-per-node=4 --gres=gpu:K20m:1 --exclus`; 2 nodes of 4 cores, 1 K20m GPU, exclusive
            sbatch -C 'kf|GTX&ecc'; 1 node, (tag:kf | tag:GTX) & tag:ecc
            `#PBS -l select=2:ncpus=4+1:ncpus=1:ngpus=1 / #PBS -l place=scatter:excl`; 2 nodes of 4 cores + 1 node of 1 core, 1 GPU, exclusive
            `#PBS -l nodes=4:ppn=8:ecc:kf+2:mic`; 4 nodes of 8 cores with tag:ecc & tag:kf + 2 nodes with tag:mic
            qsub -l ncpus=8,mem=4gb; 1 node of 8 cores, 4 GB
            request_cpus = 4 / request_memory = 2 GB / requirements = TARGET.Cpus >= 8 / queue; 1 node of 4 cores, 2 GB with cores>=8
            """)
    void everySyntaxComesToOneForm(String script, String summary) {
        assertThat(read(script).request().summary()).isEqualTo(summary);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            `#SBATCH -o out.%j --mail-type=ALL -A lab`; 0
            `#PBS -j oe -m abe -V`; 0
            `#SBATCH --licenses=matlab`; 1
            `#SBATCH -N1 / hostname / #SBATCH -N2`; 1
            `#PBS -l select=1:ncpus=1 -W x=FLAGS:PREEMPTEE`; 1
            """)
    void onlyWhatAffectsSchedulingAndIsNotModelledIsWarnedOf(String script, int warnings) {
        assertThat(read(script).warnings()).hasSize(warnings).allMatch(warning -> warning.startsWith("job:"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#SBATCH -N four",
                "#SBATCH --time=1:2:3:4",
                "#SBATCH --nodse=2",
                "#SBATCH -C '[a|b'",
                "#SBATCH --array=5-1",
                "#SBATCH -d afterok:x",
                "#SBATCH -J 'open",
                "#SBATCH -N",
                "#PBS -l select=2:ncpus",
                "#PBS -l nodes=2:ppn=0",
                "#PBS -l walltime=soon",
                "requirements = (Cpus > / queue",
                "machine_count = many / universe = parallel / queue"
            })
    void aMalformedDirectiveIsAnErrorWithItsLine(String directive) {
        assertThatThrownBy(() -> read("# A remark / " + directive)).hasMessageStartingWith("job:2: ");
    }

    @Test
    void arraysAndTimes() {
        Submission slurm = read("#SBATCH --array=1-7:3,20%2 -t 1-02:03");
        assertThat(slurm.indexes()).containsExactly(1, 4, 7, 20);
        assertThat(slurm.mostRunning()).isEqualTo(2);
        assertThat(slurm.request().limitSeconds()).hasValue(93_780);
        assertThat(read("#PBS -J 0-4:2 -l walltime=90").indexes()).containsExactly(0, 2, 4);
        assertThat(read("executable = x / queue 3").indexes()).hasSize(3);
    }
}
