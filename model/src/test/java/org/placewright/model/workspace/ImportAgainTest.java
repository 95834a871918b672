package org.placewright.model.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.placewright.model.Fixtures.select;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.Fixtures;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.NodeEdits;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.format.Import;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.Outputs;
import org.placewright.model.node.Attribute;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Setting;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.wiring.Point;

class ImportAgainTest {
    private static final String BEFORE =
            "NodeName=n[1-4] CPUs=8 Features=old,ib\nPartitionName=a Nodes=n[1-4] MaxTime=60\nPartitionName=b Nodes=n1\nSwitchName=s Nodes=n[1-4]\n";
    private static final String AFTER =
            "NodeName=n[1-3,5] CPUs=16 Features=ib\nPartitionName=a Nodes=n[1-3,5]\nSwitchName=s Nodes=n[1-3,5]\n";

    @TempDir
    Path folder;

    @Test
    void whatTheFilesDroppedGoesAndWhatWasAddedStays() {
        try (Workspace workspace = open(BEFORE)) {
            workspace.apply(Edit.all(
                    "Curate",
                    List.of(
                            TagEdits.add("mine", List.of("n2")),
                            TagEdits.change("ib", tag -> tag.withDescription("InfiniBand")),
                            QueueEdits.change(
                                    "a",
                                    queue -> queue.withDescription("for all")
                                            .with(Settings.MAX_GPUS, OptionalInt.of(0))),
                            QueueEdits.create(Queue.of("c", new Members.Rule(Selection.parse("mine")))),
                            NodeEdits.change(
                                    "a rack", List.of("n1"), spec -> spec.withAttribute("rack", Attribute.parse("7"))),
                            SwitchEdits.describe("s", "top of rack"),
                            SwitchEdits.place(Map.of("s", new Point(5, 6))))));
            Cluster curated = workspace.cluster();
            workspace.importAgain(text(BEFORE));
            assertThat(workspace.cluster()).isEqualTo(curated);

            workspace.importAgain(text(AFTER));
            Cluster cluster = workspace.cluster();
            assertThat(Stream.of("*", "cores=16 & ib & queue:a & switch:s", "queue:c", "rack=7")
                            .map(selection -> select(cluster, selection)))
                    .containsExactly("n[1-3,5]", "n[1-3,5]", "n2", "n1");
            assertThat(cluster.tags())
                    .map(tag -> tag.name() + ":" + tag.description())
                    .containsExactly("ib:InfiniBand", "mine:");
            assertThat(cluster.queues())
                    .map(queue -> queue.name() + ":" + queue.description())
                    .containsExactly("a:for all", "c:");
            assertThat(cluster.requireQueue("a").settings().only(Setting.Section.LIMITS))
                    .isEqualTo(SettingValues.DEFAULTS.with(Settings.MAX_GPUS, OptionalInt.of(0)));
            assertThat(cluster.wiring().require("s").description()).isEqualTo("top of rack");
            assertThat(cluster.positions()).containsOnlyKeys("s");

            workspace.undo();
            assertThat(workspace.cluster()).isEqualTo(curated);
            workspace.importAgain(text(AFTER));
            assertThat(workspace.cluster()).isEqualTo(cluster);
        }
    }

    @Test
    void aFileThatIsSilentOnSomethingLeavesItAlone() {
        try (Workspace workspace = open(BEFORE)) {
            workspace.importAgain(text("SwitchName=t Nodes=n[1-2]\nSwitchName=u Nodes=n[3-4]\n"));
            workspace.importAgain(text("host,rack\nn1.example.org,7\n"));
            assertThat(workspace.cluster().wiring().names()).containsExactly("t", "u");
            assertThat(select(workspace.cluster(), "old & queue:b & rack=7 & cores=8"))
                    .isEqualTo("n1");
            workspace.importAgain(text(AFTER));
            assertThat(workspace.cluster().tags()).map(Tag::name).containsExactly("ib");
        }
    }

    @Test
    void pbsnodesAloneIsReadWithTheQueuesAndKeysOfTheLastImport() {
        String node =
                "n1\n Mom = n1\n state = %s\n resources_available.pool = x\n resources_available.rack = %s\n\nn2\n Mom = n2\n state = free\n resources_available.ncpus = 1\n";
        try (Workspace workspace = open(
                node.formatted("free", "r1"),
                "create queue q\nset queue q default_chunk.pool = x\nset server node_group_key = rack\n")) {
            workspace.importAgain(text(node.formatted("offline", "r2")));
            assertThat(select(workspace.cluster(), "queue:q & set:r2 & state:drained"))
                    .isEqualTo("n1");
            assertThat(workspace.cluster().sets()).hasSize(1);
            assertThat(workspace.cluster().nodes().attributeNames()).isEmpty();
        }
    }

    @Test
    void badInputLeavesTheWorkspaceAsItWas() {
        try (Workspace workspace = open(BEFORE)) {
            assertThatThrownBy(() -> workspace.importAgain(text(AFTER, "NodeName=x CPUs=many\n")))
                    .isInstanceOf(InputError.class);
            assertThat(workspace.history()).hasSize(1);
            assertThat(select(workspace.cluster(), "cores=8")).isEqualTo("n[1-4]");
        }
    }

    private Workspace open(String... texts) {
        Import read = text(texts).read();
        Location.save(read, folder.resolve("site.db"), Outputs.UNFORCED, "Import");
        return Workspace.open(folder.resolve("site.db"));
    }

    private static Imports text(String... texts) {
        return new Imports(List.of(), Fixtures.files(texts));
    }
}
