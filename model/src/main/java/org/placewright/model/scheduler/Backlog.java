package org.placewright.model.scheduler;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;

/** The jobs that wait: in the order in which a pass visits them, or set aside with the reason. */
final class Backlog {
    private final WaitingLine ready = new WaitingLine();
    private final Map<Long, Waiting> byId = new HashMap<>();
    private final Map<Long, Reason> setAside = new HashMap<>();

    /** The instants at which a job may come to start though nothing else happens. */
    private final Map<Long, long[]> alarms = new HashMap<>();

    List<Waiting> ready() {
        return ready.entries();
    }

    void offerTo(Pass pass) {
        ready.offerTo(pass);
    }

    Optional<Waiting> find(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    Optional<Reason> whySetAside(long id) {
        return Optional.ofNullable(setAside.get(id));
    }

    /** A job that waits for an administrator holds nobody back. */
    void add(Job job, List<Demand> demands) {
        List<Demand> startable = demands.size() == 1 && obstacle(demands.get(0)).isEmpty()
                ? demands
                : demands.stream().filter(demand -> obstacle(demand).isEmpty()).toList();
        if (startable.isEmpty()) {
            setAside(job.id(), obstacle(demands.get(0)).orElseThrow());
            return;
        }
        Waiting entry = new Waiting(job, startable);
        ready.add(entry);
        byId.put(job.id(), entry);
        Demand first = startable.get(0);
        if (!job.request().wishes().isEmpty() || first.patience().until() > 0) {
            alarms.put(job.id(), new long[] {
                Gates.begin(job),
                first.patience().until(),
                first.window()
                        .map(window -> window.end() - first.limitSeconds() + 1)
                        .orElse(0L)
            });
        }
    }

    void setAside(long id, Reason why) {
        setAside.put(id, why);
    }

    /** For a job that a pass is taking off the list. */
    void forget(long id) {
        byId.remove(id);
        alarms.remove(id);
    }

    void remove(Set<Long> ids) {
        ready.removeIf(entry -> ids.contains(entry.id));
        ids.forEach(this::forget);
        ids.forEach(setAside::remove);
    }

    /** Within each priority, the users who have used least go first. */
    void orderBy(ToDoubleFunction<String> usage) {
        Map<String, Double> known = new HashMap<>();
        ready.sort(Comparator.<Waiting>comparingInt(entry -> -entry.priority)
                .thenComparingDouble(entry -> known.computeIfAbsent(entry.user, usage::applyAsDouble))
                .thenComparingLong(entry -> entry.id));
    }

    long nextAlarm(long now, boolean hasPromises) {
        long next = Run.FOREVER;
        for (long[] times : alarms.values()) {
            for (long time : times) {
                next = time > now ? Math.min(next, time) : next;
            }
        }
        for (Waiting entry : hasPromises ? ready() : List.<Waiting>of()) {
            next = entry.promise != null && entry.promise.start() > now ? Math.min(next, entry.promise.start()) : next;
        }
        return next;
    }

    static Optional<Reason> obstacle(Demand demand) {
        Queue queue = demand.lane().queue();
        return queue.is(Queue.Flag.STARTED)
                ? demand.repair()
                : Optional.of(Reason.of(Reason.Code.QUEUE_CLOSED, queue.label() + " is stopped"));
    }
}
