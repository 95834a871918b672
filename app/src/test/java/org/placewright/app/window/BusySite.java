package org.placewright.app.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.app.support.Processes;
import org.placewright.app.support.SlurmSandbox;

/** A real Slurm with limits, licences, a reservation, nodes that are down and draining, and jobs that wait for each cause. */
record BusySite(SlurmSandbox slurm, Map<String, String> jobIds) {
    private static final String NODES = """
            GresTypes=gpu
            NodeName=cn[01-24] CPUs=16 RealMemory=64000
            NodeName=gpu[1-2] CPUs=16 RealMemory=128000 Gres=gpu:a100:4
            NodeName=gpu3 CPUs=16 RealMemory=128000 Gres=gpu:h100:2
            PartitionName=batch Nodes=cn[01-24] Default=YES MaxTime=2-0
            PartitionName=gpu Nodes=gpu[1-3] MaxTime=1-0
            DefMemPerCPU=2000
            SelectType=select/cons_tres
            SelectTypeParameters=CR_Core_Memory
            Licenses=solver:4
            PriorityType=priority/multifactor
            PriorityWeightFairshare=1000
            PriorityWeightQOS=5000
            PriorityWeightJobSize=1000
            SchedulerParameters=bf_interval=1,bf_window=4320,batch_sched_delay=0
            AccountingStorageEnforce=associations,limits,qos
            """;

    static Path configuredIn(Path folder) throws IOException {
        Path site = SlurmSandbox.configured(folder, NODES);
        Files.writeString(
                site.resolve("gres.conf"),
                "NodeName=gpu[1-2] Name=gpu Type=a100 File=/dev/nvidia[0-3]\nNodeName=gpu3 Name=gpu Type=h100 File=/dev/nvidia[0-1]\n");
        return site;
    }

    /** Notes each job's id under its name. */
    void fill() {
        Stream.of(
                        "add qos high priority=10",
                        "add account chem GrpTRES=cpu=64",
                        "add account physics qos=normal,high",
                        "add user ann account=chem",
                        "add user bob,cat account=physics")
                .forEach(words -> slurm.run("sacctmgr", ("-i " + words).split(" ", -1)));
        // Slurm gives new users a fair share only when it next works the shares out.
        slurm.run("scontrol", "reconfigure");
        Processes.await(
                () -> "the associations",
                () -> slurm.attemptAs("cat", "sbatch", "--test-only", "--wrap", "true")
                                .exit()
                        == 0);

        submit(
                "ann vasp -w cn[01-04] -n64 -t 240",
                "bob qcd -w cn[05-18] -n224 -t 360",
                "cat fluent -w cn19 -n8 -L solver:4 -t 120",
                "cat train -p gpu --gres=gpu:a100:3 -t 300",
                "bob sweep -w cn20 -a 1-4 -n4 -t 600");
        Processes.await(
                () -> "the first jobs to start",
                () -> slurm.run("squeue", "-h", "-t", "PD").isBlank());
        slurm.run("scontrol", "update", "NodeName=cn19", "State=DRAIN", "Reason=bad DIMM");
        slurm.run("scontrol", "update", "NodeName=cn24,gpu2", "State=DOWN", "Reason=power supply");
        slurm.run(
                "scontrol",
                "create",
                "reservation",
                "ReservationName=firmware",
                "StartTime=now+20hours",
                "Duration=120",
                "Users=root",
                "Flags=MAINT",
                "Nodes=cn[01-08]");
        // Slurm looks no further than the first job that lacks nodes, so these come before it.
        submit("ann limited -n8 -t 30", "cat licensed -L solver:2 -t 30");
        awaitReasons("limited AssocGrpCpuLimit", "licensed Licenses");
        submit(
                "bob wide -N21 -n336 -t 120 --qos=high",
                "cat behind -N2 -n32 -t 600",
                "cat held -H -t 30",
                "bob endless -t 5-0",
                "cat params -a 1-30 -n16 -t 600");
        awaitReasons(
                "wide Resources",
                "behind Priority",
                "licensed Licenses",
                "params Priority",
                "endless PartitionTimeLimit");
    }

    private void awaitReasons(String... reasons) {
        Processes.await(
                () -> "the reasons: " + slurm.run("squeue"),
                () -> Stream.of(reasons).allMatch(slurm.run("squeue", "-h", "-o", "%j %r")::contains));
    }

    /** Each is a user, a name and options. */
    void submit(String... jobs) {
        for (String job : jobs) {
            String[] words = job.split(" ", 3);
            jobIds.put(
                    words[1],
                    slurm.runAs(
                                    words[0],
                                    "sbatch",
                                    ("--parsable -o /dev/null --wrap true -J " + words[1] + " " + words[2])
                                            .split(" ", -1))
                            .strip());
        }
    }
}
