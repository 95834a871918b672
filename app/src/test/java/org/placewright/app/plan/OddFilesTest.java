package org.placewright.app.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.placewright.app.support.CliWorkspace;
import org.placewright.app.support.Outcome;

/** Plans for files that are saved, included or linked in unusual ways. Each patch goes through the real patch. */
class OddFilesTest {
    private static final String NODES = "NodeName=n[1-4] CPUs=4\n";
    private static final String SPLIT = "NodeName=n[2-4] CPUs=4\nNodeName=n1 CPUs=4 Features=ssd\n";
    private static final String QUEUE = "PartitionName=batch Nodes=n[1-4] Default=YES\n";
    private static final String GPUS = "GresTypes=gpu\nNodeName=n[1-4] CPUs=4 Gres=gpu:2\n";

    @TempDir
    Path folder;

    private Path config() {
        return folder.resolve("etc");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(config().resolve(name).normalize().getParent());
        Files.writeString(config().resolve(name).normalize(), text);
    }

    private String read(String name) throws IOException {
        return Files.readString(config().resolve(name));
    }

    private Path designWith(String... edits) {
        Path design = folder.resolve("site.yaml");
        Outcome.done(Stream.of(
                        Stream.of("import", "--force", "-o", design),
                        Stream.of("slurm.conf", "gres.conf", "topology.yaml")
                                .map(config()::resolve)
                                .filter(Files::exists))
                .flatMap(words -> words)
                .toArray());
        for (String edit : edits) {
            String[] words = edit.split(" ", 2);
            new CliWorkspace(design).run(words[0], (Object[]) words[1].split(" ", -1));
        }
        return design;
    }

    private Outcome planned(String... edits) {
        return Outcome.of("plan", designWith(edits), "--config", config());
    }

    /** The plan's words. Nothing may be left to change afterwards. */
    private String patched(String... edits) {
        Path design = designWith(edits);
        Outcome plan = SiteFiles.patch(design, config());
        assertThat(plan.exit()).as(plan.err()).isEqualTo(1);
        Outcome.done("plan", design, "--config", config());
        return plan.out();
    }

    @ParameterizedTest
    @ValueSource(strings = {" \\", " \\\n", " \\ # more soon\n"})
    void aBackslashAtTheEndOfAFileTakesInNoNewLine(String end) throws IOException {
        write("slurm.conf", QUEUE + NODES.strip() + end);
        patched("tag add ssd n1", "node add x --cores 2");
        assertThat(read("slurm.conf"))
                .startsWith(QUEUE + "NodeName=n[2-4] CPUs=4" + end)
                .endsWith("\n\nNodeName=x CPUs=2\n");
    }

    @Test
    void aNewLineEndsAsMostLinesDo() throws IOException {
        write("slurm.conf", "# Pasted\r\n" + NODES + QUEUE);
        patched("queue add quick n1");
        assertThat(read("slurm.conf")).endsWith(QUEUE + "PartitionName=quick Nodes=n1\n");
    }

    @Test
    void eachPartOfASplitLineKeepsItsOwnAddressesAndPorts() throws IOException {
        write("slurm.conf", "nodename=n[1-4] nodeaddr=127.0.[1-2].[8-9] NodeHostname=d,c,b,a Port=7001-7004\n" + QUEUE);
        patched("tag add ssd n[2,4]");
        assertThat(read("slurm.conf")).isEqualTo("""
                nodename=n[1,3] nodeaddr=127.0.1.8,127.0.2.8 NodeHostname=d,b Port=7001,7003
                nodename=n[2,4] nodeaddr=127.0.1.9,127.0.2.9 NodeHostname=c,a Port=7002,7004 Features=ssd
                """ + QUEUE);
    }

    @Test
    void thePatchNamesTheFileToWhichALinkLeads() throws IOException {
        write("v2/slurm.conf", NODES + QUEUE);
        Files.createSymbolicLink(config().resolve("slurm.conf"), Path.of("v2/slurm.conf"));
        patched("tag add ssd n1");
        assertThat(read("v2/slurm.conf")).isEqualTo(SPLIT + QUEUE);
        assertThat(config().resolve("slurm.conf")).isSymbolicLink();
    }

    @Test
    void aLinkOutOfTheFolderIsNamed() throws IOException {
        write("slurm.conf", "Include shared/nodes.conf\n" + QUEUE);
        write("../shared/nodes.conf", NODES);
        Files.createSymbolicLink(config().resolve("shared"), Path.of("../shared"));
        assertThat(planned("tag add ssd n1").out())
                .contains("shared/nodes.conf leads to " + folder.toRealPath().resolve("shared/nodes.conf"));
    }

    @Test
    void anIncludeIsFoundByTheClustersNameAndBesideTheFileThatHasIt() throws IOException {
        write("slurm.conf", "ClusterName=Lab\nInclude %c/all.conf\n" + QUEUE);
        write("lab/all.conf", "include nodes.conf\n");
        write("lab/nodes.conf", NODES);
        patched("tag add ssd n1");
        assertThat(read("lab/nodes.conf")).isEqualTo(SPLIT);
    }

    @Test
    void aCopyThatDiffersFromTheIncludedFileIsNamed() throws IOException {
        write("slurm.conf", "Include " + folder.resolve("shared/nodes.conf") + "\n" + QUEUE);
        write("../shared/nodes.conf", NODES);
        write("nodes.conf", NODES);
        assertThat(patched("tag add ssd n1")).doesNotContain("differs");
        assertThat(patched("tag add ib n1"))
                .contains("The plan rests on the folder's nodes.conf instead, which differs from it");
    }

    @Test
    void aPatternInAnIncludeIsRefusedAsSlurmRefusesIt() throws IOException {
        write("slurm.conf", "ClusterName=lab\nInclude conf.d/*.conf\n");
        write("conf.d/nodes.conf", NODES);
        Outcome plan = planned("tag add ssd n1");
        assertThat(plan.err()).contains("slurm.conf:2: Slurm does not follow a pattern such as 'conf.d/*.conf'");
        assertThat(plan.exit()).isEqualTo(2);
    }

    @Test
    void aQueueThatStopsFollowingANodeSetIsNamed() throws IOException {
        write("slurm.conf", NODES + "NodeSet=fast Feature=ssd\nPartitionName=batch Nodes=fast,n4\n");
        assertThat(patched("tag add ssd n1")).contains("The queue batch no longer follows fast");
    }

    @Test
    void aNodeWithOtherGpusGoesOnDetectingThem() throws IOException {
        write("slurm.conf", GPUS + QUEUE);
        write("gres.conf", "NodeName=n[1-4] AutoDetect=nvml Name=gpu File=/dev/nvidia[2-3]\n");
        patched("node set n1 --gpus 4");
        assertThat(read("gres.conf"))
                .isEqualTo(
                        "NodeName=n[2-4] AutoDetect=nvml Name=gpu File=/dev/nvidia[2-3]\nNodeName=n1 AutoDetect=nvml\n");
    }

    @Test
    void aLineThatGivesEveryNodeItsGpusIsNamedWhenSomeGetOthers() throws IOException {
        write("slurm.conf", GPUS + QUEUE);
        write("gres.conf", "Name=gpu File=/dev/nvidia[0-1]\n");
        assertThat(patched("tag add ssd n2")).doesNotContain("gres.conf");
        assertThat(patched("node set n1 --gpus 4"))
                .contains("gres.conf:1 gives every node the same GPUs", "true of n1,");
    }

    @Test
    void aTopologyThatTheDesignDoesNotModelIsNamedWhenNodesGo() throws IOException {
        String tree = "- topology: %s\n  tree:\n    switches:\n      - {switch: s, nodes: \"n[1-4]\"}\n";
        write("slurm.conf", NODES + QUEUE);
        write("topology.yaml", tree.formatted("ib"));
        assertThat(planned("node remove n4").out()).contains("loses n4").doesNotContain("more topologies");
        write("topology.yaml", tree.formatted("ib") + tree.formatted("ethernet"));
        assertThat(patched("node remove n4")).contains("topology.yaml has more topologies");
    }

    @Test
    void anEnforcementIsWrittenWithWhatItImplies() throws IOException {
        write("slurm.conf", "ClusterName=lab\nSlurmctldHost=localhost\n" + NODES + QUEUE);
        patched("policy set AccountingStorageEnforce=limits");
        assertThat(read("slurm.conf")).endsWith("AccountingStorageEnforce=associations,limits\n");
    }
}
