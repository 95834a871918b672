package org.placewright.views.sets;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.status.BlockStatus;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.table.Column;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;
import org.placewright.views.table.TableData;

/** A row for each of Slurm's blocks, with what the block rule leaves of its idle nodes. */
public final class BlocksView extends StackPane {
    public BlocksView(Context context, ObservableValue<Boolean> showing) {
        WorkspaceModel model = context.model();
        BlockSheets sheets = new BlockSheets(context);
        Label summary = Controls.withId(Controls.paragraph(""), "blocks-summary");
        DataTable<BlockStatus.Block> table = new DataTable<>(
                context, "blocks", RowKind.of("block", BlockStatus.Block::name), showing, snapshot -> () -> {
                    Optional<BlockStatus> status =
                            BlockStatus.of(snapshot.cluster(), snapshot.design().fabric(), snapshot.engineState());
                    model.threads()
                            .ui()
                            .execute(() -> summary.setText(
                                    status.map(BlockStatus::summary).orElse("")));
                    return status.map(BlocksView::rowsOf).orElseGet(() -> new TableData<>(List.of(), List.of()));
                });
        table.explain(summary);
        table.whenEmpty(
                () ->
                        "The cluster has no blocks. Derive them, or select nodes on the map and choose Fabric > Put the nodes in a block.");
        table.lead(
                Controls.shownWhen(
                        Controls.tool("derive-blocks", Feather.PLUS, "Derive\u2026", sheets::derive),
                        model.editableValue()),
                Controls.shownWhen(
                        Controls.tool("block-topology", Feather.EDIT_2, "Sizes and topology\u2026", sheets::topology),
                        model.editableValue()));
        table.onPick(blocks -> model.select(new Focus.OfSet(blocks.get(0).name())));
        Controls.follow(
                model.focusValue(),
                focus -> table.mark(focus instanceof Focus.OfSet set ? Set.of(set.name()) : Set.of()));
        table.reload();
        getChildren().add(table);
    }

    private static TableData<BlockStatus.Block> rowsOf(BlockStatus status) {
        return new TableData<>(
                status.blocks(),
                List.of(
                        Column.of("Block", BlockStatus.Block::name),
                        Column.count(
                                "Nodes", block -> OptionalLong.of(block.nodes().size())),
                        Column.count("Free", block -> status.ifKnown(block.free())),
                        Column.count("Out of use", block -> OptionalLong.of(block.outOfUse())),
                        Column.count("Largest job", block -> status.ifKnown(block.largestJob())),
                        Column.count("Largest segment", block -> status.ifKnown(block.largestSegment())),
                        Column.of(
                                "One repair",
                                block -> block.repair().map(Object::toString).orElse(""))));
    }
}
