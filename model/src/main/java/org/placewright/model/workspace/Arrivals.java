package org.placewright.model.workspace;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;
import org.placewright.model.replay.LoggedRequests;
import org.placewright.model.replay.Trace;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.selection.Renaming;
import org.placewright.model.selection.Selection;
import org.placewright.model.store.ArrivalStore;

/** The jobs of a workload that are still to come, read a page at a time. Calls belong inside a transaction. */
final class Arrivals {

    private final ArrivalStore store;
    private @Nullable Deque<Job> page;
    private @Nullable Job lastTaken;
    private @Nullable LoggedRequests requests;
    private long lastId;

    Arrivals(ArrivalStore store) {
        this.store = store;
    }

    long count() {
        return store.count();
    }

    /** When the next job arrives, or {@link Run#FOREVER}. */
    long nextTime() {
        return page().isEmpty() ? Run.FOREVER : page().element().submitted();
    }

    /** The jobs of the next instant, with ids from the first that is free. They stay in the file until {@link #removeTaken}. */
    List<Job> take(long firstFreeId, SchedulingContext context) {
        requests = requests != null && requests.isFor(context) ? requests : new LoggedRequests(context);
        lastId = Math.max(lastId, firstFreeId - 1);
        List<Job> jobs = new ArrayList<>();
        for (long instant = nextTime(); nextTime() == instant; ) {
            jobs.add(Job.queued(++lastId, inItsQueue(requests.of(takeNext()), context.cluster()), instant));
        }
        return jobs;
    }

    /** A job names its queue, so that it stays there if the default changes. */
    static Request inItsQueue(Request asked, Cluster cluster) {
        return asked.queues().isEmpty() && !cluster.queues().isEmpty()
                ? asked.inQueues(
                        cluster.defaultQueue().map(Queue::name).stream().toList())
                : asked;
    }

    private Job takeNext() {
        Job job = page().remove();
        lastTaken = job;
        if (page().isEmpty()) {
            dropPage();
        }
        return job;
    }

    void removeTaken() {
        if (lastTaken != null) {
            store.removeUpTo(lastTaken);
            lastTaken = null;
        }
    }

    void replace(Trace trace, long firstArrival) {
        dropPage();
        store.replace(trace, firstArrival);
    }

    void delay(long seconds) {
        dropPage();
        store.delay(seconds);
    }

    /** Says whether any job may have changed. */
    boolean renameQueues(List<Renaming> renamings) {
        List<Renaming> ofQueues = renamings.stream()
                .filter(renaming -> renaming.space() == Selection.Space.QUEUE)
                .toList();
        if (ofQueues.isEmpty() || count() == 0) {
            return false;
        }
        dropPage();
        ofQueues.forEach(renaming -> renaming.names().forEach(store::renameQueue));
        return true;
    }

    private void dropPage() {
        removeTaken();
        page = null;
    }

    private Deque<Job> page() {
        page = page != null ? page : new ArrayDeque<>(store.next());
        return page;
    }
}
