package org.placewright.app.defaults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.Cases;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Slurmctld;

/** What was read of a partition, a GPU or a topology comes back, in a form that the Slurm takes. */
class SlurmSettingsExportTest {
    @TempDir
    Path folder;

    private Exports exports;

    @BeforeEach
    void start() {
        exports = new Exports(folder);
    }

    @Test
    void theControllerHasThePartitionsAsTheyWereShown() throws IOException {
        Path site = Cases.copy("export-drops-partition-settings", folder);
        Exports.Written export =
                exports.of(exports.imported(site.resolve("nodes.txt"), site.resolve("partitions.txt")), "slurm");

        assertThat(export.line("PartitionName=gpu"))
                .contains("DefCpuPerGPU=4", "DefMemPerGPU=8000", "SuspendTime=INFINITE");
        assertThat(export.line("PartitionName=safe")).contains("PreemptMode=OFF");
        // A partition's SuspendTime turns power saving on, which needs the site's programs.
        Files.writeString(
                export.folder().resolve("nodes.conf"),
                "PreemptType=preempt/partition_prio\nPreemptMode=CANCEL\n"
                        + export.file("nodes.conf").replace(" SuspendTime=INFINITE", ""));
        try (Slurmctld slurm = new Slurmctld(export.folder())) {
            Map.of(
                            "safe",
                            "PreemptMode=OFF",
                            "whole",
                            "OverSubscribe=EXCLUSIVE",
                            "private",
                            "ExclusiveUser=YES",
                            "gpu",
                            "DefCpuPerGPU=4,DefMemPerGPU=8000")
                    .forEach((name, setting) -> assertThat(slurm.run("scontrol", "show", "partition", name))
                            .contains(setting));
        }
    }

    @Test
    void theJsonKeepsAccessListsAndLimits() throws IOException {
        Path site = Cases.copy("export-drops-partition-settings", folder);

        assertThat(exports.of(exports.imported(site.resolve("nodes.txt"), site.resolve("partitions.json")), "slurm")
                        .line("PartitionName=staff"))
                .contains("AllocNodes=admin1", "DefMemPerNode=2000", "MaxMemPerNode=8000", "OverSubscribe=FORCE:4");
    }

    /** Printed by Slurm 26.05.5, under a cluster-wide PreemptMode=SUSPEND,GANG. */
    @ParameterizedTest
    @ValueSource(strings = {"partitions.txt", "partitions.json"})
    void whatTheNewestSlurmPrintsIsWrittenForAnOldOneToo(String file) throws IOException {
        Path printed = Cases.copy("partitions-26.05", folder);
        Path site = exports.imported(printed.resolve("nodes.txt"), printed.resolve(file));
        Exports.Written export = exports.of(site, "slurm");

        assertThat(export.line("NodeName=c[1-2]"))
                .contains("CPUSpecList=7", "CpuBind=core ", "MemSpecLimit=100", "RestrictedCoresPerGPU=1 ");
        assertThat(export.line("PartitionName=plain"))
                .isEqualTo("PartitionName=plain Nodes=c[1-2] Default=YES State=UP");
        assertThat(export.line("PartitionName=safe"))
                .contains("DisableRootJobs=YES Hidden=YES LLN=YES PreemptMode=OFF ReqResv=YES RootOnly=YES");
        assertThat(export.line("PartitionName=whole"))
                .contains("OverSubscribe=EXCLUSIVE", "CpuBind=socket ", "SelectTypeParameters=CR_SOCKET_MEMORY");
        assertThat(export.line("PartitionName=private"))
                .contains("ExclusiveUser=YES MaxCPUsPerNode=4 MaxCPUsPerSocket=2 OverTimeLimit=5");
        assertThat(export.line("PartitionName=topo")).contains("ExclusiveTopo=YES", "OverTimeLimit=UNLIMITED");
        assertThat(export.line("PartitionName=yes")).contains("MaxNodes=0", "MaxMemPerCPU=200", "OverSubscribe=YES:2");

        Exports.Written old = exports.of(site, "slurm", "--slurm-version", "22.05");
        assertThat(old.notes()).contains("ExclusiveTopo", "MaxCPUsPerSocket");
        Files.writeString(
                old.folder().resolve("nodes.conf"),
                old.file("nodes.conf").replaceAll(" (SuspendTime|ResumeTimeout)=\\S+", ""));
        try (Slurmctld slurm = new Slurmctld(old.folder())) {
            assertThat(slurm.run("scontrol", "show", "partition", "topo")).contains("OverSubscribe=EXCLUSIVE");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        mi250:2              | NodeName=g1 AutoDetect=rsmi
        max1550:2            | NodeName=g1 AutoDetect=oneapi
        a100:1,gpu:1g.10gb:7 | NodeName=g1 AutoDetect=nvml
        gaudi2:8             | ''
        a100_amd:2           | NodeName=g1 Name=gpu Type=a100_amd File=/dev/nvidia[0-1]
        """)
    void onlyNvidiasGpusGetItsDeviceFiles(String gpus, String lines) throws IOException {
        assertThat(gres(exports.imported("NodeName=g1 Gres=gpu:" + gpus + "\n")))
                .isEqualTo(lines);
    }

    @Test
    void theSitesGresConfComesBackEvenWhereItContradictsSlurmConf() throws IOException {
        String lines = """
            AutoDetect=off
            NodeName=g1 Name=gpu Type=x File=/dev/dri/renderD[128-131] Cores=0-7 Links=-1,1,0,0
            NodeName=g1 Name=mps Count=200""";

        assertThat(gres(exports.imported(
                        exports.write("slurm.conf", "NodeName=g1 Gres=gpu:x:2\n"),
                        exports.write("gres.conf", lines + "\n"))))
                .isEqualTo(lines);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        /dev/nvidia[2-3]          | h100:1 | Type=h100 File=/dev/nvidia2 Cores=0-7
        /dev/nvidia[2-3]          | x:3    | Type=x File=/dev/nvidia[2-3] Cores=0-7;Type=x File=/dev/nvidia4
        /dev/dri/renderD[128-129] | x:3    | Type=x File=/dev/dri/renderD[128-129] Cores=0-7
        """)
    void anEditOfGpusKeepsTheDevicesThatRemain(String files, String gpus, String lines) throws IOException {
        Path site = exports.imported(
                exports.write("slurm.conf", "NodeName=g1 Gres=gpu:x:2\n"),
                exports.write("gres.conf", "NodeName=g1 Name=gpu Type=x File=" + files + " Cores=0-7\n"));

        Outcome.done("node", site, "set", "g1", "--gpus", gpus);

        assertThat(gres(site).replace("NodeName=g1 Name=gpu ", "").replace('\n', ';'))
                .isEqualTo(lines);
    }

    @Test
    void topologiesThatAreNotModelledComeBack() throws IOException {
        Path nodes = exports.write("slurm.conf", "NodeName=n[1-2]\nPartitionName=p Nodes=ALL Topology=none\n");

        assertThat(exports.of(
                                exports.imported(
                                        nodes, exports.write("topology.yaml", "- topology: none\n  flat: true\n")),
                                "slurm")
                        .file("topology.yaml"))
                .contains("topology: none");
        assertThat(exports.of(
                                exports.imported(nodes, exports.write("topology.conf", "RingName=r Nodes=n[1-2]\n")),
                                "slurm")
                        .file("topology.conf"))
                .contains("\nRingName=r Nodes=n[1-2]\n")
                .doesNotContain("SwitchName");
    }

    private String gres(Path site) throws IOException {
        return exports.of(site, "slurm")
                .file("gres.conf")
                .replaceAll("(?m)^#.*", "")
                .strip();
    }
}
