package org.placewright.app.configuration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.app.support.Outcome.done;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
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
import org.placewright.app.support.Prerequisites;

/** What {@code import}, {@code check} and {@code export} say of Slurm files that are wrong, or only look so. */
class SlurmFaultsTest {
    private static final String WHOLE =
            "SelectType=select/cons_tres\nNodeName=n[1-4] RealMemory=1000\nPartitionName=p Nodes=ALL Default=YES\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            check-forgets-fatal  | slurm topology gres     | 1 | refused-file             | topology.conf:2: switch 'a' is defined again
            check-forgets-fatal  | slurm gres              | 1 | too-few-gpus             | gives g[1-4] 3 GPUs and slurm.conf 4
            fatal-config-silent  | partition-default       | 0 | mistake-in-file          | partition-default.conf:5: a partition cannot be called 'default'
            fatal-config-silent  | misspelt-keys           | 1 | refused-setting          | did you mean 'RealMemory'?
            fatal-config-silent  | misspelt-keys           | 1 | refused-setting          | 'MaxTim' is not a setting of a partition
            fatal-config-silent  | memory-unit             | 1 | refused-file             | memory-unit.conf:4: RealMemory=64G is not a whole number
            gres-mistakes-silent | slurm gres-threads      | 0 | mistake-in-setting       | Cores=0-7,16-23, but the cores there are 0-15
            gres-mistakes-silent | slurm gres-same-file    | 0 | mistake-in-setting       | name the device '/dev/nvidia0' twice
            gres-mistakes-silent | slurm gres-count        | 0 | mistake-in-setting       | Count=2, but 1 device
            gres-mistakes-silent | slurm gres-missing-node | 0 | mistake-in-setting       | no line for the GPUs of g2
            gres-mistakes-silent | slurm gres-no-file      | 0 | mistake-in-setting       | no File=
            default-memory       | global                  | 0 | default-memory-too-large | DefMemPerNode=64000 is more than the memory of c1
            no-realmemory        | slurm                   | 0 | node-without-memory      | n[1-2]
            node-off-tree        | slurm topology          | 1 | node-on-no-switch        | even a one-node job there: n4
            nodes-in-no-block    | slurm topology          | 0 | node-in-no-block         | n[5-6]
            small-wrong-nows     | slurm                   | 0 | no-default-queue         | a job that names none is refused
            """)
    void theImportWarnsOnceAndCheckGoesOnReporting(String name, String files, int exit, String code, String cause) {
        assertThat(importCase(name, files).err()).containsOnlyOnce(cause);
        Outcome check = Outcome.of("check", site());
        assertThat(check.exit()).isEqualTo(exit);
        assertThat(check.out().lines().filter(line -> line.contains(cause)))
                .singleElement()
                .asString()
                .endsWith("[" + code + "]");
    }

    @Test
    void anExportOfAMisspeltKeyIsRefusedUntilTheKeyIsDropped() {
        assertThat(importCase("fatal-config-silent", "misspelt-keys").err())
                .contains("misspelt-keys.conf:4: 'RealMemroy'");
        Outcome export = Outcome.of("export", site(), "--to", "slurm", "-o", out());
        assertThat(export.exit()).isEqualTo(2);
        assertThat(export.err()).contains("Slurm would refuse this export", "RealMemroy", "MaxTim");
        assertThat(out()).doesNotExist();
        done("check", site(), "--fix", "refused-setting");
        done("export", site(), "--to", "slurm", "-o", out());
    }

    @Test
    void aWholeConfigurationGivesANodeOneMegabyteAndAFragmentLeavesItUnknown() throws IOException {
        importCase("no-realmemory", "slurm");
        assertThat(new CliWorkspace(site()).verdict("--sbatch=--mem=2G")).isEqualTo("never");
        importText("NodeName=n1\n");
        assertThat(new CliWorkspace(site()).verdict("--sbatch=--mem=2G")).isEqualTo("now n1");
    }

    @Test
    void aGresConfWithoutGpusIsOrdinary() throws IOException {
        assertThat(importCase("gres-without-gpu-refused", "slurm gres").err()).doesNotContain("gres.conf");
        done("export", site(), "--to", "slurm", "-o", out());
        assertThat(out().resolve("gres.conf")).content().contains("\nName=nvme Count=2\n");
    }

    @Test
    void slicesAreDetectedAndSharesGetALine() {
        importCase("mig-export", "slurm");
        done("export", site(), "--to", "slurm", "-o", out());
        assertThat(out().resolve("gres.conf"))
                .content()
                .contains("NodeName=g1 AutoDetect=nvml", "NodeName=g1 Name=shard Type=a100 Count=4")
                .doesNotContain("/dev/nvidia");
    }

    @ParameterizedTest
    @CsvSource({"slurm topology", "topology"})
    void theNeighboursOfAHypercubeAreCables(String files) {
        importCase("sgi-hypercube-topology", files);
        JsonNode fabric = done("describe", site(), "--json").json().get("fabric");
        assertThat(fabric.get("kind").asText() + fabric.get("dimensions")).isEqualTo("hypercube3");
        done("check", site());
    }

    @Test
    void theFilesShowTheirReleaseUntilTheSiteTellsIt() throws IOException {
        importText(WHOLE + "CacheGroups=0\n");
        assertThat(done("check", site()).out()).contains("warning: slurm.conf:4: Slurm since 21.08 does not start");
        Files.writeString(
                site(), Files.readString(site()).replace("slurmConfig:\n", "slurmConfig:\n  Version: 24.11.5\n"));
        assertThat(Outcome.of("check", site()).out()).contains("error: slurm.conf:4: Slurm since 21.08 does not start");
        Files.writeString(site(), Files.readString(site()).replace("24.11.5", "20.11.9"));
        assertThat(done("check", site()).out()).doesNotContain("CacheGroups");
    }

    @Test
    void aSmallBlockIsAnErrorUnlessTheFilesAreForALaterRelease() throws IOException {
        String blocks = WHOLE + "TopologyPlugin=topology/block\n";
        Path topology =
                Files.writeString(folder.resolve("topology.conf"), "BlockName=a Nodes=n[1-3]\nBlockName=b Nodes=n4\n");
        importText(blocks, topology);
        assertThat(Outcome.of("check", site()).out())
                .contains("error: topology.conf:2: block 'b' has 1 node, and the base block 3");
        importText(blocks + "PartitionName=q Nodes=ALL Exclusive=NODE\n", topology);
        done("check", site());
    }

    @Test
    void aTopologyThatSlurmDoesNotReadCannotStopIt() throws IOException {
        importText(
                WHOLE,
                Files.writeString(
                        folder.resolve("topology.conf"), "SwitchName=a Nodes=n[1-2]\nSwitchName=a Nodes=n[3-4]\n"));
        assertThat(done("check", site()).out())
                .contains("topology.conf: Slurm does not read this file, since TopologyPlugin is not set");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, byte order mark", "UTF-16LE, saved as UTF-16"})
    void aFileThatSlurmCannotDecodeIsReadAndReported(String encoding, String cause) throws IOException {
        done("import", Files.write(folder.resolve("slurm.conf"), ("\uFEFF" + WHOLE).getBytes(encoding)), "-o", site());
        assertThat(done("nodes", site()).out()).isEqualTo("n[1-4]\n");
        assertThat(Outcome.of("check", site()).out()).contains("error: slurm.conf:1: ", cause);
    }

    @Test
    void namesThatSlurmDoesNotAllowGetOthers() throws IOException {
        importText(WHOLE + "NodeSet=login Nodes=n1\n");
        done("node", site(), "add", "login,ALL,n18446744073709551616");
        done("queue", site(), "add", "Default", "n1");
        done("tag", site(), "add", "a&b", "n1");
        assertThat(done("export", site(), "--to", "slurm", "-o", out()).err())
                .contains(
                        "'login' as login_2",
                        "'ALL' as ALL_",
                        "as n18446744073709551616_",
                        "'Default' as Default_",
                        "'a&b' as a_b");
        assertThat(out().resolve("nodes.conf"))
                .content()
                .contains("NodeSet=login_2 Nodes=n1", "PartitionName=Default_ ");
    }

    @Test
    void twoTagsOnTheSameNodesAreOnlyANote() throws IOException {
        importText("NodeName=n1 Features=ib,edr\nNodeName=n2\n");
        assertThat(done("check", site()).out())
                .startsWith("note: the tags 'edr'")
                .endsWith("0 errors, 0 warnings, 1 note.\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            PartitionName=p Nodes=n1               | error: slurm.conf:4: partition 'p' is defined again
            Include nodes.conf                     | error: slurm.conf:4: the included file 'nodes.conf' was not found
            Include /elsewhere/nodes.conf          | warning: slurm.conf:4: the included file '/elsewhere/nodes.conf' was not found
            TopologyPlugin=topology/tree           | warning: TopologyPlugin is topology/tree, but the cluster has no switch
            SchedulerType=backfill                 | error: slurm.conf:4: SchedulerType=backfill lacks the prefix sched/
            JobSubmitPlugins=lua,require_timelimt  | error: slurm.conf:4: JobSubmitPlugins=require_timelimt is not one of Slurm's plugins
            JobSubmitPlugins=lua,ours              | warning: slurm.conf:4: JobSubmitPlugins=ours is not one of Slurm's plugins
            ProctrackType=proctrack/cgrop          | so slurmd does not start; did you mean 'cgroup'?
            PartitionName=q Nodes=n[1-70000]       | has a range of more than 65,536 names
            """)
    void aLineOfSlurmConfIsJudgedAfterTheImport(String line, String finding) throws IOException {
        importText(WHOLE + line + "\n");
        assertThat(Outcome.of("check", site()).out()).contains(finding);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tree  | SwitchName=a Nodes=n[1-2]; SwitchName=b Nodes=n[3-4] Switches=a | switch 'b' has both
            tree  | SwitchName=a Nodes=n[1-4]; SwitchName=b                         | switch 'b' has neither
            block | BlockName=a Nodes=n[1-2]; BlockName=a Nodes=n[3-4]              | block 'a' is defined again
            block | BlockName=a Nodes=n[1-4]; BlockSizes=2,6                        | each of the BlockSizes must be
            """)
    void aLineOfTopologyConfIsJudgedAfterTheImport(String plugin, String lines, String cause) throws IOException {
        importText(
                WHOLE + "TopologyPlugin=topology/" + plugin + "\n",
                Files.writeString(folder.resolve("topology.conf"), lines.replace("; ", "\n")));
        assertThat(Outcome.of("check", site()).out()).contains("error: topology.conf:2: " + cause);
    }

    @Test
    void aGresConfWithAMisspeltNameDefinesNoNode() throws IOException {
        importText(WHOLE, Files.writeString(folder.resolve("gres.conf"), "NodeName=n1 Nmae=gpu File=/dev/nvidia0\n"));
        assertThat(done("check", site()).out())
                .contains("'Nmae' is not a setting of gres.conf, so slurmd does not start");
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 1"})
    void reservedCoresMustLeaveASocketFreeWhereJobsGetWholeOnes(int reserved, int exit) throws IOException {
        importText(WHOLE + "SelectTypeParameters=CR_Socket\nNodeName=x1 Sockets=2 CoresPerSocket=4 CoreSpecCount="
                + reserved + "\n");
        assertThat(Outcome.of("check", site()).exit()).isEqualTo(exit);
    }

    @Test
    void besideATopologyYamlThePluginIsNotLoaded() throws IOException {
        importText(
                WHOLE + "TopologyPlugin=topology/fat_tree\n",
                Files.writeString(folder.resolve("topology.yaml"), "- {topology: t, flat: true}\n"));
        done("check", site());
    }

    @Test
    void aNumberWithALeadingZeroIsOctal() throws IOException {
        importText("NodeName=n1 CPUs=016 RealMemory=0x400\n");
        JsonNode described = done("describe", site(), "--json").json();
        assertThat(described.get("cores").asInt()).isEqualTo(14);
        assertThat(described.get("memoryMiB").asInt()).isEqualTo(1024);
    }

    @Test
    void moreNodesThanARecentSlurmTakesAreExportedOnlyForAnOlderOne() throws IOException {
        Files.writeString(site(), "placewright: 1\nnodes: n[00001-65540]\n");
        Outcome recent = Outcome.of("export", site(), "--to", "slurm", "--slurm-version", "24.11", "-o", out());
        assertThat(recent.exit()).isEqualTo(2);
        assertThat(recent.err()).contains("does not start with more than 65,536 nodes");
        done("export", site(), "--to", "slurm", "--slurm-version", "22.05", "-o", out());
        assertThat(out().resolve("nodes.conf")).content().contains("NodeName=n[00001-65536,65537-65540] ");
    }

    @Test
    void anExportNeverAsksForATreeBesideSelectLinear() throws IOException {
        importText(
                WHOLE.replace("cons_tres", "linear"),
                Files.writeString(folder.resolve("topology.conf"), "SwitchName=a Nodes=n[1-4]\n"));
        assertThat(done("export", site(), "--to", "slurm", "-o", out()).err())
                .contains("change that to select/cons_tres");
        assertThat(out().resolve("topology.conf")).content().doesNotContain("TopologyPlugin=");
    }

    @Test
    void aTreeWithoutNodesIsNotExportedEmpty() throws IOException {
        importText("NodeName=n1\nSwitchName=a Nodes=x1\n");
        done("export", site(), "--to", "slurm", "-o", out());
        assertThat(out().resolve("topology.conf")).content().contains("SwitchName=all Nodes=n1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "aws-pcluster",
                "circe-superpod",
                "epcc-cirrus",
                "iitk-hpc2010",
                "nodeset-griz",
                "schedmd-block",
                "ubccr-medium",
                "unsw-abacus",
                "topology/schedmd-manpage-example.yaml",
                "commands/exporter-26.05-scontrol-node.txt",
                "commands/osc-owens-scontrol-partition.txt"
            })
    void aRealSiteIsNotTakenForOneThatSlurmRefuses(String name) {
        done("import", Prerequisites.data("slurm/" + name), "-o", site());
        assertThat(Outcome.of("check", site()).out()).doesNotContain("[refused-", "[too-few-gpus]");
        done("export", site(), "--to", "slurm", "-o", out());
    }

    private Outcome importCase(String name, String files) {
        Path copy = Cases.copy(name, folder);
        return done(Stream.concat(
                        Stream.of("import", "-o", site()),
                        Stream.of(files.split(" ", -1)).map(file -> copy.resolve(file + ".conf")))
                .toArray());
    }

    private void importText(String slurmConf, Path... others) throws IOException {
        done(Stream.concat(
                        Stream.of(
                                "import",
                                "--force",
                                "-o",
                                site(),
                                Files.writeString(folder.resolve("slurm.conf"), slurmConf)),
                        Stream.of(others))
                .toArray());
    }

    private Path site() {
        return folder.resolve("site.yaml");
    }

    private Path out() {
        return folder.resolve("out");
    }
}
