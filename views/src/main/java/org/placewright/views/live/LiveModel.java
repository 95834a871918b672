package org.placewright.views.live;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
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
import org.placewright.model.recording.Recorder;
import org.placewright.model.site.Poller;
import org.placewright.model.site.Reading;
import org.placewright.model.site.RuleQueries;
import org.placewright.model.site.SchedulerSearch;
import org.placewright.model.site.Shell;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.LiveView;
import org.placewright.model.workspace.RealPastView;
import org.placewright.model.workspace.Session;
import org.placewright.model.workspace.Snapshot;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.LatestTask;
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

    /** 0 while the cluster on show has no recorded past. */
    private final ObjectProperty<Long> recordedSince = new SimpleObjectProperty<>(0L);

    private final ObjectProperty<Optional<Long>> wantedTime = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<RealPastView.Moment>> past = new SimpleObjectProperty<>(Optional.empty());
    private final RealPastView pastView;
    private final LatestTask lookingBack;

    private Optional<RuleQueries> ruleQueries = Optional.empty();
    private Optional<Poller> poller = Optional.empty();
    /** Tells the present source's answers from those of one that was given up. */
    private long attempt;

    public LiveModel(WorkspaceModel workspace) {
        this.workspace = workspace;
        pastView = new RealPastView(workspace.session().longWork().realPast());
        lookingBack = workspace.task("Looking back");
        stale = Bindings.createBooleanBinding(
                () -> isOnShow()
                        && past.get()
                                .map(RealPastView.Moment::isInGap)
                                .orElseGet(() -> !error.get().isEmpty()
                                        || current.get().flatMap(View::shell).isEmpty()),
                workspace.modeProperty(),
                error,
                current,
                past);
        Controls.onChange(workspace.modeProperty(), this::returnToNow);
        Stream.of(workspace.modeProperty(), current, past)
                .forEach(source -> Controls.onChange(source, () -> {
                    if (isOnShow()) {
                        workspace.showOther(past.get()
                                .map(RealPastView.Moment::snapshot)
                                .or(() -> current.get().map(View::snapshot)));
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
    void watch(ConnectSheet.Answer answer, Consumer<Reading> connected, Consumer<Refusal> refused) {
        disconnect();
        SchedulerSearch.Found found = answer.found();
        Shell shell = found.shell();
        LiveRecording recording = new LiveRecording(workspace.session(), answer);
        AtomicReference<@Nullable Reading> first = new AtomicReference<>(found.reading());
        AtomicReference<Instant> asked = new AtomicReference<>(found.reading().time());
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
                () -> Objects.requireNonNullElseGet(first.getAndSet(null), () -> {
                    asked.set(Instant.now());
                    return Reading.take(shell, rules);
                }),
                answer.interval(),
                new Poller.Listener() {
                    @Override
                    public void read(Reading reading) {
                        Recorder.Timing timing = Recorder.Timing.since(Objects.requireNonNull(asked.get()));
                        View fresh = viewOf(liveView, Optional.of(shell), reading);
                        later.accept(() -> publish(fresh, () -> connected.accept(reading)));
                        LiveRecording.Result result = recording.read(reading, timing);
                        later.accept(() -> {
                            recordedSince.set(Math.max(recordedSince.get(), result.recordedSince()));
                            result.trouble().ifPresent(workspace.statusProperty()::set);
                        });
                    }

                    @Override
                    public void failed(String cause, Duration untilNextTry) {
                        recording
                                .failed(cause, Recorder.Timing.since(Objects.requireNonNull(asked.get())))
                                .ifPresent(trouble -> later.accept(
                                        () -> workspace.statusProperty().set(trouble)));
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
        recordedSince.set(0L);
        error.set("");
        changesAllowed.set(false);
    }

    ObservableValue<Long> recordedSinceValue() {
        return recordedSince;
    }

    /** The time that the user looks back at, which may not be on show yet. */
    ObservableValue<Optional<Long>> wantedTimeValue() {
        return wantedTime;
    }

    ObservableValue<Optional<RealPastView.Moment>> pastValue() {
        return past;
    }

    /** Shows the real cluster as it was recorded. The readings go on meanwhile. */
    public void lookBack(long time) {
        if (!isOnShow() || recordedSince.get() == 0 || time < recordedSince.get()) {
            workspace
                    .statusProperty()
                    .set(
                            isOnShow()
                                    ? "The whole cluster is not recorded at that time."
                                    : "Switch to Live to see the cluster as it was then.");
            return;
        }
        wantedTime.set(Optional.of(time));
        Snapshot base = workspace.session().latest();
        lookingBack.computeNext(
                () -> Optional.of(pastView.at(time, base.design(), base.revision())),
                this::showPast,
                workspace::report);
    }

    void returnToNow() {
        lookingBack.cancel();
        wantedTime.set(Optional.empty());
        showPast(Optional.empty());
    }

    /** A job has another id in the past than in the present. */
    private void showPast(Optional<RealPastView.Moment> moment) {
        if (moment.isPresent() != past.get().isPresent()
                && !workspace.focus().jobIds().isEmpty()) {
            workspace.select(new Focus.Nothing());
        }
        past.set(moment);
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
