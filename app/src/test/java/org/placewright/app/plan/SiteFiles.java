package org.placewright.app.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** A made-up site with all that makes real files hard to edit. */
final class SiteFiles {
    static final String SLURM_CONF = """
            # Our cluster. Ask Ann before you touch this.
            SelectType=select/cons_tres   # since the upgrade
            GresTypes=gpu
            TopologyPlugin=topology/tree
            PriorityWeightAge=100
            SchedulerParameters=bf_window=2880,Ignore_NUMA

            Include nodes.conf

            NodeSet=fast Feature=ib
            NodeSet=some Nodes=n[01-04]
            PartitionName=login Nodes=login1 Hidden=YES
            PartitionName=DEFAULT MaxTime=2-0 DefMemPerCPU=500 State=UP
            PartitionName=batch Nodes=fast,f[1-2] Default=YES   # most jobs
            partitionname=gpu   nodes=g[1-4] \\
                maxtime=12:00:00 Priority=10 \\
                AllowGroups=root
            PartitionName=all Nodes=ALL State=DOWN
            PartitionName=short Nodes=some MaxTime=30 Shared=EXCLUSIVE""";

    static final String NODES_CONF = """
            NodeName=login1 CPUs=4 RealMemory=8000
            # Bought in 2021
            NodeName=DEFAULT Sockets=2 CoresPerSocket=8 ThreadsPerCore=1 RealMemory=64000 Feature=ib
            NodeName=n[01-12] NodeAddr=127.0.1.[1-12] Weight=1  # rack 1
            NodeName=g[1-4] Gres=gpu:a100:2 Feature="ib,nvlink" \\
               Weight=50
            NodeName=DEFAULT RealMemory=256000
            NodeName=f[1-2] NodeHostname=f[1-2]-eth Features=big
            DownNodes=n12 State=DRAIN Reason="bad DIMM"
            """.replace("\n", "\r\n");

    private SiteFiles() {}

    static Path write(Path folder) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("slurm.conf"), SLURM_CONF);
        Files.writeString(folder.resolve("nodes.conf"), NODES_CONF);
        Files.writeString(
                folder.resolve("gres.conf"),
                "# Two a node\nNodeName=g[1-4] Name=gpu Type=a100 File=/dev/nvidia[0-1]\n");
        Files.writeString(folder.resolve("topology.conf"), """
                SwitchName=leaf1 Nodes=n[01-06],login1 LinkSpeed=100
                SwitchName=leaf2 Nodes=n[07-12]   # upper half
                SwitchName=leaf3 Nodes=g[1-4],f[1-2]
                SwitchName=top Switches=leaf[1-3]
                """);
        return folder;
    }

    /** Plans with -o, and hands the diff to the real patch. */
    static Outcome patch(Path design, Path config) {
        Path patch = design.resolveSibling("change.patch");
        Outcome plan = Outcome.of("plan", design, "--config", config, "-o", patch, "--force");
        if (plan.exit() == 1) {
            Processes.output(
                    Map.of(),
                    Prerequisites.program("patch"),
                    "-p1",
                    "--fuzz=0",
                    "--no-backup-if-mismatch",
                    "-d",
                    config.toString(),
                    "-i",
                    patch.toString());
        }
        return plan;
    }
}
