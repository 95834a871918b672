package org.placewright.model.format.merge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.placewright.model.Fixtures.hosts;
import static org.placewright.model.Fixtures.spec;
import static org.placewright.model.resource.ResourceKind.CORES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.Fixtures;
import org.placewright.model.check.Differences;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.CablingEdits;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.fabric.Generators;
import org.placewright.model.format.Target;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Hardware;
import org.placewright.model.node.Health;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;
import org.placewright.model.wiring.FabricSpec;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Ports;
import org.placewright.model.wiring.Speed;

class ReimportTest {
    private static final String NODES = "NodeName=c[1-4] CPUs=8 RealMemory=1000 Features=ib Weight=5\n";
    private static final String PARTITION = "PartitionName=p Nodes=c[1-4] Default=YES MaxTime=60 AllowAccounts=chem\n";
    private static final String TOPOLOGY =
            "SwitchName=s1 Nodes=c[1-2]\nSwitchName=s2 Nodes=c[3-4]\nSwitchName=top Switches=s[1-2]\n";
    private static final String ALL = NODES + PARTITION + TOPOLOGY;
    private static final String CLOSED = """
nodes: [{names: 'c[1-4]', cores: 8, memory: 2GB, state: drained, attributes: {rack: 7}}]
tags: {mine: c1, ib: 'c[1-4]'}
queues:
  p: {nodes: 'c[1-4]', description: ours, default: true, enabled: false, started: false, maxTime: 1h, maxGpus: 0}
""";

    @Test
    void whereBothChangedASettingTheSitesIsTakenAndListed() {
        ImportedCluster merged = ImportedCluster.of("slurm.conf", ALL)
                .edited(
                        maxTime("p", 7200),
                        QueueEdits.change("p", queue -> queue.with(Settings.PRIORITY, 9)),
                        cores("c[1-2]", 12),
                        CablingEdits.move(hosts("c1"), List.of("s2")))
                .importing(
                        "slurm.conf",
                        ALL.replace("MaxTime=60", "MaxTime=240")
                                .replace("CPUs=8", "CPUs=16")
                                .replace("s1 Nodes=c[1-2]", "s1 Nodes=c2\nSwitchName=s3 Nodes=c1"));
        assertThat(merged.conflictTexts())
                .containsExactlyInAnyOrder(
                        "queue p: longest time: yours was 2h, the site's is 4h",
                        "nodes c[1-2]: cores: yours was 12, the site's is 16",
                        "node c1: switch: yours was s2, the site's is s3");
        assertThat(merged.cluster().requireQueue("p").get(Settings.PRIORITY)).isEqualTo(9);
        assertThat(merged.select("cores=16 & switch:s2")).isEqualTo("c[3-4]");
    }

    @Test
    void theSameChangeOnBothSidesIsNoConflict() {
        ImportedCluster edited = ImportedCluster.of("slurm.conf", ALL)
                .edited(
                        maxTime("p", 7200),
                        QueueEdits.removeNodes("p", hosts("c4")),
                        NodeEdits.rename(hosts("c1"), hosts("x1")));
        ImportedCluster merged = edited.importing(Target.SLURM.export(edited.cluster()).files().entrySet().stream()
                .map(file -> new SourceFile(Path.of(file.getKey()), file.getValue()))
                .toList());
        assertThat(merged.conflicts()).isEmpty();
        assertThat(Differences.between(edited.cluster(), merged.cluster())).isEmpty();
    }

    @Test
    void membersMergeOneByOneAndARuleStaysUnlessItIsContradicted() {
        ImportedCluster edited = ImportedCluster.of("slurm.conf", NODES + PARTITION)
                .edited(QueueEdits.removeNodes("p", hosts("c4")), rule("ib", "cores>=8"));
        String grown = (NODES + PARTITION).replace("c[1-4]", "c[1-5]");
        ImportedCluster merged = edited.importing("slurm.conf", grown);
        assertThat(merged.select("queue:p")).isEqualTo("c[1-3,5]");
        assertThat(merged.cluster().requireTag("ib")).isEqualTo(edited.cluster().requireTag("ib"));
        assertThat(merged.conflicts()).isEmpty();

        merged = merged.importing("slurm.conf", grown + "NodeName=c6 CPUs=4 Features=ib\n");
        assertThat(merged.conflictTexts())
                .containsExactly("tag ib: rule: yours was cores>=8, the site's is cores>=8 | node:c6");
        merged = merged.importing("slurm.conf", grown + "NodeName=c[6-7] CPUs=4 Features=ib\n");
        assertThat(merged.cluster().requireTag("ib").members())
                .isEqualTo(new Members.Rule(Selection.parse("cores>=8 | node:c[6-7]")));
    }

    @Test
    void whatWasDeletedStaysSoUntilTheSiteChangesIt() {
        ImportedCluster edited = ImportedCluster.of("slurm.conf", ALL)
                .edited(
                        NodeEdits.delete(hosts("c4")),
                        QueueEdits.delete("p"),
                        TagEdits.delete("ib"),
                        SwitchEdits.delete(List.of("top")));
        ImportedCluster merged = edited.importing("slurm.conf", ALL + "NodeName=x1\n");
        assertThat(merged.cluster())
                .isEqualTo(
                        NodeEdits.add(hosts("x1"), NodeSpec.UNKNOWN, List.of()).applyTo(edited.cluster()));

        merged = merged.importing("slurm.conf", ALL.replace("CPUs=8", "CPUs=16").replace("chem", "bio"));
        assertThat(merged.select("cores=16 & queue:p & switch:s2")).isEqualTo("c[3-4]");
        assertThat(merged.conflictTexts())
                .contains(
                        "node c4: deleted by you, but changed at the site",
                        "queue p: deleted by you, but changed at the site");
    }

    @Test
    void whatTheSiteDropsGoesAndIsAConflictIfItWasEdited() {
        ImportedCluster merged = ImportedCluster.of("slurm.conf", NODES + PARTITION + "PartitionName=q Nodes=c1\n")
                .edited(maxTime("q", 60), cores("c4", 2))
                .importing("slurm.conf", (NODES + PARTITION).replace("c[1-4]", "c[1-2]"));
        assertThat(merged.select("*")).isEqualTo("c[1-2]");
        assertThat(merged.conflictTexts())
                .containsExactly(
                        "node c4: changed by you, but deleted at the site",
                        "queue q: changed by you, but deleted at the site");
    }

    @Test
    void aChangeReachesWhatWasRenamedOrMerged() {
        ImportedCluster merged = ImportedCluster.of("slurm.conf", ALL + "NodeName=x1 Features=IB\n")
                .edited(
                        QueueEdits.rename("p", "batch"),
                        SwitchEdits.rename(List.of("s2"), List.of("leaf")),
                        TagEdits.merge("IB", "ib"))
                .importing("slurm.conf", ALL.replace("4]", "5]") + "NodeName=x[1-2] Features=IB\n");
        assertThat(merged.select("queue:batch & switch:leaf")).isEqualTo("c[3-5]");
        assertThat(merged.select("ib")).isEqualTo("c[1-5],x[1-2]");
        assertThat(merged.cluster().queues()).hasSize(1);
        assertThat(merged.conflicts()).isEmpty();
    }

    @Test
    void withNothingRememberedWhatSlurmStatesWinsADefaultToo() {
        ImportedCluster merged = ImportedCluster.unremembered(CLOSED)
                .importing("slurm.conf", "NodeName=c[1-3] Features=ib\nNodeName=c4\nPartitionName=p Nodes=c[1-3]\n");
        assertThat(merged.cluster()).isEqualTo(Fixtures.yaml("""
nodes: [{names: 'c[1-4]', cores: 1, memory: 2GB, attributes: {rack: 7}}]
tags: {mine: c1, ib: 'c[1-3]'}
queues:
  p: {nodes: 'c[1-3]', description: ours, maxGpus: 0}
"""));
        assertThat(merged.conflicts()).isEmpty();
    }

    @Test
    void withNothingRememberedAPbsQueueIsOpenedAndKeepsItsNodes() {
        Queue queue = ImportedCluster.unremembered(CLOSED)
                .importing(
                        "qmgr.txt",
                        "create queue p\nset queue p queue_type = Execution\nset queue p enabled = True\nset queue p started = True\n")
                .cluster()
                .requireQueue("p");
        assertThat(queue)
                .isEqualTo(Queue.of("p", Members.listed(hosts("c[1-4]")))
                        .withDescription("ours")
                        .with(Settings.DEFAULT, true));
    }

    @Test
    void aTableStatesOnlyItsFilledCells() {
        Cluster merged = ImportedCluster.unremembered(CLOSED)
                .importing("nodes.csv", "name,cores,state,rack\nc1,1,up,\nc2,,,8\nc3,#N/A,#N/A,#N/A\n")
                .cluster();
        assertThat(Stream.of("cores=1", "state:up", "rack=7", "memory=2GB & ib & queue:p")
                        .map(selection -> Fixtures.select(merged, selection)))
                .containsExactly("c1", "c1", "c[1,3-4]", "c[1-4]");
    }

    @Test
    void aCellThatWasEmptiedWithdrawsItsValueButAnErrorOrAMissingColumnDoesNot() {
        ImportedCluster first = ImportedCluster.of("nodes.csv", "name,cores,gpus,rack\nc1,8,2,7\nc2,8,2,7\nc3,8,2,7\n");
        ImportedCluster merged = first.importing("nodes.csv", "name,gpus,rack\nc1,,\nc2,#REF!,#N/A\n#N/A,2,7\n");
        assertThat(merged.select("cores=8")).isEqualTo("c[1-3]");
        assertThat(merged.select("gpus=2 | rack=7")).isEqualTo("c[2-3]");
        assertThat(merged.importing("nodes.csv", "name,gpus,rack\nc1,,\nc2,2,7\n")
                        .select("*"))
                .isEqualTo("c[1-2]");
    }

    @Test
    void someOfTheFilesRemoveNothingThatTheOthersSaid() {
        String gpus = "NodeName=g[1-2] CPUs=8 Gres=gpu:2\nNodeSet=gpuset Nodes=g[1-2]\n";
        String partitions = PARTITION + "PartitionName=gpu Nodes=gpuset\n";
        ImportedCluster first = ImportedCluster.of(
                "cpu.conf",
                NODES,
                "gpu.conf",
                gpus,
                "parts.conf",
                partitions,
                "topology.conf",
                TOPOLOGY,
                "gres.conf",
                "NodeName=g[1-2] Name=gpu File=/dev/nvidia[0-1]\n",
                "main.conf",
                "SelectType=select/linear\n");
        ImportedCluster merged = first.importing("gpu.conf", gpus + "# checked\n")
                .importing("topology.conf", TOPOLOGY + "# checked\n")
                .importing("cpu.conf", NODES.replace("c[1-4]", "c[1-3]"))
                .importing("parts.conf", partitions.replace(" MaxTime=60", "").replace("c[1-4]", "c[1-3]"));
        assertThat(merged.cluster())
                .isEqualTo(Edit.all(
                                "",
                                List.of(
                                        NodeEdits.delete(hosts("c4")),
                                        QueueEdits.change(
                                                "p", queue -> queue.with(Settings.MAX_TIME, OptionalLong.empty()))))
                        .applyTo(first.cluster()));
    }

    @Test
    void aFileOfAnotherNameReplacesTheOneThatItResemblesAndElseAddsToIt() {
        ImportedCluster first = ImportedCluster.of("monday.conf", NODES);
        assertThat(first.importing("tuesday.conf", NODES.replace("1-4", "2-5")).select("*"))
                .isEqualTo("c[2-5]");
        assertThat(first.importing("gpu.conf", "NodeName=g1\n")
                        .importing("monday.conf", NODES + "\n")
                        .select("*"))
                .isEqualTo("c[1-4],g1");
    }

    @Test
    void oneOfTwoTablesLeavesTheOthersCablesAndColumns() {
        String nodes = "name,cores,switch\nc1,8,s1\nc2,8,s2\n";
        String links = "from,to,kind\ns1,top,cable\ns2,top,cable\n";
        ImportedCluster merged = ImportedCluster.of(
                        "nodes.csv", nodes, "links.csv", links, "racks.csv", "name,rack\nc1,7\nc2,7\n")
                .importing("nodes.csv", nodes.replace("s2", "s1"))
                .importing("racks.csv", "name,rack\nc1,8\n")
                .importing("links.csv", links.replace("s2,top", "s2,s1"));
        assertThat(merged.select("cores=8 & switch:s1")).isEqualTo("c[1-2]");
        assertThat(merged.select("rack=8")).isEqualTo("c1");
        assertThat(merged.cluster().wiring().links())
                .containsExactly(Link.cable("s1", "s2", Speed.UNKNOWN), Link.cable("s1", "top", Speed.UNKNOWN));
    }

    @Test
    void aFileThatIsGivenWithoutTheOneThatIncludedItKeepsThatOnesDefaults(@TempDir Path folder) throws IOException {
        Path main = Files.writeString(
                folder.resolve("slurm.conf"), NODES + "PartitionName=DEFAULT MaxTime=60\nInclude parts.conf\n");
        Path parts = Files.writeString(
                folder.resolve("parts.conf"), "PartitionName=p Nodes=c[1-4]\nPartitionName=q Nodes=c1\n");
        ImportedCluster first = ImportedCluster.of(List.of(SourceFile.read(main)));
        Files.writeString(parts, "PartitionName=p Nodes=c[1-3]\n");
        ImportedCluster merged = first.importing(List.of(SourceFile.read(parts)));
        assertThat(merged.cluster().queues())
                .containsExactly(first.cluster().requireQueue("p").withMembers(Members.listed(hosts("c[1-3]"))));

        Files.writeString(main, NODES + "PartitionName=all Nodes=ALL\n");
        assertThat(merged.importing(List.of(SourceFile.read(main))).cluster().queues())
                .map(Queue::name)
                .containsExactly("all");
    }

    @Test
    void aFirstReadingIsComparedWithTheConfigurationAndItsStatesAreNoDesign() {
        SourceFile nodes = recorded("24.11/scontrol-nodes.txt");
        ImportedCluster merged = ImportedCluster.of(List.of(recorded("site/nodes.conf")))
                .edited(
                        maxTime("batch", 7200),
                        NodeEdits.delete(hosts("c02")),
                        TagEdits.remove("ib", hosts("c03")),
                        NodeEdits.change(
                                "a state",
                                hosts("c01"),
                                spec -> spec.withCondition(new Condition(Health.DRAINED, "planned"))))
                .importing(List.of(nodes, recorded("24.11/scontrol-partitions.txt")));
        assertThat(merged.conflicts()).isEmpty();
        assertThat(merged.select("c0* & queue:batch & ib")).isEqualTo("c[01,04-09]");
        assertThat(merged.cluster().requireQueue("batch").get(Settings.MAX_TIME))
                .hasValue(7200);

        merged = merged.importing(
                List.of(new SourceFile(nodes.path(), nodes.text().replaceFirst("State=MIXED", "State=DOWN"))));
        assertThat(merged.conflictTexts())
                .containsExactly("node c01: state: yours was drained (planned), the site's is down");
        assertThat(spec(merged.cluster(), "c01").designed().health()).isEqualTo(Health.DRAINED);
    }

    @Test
    void anOldConfigurationDoesNotOutrankACaptureThatHasATopology() {

        ImportedCluster design = ImportedCluster.of(
                        List.of(recorded("site/nodes.conf"), recorded("site/topology.conf")))
                .edited(maxTime("gpu", 7200));
        for (int cores : List.of(32, 16)) {
            design = design.importing(Stream.of("nodes", "partitions", "topology")
                    .map(name -> recorded("24.11/scontrol-" + name + ".txt"))
                    .map(file -> new SourceFile(
                            file.path(),
                            file.text()
                                    .replace("CPUTot=16", "CPUTot=" + cores)
                                    .replace("MaxTime=2-00:00:00", "MaxTime=UNLIMITED")))
                    .toList());
            assertThat(design.select("cores=" + cores + " & switch:leaf1")).isEqualTo("c[01-08]");
            assertThat(design.cluster().queues())
                    .map(queue -> queue.get(Settings.MAX_TIME))
                    .containsExactly(OptionalLong.empty(), OptionalLong.of(7200));
            assertThat(design.conflicts()).isEmpty();
        }
    }

    @Test
    void pbsnodesAloneBringsInNothingThatOnlyAnExportWouldWrite() {
        SourceFile nodes = SourceFile.read(Fixtures.data("recorded/openpbs/overlapping-queues/pbsnodes-av.txt"));
        SourceFile server = SourceFile.read(nodes.path().resolveSibling("qmgr-print.txt"));
        for (List<SourceFile> files : List.of(List.of(nodes), List.of(nodes, server))) {
            ImportedCluster first = ImportedCluster.of(files);
            assertThat(first.importing(List.of(new SourceFile(nodes.path(), nodes.text() + "\n")))
                            .cluster())
                    .isEqualTo(first.cluster());
        }
    }

    @Test
    void aTopologyNeverReplacesCabling() {
        ImportedCluster cabled = new ImportedCluster(
                Generators.cluster(
                        "cube",
                        new FabricSpec.Hypercube(1, 2, FabricSpec.Numbering.BINARY),
                        "c[1-4]",
                        Hardware.ofCores(8),
                        Speed.UNKNOWN),
                ImportHistory.NONE,
                List.of());
        ImportedCluster merged =
                cabled.importing("topology.conf", TOPOLOGY).importing("topology.conf", TOPOLOGY.replace("top", "root"));
        assertThat(merged.cluster()).isEqualTo(cabled.cluster());
    }

    @Test
    void aQueueOfAllNodesThatBecomesAListLeavesOutTheNewNodes() {
        String queue = "create queue q\nset queue q queue_type = Execution\n";
        ImportedCluster merged = ImportedCluster.of("nodes", "c1 np=8\nc2 np=8\n", "qmgr.txt", queue)
                .edited(QueueEdits.removeNodes("q", hosts("c2")))
                .importing(
                        "nodes",
                        "c1 np=8 old\nc2 np=8 old\nc3 np=8\n",
                        "qmgr.txt",
                        queue + "set queue q resources_default.neednodes = old\n");
        assertThat(merged.select("queue:q")).isEqualTo("c1");
    }

    @Test
    void aRowThatIsDroppedTakesItsValuesAlongButNotTheSchedulersNode() {
        ImportedCluster merged = ImportedCluster.of(
                        "slurm.conf", NODES, "racks.csv", "name,cores,rack,tags\nc1,8,7,ib\nc2,8,7,\"ib,old\"\n")
                .importing("racks.csv", "name,cores,rack,tags\nc1,8,7,ib\n");
        assertThat(merged.select("cores=8 & ib")).isEqualTo("c[1-4]");
        assertThat(merged.select("rack=7")).isEqualTo("c1");
        assertThat(merged.cluster().tags()).map(Tag::name).containsExactly("ib");
    }

    @Test
    void theClusterFileThatADesignBeganWithDoesNotHoldOnToWhatTheSchedulerDrops() {
        ImportedCluster merged = ImportedCluster.of("site.yaml", CLOSED)
                .importing("slurm.conf", NODES + PARTITION)
                .importing(
                        "slurm.conf", "NodeName=c[1-2] Features=ib\nNodeName=c3\n" + PARTITION.replace("1-4", "1-3"));
        assertThat(merged.select("queue:p & rack=7 & state:up")).isEqualTo("c[1-3]");
        assertThat(merged.select("ib")).isEqualTo("c[1-2]");
        assertThat(merged.cluster().requireQueue("p").is(Settings.ENABLED)).isTrue();
        assertThat(merged.conflicts()).isEmpty();
    }

    @Test
    void aPortTakesOneCable() {
        String links = "from,from port,to,to port,kind\ns1,1,s2,1,cable\ns1,2,s3,1,cable\n";
        ImportedCluster merged = ImportedCluster.of("links.csv", links)
                .edited(CablingEdits.connect(
                        List.of("s2"),
                        List.of("s3"),
                        new CablingEdits.Bundle(2, Speed.UNKNOWN, Ports.parse("5-6"), Ports.parse("5-6"))))
                .importing("links.csv", links + "s1,3,s2,5,cable\n");
        assertThat(merged.cluster().wiring().links())
                .map(link -> link.from() + ":" + link.fromPort())
                .containsExactly("s1:1", "s1:3", "s1:2", "s2:6");
        assertThat(merged.conflictTexts()).containsExactly("link s2 - s3: cables: yours was 1, the site's is (none)");
    }

    private static SourceFile recorded(String name) {
        return SourceFile.read(Fixtures.data("recorded/slurm/" + name));
    }

    private static Edit maxTime(String queue, long seconds) {
        return QueueEdits.change(queue, old -> old.with(Settings.MAX_TIME, OptionalLong.of(seconds)));
    }

    private static Edit cores(String nodes, int count) {
        return NodeEdits.change(
                "the cores",
                hosts(nodes),
                spec -> spec.withHardware(spec.hardware().with(CORES, count)));
    }

    private static Edit rule(String tag, String selection) {
        return TagEdits.change(tag, old -> old.withMembers(new Members.Rule(Selection.parse(selection))));
    }
}
