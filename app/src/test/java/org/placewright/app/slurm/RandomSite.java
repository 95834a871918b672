package org.placewright.app.slurm;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.app.support.Draw;
import org.placewright.app.support.SlurmSandbox;

/** A Slurm site drawn from a seed: its hardware, partitions, topology, QOS and accounts. */
final class RandomSite {
    final Draw draw;
    final int nodes;
    final int cpus;
    final int gpuNodes;
    final boolean hasBlocks;

    final List<String> lines = new ArrayList<>();
    final List<String> topology = new ArrayList<>();
    final List<String> devices = new ArrayList<>();
    final List<String> accounting = new ArrayList<>();
    final List<String> changes = new ArrayList<>();

    RandomSite(long seed) {
        draw = new Draw(seed);
        nodes = draw.of(8, 12, 16);
        gpuNodes = draw.of(2, 4);
        int cores = draw.of(2, 4, 8);
        int threads = draw.of(1, 1, 2);
        cpus = 2 * cores * threads;
        String plugin = draw.of("none", "tree", "tree", "block");
        hasBlocks = plugin.equals("block");

        String preemption = draw.of("", "", "qos", "partition_prio");
        settings(preemption);
        String layout = "Sockets=2 CoresPerSocket=" + cores + " ThreadsPerCore=" + threads;
        lines.add("NodeName=c[01-%02d] %s RealMemory=%d Features=std,ib TmpDisk=1000%s"
                .formatted(nodes - 4, layout, 2000 * cpus, draw.of("", "", " Weight=5", " MemSpecLimit=1000")));
        lines.add("NodeName=c[%02d-%02d] %s RealMemory=%d Features=fat%s Gres=nvme:2%s"
                .formatted(
                        nodes - 3,
                        nodes,
                        draw.of(layout, layout, "Sockets=2 CoresPerSocket=" + 2 * cores + " ThreadsPerCore=" + threads),
                        8000 * cpus,
                        draw.of("", ",ib"),
                        draw.of("", " Weight=10")));
        gpuNodes(
                "g[1-%d]".formatted(gpuNodes / 2),
                layout + " RealMemory=" + 4000 * cpus + " Features=ib",
                "gpu:a100:4");
        gpuNodes(
                "g[%d-%d]".formatted(gpuNodes / 2 + 1, gpuNodes),
                layout + " RealMemory=" + 4000 * cpus,
                draw.of("gpu:a100:4", "gpu:v100:2"));
        gpuNodes("m1", layout + " RealMemory=64000", "gpu:1g.5gb:4,gpu:3g.20gb:1");
        gpuNodes("m2", layout + " RealMemory=64000", "gpu:t4:2,shard:8");
        partitions(preemption);
        topology(plugin);
        accounts(preemption);
        draw.sometimes(5, changes, "update PartitionName=debug QOS=short");
        draw.sometimes(3, changes, "update NodeName=" + node() + " State=DRAIN Reason=repair");
        draw.sometimes(
                4,
                changes,
                "create reservation ReservationName=repair StartTime=now+90minutes Duration=60 Users=root Flags=MAINT Nodes=c[01-%02d]"
                        .formatted(draw.of(4, nodes)));
        draw.sometimes(
                3,
                changes,
                "create reservation ReservationName=course StartTime=now Duration=600 Users=cat,dan Flags=OVERLAP Nodes=c[03-04]");
    }

    String node() {
        return "c%02d".formatted(draw.upTo(nodes));
    }

    Path writeTo(Path folder) throws IOException {
        SlurmSandbox.configured(folder, String.join("\n", lines) + "\n");
        Files.write(folder.resolve("gres.conf"), devices);
        if (!topology.isEmpty()) {
            Files.write(folder.resolve("topology.conf"), topology);
        }
        return folder;
    }

    /**
     * The controller learns of a node's devices from its slurmd, and reads gres.conf itself only for a node in the cloud. Without
     * them it loses count of the GPUs of each type, and keeps jobs waiting beside idle ones.
     */
    private void gpuNodes(String names, String hardware, String gres) {
        lines.add("NodeName=" + names + " " + hardware + " Gres=" + gres + " State=CLOUD");
        int first = 0;
        for (String one : gres.split(",", -1)) {
            String[] words = one.split(":", -1);
            if (words[0].equals("gpu")) {
                int next = first + Integer.parseInt(words[2]);
                devices.add("NodeName=%s Name=gpu Type=%s File=/dev/nvidia[%d-%d]"
                        .formatted(names, words[1], first, next - 1));
                first = next;
            } else {
                devices.add("NodeName=" + names + " Name=" + words[0] + " Count=" + words[1]);
            }
        }
    }

    private void settings(String preemption) {
        lines.add("SelectType=select/cons_tres");
        lines.add("SelectTypeParameters="
                + draw.of(
                        "CR_Core_Memory",
                        "CR_Core_Memory",
                        "CR_Core_Memory",
                        "CR_CPU_Memory",
                        "CR_Core",
                        "CR_CPU",
                        "CR_Socket_Memory",
                        "CR_Core_Memory,CR_ONE_TASK_PER_CORE"));
        lines.add(draw.of("DefMemPerCPU=1000", "DefMemPerCPU=1000", "DefMemPerCPU=500", "DefMemPerNode=2000", ""));
        lines.add("SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0");
        lines.add("GresTypes=gpu,nvme,shard");
        lines.add("AccountingStorageTRES=gres/gpu");
        lines.add("AccountingStorageEnforce=associations,limits,qos");
        lines.add("Licenses=solver:4");
        lines.add("EnforcePartLimits=" + draw.of("NO", "NO", "ANY", "ALL"));
        draw.sometimes(4, lines, "MaxArraySize=5");
        if (draw.oneIn(4)) {
            lines.add("PriorityType=priority/basic");
        } else {
            lines.addAll(List.of("PriorityType=priority/multifactor", "PriorityCalcPeriod=1"));
            Stream.of("Age", "Fairshare", "JobSize", "Partition", "QOS", "Assoc")
                    .forEach(factor -> lines.add("PriorityWeight" + factor + "=" + draw.of(0, 1000, 5000, 20000)));
            draw.sometimes(3, lines, "PriorityWeightTRES=CPU=1000,Mem=500,GRES/gpu=2000");
            draw.sometimes(5, lines, "PriorityFavorSmall=YES");
        }
        if (!preemption.isEmpty()) {
            lines.add("PreemptType=preempt/" + preemption);
            lines.add("PreemptMode=" + draw.of("REQUEUE", "CANCEL"));
        }
    }

    private void partitions(String preemption) {
        lines.add("PartitionName=batch Nodes=c[01-%02d] Default=YES MaxTime=1-0".formatted(nodes)
                + draw.of("", "", " DefaultTime=60")
                + draw.of(
                        "",
                        "",
                        "",
                        " MaxNodes=6",
                        " MaxMemPerCPU=4000",
                        " OverSubscribe=EXCLUSIVE",
                        " LLN=YES",
                        " ExclusiveUser=YES")
                + draw.of("", " TRESBillingWeights=CPU=1,Mem=0.25G"));
        lines.add("PartitionName=debug Nodes=c[01-04] MaxTime=60 PriorityJobFactor=5 PriorityTier="
                + (preemption.equals("partition_prio") ? 2 : draw.of(1, 2))
                + draw.of(
                        "",
                        " MaxNodes=2",
                        " AllowAccounts=chem",
                        " DenyQos=low",
                        " MaxCPUsPerNode=" + cpus / 2,
                        " MaxMemPerNode=4000"));
        lines.add("PartitionName=wide Nodes=c[01-%02d] MaxTime=12:00:00 MinNodes=2".formatted(nodes)
                + draw.of("", " AllowQos=normal,high", " DenyAccounts=phys", " State=DOWN", " DefMemPerCPU=2000"));
        lines.add("PartitionName=shared Nodes=m[1-2] MaxTime=1-0");
        lines.add("PartitionName=gpu Nodes=g[1-%d] MaxTime=1-0".formatted(gpuNodes)
                + draw.of("", "", " DefCpuPerGPU=2", " DefMemPerGPU=3000"));
    }

    private void topology(String plugin) {
        if (plugin.equals("none")) {
            return;
        }
        String kind = hasBlocks ? "BlockName" : "SwitchName";
        for (int unit = 0; unit < nodes / 4; unit++) {
            topology.add("%s=u%d Nodes=c[%02d-%02d]".formatted(kind, unit + 1, 4 * unit + 1, 4 * unit + 4));
        }
        topology.add("%s=ug Nodes=g[1-%d]".formatted(kind, gpuNodes));
        if (!hasBlocks) {
            topology.add("SwitchName=um Nodes=m[1-2]");
        }
        topology.add(
                hasBlocks
                        ? "BlockSizes=" + (gpuNodes == 4 ? draw.of("4,8", "4") : "2,4")
                        : "SwitchName=top Switches=u[1-%d]%s"
                                .formatted(nodes / 4 - draw.of(0, 0, 1), draw.of("", ",ug")));
    }

    private void accounts(String preemption) {
        accounting.add("add qos short Priority=50 MaxWall=60 "
                + draw.of(
                        "MaxJobsPerUser=1",
                        "MaxTRESPerJob=node=2",
                        "MaxTRESPerUser=cpu=" + cpus,
                        "MaxSubmitJobsPerUser=2",
                        "GrpTRES=node=2")
                + draw.of("", " Flags=DenyOnLimit"));
        accounting.add("add qos low Priority=0 "
                + draw.of(
                        "UsageFactor=0.5",
                        "GrpJobs=2",
                        "MaxTRESPerNode=cpu=4",
                        "MinTRESPerJob=cpu=2",
                        "MaxTRESPerAccount=gres/gpu=2",
                        "MaxTRESMinsPerJob=cpu=2000"));
        accounting.add("add qos high Priority=100 "
                + draw.of(
                        "MaxTRESPerUser=node=4",
                        "GrpTRES=cpu=" + 3 * cpus,
                        "MaxJobsPerAccount=2",
                        "Flags=PartitionTimeLimit",
                        "Flags=OverPartQOS")
                + (preemption.equals("qos") ? " Preempt=low" : ""));
        accounting.add("add account science Fairshare=10 " + draw.of("", "", "GrpTRES=gres/gpu=6", "MaxWall=720"));
        accounting.add("add account chem Parent=science Fairshare=60 "
                + draw.of("", "GrpJobs=6", "MaxTRESPerJob=cpu=" + 4 * cpus, "Priority=10"));
        accounting.add("add account phys Parent=science Fairshare=40 "
                + draw.of("", "GrpTRES=cpu=" + 4 * cpus, "GrpTRES=mem=" + 8000 * cpus, "GrpTRESRunMins=cpu=20000"));
        accounting.add("add user ann,bob Account=chem QOS=normal,short,low,high DefaultQOS=normal");
        accounting.add("add user cat Account=phys QOS=normal,short,low DefaultQOS=" + draw.of("normal", "low")
                + draw.of("", " MaxJobs=2", " Fairshare=5"));
        accounting.add("add user dan Account=phys,chem DefaultAccount=phys QOS=normal,high DefaultQOS=normal"
                + draw.of("", " MaxSubmitJobs=4", " GrpTRES=node=3"));
    }
}
