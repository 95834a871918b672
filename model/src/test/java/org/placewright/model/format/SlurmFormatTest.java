package org.placewright.model.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.imported;
import static org.placewright.model.Fixtures.select;
import static org.placewright.model.Fixtures.spec;
import static org.placewright.model.resource.ResourceKind.GPUS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.placewright.model.RandomEdits;
import org.placewright.model.check.Checks;
import org.placewright.model.check.Differences;
import org.placewright.model.check.Problem;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.exchange.Export;
import org.placewright.model.format.io.InputError;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingType;
import org.placewright.model.settings.Settings;
import org.placewright.model.workspace.Imports;
import org.placewright.model.workspace.Sample;

class SlurmFormatTest {
    private static final String SITE = """
            NodeName=DEFAULT Sockets=2 CoresPerSocket=4 RealMemory=1000 # for all
            nodename=DEFAULT ThreadsPerCore=2
            NodeName=a[1-2] Feature=x,y NodeAddr=a[1-2]-ib \\
                Weight=5
            NodeName=g1 CPUs=8 Gres=gpu:v100:2,bandwidth:4G State=DRAIN Reason="fan \\#2"
            NodeSet=xs Feature=x
            PartitionName=DEFAULT MaxTime=1-12
            PartitionName=p Nodes=xs,g1 Default=YES AllowGroups=hpc State=DOWN OverSubscribe=EXCLUSIVE
            """;

    @Test
    void readsDefaultsContinuationsAndNodeSets() {
        Cluster cluster = imported(SITE).cluster();
        assertThat(spec(cluster, "a2").hardware()).isEqualTo(new Hardware(16, 1000, List.of()));
        assertThat(spec(cluster, "g1").hardware().amounts(GPUS)).containsExactly(GPUS.devices("v100", 2, 0));
        assertThat(spec(cluster, "g1").condition()).isEqualTo(new Condition(Health.DRAINED, "fan #2"));
        assertThat(select(cluster, "queue:p")).isEqualTo("a[1-2],g1");
        assertThat(cluster.requireQueue("p").get(Settings.MAX_TIME)).hasValue(36 * 3600);
        assertThat(cluster.requireQueue("p")
                        .settings()
                        .only(setting -> setting.type() instanceof SettingType.Flag
                                && setting.section() == Setting.Section.GENERAL))
                .hasToString("[default=yes, started=no]");
    }

    @Test
    void whatIsNotModelledComesBackOut() {
        Cluster cluster = imported(
                        SITE,
                        "SwitchName=s Nodes=a[1-2],g1",
                        "NodeName=g1 Name=gpu Type=v100 File=/dev/nvidia[2-3] Cores=0-3")
                .cluster();
        Export export = Target.SLURM.export(cluster);
        assertThat(export.files().get("nodes.conf"))
                .contains(
                        "Weight=5",
                        "NodeAddr=a1-ib,a2-ib",
                        "AllowGroups=hpc",
                        "Gres=gpu:v100:2,bandwidth:4G",
                        "NodeSet=xs Feature=x");
        assertThat(export.files().get("gres.conf")).contains("File=/dev/nvidia[2-3] Cores=0-3");
        assertThat(Differences.between(
                        cluster,
                        imported(export.files().values().toArray(String[]::new)).cluster()))
                .isEmpty();
    }

    @Test
    void definitionsDecideWhichNodesExistAndSlurmConfWinsOverGresConf() {
        Import result =
                imported("SwitchName=s Nodes=n[1-3]", "NodeName=n1 Name=gpu Count=4", "NodeName=n[1-2] Gres=gpu:2");
        assertThat(result.cluster().nodes().names()).containsExactly("n1", "n2");
        assertThat(spec(result.cluster(), "n1").hardware().amount(GPUS)).isEqualTo(2);
        assertThat(result.warnings())
                .anyMatch(warning -> warning.contains("slurm.conf counts"))
                .anyMatch(warning -> warning.contains("not defined: n3"));
        assertThat(imported("SwitchName=s Nodes=n[1-3]").cluster().nodes().size())
                .isEqualTo(3);
    }

    @Test
    void plannedNodesTakeNoJobsAndAPartitionsOwnPriorityBeatsTheDefault() {
        Import result = imported(
                "NodeName=n[1-2]\nNodeName=n3 State=future\nDownNodes=n2 State=FUTURE\nNodeName=n4 CPUs=10 Sockets=2 CoresPerSocket=4\n"
                        + "PartitionName=DEFAULT PriorityTier=5\nPartitionName=p Nodes=ALL Priority=9");
        assertThat(select(result.cluster(), "state:down")).isEqualTo("n[2-3]");
        assertThat(Target.SLURM.export(result.cluster()).files().get("nodes.conf"))
                .contains("NodeName=n[2-3] CPUs=1 State=FUTURE", "PriorityTier=9");
        assertThat(result.warnings()).singleElement().asString().startsWith("file0.conf:4: CPUs=10 is not");
    }

    @Test
    void anIncludedFileIsReadOnceAndNeverWithinItself(@TempDir Path folder) throws IOException {
        Path main = Files.writeString(
                folder.resolve("slurm.conf"), "NodeName=DEFAULT CPUs=8\nInclude /etc/elsewhere/nodes.conf\n");
        Path nodes = Files.writeString(folder.resolve("nodes.conf"), "NodeName=n1\n");
        Import result = Imports.of(List.of(nodes.toString(), main.toString())).read();
        assertThat(spec(result.cluster(), "n1").hardware().cores()).isEqualTo(8);
        assertThat(result.warnings()).isEmpty();
        Files.writeString(nodes, "NodeName=n1\nInclude slurm.conf\n");
        assertThatThrownBy(() -> Imports.of(List.of(main.toString())).read())
                .hasMessageContaining("nodes.conf:2: 'slurm.conf' includes itself");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "NodeName=n[1-;never closed",
                "NodeName=n2 CPUs=many;not a whole number",
                "NodeName=n2 fast;expected Key=value",
                "NodeName=n2 Reason=\"open;quote is never closed",
                "PartitionName=p MaxTime=soon;not a time",
                "NodeName=n[1-9999999999];limit"
            })
    void badSyntaxNamesTheLineAndCause(String line, String cause) {
        assertThatThrownBy(() -> imported("NodeName=n1\n\n" + line))
                .isInstanceOf(InputError.class)
                .hasMessageStartingWith("file0.conf:3: ")
                .hasMessageContaining(cause);
    }

    @Test
    void unconnectedFabricsAreNeverJoinedAndAHypercubeBecomesNestedSubcubes() {
        assertThat(Target.SLURM
                        .export(imported("SwitchName=east Nodes=e[1-3]\nSwitchName=west Nodes=w[1-3]")
                                .cluster())
                        .files()
                        .get("topology.conf"))
                .doesNotContain("Switches=");
        assertThat(Target.SLURM.export(Sample.CUBE_16.load()).files().get("topology.conf"))
                .contains("SwitchName=cube1-1 Switches=s[1-2]", "SwitchName=cube3-1 Switches=cube2-[1-2]");
    }

    @Property(tries = 200, seed = "1")
    void usersTextNeverBecomesAStatementAndNoNameCollides(@ForAll long seed) {
        Cluster cluster = RandomEdits.cluster(new Random(seed));
        Export export = Target.SLURM.export(cluster);
        Cluster read = imported(export.files().values().toArray(String[]::new)).cluster();
        assertThat(export.files().get("nodes.conf").lines())
                .allMatch(line -> line.matches("|#.*|(GresTypes|NodeName|PartitionName)=.*"));
        assertThat(read.nodes().size()).isEqualTo(cluster.nodes().size());
        assertThat(sizes(read, read.queues())).isEqualTo(sizes(cluster, cluster.effectiveQueues()));
        assertThat(Checks.run(read, Fabric.of(read)))
                .noneMatch(problem -> Set.of(
                                Problem.Code.SWITCH_CYCLE, Problem.Code.UNDEFINED_NODE, Problem.Code.UNDEFINED_SWITCH)
                        .contains(problem.code()));
    }

    private static List<Integer> sizes(Cluster cluster, List<Queue> queues) {
        return queues.stream()
                .map(queue -> cluster.members(queue).size())
                .sorted()
                .toList();
    }
}
