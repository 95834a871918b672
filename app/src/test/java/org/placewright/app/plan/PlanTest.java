package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.app.support.Outcome;
import org.placewright.app.support.Prerequisites;
import org.placewright.app.support.Processes;

/** The very lines of plans, without a running scheduler. */
class PlanTest {
    @TempDir
    Path folder;

    private Path config;
    private Path design;

    @BeforeEach
    void importTheSite() throws IOException {
        config = SiteFiles.write(folder.resolve("etc"));
        design = Outcome.imported(folder, config);
    }

    private void edit(String command, Object... arguments) {
        Outcome.done(
                Stream.concat(Stream.of(command, design), Stream.of(arguments)).toArray());
    }

    private String patched(String name) throws IOException {
        Outcome plan = SiteFiles.patch(design, config);
        assertThat(plan.exit()).as(plan.err()).isLessThan(2);
        return Files.readString(config.resolve(name), StandardCharsets.ISO_8859_1);
    }

    private void importAgain() {
        Outcome.done("import", config, "-o", design, "--force");
    }

    @Test
    void aLineIsSplitOnlyWhereItMustBeAndKeepsItsAddressesCommentsAndLineEnds() throws IOException {
        edit("tag", "add", "ssd", "n[03-04],g[1-4]");
        assertThat(patched("nodes.conf"))
                .isEqualTo(
                        SiteFiles.NODES_CONF
                                .replace("ib,nvlink", "ib,nvlink,ssd")
                                .replace(
                                        "n[01-12] NodeAddr=127.0.1.[1-12] Weight=1  # rack 1",
                                        "n[01-02,05-12] NodeAddr=127.0.1.[1-2,5-12] Weight=1  # rack 1\r\nNodeName=n[03-04] NodeAddr=127.0.1.[3-4] Weight=1 Features=ib,ssd"));
        assertThat(config.resolve("slurm.conf")).hasContent(SiteFiles.SLURM_CONF);
    }

    @Test
    void aNodeSetStaysOnlyWhileItGivesTheQueuesNodes() throws IOException {
        edit("tag", "add", "ib", "f1");
        assertThat(patched("slurm.conf")).isEqualTo(SiteFiles.SLURM_CONF);
        edit("tag", "add", "ib", "login1");
        assertThat(patched("slurm.conf"))
                .contains("PartitionName=batch Nodes=f[1-2],g[1-4],n[01-12] Default=YES   # most jobs");
    }

    @Test
    void aDefaultLineIsOverriddenWhereSlurmCanAndOtherwiseAvoided() throws IOException {
        edit("queue", "set", "batch", "--max-time", "none");
        edit("queue", "add", "quick", "n01");
        assertThat(Outcome.of("plan", design, "--config", config).out())
                .contains("queue quick stands above the DEFAULT line at slurm.conf:13");
        assertThat(patched("slurm.conf"))
                .isEqualTo(SiteFiles.SLURM_CONF
                        .replace("Default=YES ", "Default=YES MaxTime=UNLIMITED ")
                        .replace("PartitionName=DEFAULT", "PartitionName=quick Nodes=n01\nPartitionName=DEFAULT"));
    }

    @Test
    void theWholeOutputIsAPatchAndStrayBytesLast() throws IOException {
        Files.writeString(
                config.resolve("gres.conf"),
                "# Gr\u00f6\u00dfe\nNodeName=g[1-4] Name=gpu Type=a100 File=/dev/nvidia[0-1]",
                StandardCharsets.ISO_8859_1);
        edit("policy", "set", "PriorityWeightQOS=7");
        Path printed = Files.writeString(
                folder.resolve("printed"),
                Outcome.of("plan", design, "--config", config).out());
        Processes.output(
                Map.of(), Prerequisites.program("patch"), "-p1", "-d", config.toString(), "-i", printed.toString());
        assertThat(config.resolve("slurm.conf"))
                .hasContent(SiteFiles.SLURM_CONF.replace("Age=100\n", "Age=100\nPriorityWeightQOS=7\n"));
        edit("node", "set", "g4", "--gpus", "a100:1");
        assertThat(patched("gres.conf"))
                .isEqualTo(
                        "# Gr\u00f6\u00dfe\nNodeName=g[1-3] Name=gpu Type=a100 File=/dev/nvidia[0-1]\nNodeName=g4 Name=gpu Type=a100 File=/dev/nvidia0\n");
    }

    @Test
    void aTopologyInYamlKeepsItsCommentsAndItsOtherEntries() throws IOException {
        String yaml = """
                - topology: fabric   # as cabled
                  cluster_default: true
                  tree:
                    switches:
                      - switch: top
                        children: leaf[1-2]
                      - switch: leaf1
                        nodes: n[01-12],login1
                      - switch: leaf2
                        nodes: g[1-4],f[1-2]
                - topology: none
                  flat: true
                """;
        Files.delete(config.resolve("topology.conf"));
        Files.writeString(config.resolve("topology.yaml"), yaml);
        importAgain();
        edit("node", "move", "login1", "leaf2");
        assertThat(patched("topology.yaml"))
                .isEqualTo(yaml.replace(",login1", "").replace("f[1-2]\n- ", "f[1-2],login1\n- "));
    }

    @Test
    void aSiteWithoutATopologyGetsOneAndADesignWithoutOneLeavesTheSites() throws IOException {
        Path full = Files.move(design, folder.resolve("full.yaml"));
        Outcome.done("import", config.resolve("slurm.conf"), "-o", design);
        assertThat(Outcome.done("plan", design, "--config", config).err())
                .contains("The design has no switch, so the site's stay");
        Files.delete(config.resolve("topology.conf"));
        design = full;
        assertThat(patched("topology.conf")).contains("SwitchName=top Switches=leaf[1-3]\n");
    }

    @Test
    void aNodeLeavesASwitchThatTheWorkspaceHasNeverSeen() {
        design = folder.resolve("site.db");
        Outcome.done("import", config.resolve("slurm.conf"), "-o", design);
        edit("node", "remove", "n07");
        assertThat(Outcome.of("plan", design, "--config", config).out())
                .contains("switch leaf2: loses n07")
                .doesNotContain("stands in the way");
    }

    @Test
    void whatCannotBeShownToMeanTheDesignIsRefused() throws IOException {
        edit("tag", "add", "a b", "n01");
        assertRefused("Slurm cannot take the tag 'a b'");
        edit("tag", "rename", "a b", "ab");
        Files.writeString(config.resolve("slurm.conf"), "\nInclude more.conf\n", StandardOpenOption.APPEND);
        assertRefused("slurm.conf:20: the included file 'more.conf' was not found");
        Files.writeString(config.resolve("more.conf"), "MaxArraySize=9\rMinJobAge=9\r");
        assertRefused("more.conf: Slurm cannot read the file as it is saved");
        Files.writeString(config.resolve("more.conf"), "\nNodeName=x CPUs=many\n");
        assertRefused("more.conf:2: CPUs=");
        config = folder.resolve("absent");
        assertRefused("absent: there is no such folder");
    }

    private void assertRefused(String cause) {
        Outcome plan = Outcome.of("plan", design, "--config", config);
        assertThat(plan.err()).contains(cause);
        assertThat(plan.exit() + plan.out()).isEqualTo("2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            pbs;      gpu-queues;     cn001; qmgr -c 'set node cn001 resources_available.ssd = True'
            torque;   tagged-lab;     ib01;  qmgr -c 'set node ib01 properties = "cores8,ib,intel,ssd,queue_ib"'
            htcondor; whole-node-mpi; *;     STARTD_ATTRS = $(STARTD_ATTRS), ssd
            """)
    void anotherSchedulersPlanIsItsCommandsOrLines(String scheduler, String sample, String nodes, String line) {
        config = folder.resolve(scheduler);
        design = folder.resolve("site.db");
        Outcome.done("export", sample, "--to", scheduler, "-o", config);
        Outcome.done("import", config, "-o", design);
        assertThat(Outcome.done("plan", design, "--config", config).out()).isEmpty();
        edit("tag", "add", "ssd", nodes);
        Outcome plan = Outcome.of("plan", design, "--config", config);
        assertThat(plan.out()).as(plan.err()).contains(line);
        assertThat(plan.exit()).isEqualTo(1);
    }

    @Test
    void aResourceThatPbsMustScheduleByJoinsItsLineOfSchedConfig() throws IOException {
        config = Files.createDirectories(folder.resolve("sched_priv"));
        Files.writeString(
                config.resolve("sched_config"),
                "by_queue: True\tprime\n#resources: \"old\"\nresources: \"ncpus, mem\"  # ours\n");
        Files.writeString(
                config.resolve("server.qmgr"),
                "create node a\nset node a resources_available.ncpus = 4\ncreate node b\ncreate queue workq queue_type=Execution\n");
        importAgain();
        edit("queue", "add", "quick", "a");
        assertThat(patched("sched_config"))
                .isEqualTo("by_queue: True\tprime\n#resources: \"old\"\nresources: \"ncpus, mem, Qlist\"  # ours\n");
        assertThat(Outcome.of("plan", design, "--config", config).out()).doesNotContain("sched_config");
    }
}
