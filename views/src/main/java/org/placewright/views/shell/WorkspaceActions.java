package org.placewright.views.shell;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import org.placewright.model.edit.HealthEdits;
import org.placewright.model.edit.SwitchEdits;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.JobAction;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.exchange.ExportSheet;
import org.placewright.views.exchange.FileSheets;
import org.placewright.views.fabric.FabricPages;
import org.placewright.views.fabric.FabricSheets;
import org.placewright.views.health.HealthSheets;
import org.placewright.views.jobs.JobActions;
import org.placewright.views.jobs.SimulationModel;
import org.placewright.views.jobs.SubmitSheet;
import org.placewright.views.map.MapModel;
import org.placewright.views.nodes.NodeSheets;
import org.placewright.views.nodes.NodeTypeSheet;
import org.placewright.views.queues.QueueSheets;
import org.placewright.views.racks.RackSheets;
import org.placewright.views.sets.BlockSheets;
import org.placewright.views.sets.GenerateSetsSheet;
import org.placewright.views.sets.SetSheets;
import org.placewright.views.tags.TagSheets;
import org.placewright.views.traffic.RoutingSheet;

/** Everything that can be done to an open workspace. Rename, Duplicate and Delete act on whatever is selected. */
final class WorkspaceActions {
    final OperatorActions operator;
    final Action undo;
    final Action redo;
    final Action selectSwitches;
    final Action selectAll;
    final Action selectNothing;
    final Action copyNames;
    final Action rename;
    final Action duplicate;
    final Action delete;
    final Action addSwitches;
    final Action newNodeType;
    final Action addNodes;
    final Action cable;
    final Action moveNodes;
    final Action derive;
    final Action generateSets;
    final Action newSet;
    final Action nestSet;
    final Action deriveBlocks;
    final Action putInBlock;
    final Action topology;
    final Action addRacks;
    final Action deriveRacks;
    final Action putInRack;
    final Action routing;
    final Action layOut;
    final Action tagSelection;
    final Action newTag;
    final Action mergeTag;
    final Action newGroup;
    final Action newQueue;
    final Action submit;
    final Action runOrPause;
    final Action step;
    final List<Action> onJob;
    final List<Action> health;
    final Action reserve;
    final Action zoomIn;
    final Action zoomOut;
    final Action fit;
    final Action zoomToSelection;
    final Action export;
    final Action exportView;
    final Action saveCopy;

    private final Context context;
    private final WorkspaceModel model;

    WorkspaceActions(Context context, MapModel map, OperatorActions operator, Runnable showMap) {
        this.context = context;
        model = context.model();
        this.operator = operator;
        SimulationModel simulation = operator.simulation;
        Runnable reveal = () -> {
            showMap.run();
            map.zoomToSelection();
        };
        TagSheets tags = new TagSheets(context);
        NodeSheets nodes = new NodeSheets(context);
        FabricSheets fabric = new FabricSheets(context);
        ObservableValue<Boolean> hasNodes = model.highlightedValue().map(highlighted -> !highlighted.isEmpty());
        undo = Action.of("undo", "Undo", "Shortcut+Z", model::undo)
                .when(model.snapshotValue().map(snapshot -> snapshot.undoStep().isPresent()));
        redo = Action.of("redo", "Redo", "Shortcut+Shift+Z", model::redo)
                .when(model.snapshotValue().map(snapshot -> snapshot.redoStep().isPresent()));
        selectSwitches =
                Action.of("select-switches", "Select switches\u2026", "Shortcut+Shift+F", () -> fabric.select(reveal));
        selectAll = Action.of(
                "select-all",
                "Select all nodes",
                "Shortcut+A",
                () -> model.selectNodes(model.cluster().nodes().all()));
        selectNothing = Action.of(
                "select-nothing", "Select nothing", "Shortcut+Shift+A", () -> model.select(new Focus.Nothing()));
        copyNames = Action.of(
                        "copy-names",
                        "Copy the host list",
                        "Shortcut+C",
                        () -> Controls.copy(HostList.fold(model.highlightedNames())))
                .when(hasNodes);
        rename = onSelection("rename", "Rename\u2026", "F2", this::renaming).when(model.editableValue());
        duplicate = onSelection("duplicate", "Duplicate", "Shortcut+D", this::duplicating)
                .when(model.editableValue());
        delete = onSelection("delete", "Delete\u2026", "Delete", this::deleting).when(model.editableValue());
        addSwitches = Action.of("add-switches", "Add switches\u2026", "Shortcut+Shift+S", fabric::addSwitches)
                .when(model.editableValue());
        newNodeType = Action.of("new-node-type", "New node type\u2026", "", () -> NodeTypeSheet.create(context))
                .when(model.editableValue());
        addNodes = Action.of("add-nodes-action", "Add nodes\u2026", "Shortcut+Shift+N", nodes::add)
                .when(model.editableValue());
        cable = Action.of("cable-switches", "Cable switches\u2026", "Shortcut+K", fabric::cable)
                .when(model.editableValue());
        moveNodes = Action.of("move-nodes", "Cable the selected nodes to\u2026", "Shortcut+M", nodes::move)
                .when(hasNodes)
                .when(model.editableValue());
        generateSets = Action.of(
                        "generate-sets",
                        "Generate placement sets\u2026",
                        "",
                        () -> new GenerateSetsSheet(context).show())
                .when(model.editableValue());
        newSet = Action.of("new-set", "New placement set\u2026", "Shortcut+Shift+G", new SetSheets(context)::create)
                .when(model.editableValue());
        nestSet = onSelection(
                        "nest-set",
                        "Nest the set in\u2026",
                        "",
                        focus -> focus instanceof Focus.OfSet set
                                ? Optional.of(() -> new SetSheets(context).nest(set.name()))
                                : Optional.empty())
                .when(model.editableValue());
        BlockSheets blocks = new BlockSheets(context);
        deriveBlocks = Action.of("derive-blocks-action", "Derive blocks\u2026", "", blocks::derive)
                .when(model.editableValue());
        putInBlock = Action.of("put-in-block", "Put the nodes in a block\u2026", "", blocks::put)
                .when(hasNodes)
                .when(model.editableValue());
        topology = Action.of("topology-action", "Block sizes and topology\u2026", "", blocks::topology)
                .when(model.editableValue());
        RackSheets racks = new RackSheets(context);
        addRacks = Action.of("add-racks", "Add racks\u2026", "", racks::add).when(model.editableValue());
        deriveRacks = Action.of("derive-racks", "Derive racks from names\u2026", "", racks::derive)
                .when(model.editableValue());
        putInRack = onSelection(
                        "put-in-rack",
                        "Put the selection in a rack\u2026",
                        "",
                        focus -> Optional.<Runnable>of(racks::put)
                                .filter(any -> focus instanceof Focus.Switches
                                        || !model.highlighted().isEmpty()))
                .when(model.editableValue());
        routing = Action.of("routing", "Routing\u2026", "", () -> RoutingSheet.show(context, map.traffic()));
        derive = Action.of("derive", "Derive from names or tags\u2026", "", fabric::derive)
                .when(model.editableValue());
        layOut = Action.of(
                        "lay-out",
                        "Lay out automatically",
                        "Shortcut+L",
                        () -> model.apply(SwitchEdits.layOutAutomatically(), map::fit, model::report))
                .when(model.editableValue());
        tagSelection = Action.of("tag-selection", "Tag the selection\u2026", "Shortcut+T", tags::tagSelection)
                .when(hasNodes)
                .when(model.editableValue());
        newTag = Action.of("new-tag", "New tag\u2026", "Shortcut+Shift+T", tags::create)
                .when(model.editableValue());
        mergeTag = onSelection(
                        "merge-tag",
                        "Merge the tag into\u2026",
                        "",
                        focus -> focus instanceof Focus.OfTag tag
                                ? Optional.of(() -> tags.merge(tag.name()))
                                : Optional.empty())
                .when(model.editableValue());
        newGroup = Action.of("new-group", "New tag group\u2026", "Shortcut+G", tags::newGroup)
                .when(model.editableValue());
        newQueue = Action.of("new-queue", "New queue\u2026", "Shortcut+U", new QueueSheets(context)::create)
                .when(model.editableValue());
        submit = Action.of("submit", "Submit a job\u2026", "Shortcut+J", () -> {
            if (!model.snapshot().allowsEdits()) {
                simulation.returnToNow();
            }
            new SubmitSheet(context).show(simulation);
        });
        runOrPause = Action.of("run", "Run or pause the clock", "F5", simulation::toggle);
        step = Action.of("step", "Step to the next event", "F6", simulation::step);
        JobActions jobs = new JobActions(context);
        onJob = Stream.of(JobAction.values())
                .map(action -> onSelection(
                        Words.of(action) + "-job",
                        Controls.title(action) + " the selected jobs",
                        "",
                        focus -> Optional.<Runnable>of(() -> jobs.run(action)).filter(run -> jobs.allows(action))))
                .toList();

        HealthSheets healthSheets = new HealthSheets(context);
        health = Stream.of(HealthEdits.Change.values())
                .map(change -> onSelection(
                        Words.of(change),
                        Controls.title(change) + "\u2026",
                        "",
                        focus -> Optional.<Runnable>of(() -> healthSheets.change(change))
                                .filter(run -> healthSheets.allows(change))
                                .filter(run -> !model.highlighted().isEmpty()
                                        || focus instanceof Focus.Switches
                                        || focus instanceof Focus.OfRack
                                        || focus instanceof Focus.Cables)))
                .toList();
        reserve = Action.of("reserve", "Reserve, or plan maintenance\u2026", "", healthSheets::reserve)
                .when(model.editableValue());
        zoomIn = Action.of("zoom-in", "Zoom in", "Shortcut+Equals", () -> map.zoom(1.5));
        zoomOut = Action.of("zoom-out", "Zoom out", "Shortcut+Minus", () -> map.zoom(1 / 1.5));
        fit = Action.of("fit", "Fit the map", "Shortcut+0", map::fit);
        zoomToSelection = Action.of("zoom-to-selection", "Show the selection on the map", "Shortcut+9", reveal);
        export = Action.of("export", "Export\u2026", "Shortcut+E", () -> {
            if (!model.snapshot().allowsEdits()) {
                model.modeProperty().set(WorkspaceModel.Mode.DESIGN);
            }
            new ExportSheet(context).show();
        });
        exportView = Action.of(
                "export-view",
                "Export the view as PNG or SVG\u2026",
                "Shortcut+Shift+E",
                () -> new FileSheets(context).exportView(map));
        saveCopy = Action.of("save-copy", "Save a copy\u2026", "", new FileSheets(context)::saveCopy);
    }

    /** An action that is enabled for the selections for which the function returns a handler. */
    private Action onSelection(String id, String text, String shortcut, Function<Focus, Optional<Runnable>> handler) {
        return Action.of(id, text, shortcut, () -> handler.apply(model.focus()).ifPresent(Runnable::run))
                .when(Bindings.createBooleanBinding(
                        () -> handler.apply(model.focus()).isPresent(),
                        model.focusValue(),
                        model.highlightedValue(),
                        model.snapshotValue()));
    }

    private Optional<Runnable> renaming(Focus focus) {
        if (focus instanceof Focus.OfRack rack) {
            return Optional.of(() -> new RackSheets(context).rename(rack.name()));
        }
        if (focus instanceof Focus.OfTag tag) {
            return Optional.of(() -> new TagSheets(context).rename(tag.name()));
        }
        if (focus instanceof Focus.OfQueue queue) {
            return Optional.of(() -> new QueueSheets(context).rename(queue.name()));
        }
        if (focus instanceof Focus.OfSet set) {
            return Optional.of(() -> new SetSheets(context).rename(set.name()));
        }
        return focus instanceof Focus.Switches picked
                ? Optional.of(() -> new FabricSheets(context).rename(picked.names()))
                : forNodes(focus, new NodeSheets(context)::rename);
    }

    private Optional<Runnable> duplicating(Focus focus) {
        return focus instanceof Focus.Switches picked
                ? Optional.of(() -> new FabricSheets(context).duplicate(picked.names()))
                : forNodes(focus, new NodeSheets(context)::duplicate);
    }

    private Optional<Runnable> deleting(Focus focus) {
        if (focus instanceof Focus.OfRack rack) {
            return Optional.of(() -> new RackSheets(context).delete(rack.name()));
        }
        if (focus instanceof Focus.OfTag tag) {
            return Optional.of(() -> new TagSheets(context).delete(tag.name()));
        }
        if (focus instanceof Focus.OfQueue queue) {
            return Optional.of(() -> new QueueSheets(context).delete(queue.name()));
        }
        if (focus instanceof Focus.OfSet set) {
            return Optional.of(() -> new SetSheets(context).delete(set.name()));
        }
        if (!focus.links().isEmpty()) {
            return Optional.of(() -> model.apply(FabricPages.deletion(focus.links())));
        }
        return focus instanceof Focus.Switches picked
                ? Optional.of(() -> new FabricSheets(context).delete(picked.names()))
                : forNodes(focus, new NodeSheets(context)::delete);
    }

    private Optional<Runnable> forNodes(Focus focus, Runnable action) {
        return Optional.of(action)
                .filter(run -> (focus instanceof Focus.Nodes || focus instanceof Focus.Query)
                        && !model.highlighted().isEmpty());
    }
}
