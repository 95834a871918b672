package org.placewright.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Request;
import org.placewright.model.node.NodeSet;
import org.placewright.model.selection.Selection;
import org.placewright.model.workspace.Sample;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Effects;
import org.placewright.views.navigation.NodeScope;
import org.placewright.views.nodes.NodeRows;
import org.placewright.views.queues.QueueOverlap;
import org.placewright.views.table.TableData;
import org.placewright.views.table.TableLines;
import org.placewright.views.table.TableQuery;
import org.placewright.views.tags.TagCombination;

class PanelModelsTest {
    @Test
    void eachTagOfACombinationNarrowsTheQueues() {
        List<TagCombination.Step> steps = TagCombination.steps(Sample.TAGGED_LAB.load(), List.of("kf", "ecc", "GTX"));
        assertThat(steps).map(TagCombination.Step::nodes).containsExactly(60, 13, 10, 0);
        assertThat(steps.get(2).byQueue()).containsExactly(10, 0, 0);
    }

    @Test
    void overlappingQueuesSplitIntoParts() {
        assertThat(QueueOverlap.parts(Sample.GPU_QUEUES.load()))
                .map(QueueOverlap.Segment::label)
                .containsExactly(
                        "29 nodes in workq and gpu",
                        "2 nodes in workq and midgpu",
                        "103 nodes in workq",
                        "6 nodes in biggpu");
    }

    @Test
    void theNodeTableFiltersAndSortsByValue(@TempDir Path folder) {
        try (HeadlessWorkspace workspace = new HeadlessWorkspace(folder, Sample.GPU_QUEUES)) {
            Snapshot snapshot = workspace.model().snapshot();
            TableData<NodeRows.Row> withGpus = NodeRows.of(snapshot, false, NodeScope.ALL, NodeSet.EMPTY, "gpus>0");
            TableLines<NodeRows.Row> byMemory = new TableLines<>(
                    NodeRows.KIND,
                    withGpus,
                    withGpus.columns(),
                    TableQuery.PLAIN.sorted(List.of(new TableQuery.Sort("Memory", false))));
            assertThat(byMemory.rows())
                    .map(NodeRows.Row::index)
                    .hasSize(37)
                    .startsWith(134)
                    .endsWith(28);
            assertThat(NodeRows.of(snapshot, false, NodeScope.ALL, NodeSet.EMPTY, "N13")
                            .rows())
                    .hasSize(10);
        }
    }

    @Test
    void anEditsEffectsNameTheRulesAndJobsThatItTouches(@TempDir Path folder) throws InterruptedException {
        try (HeadlessWorkspace workspace = new HeadlessWorkspace(folder, Sample.TAGGED_LAB)) {
            Request request =
                    Request.of(Chunk.nodes(6)).onWholeNodes().inQueue("gpu").requiring(Selection.parse("K20m"));
            workspace
                    .model()
                    .run(open -> open.jobs().submit(request).reason()
                            + open.jobs().submit(request).reason());
            workspace.settle();
            assertThat(Effects.of(TagEdits.delete("K20m"), workspace.model().snapshot()))
                    .anyMatch(line -> line.startsWith("! job 2 becomes blocked"))
                    .contains("~ tag kf loses gpu[05-10]", "- tag K20m: gpu[05-10]");
        }
    }
}
