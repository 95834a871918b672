package org.placewright.model.scheduler;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.backfill.Booking;
import org.placewright.model.scheduler.order.JobOrder;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** The jobs that are neither running nor held, in classes of like jobs, with the eligible ones in the order of a pass. */
final class WaitingJobs {
    private final PendingQueue pending = new PendingQueue();
    private final Map<Long, WaitingJob> byId = new HashMap<>();
    private final Set<JobClass> classes = new LinkedHashSet<>();
    private final Set<JobClass> shortOfTime = new LinkedHashSet<>();
    private final Map<Long, Set<JobClass>> dependants = new HashMap<>();
    private final Map<JobClass.Key, JobClass> newestByKey = new HashMap<>();
    private final Map<Long, Booking> promises = new LinkedHashMap<>();

    /** For each instant, how many classes may come to start or to be blocked then. */
    private final NavigableMap<Long, Integer> wakeUps = new TreeMap<>();

    /** For each bit of a mask of queues, how many classes have it. */
    private final int[] classesIn = new int[Long.SIZE];

    private Map.@Nullable Entry<Job, JobClass.Key> lastKey;
    private long queuesInUse;
    private boolean hasManyQueues;
    private Supplier<Optional<JobOrder.Ranks>> order = Optional::empty;
    private LongSupplier clock = () -> 0;
    private Optional<JobOrder.Ranks> ranks = Optional.empty();
    private boolean isInOrder;
    private boolean hasRanks;
    private long rankedAt;
    private long stamps;
    private long passes;
    private long changes;

    /** The jobs are put in this order at the next pass. */
    void orderBy(JobOrder value, ClusterState state) {
        order = () -> value.ranks(state);
        clock = state::now;
        isInOrder = false;
    }

    /** Returns the new pass's number. */
    long beginPass() {
        return ++passes;
    }

    /** It is 0 before the first. */
    long latestPass() {
        return passes;
    }

    /** A number that has not been given before, with which a pass marks what it has worked out for a class. */
    long newStamp() {
        return ++stamps;
    }

    /** Grows whenever a job comes or goes. */
    long changes() {
        return changes;
    }

    /** Whether no eligible job waits in any other queue. It is false if that is too costly to tell. */
    boolean waitOnlyIn(BitSet queues) {
        long[] words = queues.toLongArray();
        return !hasManyQueues && words.length == 1 && (queuesInUse & ~words[0]) == 0;
    }

    PendingQueue pending() {
        return pending;
    }

    /** By job id. */
    Map<Long, Booking> promises() {
        return promises;
    }

    Optional<WaitingJob> find(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    Set<Long> inClasses(Predicate<JobClass> test) {
        return membersOf(classes, test);
    }

    /** Looks only at the classes that time may block, or that depend on one of these jobs or arrays. */
    Set<Long> inClassesAtRisk(Set<Long> ended, Predicate<JobClass> test) {
        if (shortOfTime.isEmpty() && ended.isEmpty()) {
            return Set.of();
        }
        Set<JobClass> atRisk = new LinkedHashSet<>(shortOfTime);
        ended.forEach(id -> atRisk.addAll(dependants.getOrDefault(id, Set.of())));
        return membersOf(atRisk, test);
    }

    private Set<Long> membersOf(Set<JobClass> among, Predicate<JobClass> test) {
        Set<JobClass> chosen = among.stream().filter(test).collect(Collectors.toSet());
        return chosen.isEmpty()
                ? Set.of()
                : byId.values().stream()
                        .filter(job -> chosen.contains(job.jobClass))
                        .map(job -> job.id)
                        .collect(Collectors.toSet());
    }

    /** That of the waiting jobs which are like this one, if it must be the same. */
    Optional<Eligibility> eligibilityLike(Job job, boolean arriving) {
        return Optional.ofNullable(newestByKey.get(keyOf(job)))
                .filter(like -> like.standsForItsKey()
                        && (!arriving
                                || job.element()
                                        .filter(own -> like.example.belongsTo(own.array()))
                                        .isPresent()))
                .map(like -> like.eligibility);
    }

    /** A job's key is asked for twice in a row, and is costly. */
    @SuppressWarnings("ReferenceEquality")
    private JobClass.Key keyOf(Job job) {
        lastKey = lastKey != null && lastKey.getKey() == job ? lastKey : Map.entry(job, JobClass.Key.of(job));
        return lastKey.getValue();
    }

    void add(Job job, Eligibility eligibility) {
        JobClass.Key key = keyOf(job);
        JobClass jobClass = newestByKey.get(key);
        if (jobClass == null || !jobClass.eligibility.equals(eligibility)) {
            jobClass = new JobClass(key, job, eligibility);
            classes.add(jobClass);
            newestByKey.put(key, jobClass);
            index(jobClass, 1);
        }
        jobClass.size++;
        changes++;
        WaitingJob entry = new WaitingJob(job, jobClass);
        byId.put(job.id(), entry);
        if (eligibility instanceof Eligibility.Eligible) {
            entry.rank = isInOrder && ranksExpire() > clock.getAsLong() ? rankOf(entry) : 0;
            pending.add(entry);
        }
    }

    void remove(Set<Long> ids) {
        if (ids.stream().anyMatch(byId::containsKey)) {
            pending.removeIf(entry -> ids.contains(entry.id));
            ids.forEach(this::forget);
        }
    }

    /** For a job that is off the pending queue, or that a pass is taking off it. */
    void forget(long id) {
        WaitingJob entry = byId.remove(id);
        promises.remove(id);
        changes++;
        if (entry != null && --entry.jobClass.size == 0) {
            classes.remove(entry.jobClass);
            newestByKey.remove(entry.jobClass.key, entry.jobClass);
            index(entry.jobClass, -1);
        }
    }

    /** Ranks the jobs anew if their ranks have expired, and says whether it did. With no ranks they are in order already. */
    boolean sort() {
        if (isInOrder && ranksExpire() > clock.getAsLong()) {
            return false;
        }
        if (pending.size() == 0) {
            isInOrder = false;
            return false;
        }
        ranks = order.get();
        rankedAt = newStamp();
        if (ranks.isPresent() || hasRanks) {
            pending.sort(this::rankOf);
        }
        hasRanks = ranks.isPresent();
        isInOrder = true;
        return true;
    }

    long ranksExpire() {
        return ranks.isPresent() ? ranks.get().expires() : Run.FOREVER;
    }

    private double rankOf(WaitingJob job) {
        JobClass like = job.jobClass;
        if (ranks.isEmpty()) {
            return 0;
        }
        if (like.rankedAt != rankedAt) {
            like.ranks = ranks.get().again(like.example, like.options().get(0), like.ranks);
            like.rankedAt = rankedAt;
        }
        return like.ranks.rank(job.since, job.listedPriority);
    }

    long nextWakeUp(long now) {
        long next = wakeUps.isEmpty() ? Run.FOREVER : Objects.requireNonNullElse(wakeUps.higherKey(now), Run.FOREVER);
        for (Booking promise : promises.values()) {
            next = promise.start() > now ? Math.min(next, promise.start()) : next;
        }
        return next;
    }

    /** Enters a class where it is looked up, or with a sign of -1 takes it out. */
    private void index(JobClass like, int sign) {
        BiConsumer<Set<JobClass>, JobClass> change = sign > 0 ? Set::add : Set::remove;
        if (like.mayRunOutOfTime()) {
            change.accept(shortOfTime, like);
        }
        for (long id : like.dependencies()) {
            change.accept(dependants.computeIfAbsent(id, any -> new LinkedHashSet<>()), like);
            dependants.remove(id, Set.of());
        }
        for (long time : like.wakeUps) {
            wakeUps.merge(time, sign, (old, more) -> old + more == 0 ? null : old + more);
        }
        for (long rest = like.queues; rest != 0; rest &= rest - 1) {
            int bit = Long.numberOfTrailingZeros(rest);
            classesIn[bit] += sign;
            queuesInUse = classesIn[bit] > 0 ? queuesInUse | 1L << bit : queuesInUse & ~(1L << bit);
        }
        for (ResolvedRequest option : like.options()) {
            hasManyQueues |= option.queue().index() >= Long.SIZE;
        }
    }
}
