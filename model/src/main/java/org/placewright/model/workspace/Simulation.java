package org.placewright.model.workspace;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Refusal;
import org.placewright.model.cluster.Words;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.store.Database;
import org.placewright.model.store.JobStore;

/** The engine of a workspace, kept in step with the stored jobs. Calls that touch the store belong inside a transaction. */
final class Simulation {
    /** So many finished jobs stay in view; the store keeps them all. */
    private static final int FINISHED_IN_VIEW = 5_000;

    private final JobStore store;
    private final Map<Long, Job> unsaved = new LinkedHashMap<>();
    private final Deque<Job> finished;
    private Cluster cluster;
    private Fabric fabric;
    private Engine engine;

    Simulation(Database database, Cluster cluster, Fabric fabric, long clock) {
        store = new JobStore(database);
        this.cluster = cluster;
        this.fabric = fabric;
        finished = new ArrayDeque<>(store.lastFinished(FINISHED_IN_VIEW));
        engine = new Engine(cluster, fabric, clock, this::changed);
        store.unfinished().forEach(engine::add);
    }

    Cluster cluster() {
        return cluster;
    }

    Fabric fabric() {
        return fabric;
    }

    long clock() {
        return engine.now();
    }

    long nextEnd() {
        return engine.nextEnd();
    }

    List<Job> jobsInView() {
        return Stream.concat(finished.stream(), engine.jobs().stream())
                .sorted(Comparator.comparingLong(Job::id))
                .toList();
    }

    /** Carries the jobs over to an edited cluster, on which blocked ones may now run and running ones may have lost a node. */
    void moveTo(Cluster edited) {
        List<Job> jobs = engine.jobs();
        cluster = edited;
        fabric = fabric.updatedFor(edited);
        engine = new Engine(edited, fabric, engine.now(), this::changed);
        jobs.forEach(engine::add);
        engine.schedule();
    }

    Job submit(Request request) {
        Optional<Queue> queue = request.queue().isEmpty() ? cluster.defaultQueue() : cluster.queue(request.queue());
        if (queue.isPresent() && !queue.get().is(Queue.Flag.ENABLED)) {
            throw new Refusal(queue.get().label() + " is not enabled, and accepts no new jobs");
        }
        Job job = Job.queued(
                store.nextId(),
                request.inQueue(queue.map(Queue::name)
                        .filter(name -> !cluster.queues().isEmpty())
                        .orElse(request.queue())),
                engine.now());
        changed(job);
        engine.add(job);
        engine.schedule();
        engine.explainWaiting();
        return Objects.requireNonNull(unsaved.get(job.id()));
    }

    void cancel(long id) {
        if (!engine.cancel(id)) {
            throw new Refusal(store.find(id)
                    .map(job -> "job " + id + " has already ended, as " + Words.of(job.state()))
                    .orElse("there is no job " + id));
        }
        engine.schedule();
    }

    void advance(long seconds) {
        engine.advanceTo(engine.now() + seconds);
    }

    void save() {
        engine.explainWaiting();
        unsaved.values().forEach(store::put);
        unsaved.clear();
    }

    private void changed(Job job) {
        unsaved.put(job.id(), job);
        if (job.state().isFinished()) {
            finished.add(job);
            if (finished.size() > FINISHED_IN_VIEW) {
                finished.remove();
            }
        }
    }
}
