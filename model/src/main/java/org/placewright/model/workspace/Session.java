package org.placewright.model.workspace;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.status.NodeUsage;
import org.placewright.model.store.PastStore;
import org.placewright.model.store.Revision;
import org.placewright.model.text.Cancellation;
import org.placewright.model.text.Refusal;

/**
 * An open workspace on a thread of its own. Callers send work, and get snapshots. The thread does only short steps, so that an
 * edit does not wait: the running clock gives way to any call, and {@link LongWork} does the rest on its caller's thread.
 */
public final class Session implements AutoCloseable {

    /** The speed at which the clock goes from event to event as fast as it can. */
    public static final int FLAT_OUT = Integer.MAX_VALUE;

    private static final long TICK_MILLIS = 250;
    private static final int MOST_NOTICES = 500;

    /** What a snapshot was taken from. The real cluster's store is not part of one. */
    private record Inputs(long design, long simulation, List<Job> found, Optional<String> trouble) {}

    private final Workspace workspace;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("workspace"));
    private final AtomicInteger callsWaiting = new AtomicInteger();
    private final SnapshotPublisher publisher;
    private final LongWork longWork = new LongWork(this);
    private final Future<?> ticker;
    private volatile int speed;
    private volatile LongConsumer pastListener = version -> {};
    private long pastVersion;

    /** Finished jobs that the last search brought into view. */
    private List<Job> found = List.of();

    private double owedSeconds;
    private Inputs inputs;
    private Snapshot taken;

    /** Does the first analysis on the calling thread, and owns the workspace from then on. The estimated starts follow. */
    public Session(Workspace workspace) {
        this.workspace = workspace;
        taken = workspace.reading(
                () -> snapshot(new Design(workspace.cluster(), workspace.fabric()), Optional.empty()));
        inputs = inputs(Optional.empty());
        taken.design().completed();
        pastVersion = workspace.past().read(PastStore::version);
        publisher = new SnapshotPublisher(taken);
        publisher.setSpeed(0);
        ticker = thread.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
    }

    public Path home() {
        return workspace.home();
    }

    public Snapshot latest() {
        return publisher.latest();
    }

    /** The listener runs after each new snapshot, on one of the session's threads, and must not wait for anything. */
    public void onSnapshot(Runnable value) {
        publisher.onSnapshot(value);
    }

    /** The listener gets the change counter of the real cluster's past whenever that has moved. It must not wait for anything. */
    public void onPastChange(LongConsumer value) {
        pastListener = value;
    }

    /** Simulated seconds for each real one; 0 pauses. */
    public void setSpeed(int value) {
        speed = value;
        publisher.setSpeed(value);
    }

    public LongWork longWork() {
        return longWork;
    }

    /** Runs short work on the workspace. Its effect is in {@link #latest} before the result arrives. */
    public <T> CompletableFuture<T> call(Function<Workspace, T> work) {
        CompletableFuture<T> published = new CompletableFuture<>();
        try {
            var unused = CompletableFuture.supplyAsync(
                            () -> {
                                try {
                                    return work.apply(workspace);
                                } finally {
                                    offerSnapshot(inputs.trouble());
                                }
                            },
                            this::enqueue)
                    .whenComplete((result, failure) -> publisher.afterPublishing(() -> {
                        if (failure == null) {
                            published.complete(result);
                        } else {
                            published.completeExceptionally(failure);
                        }
                    }));
        } catch (Refusal closed) {
            published.completeExceptionally(closed);
        }
        return published;
    }

    /**
     * Runs work on the workspace and waits for it, but takes no snapshot. Interrupting the caller cancels the work, so it must
     * write no file but the workspace.
     */
    <T> T await(Function<Workspace, T> work) {
        Cancellation.check();
        FutureTask<T> task = new FutureTask<>(() -> work.apply(workspace));
        enqueue(task);
        try {
            return task.get();
        } catch (InterruptedException cancelled) {
            task.cancel(true);
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failure) {
            throw new CompletionException(failure.getCause());
        }
    }

    /** In place of the last search's. */
    void showFound(List<Job> jobs) {
        call(open -> found = jobs).join();
    }

    /** Finishes the work that was sent, and then closes the file. */
    @Override
    public void close() {
        if (thread.isShutdown()) {
            return;
        }
        ticker.cancel(false);
        enqueue(() -> {
            publisher.close();
            workspace.close();
        });
        thread.shutdown();
    }

    public boolean isClosed() {
        return thread.isTerminated();
    }

    public boolean awaitClosed(Duration patience) throws InterruptedException {
        return thread.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    static Snapshot.Timeline timeline(Workspace workspace, long time) {
        return new Snapshot.Timeline(
                workspace.revisionsUpTo(time, MOST_NOTICES).stream()
                        .filter(revision -> revision.id() > 1)
                        .sorted(Comparator.comparingLong(Revision::id))
                        .map(revision -> new ClusterEvent(revision.clock(), revision.description()))
                        .toList(),
                workspace.jobs().firstSubmission(),
                workspace.jobs().toCome());
    }

    private void enqueue(Runnable work) {
        callsWaiting.incrementAndGet();
        try {
            thread.execute(() -> {
                callsWaiting.decrementAndGet();
                work.run();
            });
        } catch (RejectedExecutionException closed) {
            throw new Refusal("the workspace is closed", closed);
        }
    }

    private void tick() {
        try {
            advanceClock();
            workspace.refresh();
            offerSnapshot(Optional.empty());
            long version = workspace.past().read(PastStore::version);
            if (version != pastVersion) {
                pastVersion = version;
                pastListener.accept(version);
            }
        } catch (RuntimeException | Error failure) {
            Optional<String> trouble =
                    Optional.of(failure instanceof Refusal refusal ? refusal.reason() : failure.toString());
            inputs = new Inputs(inputs.design(), inputs.simulation(), inputs.found(), trouble);
            taken = taken.withTrouble(trouble);
            publisher.offer(taken);
            if (!(failure instanceof Refusal)) {
                DaemonThreads.report(failure);
            }
        }
    }

    /** For one tick at most. A clock that cannot keep up runs slower, and does not save the time up. */
    private void advanceClock() {
        int wanted = speed;
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS);
        BooleanSupplier mayGoOn = () -> callsWaiting.get() == 0 && speed == wanted && System.nanoTime() - end < 0;
        if (wanted == FLAT_OUT) {
            workspace.jobs().advanceWhile(Run.FOREVER, mayGoOn);
        } else if (wanted > 0) {
            owedSeconds = Math.min(owedSeconds, 1) + wanted * (TICK_MILLIS / 1000.0);
            if (owedSeconds >= 1) {
                owedSeconds -= (double) workspace.jobs().advanceWhile((long) owedSeconds, mayGoOn);
            }
        }
    }

    private void offerSnapshot(Optional<String> trouble) {
        if (!inputs(trouble).equals(inputs)) {
            taken = workspace.reading(
                    () -> snapshot(taken.design().updatedFor(workspace.cluster(), workspace::fabric), trouble));
            inputs = inputs(trouble);
            publisher.offer(taken);
        }
    }

    private Inputs inputs(Optional<String> trouble) {
        return new Inputs(workspace.versions().design(), workspace.versions().simulation(), found, trouble);
    }

    private Snapshot snapshot(Design design, Optional<String> trouble) {
        List<Job> jobs = withFound(workspace.jobs().inView());
        EngineState state = workspace.jobs().detachedState(jobs, List.of());
        return new Snapshot(
                Snapshot.Source.WORKSPACE,
                design,
                workspace.revision(),
                state,
                jobs,
                new NodeUsage(design.cluster().nodes(), jobs, state.unlisted()),
                Map.of(),
                timeline(workspace, workspace.clock()),
                new Snapshot.Editing(workspace.undoStep(), workspace.redoStep(), trouble));
    }

    private List<Job> withFound(List<Job> recent) {
        if (found.isEmpty()) {
            return recent;
        }
        Set<Long> ids = recent.stream().map(Job::id).collect(Collectors.toSet());
        return Stream.concat(recent.stream(), found.stream().filter(job -> !ids.contains(job.id())))
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }
}
