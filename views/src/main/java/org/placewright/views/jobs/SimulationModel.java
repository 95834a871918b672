package org.placewright.views.jobs;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.placewright.model.job.Submission;
import org.placewright.model.replay.Trace;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Session;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.WorkspaceModel;

/** The simulated clock's controls. */
public final class SimulationModel {
    /** Simulated seconds for each real one. */
    public static final List<Integer> SPEEDS = List.of(1, 10, 60, 600, 3600, 86_400, Session.FLAT_OUT);

    private final WorkspaceModel workspace;
    private final BooleanProperty running = new SimpleBooleanProperty();
    private final ObjectProperty<Integer> speed = new SimpleObjectProperty<>(60);

    private final LatestTask lookingBack;

    public SimulationModel(WorkspaceModel workspace) {
        this.workspace = workspace;
        lookingBack = new LatestTask(workspace.threads());
        Controls.onChange(workspace.modeProperty(), lookingBack::cancel);
        Stream.of(running, speed)
                .forEach(source ->
                        Controls.onChange(source, () -> workspace.session().setSpeed(running.get() ? speed.get() : 0)));
        // A clock that nobody can see should not run.
        Controls.onChange(
                workspace.modeProperty(),
                () -> running.set(running.get() && workspace.modeProperty().get() == WorkspaceModel.Mode.SIMULATION));
    }

    public ObservableValue<Boolean> runningValue() {
        return running;
    }

    public ObjectProperty<Integer> speedProperty() {
        return speed;
    }

    /** Pauses, and shows the cluster as it was. */
    public void lookBack(long time) {
        running.set(false);
        Session session = workspace.session();
        lookingBack.computeNext(
                () -> Optional.of(session.longWork().past(time)), workspace::showOther, workspace::report);
    }

    /** Shows the simulation as it is now. */
    public void returnToNow() {
        lookingBack.cancel();
        workspace.modeProperty().set(WorkspaceModel.Mode.SIMULATION);
        workspace.showOther(Optional.empty());
    }

    /** Reads a workload in the background, and starts the clock on it. If the work is cancelled, nothing is fed. */
    public void feed(Supplier<Trace> workload, LatestTask work, Runnable done, Consumer<Refusal> refused) {
        Session session = workspace.session();
        work.compute(
                () -> {
                    Trace trace = workload.get();
                    session.longWork().feed(trace);
                    return trace;
                },
                trace -> {
                    int count = trace.jobs().size();
                    done.run();
                    returnToNow();
                    running.set(count > 0);
                    workspace
                            .statusProperty()
                            .set(count == 0 ? "No more jobs will arrive" : "Feeding " + Words.count(count, "job"));
                    workspace
                            .alertProperty()
                            .set(String.join("\n", trace.skips().messages()));
                },
                refused);
    }

    public void toggle() {
        returnToNow();
        running.set(!running.get());
    }

    public void step() {
        returnToNow();
        workspace.run(
                open -> "The clock is at " + open.timeBase().format(open.jobs().advanceToNextEvent()));
    }

    public void submit(Submission submission, Runnable done, Consumer<Refusal> refused) {
        workspace.call(
                open -> open.jobs().submit(submission).get(0),
                job -> {
                    done.run();
                    workspace.modeProperty().set(WorkspaceModel.Mode.SIMULATION);
                    workspace
                            .statusProperty()
                            .set("Job " + job.id() + " is " + Words.of(job.state())
                                    + (job.reason().isEmpty() ? "" : ": " + job.reason()));
                    workspace.select(new Focus.OfJob(job.id()));
                },
                refused);
    }
}
