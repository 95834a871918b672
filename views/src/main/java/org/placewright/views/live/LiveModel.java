package org.placewright.views.live;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Difference;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.SchedulerSearch;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.LiveView;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Panel;

/** The last good picture of the real cluster, and whether it is current. */
public final class LiveModel {
    /** A reading as the console shows it. Saved output has no shell. */
    record View(Optional<Shell> shell, Reading reading, Snapshot snapshot, List<Difference> drift) {}

    private final WorkspaceModel workspace;
    private final ObjectProperty<Optional<View>> current = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty error = new SimpleStringProperty("");
    private final BooleanProperty changesAllowed = new SimpleBooleanProperty();
    private final ObservableValue<Boolean> stale;
    private Optional<RuleQueries> ruleQueries = Optional.empty();
    private Optional<Poller> poller = Optional.empty();
    /** Tells the present source's answers from those of one that was given up. */
    private long attempt;

    public LiveModel(WorkspaceModel workspace) {
        this.workspace = workspace;
        stale = Bindings.createBooleanBinding(
                () -> isOnShow()
                        && (!error.get().isEmpty()
                                || current.get().flatMap(View::shell).isEmpty()),
                workspace.modeProperty(),
                error,
                current);
        Stream.of(workspace.modeProperty(), current)
                .forEach(source -> Controls.onChange(source, () -> {
                    if (isOnShow()) {
                        workspace.showOther(current.get().map(View::snapshot));
                    }
                }));
        Controls.onChange(changesAllowed, () -> workspace.alertProperty().set(""));
        workspace.whenClosed(this::disconnect);
    }

    ObservableValue<Optional<View>> viewValue() {
        return current;
    }

    public ObservableValue<Boolean> connectedValue() {
        return current.map(Optional::isPresent);
    }

    /** Whether what is on show is not current: the last reading failed, or it is saved output. */
    public ObservableValue<Boolean> staleValue() {
        return stale;
    }

    /** Why the last reading failed, while Live is on show; else empty. */
    public ObservableValue<String> errorValue() {
        return workspace
                .modeProperty()
                .flatMap(mode -> error.map(cause -> mode == WorkspaceModel.Mode.LIVE ? cause : ""));
    }

    public BooleanProperty changesAllowedProperty() {
        return changesAllowed;
    }

    /** Goes on from a first reading. Live is shown once that is laid on the design. If that fails, nothing goes on. */
    void watch(SchedulerSearch.Found found, Duration interval, Consumer<Reading> connected, Consumer<Refusal> refused) {
        disconnect();
        Shell shell = found.shell();
        AtomicReference<@Nullable Reading> first = new AtomicReference<>(found.reading());
        long own = attempt;
        LiveView liveView = new LiveView();
        Consumer<Runnable> later = work -> workspace.threads().ui().execute(() -> {
            if (own == attempt) {
                work.run();
            }
        });
        RuleQueries rules = RuleQueries.all();
        ruleQueries = Optional.of(rules);
        poller = Optional.of(Poller.start(
                () -> Objects.requireNonNullElseGet(first.getAndSet(null), () -> Reading.take(shell, rules)),
                interval,
                new Poller.Listener() {
                    @Override
                    public void read(Reading reading) {
                        View fresh = viewOf(liveView, Optional.of(shell), reading);
                        later.accept(() -> publish(fresh, () -> connected.accept(reading)));
                    }

                    @Override
                    public void failed(String cause, Duration untilNextTry) {
                        later.accept(() -> {
                            if (current.get().isEmpty()) {
                                disconnect();
                                refused.accept(new Refusal(cause));
                            } else {
                                error.set("Showing the last good picture: " + cause + ". Trying again after "
                                        + Durations.format(untilNextTry.toSeconds()) + ".");
                            }
                        });
                    }
                }));
    }

    void openSaved(List<Path> files, Runnable opened, Consumer<Refusal> refused) {
        disconnect();
        long own = attempt;
        workspace
                .threads()
                .compute(
                        () -> viewOf(new LiveView(), Optional.empty(), Reading.saved(files)),
                        fresh -> {
                            if (own == attempt) {
                                publish(fresh, opened);
                            }
                        },
                        refused);
    }

    public void disconnect() {
        attempt++;
        poller.ifPresent(Poller::close);
        poller = Optional.empty();
        if (isOnShow()) {
            workspace.modeProperty().set(WorkspaceModel.Mode.DESIGN);
        }
        current.set(Optional.empty());
        error.set("");
        changesAllowed.set(false);
    }

    public void refresh() {
        ruleQueries.ifPresent(RuleQueries::askAgain);
        poller.ifPresent(Poller::pollNow);
    }

    private boolean isOnShow() {
        return workspace.modeProperty().get() == WorkspaceModel.Mode.LIVE;
    }

    private View viewOf(LiveView liveView, Optional<Shell> shell, Reading reading) {
        Session session = workspace.session();
        Snapshot base = session.latest();
        Snapshot snapshot = liveView.show(
                base.design(),
                base.revision(),
                reading,
                session.call(open -> open.site().log()).join());
        snapshot.design().completed();
        return new View(shell, reading, snapshot, liveView.drift());
    }

    private void publish(View fresh, Runnable onFirst) {
        boolean first = current.get().isEmpty();
        error.set("");
        current.set(Optional.of(fresh));
        if (first) {
            workspace.modeProperty().set(WorkspaceModel.Mode.LIVE);
            workspace.navigation().show(Panel.OVERVIEW);
            onFirst.run();
        }
    }
}
