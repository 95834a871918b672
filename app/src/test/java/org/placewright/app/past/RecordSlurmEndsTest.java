package org.placewright.app.past;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;
import org.placewright.model.site.Reading;

/** A real Slurm 24.11 without accounting, where only squeue tells how a job ended. */
class RecordSlurmEndsTest {
    @TempDir
    private Path folder;

    @Test
    void aPreemptedJobHasNotFailedAndTheClusterBearsItsOwnName() throws IOException {
        try (SlurmSandbox slurm = SlurmSandbox.start(SlurmSandbox.configured(folder.resolve("slurm"), """
        SelectType=select/cons_tres
        PreemptType=preempt/partition_prio
        PreemptMode=CANCEL
        SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
        NodeName=n1 CPUs=1
        PartitionName=low Nodes=ALL Default=YES PriorityTier=1
        PartitionName=high Nodes=ALL PriorityTier=2
        """))) {
            CliWorkspace cli = slurm.workspace("root", folder.resolve("site.db"));
            submitAndAwait(slurm, "-p low -t 30", "RUNNING");
            submitAndAwait(slurm, "-p high -t 30", "RUNNING");
            submitAndAwait(slurm, "-p low -t 1 --deadline=now+65", "DEADLINE");
            cli.run("record", "--once");

            assertThat(Events.of(cli, "--kind", "job-preempted,job-failed,job-timeout"))
                    .containsExactly("job-preempted 1", "job-timeout 3");
            assertThat(cli.run("changes").out()).contains("missed its deadline");
            assertThat(slurm.run("scontrol", "show", "config"))
                    .containsPattern("(?m)^ClusterName += "
                            + Reading.take(slurm.shell("root")).cluster().name() + "$");
        }
    }

    private static void submitAndAwait(SlurmSandbox slurm, String options, String state) {
        String job = slurm.run("sbatch", (options + " --parsable -o /dev/null --wrap true").split(" ", -1))
                .strip();
        Processes.await(
                () -> job + " to be " + state,
                () -> slurm.run("squeue", "-h", "-t", "all", "-j", job, "-o", "%T")
                        .strip()
                        .equals(state));
    }
}
