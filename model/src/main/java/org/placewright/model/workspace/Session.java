package org.placewright.model.workspace;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobRenaming;
import org.placewright.model.job.JobState;
import org.placewright.model.selection.Renaming;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.store.Revision;
import org.placewright.model.text.Refusal;

/** An open workspace on a thread of its own. Callers never wait: they send work, and get snapshots. */
public final class Session implements AutoCloseable {
    /** The speed at which the clock goes from event to event as fast as it can. */
    public static final int FLAT_OUT = Integer.MAX_VALUE;

    private static final long TICK_MILLIS = 250;

    /** Above this speed an estimate would be out of date before it could be read. */
    private static final int FASTEST_WITH_ESTIMATES = 600;

    private static final int MOST_NOTICES = 500;

    private final Workspace workspace;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(Workers.named("workspace"));
    private final Future<?> ticker;
    private volatile Snapshot latest;
    private volatile Runnable listener = () -> {};
    private volatile int speed;
    private boolean lacksEstimates;
    private @Nullable Design pastDesign;
    private double owedSeconds;
    private long publishedVersion;

    /** Does the first analysis on the calling thread, and owns the workspace from then on. The estimated starts follow. */
    public Session(Workspace workspace) {
        this.workspace = workspace;
        List<Job> jobs = workspace.jobs().inView();
        lacksEstimates = jobs.stream().anyMatch(job -> job.state() == JobState.QUEUED);
        latest = snapshot(jobs, new Design(workspace.cluster(), workspace.fabric()).completed(), Optional.empty());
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
    public void setSpeed(int value) {
        speed = value;
    }

    /** The cluster and its jobs as they were at an earlier time on the clock. */
    public CompletableFuture<Snapshot> past(long time) {
        return call(open -> {
            Revision revision = open.revisionsUpTo(time, 1).get(0);
            Cluster cluster = open.clusterAt(revision.id());
            Design design = (pastDesign != null ? pastDesign : latest.design())
                    .updatedFor(cluster)
                    .completed();
            pastDesign = design;
            List<Renaming> back = open.renamingsBackTo(revision.id());
            List<Job> jobs = open.jobs().asOf(time).stream()
                    .map(job -> JobRenaming.applyAll(back, job))
                    .toList();
            return Snapshot.readOnly(design, revision.id(), time, jobs, course(time));
        });
    }

    private Snapshot.Course course(long time) {
        return new Snapshot.Course(
                workspace.revisionsUpTo(time, MOST_NOTICES).stream()
                        .filter(revision -> revision.id() > 1)
                        .sorted(Comparator.comparingLong(Revision::id))
                        .map(revision -> new Notice(revision.clock(), revision.description()))
                        .toList(),
                workspace.jobs().firstSubmission(),
                workspace.jobs().toCome());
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
            int now = speed;
            owedSeconds += now == FLAT_OUT ? 0 : now * (TICK_MILLIS / 1000.0);
            long whole = (long) owedSeconds;
            owedSeconds -= (double) whole;
            if (now == FLAT_OUT) {
                workspace.jobs().race(Duration.ofMillis(TICK_MILLIS));
            } else if (whole > 0) {
                workspace.jobs().advance(whole);
            }
            workspace.refresh();
            publish(Optional.empty());
        } catch (RuntimeException | Error failure) {
            latest = latest.withTrouble(failure instanceof Refusal refusal ? refusal.reason() : failure.toString());
            listener.run();
            if (!(failure instanceof Refusal)) {
                Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), failure);
            }
        }
    }

    private void publish(Optional<String> trouble) {

        if (workspace.version() != publishedVersion
                || !trouble.equals(latest.trouble())
                || (lacksEstimates && speed <= FASTEST_WITH_ESTIMATES)) {
            lacksEstimates = speed > FASTEST_WITH_ESTIMATES;
            latest = snapshot(
                    workspace.jobs().inView(),
                    latest.design()
                            .updatedFor(workspace.cluster(), workspace.fabric())
                            .completed(),
                    trouble);
            listener.run();
        }
    }

    /** The jobs must be read before the cluster, since reading them may take in another process's edit. */
    private Snapshot snapshot(List<Job> jobs, Design design, Optional<String> trouble) {
        publishedVersion = workspace.version();
        return new Snapshot(
                design,
                workspace.revision(),
                workspace.clock(),
                jobs,
                new NodeUsage(design.cluster().nodes(), jobs),
                lacksEstimates ? Map.of() : workspace.jobs().forecast(),
                workspace.jobs().reservations(),
                course(workspace.clock()),
                workspace.undoStep(),
                workspace.redoStep(),
                trouble);
    }
}
