package org.placewright.model.workspace;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.Usage;

/** An open workspace on a thread of its own. Callers never wait: they send work, and get snapshots. */
public final class Session implements AutoCloseable {
    private static final long TICK_MILLIS = 250;

    private final Workspace workspace;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(work -> {
        Thread owner = new Thread(work, "workspace");
        owner.setDaemon(true);
        return owner;
    });
    private final Future<?> ticker;
    private volatile Snapshot latest;
    private volatile Runnable listener = () -> {};
    private volatile double speed;
    private double owedSeconds;
    private long publishedVersion;

    /** Does the first analysis on the calling thread, and owns the workspace from then on. */
    public Session(Workspace workspace) {
        this.workspace = workspace;
        publishedVersion = workspace.version();
        latest = snapshot(Design.of(workspace.cluster(), workspace.fabric()), Optional.empty());
        ticker = thread.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    public Path home() {
        return workspace.home();
    }

    public Snapshot latest() {
        return latest;
    }

    /** The listener runs on the workspace's thread after each new snapshot. */
    public void onSnapshot(Runnable value) {
        listener = value;
    }

    /** Simulated seconds for each real one; 0 pauses. */
    public void setSpeed(double value) {
        speed = value;
    }

    /** Runs work on the workspace. Its effect is in {@link #latest} before the result arrives. */
    public <T> CompletableFuture<T> call(Function<Workspace, T> work) {
        if (thread.isShutdown()) {
            return CompletableFuture.failedFuture(new Refusal("the workspace is closed"));
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.apply(workspace);
                    } finally {
                        publish(latest.trouble());
                    }
                },
                thread);
    }

    /** Finishes the work that was sent, and then closes the file. */
    @Override
    public void close() {
        if (thread.isShutdown()) {
            return;
        }
        ticker.cancel(false);
        thread.execute(workspace::close);
        thread.shutdown();
    }

    public boolean isClosed() {
        return thread.isTerminated();
    }

    public boolean awaitClosed(Duration patience) throws InterruptedException {
        return thread.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void tick() {
        try {
            owedSeconds += speed * TICK_MILLIS / 1000;
            long whole = (long) owedSeconds;
            owedSeconds -= (double) whole;
            if (whole > 0) {
                workspace.jobs().advance(whole);
            }
            workspace.refresh();
            publish(Optional.empty());
        } catch (RuntimeException failure) {
            latest = latest.withTrouble(failure instanceof Refusal refusal ? refusal.reason() : failure.toString());
            listener.run();
        }
    }

    private void publish(Optional<String> trouble) {
        if (workspace.version() != publishedVersion || !trouble.equals(latest.trouble())) {
            publishedVersion = workspace.version();
            Design design = latest.design();
            latest = snapshot(
                    design.cluster().equals(workspace.cluster())
                            ? design
                            : design.updatedFor(workspace.cluster(), workspace.fabric()),
                    trouble);
            listener.run();
        }
    }

    private Snapshot snapshot(Design design, Optional<String> trouble) {
        List<Job> jobs = workspace.jobs().inView();
        return new Snapshot(
                design,
                workspace.revision(),
                workspace.clock(),
                jobs,
                new Usage(design.cluster().nodes(), jobs),
                workspace.jobs().forecast(),
                workspace.jobs().windows(),
                workspace.undoStep(),
                workspace.redoStep(),
                trouble);
    }
}
