package org.placewright.model.scheduler;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.placewright.model.job.Dependency;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.limit.Limit;
import org.placewright.model.scheduler.nodes.Allocation;
import org.placewright.model.scheduler.order.JobOrder;
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** Waiting jobs that every stage must treat alike, so that it is asked about one of them: after an edit, and within a pass. */
final class JobClass {
    /**
     * What they share.
     *
     * @param request with no run time, and with a name only if it has dependencies
     * @param array the name of their array, if that limits them
     * @param dependant what their dependencies are counted from: their array, or the one job; 0 if they have none
     * @param begin their time to begin, or 0
     */
    record Key(Request request, String array, long dependant, long begin, boolean isBlocked, String schedulerReason) {
        static Key of(Job job) {
            Request request = job.request();
            Optional<JobOption.Dependencies> after = request.option(JobOption.Dependencies.class);
            return new Key(
                    request.named(after.isPresent() ? request.name() : "", request.user())
                            .timed(request.limitSeconds(), OptionalLong.empty()),
                    job.mostRunning() < Packing.ANY ? job.arrayName() : "",
                    after.map(option -> dependant(job, option)).orElse(0L),
                    job.begin() > job.submitted()
                                    || request.option(JobOption.Deadline.class).isPresent()
                            ? job.begin()
                            : 0,
                    job.state() == JobState.BLOCKED,
                    job.site().reason());
        }

        private static long dependant(Job job, JobOption.Dependencies after) {
            boolean differsWithinAnArray = after.dependencies().stream()
                    .anyMatch(dependency -> dependency.kind() == Dependency.Kind.AFTERCORR
                            || dependency.kind() == Dependency.Kind.SINGLETON);
            return differsWithinAnArray
                    ? job.id()
                    : job.element().map(Job.ArrayElement::array).orElse(job.id());
        }
    }

    final Key key;

    /** The job that the stages are asked about. It may have left the class since. */
    final Job example;

    final int priority;
    final long cores;
    final long shortestLimit;

    /** The shortest time that its jobs accept, or 0 if they need their whole limit. */
    final long leastSeconds;

    /** The instants at which these jobs may come to start, or to be blocked, though no job starts or ends. */
    final long[] wakeUps;

    /** The mask of its options' queues. */
    final long queues;

    Eligibility eligibility;
    int size;

    /** How its jobs rank, and by which of the {@link JobOrder}'s answers. */
    JobOrder.OfClass ranks = (since, listed) -> 0;

    long rankedAt = -1;

    /** Whether Slurm's main loop last counted its jobs towards its depth. */
    boolean isInLine = true;

    /** What the limits last left open, and at which of a pass's stamps. */
    List<ResolvedRequest> allowed = List.of();

    long allowedAt = -1;

    /** The same for the last decision that holds for the whole class. */
    Backfill.Wait decision = Backfill.Wait.BEHIND;

    long decidedAt = -1;

    JobClass(Key key, Job example, Eligibility eligibility) {
        this.key = key;
        this.example = example;
        this.eligibility = eligibility;
        Eligibility.Eligible eligible = eligibility instanceof Eligibility.Eligible found ? found : null;
        priority = eligible == null ? 0 : eligible.priority();
        cores = eligible == null ? 0 : eligible.cores();
        shortestLimit = eligible == null ? 0 : eligible.shortestLimit();
        leastSeconds = key.request()
                .option(JobOption.LeastTime.class)
                .map(JobOption.LeastTime::seconds)
                .orElse(0L);
        queues = maskOf(options());
        wakeUps = wakeUps();
    }

    private static long maskOf(List<ResolvedRequest> options) {
        long mask = 0;
        for (ResolvedRequest option : options) {
            mask |= option.queue().bit();
        }
        return mask;
    }

    List<ResolvedRequest> options() {
        return eligibility instanceof Eligibility.Eligible eligible ? eligible.options() : List.of();
    }

    /** Why a limit keeps these jobs from starting now with one option. */
    Optional<Reason> delay(ResolvedRequest option, ClusterState state) {
        return delayedBy(option, state).flatMap(limit -> limit.delay(example, option, state));
    }

    Optional<Limit> delayedBy(ResolvedRequest option, ClusterState state) {
        for (Limit limit : eligibility.limits()) {
            if (limit.delays(example, option, state)) {
                return Optional.of(limit);
            }
        }
        return Optional.empty();
    }

    /** As {@link #delay}, once it is known what the job would get. */
    Optional<Reason> delayOn(Allocation allocation, ResolvedRequest option, ClusterState state) {
        return eligibility.limits().stream()
                .flatMap(limit -> limit.delayOn(allocation, example, option, state).stream())
                .findFirst();
    }

    /** Also one that binds only with what the job would get now. */
    boolean isAtALimit(List<ResolvedRequest> options, ClusterState state) {
        return options.stream()
                .allMatch(option -> delayedBy(option, state).isPresent()
                        || state.allocateNow(option)
                                .flatMap(allocation -> delayOn(allocation, option, state))
                                .isPresent());
    }

    /** The options that no limit closes now. */
    List<ResolvedRequest> allowedNow(ClusterState state) {
        List<ResolvedRequest> options = options();
        if (options.size() == 1) {
            return delayedBy(options.get(0), state).isEmpty() ? options : List.of();
        }
        return options.stream()
                .filter(option -> delayedBy(option, state).isEmpty())
                .toList();
    }

    private long[] wakeUps() {
        if (options().isEmpty() || (eligibility.limits().isEmpty() && !hasTimesOfItsOwn(options()))) {
            return new long[0];
        }
        ResolvedRequest first = options().get(0);
        return LongStream.concat(
                        eligibility.limits().stream().flatMapToLong(limit -> limit.endOfDelay(example).stream()),
                        LongStream.of(
                                first.placementWait().until(),
                                first.reservation()
                                        .map(own -> own.end() - first.limitSeconds() + 1)
                                        .orElse(0L)))
                .filter(time -> time > 0)
                .toArray();
    }

    /** Whether the passing of time can block its jobs, as when their reservation runs out. */
    boolean mayRunOutOfTime() {
        return !key.isBlocked()
                && (key.request().option(JobOption.InReservation.class).isPresent()
                        || key.request().option(JobOption.Deadline.class).isPresent());
    }

    /** The ids of the jobs and arrays whose end can block its jobs. */
    List<Long> dependencies() {
        return key.request()
                .option(JobOption.Dependencies.class)
                .filter(any -> !key.isBlocked())
                .map(after -> after.dependencies().stream()
                        .map(Dependency::id)
                        .distinct()
                        .toList())
                .orElse(List.of());
    }

    /** Whether its eligibility holds for any job of its key, whenever that was submitted. */
    boolean standsForItsKey() {
        return eligibility instanceof Eligibility.Refused
                || (eligibility instanceof Eligibility.Eligible && !hasTimesOfItsOwn(options()));
    }

    /** Takes over its eligibility after an edit, unless that would move its jobs in the queue or change their reasons or times. */
    boolean adopt(Eligibility now) {
        boolean isSameForItsJobs = now instanceof Eligibility.Eligible eligible
                ? !hasTimesOfItsOwn(options())
                        && !hasTimesOfItsOwn(eligible.options())
                        && kinds(eligible.limits()).equals(kinds(eligibility.limits()))
                        && maskOf(eligible.options()) == queues
                        && eligible.priority() == priority
                        && eligible.cores() == cores
                        && eligible.shortestLimit() == shortestLimit
                : now.equals(eligibility);
        eligibility = isSameForItsJobs ? now : eligibility;
        return isSameForItsJobs;
    }

    private static List<Class<?>> kinds(List<Limit> limits) {
        return limits.stream().<Class<?>>map(Limit::getClass).toList();
    }

    private static boolean hasTimesOfItsOwn(List<ResolvedRequest> options) {
        for (ResolvedRequest option : options) {
            if (option.reservation().isPresent() || option.placementWait().until() > 0) {
                return true;
            }
        }
        return false;
    }
}
