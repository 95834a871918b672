package org.placewright.model.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.replay.Progress;
import org.placewright.model.replay.Replay;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.whatif.Assignment;

/** Runs replays on every core, and keeps count of the budget. It belongs to one thread, whose interruption cancels them. */
final class Replayer implements AutoCloseable {
    /** One replay: of a cluster with these changes, on the workload of this number. */
    record Task(List<Assignment> changes, LogPart part, int workload, boolean byGroup) {}

    private static final class OutOfTime extends RuntimeException {}

    private final Cluster cluster;
    private final Trace log;
    private final int wideCores;
    private final Budget budget;
    private final Progress progress;
    private final int cores = Runtime.getRuntime().availableProcessors();
    private final ExecutorService threads = Executors.newFixedThreadPool(cores, work -> {
        Thread thread = new Thread(work, "replay");
        thread.setDaemon(true);
        return thread;
    });

    /** A fabric remembers distances as it is asked for them, so threads do not share one. */
    @SuppressWarnings("ThreadLocalUsage") // The threads end with this object.
    private final ThreadLocal<Fabric> fabrics;

    private final long began = System.nanoTime();
    private int done;
    private double lastCost;

    Replayer(Cluster cluster, Trace log, int wideCores, Budget budget, Progress progress) {
        this.cluster = cluster;
        this.log = log;
        this.wideCores = wideCores;
        this.budget = budget;
        this.progress = progress;
        fabrics = ThreadLocal.withInitial(() -> Fabric.of(cluster));
    }

    /** How many replays to ask for at once, so that no core stays idle for long. */
    int batchSize() {
        return budget instanceof Budget.Time ? Math.max(8, 4 * cores) : 16;
    }

    int done() {
        return done;
    }

    /** The share of the budget that is spent. */
    double spent() {
        return budget instanceof Budget.Time time
                ? (double) (System.nanoTime() - began) / (double) time.length().toNanos()
                : (double) done / ((Budget.Replays) budget).count();
    }

    /** The share of the budget that so many replays would take, to go by the latest. */
    double costOf(int replays) {
        return replays * lastCost;
    }

    List<Scores> run(List<Task> tasks) {
        return runUntil(tasks, Double.POSITIVE_INFINITY).orElseThrow();
    }

    /** Empty if this share of a budget of time ran out first. */
    Optional<List<Scores>> runUntil(List<Task> tasks, double share) {
        double start = spent();
        Progress watch = any -> {
            if (budget instanceof Budget.Time && spent() > share) {
                throw new OutOfTime();
            }
        };
        List<Future<Scores>> futures = tasks.stream()
                .map(task -> threads.submit(() -> replay(task, watch)))
                .toList();
        try {
            List<Scores> all = new ArrayList<>();
            for (Future<Scores> future : futures) {
                all.add(future.get());
                done++;
                progress.at(Math.min(0.99, spent()));
            }
            // A few replays leave cores idle, and so say too much.
            lastCost = tasks.size() < batchSize() ? lastCost : (spent() - start) / tasks.size();
            return Optional.of(all);
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof OutOfTime) {
                return Optional.empty();
            }
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException own ? own : new IllegalStateException(failed);
        } finally {
            futures.forEach(future -> future.cancel(true));
        }
    }

    private Scores replay(Task task, Progress watch) {
        Cluster changed = Replay.prepared(Assignment.applyAll(task.changes, cluster), log, SettingValues.DEFAULTS);
        return Scores.ofReplay(
                new SchedulingContext(changed, fabrics.get()),
                task.part.workload(task.workload),
                wideCores,
                task.byGroup,
                watch);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
