package org.placewright.model.scheduler;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.backfill.Booking;

/** The jobs that are neither running nor held, in classes of like jobs, with the eligible ones in the order of a pass. */
final class WaitingJobs {
    private static final Comparator<WaitingJob> BY_RANK = Comparator.<WaitingJob>comparingInt(
                    job -> -job.jobClass.priority)
            .thenComparingDouble(job -> job.jobClass.rank)
            .thenComparingLong(job -> job.id);

    private final PendingQueue pending = new PendingQueue();
    private final Map<Long, WaitingJob> byId = new HashMap<>();
    private final Set<JobClass> classes = new LinkedHashSet<>();
    private final Set<JobClass> atRisk = new LinkedHashSet<>();
    private final Map<JobClass.Key, JobClass> newestByKey = new HashMap<>();
    private final Map<Long, Booking> promises = new LinkedHashMap<>();
    private final Map<JobClass, long[]> wakeUps = new LinkedHashMap<>();
    private boolean isRanked;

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

    /** Looks only at the classes that {@link JobClass#mayBecomeUnsatisfiable}. */
    Set<Long> inClassesAtRisk(Predicate<JobClass> test) {
        return atRisk.isEmpty() ? Set.of() : membersOf(atRisk, test);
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

    void add(Job job, Eligibility eligibility) {
        JobClass.Key key = JobClass.Key.of(job);
        JobClass jobClass = newestByKey.get(key);
        if (jobClass == null || !jobClass.eligibility.equals(eligibility)) {
            jobClass = register(new JobClass(key, job, eligibility));
        }
        jobClass.size++;
        WaitingJob entry = new WaitingJob(job.id(), jobClass);
        byId.put(job.id(), entry);
        if (eligibility instanceof Eligibility.Eligible) {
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
        if (entry != null && --entry.jobClass.size == 0) {
            classes.remove(entry.jobClass);
            atRisk.remove(entry.jobClass);
            wakeUps.remove(entry.jobClass);
            newestByKey.remove(entry.jobClass.key, entry.jobClass);
        }
    }

    /** With no ranks the jobs are in order already, unless an edit has just taken the ranks away. */
    void sort(Optional<ToDoubleFunction<Job>> ranks) {
        if (ranks.isPresent() || isRanked) {
            ToDoubleFunction<Job> rank = ranks.orElse(job -> 0);
            classes.forEach(jobClass -> jobClass.rank = rank.applyAsDouble(jobClass.example));
            pending.sort(BY_RANK);
        }
        isRanked = ranks.isPresent();
    }

    long nextWakeUp(long now) {
        long next = Run.FOREVER;
        for (long[] times : wakeUps.values()) {
            for (long time : times) {
                next = time > now ? Math.min(next, time) : next;
            }
        }
        for (Booking promise : promises.values()) {
            next = promise.start() > now ? Math.min(next, promise.start()) : next;
        }
        return next;
    }

    private JobClass register(JobClass jobClass) {
        classes.add(jobClass);
        newestByKey.put(jobClass.key, jobClass);
        if (jobClass.mayBecomeUnsatisfiable()) {
            atRisk.add(jobClass);
        }
        long[] times = jobClass.wakeUps();
        if (times.length > 0) {
            wakeUps.put(jobClass, times);
        }
        return jobClass;
    }
}
