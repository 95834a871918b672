package org.placewright.views.shell;

import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.placewright.model.replay.Trace;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.jobs.SimulationModel;
import org.placewright.views.jobs.WorkloadInput;
import org.placewright.views.live.CaptureSheet;
import org.placewright.views.live.Connecting;
import org.placewright.views.live.LiveModel;
import org.placewright.views.live.SiteCommandSheets;
import org.placewright.views.navigation.Panel;
import org.placewright.views.past.LastVisit;

/** The actions that watch and replay: feeding the simulation, comparing variants, and the real cluster. */
final class OperatorActions {
    final SimulationModel simulation;
    final LiveModel live;
    final Connecting connecting;
    final LastVisit lastVisit;
    /** As the user chooses it. Live must be connected first. */
    final ObjectProperty<WorkspaceModel.Mode> mode;

    final Action feed;
    final Action stopFeeding;
    final Action compare;
    final Action connect;
    final Action refresh;
    final Action capture;
    final Action disconnect;
    final Action allowChanges;
    final Action applyTags;
    final Action submit;
    final Action requeue;
    final Action maintenance;
    final Action unreserve;

    OperatorActions(Context context) {
        WorkspaceModel model = context.model();
        simulation = new SimulationModel(model);
        live = new LiveModel(model);
        SiteCommandSheets commands = new SiteCommandSheets(context, live);
        model.setSite(window -> new SiteCommandSheets(window, live));
        lastVisit = LastVisit.of(context);
        connecting = new Connecting(context, live);
        ObservableValue<Boolean> watching = model.modeProperty().isEqualTo(WorkspaceModel.Mode.LIVE);
        feed = Action.of("feed", "Feed a workload\u2026", "", () -> {
            simulation.returnToNow();
            WorkloadInput.showFeedSheet(context, simulation);
        });
        stopFeeding = Action.of(
                        "stop-feeding",
                        "Let no more jobs arrive",
                        "",
                        () -> simulation.feed(Trace::none, new LatestTask(model.threads()), () -> {}, model::report))
                .when(model.snapshotValue().map(snapshot -> snapshot.timeline().jobsToCome() > 0));
        compare = Action.of(
                "compare", "Compare variants", "", () -> model.navigation().show(Panel.COMPARE));
        connect = Action.of("connect", "Connect, or open saved output\u2026", "", connecting::ask);
        refresh = Action.of("refresh", "Read the cluster now", "Shortcut+R", live::refresh)
                .when(live.connectedValue());
        capture = Action.of(
                        "capture",
                        "Capture the cluster into the design\u2026",
                        "",
                        new CaptureSheet(context, live)::show)
                .when(live.connectedValue());
        disconnect = Action.of("disconnect", "Disconnect", "", connecting::disconnect)
                .when(live.connectedValue());
        allowChanges = Action.of(
                        "allow",
                        "Allow or forbid changes",
                        "",
                        () -> live.changesAllowedProperty()
                                .set(!live.changesAllowedProperty().get()))
                .when(watching);
        applyTags = Action.of("apply-tags", "Apply the design's tags\u2026", "", commands::applyTags)
                .when(watching);
        submit = Action.of("submit-real", "Place a script and submit it to Slurm\u2026", "", commands::submit)
                .when(watching);
        requeue = Action.of("requeue-real", "Requeue the selected jobs\u2026", "", commands::requeue)
                .when(watching);
        maintenance = Action.of("reserve-real", "Plan maintenance\u2026", "", commands::reserve)
                .when(watching);
        unreserve = Action.of("unreserve-real", "Delete a reservation\u2026", "", commands::unreserve)
                .when(watching);
        mode = new SimpleObjectProperty<>(model.modeProperty().get()) {
            @Override
            public void set(WorkspaceModel.Mode wanted) {
                if (wanted == WorkspaceModel.Mode.LIVE && !live.connectedValue().getValue()) {
                    connect.run().run();
                } else {
                    super.set(wanted);
                    model.modeProperty().set(wanted);
                }
            }
        };
        Controls.follow(model.modeProperty(), mode::set);
    }
}
