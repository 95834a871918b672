package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;

/** The clock, the running jobs and what they leave free. */
final class Board {
    private record Owner(String queue, String user) {}

    private final Machine machine;
    private final Calendar calendar;
    private final Pool pool;
    private final NavigableSet<Active> byEnd = new TreeSet<>(Active.BY_END);
    private final NavigableSet<Active> byDeadline = new TreeSet<>(Active.BY_DEADLINE);
    private final Map<Long, Active> byId = new HashMap<>();
    private final Map<String, Integer> inQueue = new HashMap<>();
    private final Map<Owner, Integer> ofOwner = new HashMap<>();
    private final Map<Long, Integer> ofArray = new HashMap<>();
    private long now;

    Board(Machine machine, List<Window> windows, long now) {
        this.machine = machine;
        this.now = now;
        calendar = new Calendar(windows, machine.cluster().nodes());
        pool = machine.emptyPool();
    }

    Machine machine() {
        return machine;
    }

    Calendar calendar() {
        return calendar;
    }

    Pool pool() {
        return pool;
    }

    long now() {
        return now;
    }

    void setNow(long time) {
        now = time;
    }

    Collection<Active> byDeadline() {
        return byDeadline;
    }

    Optional<Active> nextToEnd() {
        return byEnd.isEmpty() ? Optional.empty() : Optional.of(byEnd.first());
    }

    Optional<Active> find(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    int runningIn(Queue queue) {
        return inQueue.getOrDefault(queue.name(), 0);
    }

    int runningIn(Queue queue, String user) {
        return ofOwner.getOrDefault(new Owner(queue.name(), user), 0);
    }

    int runningOf(long array) {
        return ofArray.getOrDefault(array, 0);
    }

    Optional<Grant> allocateNow(Demand demand, BitSet avoided) {
        return allocate(demand, pool, now, avoided);
    }

    /** On a pool as it would be at some time, keeping clear of the windows. */
    Optional<Grant> allocate(Demand demand, Pool then, long start, BitSet avoided) {
        BitSet closed = calendar.closedTo(demand, start);
        closed.or(avoided);
        return machine.allocator().allocate(demand, then, closed, start);
    }

    /** The later instants at which a job might come to fit though no job ends. */
    NavigableSet<Long> openings(Demand demand) {
        NavigableSet<Long> times = new TreeSet<>(calendar.edgesAfter(now));
        if (demand.patience().until() > now) {
            times.add(demand.patience().until());
        }
        return times;
    }

    void occupy(Active active) {
        pool.take(active.grant());
        byEnd.add(active);
        byDeadline.add(active);
        byId.put(active.job().id(), active);
        count(active.job(), 1);
    }

    void vacate(Active active) {
        pool.release(active.grant());
        byEnd.remove(active);
        byDeadline.remove(active);
        byId.remove(active.job().id());
        count(active.job(), -1);
    }

    private void count(Job job, int change) {
        inQueue.merge(job.queue(), change, Integer::sum);
        ofOwner.merge(new Owner(job.queue(), job.request().user()), change, Integer::sum);
        job.element().ifPresent(element -> ofArray.merge(element.array(), change, Integer::sum));
    }
}
