package org.placewright.app.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.SlurmSandbox;

/** Options whose combinations Slurm reads in ways of its own, each tried on the real program. */
class TasksAndGpusTest {
    private static final List<String> REQUESTS = """
            -n 4 -C fat*1
            -n 12 --exclusive -C fat*1
            -n 5 --ntasks-per-node=2 -C fat*2
            -N 1 -n 2 -C fat*2
            -N 2-4 -C fat*2
            -n 3 --overcommit
            -n 3 -c 1 --overcommit
            -n 3 --spread-job
            -N 3 --prefer=fat
            --prefer=fat -w c1
            -p gpu --gpus=1 --ntasks-per-gpu=2
            -p gpu --gpus=1 --ntasks-per-gpu=2 -c 4
            -p gpu --gpus=4 --ntasks-per-gpu=1 -c 2
            -p gpu --gpus=1 --ntasks-per-gpu=1 --mincpus=4
            -p gpu --gpus-per-node=2 -n 4 --cpus-per-gpu=1
            -p gpu --gpus-per-node=2 -n 5 -c 3
            -p gpu --gres=gpu:1 --mem-per-gpu=10000 --exclusive
            -p gpu --gres=shard:4
            """.lines().toList();

    @TempDir
    Path folder;

    @Test
    void ourVerdictsAndNodesAreSlurms() throws Exception {
        Path files = SlurmSandbox.configured(folder.resolve("site"), """
                SelectType=select/cons_tres
                SelectTypeParameters=CR_Core_Memory
                DefMemPerCPU=500
                GresTypes=gpu,shard
                SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0
                NodeName=c[1-4] Sockets=2 CoresPerSocket=4 RealMemory=16000
                NodeName=c[5-6] Sockets=2 CoresPerSocket=8 RealMemory=64000 Features=fat
                NodeName=g[1-2] Sockets=2 CoresPerSocket=4 RealMemory=32000 Gres=gpu:t4:4,shard:16 State=CLOUD
                PartitionName=batch Nodes=c[1-6] Default=YES
                PartitionName=gpu Nodes=g[1-2]
                """);
        Files.writeString(
                files.resolve("gres.conf"),
                "NodeName=g[1-2] Name=gpu Type=t4 File=/dev/nvidia[0-3]\nNodeName=g[1-2] Name=shard Count=16\n");
        try (SlurmSandbox slurm = SlurmSandbox.start(files)) {
            // This brings the nodes in the cloud up, whose devices the controller knows without a slurmd.
            slurm.run("scontrol", "reconfigure");
            CliWorkspace site = slurm.workspace("ann", folder.resolve("site.db"));
            assertThat(REQUESTS).allSatisfy(options -> {
                RealVerdicts.Answer real =
                        new RealVerdicts(slurm).tryOut(new RandomRequest("ann", List.of(options.split(" ", -1))));
                assertThat(site.verdict("--sbatch=" + options))
                        .as(options)
                        .isEqualTo(real.state() == RealVerdicts.State.RUNNING ? "now " + real.detail() : "never");
            });
        }
    }
}
