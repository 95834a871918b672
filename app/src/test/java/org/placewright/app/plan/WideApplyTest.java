package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;

/** Every other kind of change that an apply makes on Slurm, in two steps that are then both taken back. */
@Tag("long")
class WideApplyTest {
    @TempDir
    Path folder;

    @Test
    void nodesATopologySettingsAndAccountsAreAppliedAndRolledBack() throws IOException {
        Path site = SlurmSandbox.configured(folder.resolve("site"), """
                SelectType=select/cons_tres
                AccountingStorageEnforce=limits,qos
                NodeName=n[1-4] CPUs=4 RealMemory=8000 Features=old
                PartitionName=batch Nodes=ALL Default=YES MaxTime=600
                PartitionName=spare Nodes=n4 AllowGroups=root
                """);
        try (SlurmSandbox slurm = SlurmSandbox.startWithAccounting(site)) {
            Path config = site.resolve("run");
            Supplier<String> state = () -> slurm.run("scontrol", "show", "partitions")
                    + slurm.run("sinfo", "-hN", "-o", "%N %c %m %f %G")
                    + slurm.run("sacctmgr", "-nP", "show", "assoc")
                    + slurm.run("sacctmgr", "-nP", "show", "qos")
                    + slurm.run("scontrol", "show", "licenses")
                    + slurm.run("squeue", "-h", "-o", "%i %T %N");
            slurm.run("sbatch", "-w", "n1", "-o", "/dev/null", "--wrap", "true");
            Processes.await(state, () -> state.get().contains("RUNNING"));
            String before = state.get();
            String file = Files.readString(config.resolve("slurm.conf"));
            CliWorkspace cli = slurm.workspace("root", folder.resolve("site.db"));

            Outcome.done("capture", "--into", cli.workspace());

            Stream.of(
                            "node add n5 --cores 8 --memory 16GB",
                            "node set n5 --setting slurm:NodeAddr=127.0.0.1",
                            "queue add batch n5",
                            "switch add s1",
                            "node move n[1-5] s1",
                            "tag delete old",
                            "policy qos high Priority=10 GrpTRES=cpu=8",
                            "queue set batch --max-time 90s --priority 3",
                            "queue set spare --setting slurm:AllowGroups= --setting slurm:QOS=high",
                            "policy account chem MaxJobs=4",
                            "policy account chem/ann Fairshare=7",
                            "policy set PriorityWeightAge=500",
                            "policy licence fluent Total=3")
                    .forEach(line -> edit(cli, line));
            cli.run("apply", "--config", config, "--yes");
            assertThat(state.get())
                    .contains("n5 8 16384", "QoS=high", "chem|ann", "fluent", "MaxTime=00:02:00")
                    .doesNotContain("AllowGroups=root", " old ");
            assertThat(slurm.run("scontrol", "show", "topology")).contains("SwitchName=s1");
            assertThat(cli.attempt("plan", "--config", config).out()).isEmpty();

            Stream.of(
                            "node set n3 --gpus a100:2",
                            "node set n2 --cores 6",
                            "queue rename spare extra",
                            "policy qos high GrpTRES=",
                            "policy account chem MaxJobs=9",
                            "policy set PriorityWeightAge=")
                    .forEach(line -> edit(cli, line));
            cli.run("apply", "--config", config, "--yes");
            assertThat(state.get()).contains("n2 6", "gpu:a100:2", "PartitionName=extra");
            assertThat(cli.attempt("plan", "--config", config).out()).isEmpty();

            cli.run("rollback", "--yes");
            slurm.run("sacctmgr", "-i", "add", "user", "bob", "account=chem");
            slurm.run("sacctmgr", "-i", "add", "account", "physics", "QOS=high");
            assertThat(cli.attempt("rollback", "--yes").err())
                    .contains("nothing was changed", "deleted or changed with it: chem/bob, physics");
            slurm.run("sacctmgr", "-i", "delete", "user", "bob");
            slurm.run("sacctmgr", "-i", "delete", "account", "physics");
            cli.run("rollback", "--yes");
            assertThat(state.get()).isEqualTo(before);
            assertThat(Files.readString(config.resolve("slurm.conf"))).isEqualTo(file);
            assertThat(config.toFile().list()).doesNotContain("topology.conf", "gres.conf");
        }
    }

    private static void edit(CliWorkspace cli, String line) {
        String[] words = line.split(" ", 2);
        cli.run(words[0], (Object[]) words[1].split(" ", -1));
    }
}
