package org.placewright.views.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.LongProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.edit.Edit;
import org.placewright.model.explain.WaitCauses;
import org.placewright.model.job.Job;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.TimeBase;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Snapshot;
import org.placewright.model.workspace.Workspace;
import org.placewright.views.navigation.Navigation;
import org.placewright.views.navigation.Panel;

/** The view model that all features share: the newest snapshot, the one selection, and the way to ask for a change. */
public final class WorkspaceModel {
    /** Design shows the cluster at rest, Simulation adds the embedded engine's jobs, and Live is the real cluster. */
    public enum Mode {
        DESIGN,
        SIMULATION,
        LIVE
    }

    /** Background work that is under way, as the status bar lists it. */
    public record Work(String title, LatestTask task) {}

    private final Session session;
    private final Navigation navigation = new Navigation();
    private final ObservableList<Work> underWay = FXCollections.observableArrayList();
    private final Threads threads;
    private final AtomicBoolean refreshIsDue = new AtomicBoolean();
    private final ObjectProperty<Snapshot> snapshot;
    private final ObjectProperty<Design> design;
    private final BooleanProperty editable = new SimpleBooleanProperty(true);
    private final ObjectProperty<Focus> focus = new SimpleObjectProperty<>(new Focus.Nothing());
    private final ObjectProperty<Mode> mode = new SimpleObjectProperty<>(Mode.DESIGN);
    private final ObjectProperty<NodeSet> highlighted = new SimpleObjectProperty<>(NodeSet.EMPTY);
    private final StringProperty status = new SimpleStringProperty("");
    private final StringProperty alert = new SimpleStringProperty("");
    private final IntegerProperty pending = new SimpleIntegerProperty();
    private final LongProperty pastVersion = new SimpleLongProperty();
    private final List<Runnable> whenClosed = new ArrayList<>();
    private Snapshot current;
    private Optional<Snapshot> other = Optional.empty();
    private Optional<Function<Context, SiteControl>> site = Optional.empty();
    private Optional<WaitCauses> causes = Optional.empty();

    public WorkspaceModel(Session session, Threads threads) {
        this.session = session;
        this.threads = threads;
        current = session.latest();
        snapshot = new SimpleObjectProperty<>(current);
        design = new SimpleObjectProperty<>(current.design());
        if (current.usage().unfinished() > 0) {
            mode.set(Mode.SIMULATION);
            navigation.show(Panel.OVERVIEW);
        }
        mode.addListener((source, before, now) -> {
            if ((before == Mode.LIVE || now == Mode.LIVE) && !focus().jobIds().isEmpty()) {
                select(new Focus.Nothing());
            }
            showOther(Optional.empty());
        });
        session.onPastChange(version -> threads.ui().execute(() -> pastVersion.set(version)));
        session.onSnapshot(() -> {
            if (refreshIsDue.compareAndSet(false, true)) {
                threads.ui().execute(this::refresh);
            }
        });
    }

    public Session session() {
        return session;
    }

    public void whenClosed(Runnable work) {
        whenClosed.add(work);
    }

    public void close() {
        whenClosed.forEach(Runnable::run);
        List.copyOf(underWay).forEach(work -> work.task.cancel());
        session.close();
    }

    /** Shows the past or the real cluster in place of the workspace, until the mode changes. */
    public void showOther(Optional<Snapshot> value) {
        other = value;
        refresh();
    }

    /** Whether the map's gestures and keys move and add things. In the other modes they only select. */
    public boolean allowsMapEdits() {
        return mode.get() == Mode.DESIGN && current.allowsEdits();
    }

    public void setSite(Function<Context, SiteControl> value) {
        site = Optional.of(value);
    }

    SiteControl siteFor(Context context) {
        return site.filter(any -> current.isReal()).orElseThrow().apply(context);
    }

    public Navigation navigation() {
        return navigation;
    }

    /** For work that may take long. While it is under way the user sees its title, and can cancel it. */
    public LatestTask task(String title) {
        Work work = new Work(title, new LatestTask(threads));
        Controls.onChange(work.task.busyValue(), () -> {
            underWay.remove(work);
            if (work.task.isBusy()) {
                underWay.add(work);
            }
        });
        return work.task;
    }

    public ObservableList<Work> underWay() {
        return underWay;
    }

    /** Of the present snapshot, and shared by all who ask. Only a background thread may question it. */
    public WaitCauses causes() {
        causes = causes.or(() -> Optional.of(new WaitCauses(cluster(), design().fabric(), current.engineState())));
        return causes.orElseThrow();
    }

    /** Whether the design can be changed from what is on show. */
    public ObservableValue<Boolean> editableValue() {
        return editable;
    }

    public Threads threads() {
        return threads;
    }

    public Snapshot snapshot() {
        return current;
    }

    public TimeBase timeBase() {
        return current.timeBase();
    }

    public Design design() {
        return current.design();
    }

    public Cluster cluster() {
        return current.cluster();
    }

    /** Those on the map, which in Design are none. */
    public List<Job> runningJobs() {
        return showsUsage() ? current.usage().running() : List.of();
    }

    /** The design is shown without what is in use. */
    public boolean showsUsage() {
        return mode.get() != Mode.DESIGN;
    }

    public Focus focus() {
        return focus.get();
    }

    public NodeSet highlighted() {
        return highlighted.get();
    }

    public List<String> highlightedNames() {
        return cluster().nodes().names(highlighted());
    }

    public ObservableValue<Snapshot> snapshotValue() {
        return snapshot;
    }

    /** Changes only when the cluster does, not with the clock. */
    public ObservableValue<Design> designValue() {
        return design;
    }

    /** Changes whenever any process has written the real cluster's past. */
    public ObservableValue<Number> pastVersionValue() {
        return pastVersion;
    }

    public ObservableValue<Focus> focusValue() {
        return focus;
    }

    public ObservableValue<NodeSet> highlightedValue() {
        return highlighted;
    }

    public ObjectProperty<Mode> modeProperty() {
        return mode;
    }

    /** What was last done. */
    public StringProperty statusProperty() {
        return status;
    }

    /** A refusal or warning that has no field to stand beside. */
    public StringProperty alertProperty() {
        return alert;
    }

    /** How many requests the workspace has yet to answer. */
    public ReadOnlyIntegerProperty pendingProperty() {
        return pending;
    }

    public void select(Focus value) {
        Focus valid = value.existsIn(current) ? value : new Focus.Nothing();
        highlighted.set(valid.nodes(current));
        focus.set(valid);
    }

    /** Highlights other nodes than the selection's own, until it next changes. */
    public void highlight(NodeSet nodes) {
        highlighted.set(nodes);
    }

    public void selectNodes(NodeSet nodes) {
        select(new Focus.Nodes(cluster().nodes().names(nodes)));
    }

    public void apply(Edit edit) {
        apply(edit, () -> {}, this::report);
    }

    public void apply(Edit edit, Focus then) {
        apply(edit, () -> select(then), this::report);
    }

    public void apply(Edit edit, Runnable done, Consumer<Refusal> refused) {
        change(
                workspace -> workspace.apply(edit),
                changed -> {
                    status.set(changed ? edit.description() : "Nothing to change");
                    done.run();
                },
                refused);
    }

    public void undo() {
        run(workspace -> "Undid: " + workspace.undo());
    }

    public void redo() {
        run(workspace -> "Redid: " + workspace.redo());
    }

    /** A change whose result is a line for the status bar. */
    public void run(Function<Workspace, String> work) {
        change(work, status::set, this::report);
    }

    private <T> void change(Function<Workspace, T> work, Consumer<T> done, Consumer<Refusal> refused) {
        current.editRefusal().ifPresentOrElse(refused, () -> call(work, done, refused));
    }

    /** The snapshot already shows the work's effect when either callback runs. */
    public <T> void call(Function<Workspace, T> work, Consumer<T> done, Consumer<Refusal> refused) {
        pending.set(pending.get() + 1);
        threads.deliver(
                session.call(work),
                result -> finishCall(() -> done.accept(result)),
                refusal -> finishCall(() -> refused.accept(refusal)));
    }

    public void report(Refusal refusal) {
        alert.set(Words.sentence(refusal.reason()));
    }

    private void finishCall(Runnable callback) {
        refresh();
        try {
            callback.run();
        } finally {
            pending.set(pending.get() - 1);
        }
    }

    /** Listeners of any property see the new snapshot, and a selection that is valid in it. */
    private void refresh() {
        refreshIsDue.set(false);
        Snapshot before = current;
        current = other.orElseGet(session::latest);
        causes = causes.filter(any -> current.usage().equals(before.usage()));
        boolean keepsItsNodes = focus() instanceof Focus.Nodes
                || focus() instanceof Focus.Switches
                || (focus() instanceof Focus.OfJob job && before.job(job.id()).equals(current.job(job.id())));
        if (!current.design().equals(before.design()) || !keepsItsNodes) {
            select(focus());
        }
        design.set(current.design());
        editable.set(current.allowsEdits());
        snapshot.set(current);
    }
}
