package org.placewright.model.workspace;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.placewright.model.explain.Forecast;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;

/**
 * Finishes a session's snapshots away from the workspace's thread. A snapshot is published once its layout and checks are
 * ready, and again when its forecast is. Work for a snapshot that has been superseded is cancelled.
 */
final class SnapshotPublisher implements AutoCloseable {

    /** Above this speed an estimate would be out of date before it could be read. */
    private static final int FASTEST_WITH_FORECAST = 600;

    private final ExecutorService analysisThread;
    private final ExecutorService forecastThread;
    private final List<Runnable> whenPublished = new ArrayList<>();
    private volatile Snapshot latest;
    private volatile Runnable listener = () -> {};
    private int speed;

    /** It waits for its layout and checks. */
    private @Nullable Snapshot pending;

    private @Nullable Future<?> analysis;

    /** The snapshot whose forecast was last started. */
    private @Nullable Snapshot forecastInput;

    private @Nullable Future<?> forecast;

    /** The first snapshot's design must be complete. */
    SnapshotPublisher(Snapshot first) {
        this(
                first,
                Executors.newSingleThreadExecutor(DaemonThreads.named("analysis")),
                Executors.newSingleThreadExecutor(DaemonThreads.named("forecast")));
    }

    SnapshotPublisher(Snapshot first, ExecutorService analysisThread, ExecutorService forecastThread) {
        this.analysisThread = analysisThread;
        this.forecastThread = forecastThread;
        latest = first;
    }

    Snapshot latest() {
        return latest;
    }

    void onSnapshot(Runnable value) {
        listener = value;
    }

    /** Of the clock, which decides whether forecasts are made. None is made before the first call. */
    synchronized void setSpeed(int value) {
        speed = value;
        updateForecast();
    }

    synchronized void offer(Snapshot fresh) {
        boolean isUnderWay = pending != null && pending.design().equals(fresh.design());
        pending = fresh;
        if (isUnderWay) {
            return;
        }
        cancel(analysis);
        if (fresh.design().isComplete()) {
            publishPending();
        } else {
            analysis = start(
                    analysisThread, fresh.design()::completed, this::analysed, () -> analysisFailed(fresh.design()));
        }
    }

    /** Runs once all that was offered so far, or something newer, is published. */
    synchronized void afterPublishing(Runnable work) {
        if (pending == null) {
            work.run();
        } else {
            whenPublished.add(work);
        }
    }

    /** What was offered is still published. */
    @Override
    public synchronized void close() {
        analysisThread.shutdown();
        forecastThread.shutdownNow();
    }

    private synchronized void analysed(Design design) {
        if (pending != null && pending.design().equals(design)) {
            publishPending();
        }
    }

    private synchronized void analysisFailed(Design design) {
        if (pending != null && pending.design().equals(design)) {
            pending = latest.withTrouble(Optional.of("the layout or the checks of the edited cluster failed"));
            publishPending();
        }
    }

    private void publishPending() {
        Snapshot fresh = pending;
        pending = null;
        if (fresh != null) {
            // The old estimates stand in until the new ones are ready, unless they were for another cluster.
            boolean keepsForecast =
                    speed <= FASTEST_WITH_FORECAST && fresh.design().equals(latest.design());
            publish(keepsForecast ? fresh.withForecast(latest.forecast()) : fresh);
        }
        whenPublished.forEach(Runnable::run);
        whenPublished.clear();
    }

    private void publish(Snapshot snapshot) {
        latest = snapshot;
        listener.run();
        updateForecast();
    }

    private void updateForecast() {
        Snapshot input = latest;
        boolean isWanted = speed <= FASTEST_WITH_FORECAST && !forecastThread.isShutdown();
        // A running clock changes the jobs faster than a long forecast ends, so cancelling that one would leave none.
        if (isWanted
                && forecastInput != null
                && forecastInput.design().equals(input.design())
                && ((forecast != null && speed > 0) || haveTheSameJobs(forecastInput, input))) {
            return;
        }
        cancel(forecast);
        forecast = null;
        forecastInput = isWanted ? input : null;
        if (isWanted && input.engineState().jobs().stream().anyMatch(job -> job.state() == JobState.QUEUED)) {
            forecast = start(
                    forecastThread,
                    () -> Forecast.runs(input.explainer().context(), input.engineState()),
                    runs -> forecastMade(input, runs),
                    () -> forecastMade(input, Map.of()));
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private synchronized void forecastMade(Snapshot input, Map<Long, Run> runs) {
        if (input == forecastInput) {
            forecast = null;
            publish(latest.withForecast(runs));
        }
    }

    private static boolean haveTheSameJobs(Snapshot one, Snapshot other) {
        return one.engineState().jobs().equals(other.engineState().jobs())
                && one.reservations().equals(other.reservations());
    }

    private static <T> Future<?> start(ExecutorService thread, Supplier<T> work, Consumer<T> done, Runnable failed) {
        return thread.submit(() -> {
            try {
                done.accept(work.get());
            } catch (CancellationException superseded) {
                // Newer work has taken its place.
            } catch (RuntimeException | Error failure) {
                failed.run();
                DaemonThreads.report(failure);
            }
        });
    }

    private static void cancel(@Nullable Future<?> work) {
        if (work != null) {
            work.cancel(true);
        }
    }
}
