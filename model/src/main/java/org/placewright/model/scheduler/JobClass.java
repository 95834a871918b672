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
import org.placewright.model.scheduler.state.ClusterState;
import org.placewright.model.scheduler.state.Reason;
import org.placewright.model.scheduler.state.ResolvedRequest;

/** Waiting jobs that every stage must treat alike, so that it is asked about one of them: after an edit, and within a pass. */
final class JobClass {
    /**
     * What they share.
     *
     * @param request with no run time, and with a name only if it has dependencies
     * @param array their array with its limit, if that limits them
     * @param dependant what their dependencies are counted from: their array, or the one job; 0 if they have none
     * @param begin their time to begin, or 0
     */
    record Key(
            Request request,
            Optional<Job.ArrayElement> array,
            long dependant,
            long begin,
            boolean isBlocked,
            String schedulerReason) {
        static Key of(Job job) {
            Request request = job.request();
            Optional<JobOption.Dependencies> after = request.option(JobOption.Dependencies.class);
            return new Key(
                    request.named(after.isPresent() ? request.name() : "", request.user())
                            .timed(request.limitSeconds(), OptionalLong.empty()),
                    job.element()
                            .filter(element -> element.mostRunning() < Packing.ANY)
                            .map(element -> new Job.ArrayElement(element.array(), 0, element.mostRunning())),
                    after.map(option -> dependant(job, option)).orElse(0L),
                    job.begin() > job.submitted() ? job.begin() : 0,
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
    Eligibility eligibility;
    int size;

    /** Its place in the {@link JobOrder} at the latest pass. */
    double rank;

    /** What the limits last left open, and at which of a {@link SchedulingPass}'s counts. */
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
    }

    List<ResolvedRequest> options() {
        return eligibility instanceof Eligibility.Eligible eligible ? eligible.options() : List.of();
    }

    /** Why a limit keeps these jobs from starting now with one option. */
    Optional<Reason> delay(ResolvedRequest option, ClusterState state) {
        for (Limit limit : eligibility.limits()) {
            Optional<Reason> reason = limit.delay(example, option.queue().definition(), state);
            if (reason.isPresent()) {
                return reason;
            }
        }
        return Optional.empty();
    }

    /** The options that no limit closes now. */
    List<ResolvedRequest> allowedNow(ClusterState state) {
        return eligibility.limits().isEmpty()
                ? options()
                : options().stream()
                        .filter(option -> delay(option, state).isEmpty())
                        .toList();
    }

    /** The instants at which these jobs may come to start, or to be blocked, though no job starts or ends. */
    long[] wakeUps() {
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

    /** A dependency can break, and a reservation run out, while a job waits. */
    boolean mayBecomeUnsatisfiable() {
        return !key.isBlocked()
                && (key.request().option(JobOption.InReservation.class).isPresent()
                        || (!eligibility.limits().isEmpty()
                                && eligibility.limits().stream().anyMatch(Limit.Breakable.class::isInstance)));
    }

    /** Takes over its eligibility after an edit, unless that would move its jobs in the queue or change their reasons or times. */
    boolean adopt(Eligibility now) {
        boolean isSameForItsJobs = now instanceof Eligibility.Eligible eligible
                ? !hasTimesOfItsOwn(options())
                        && !hasTimesOfItsOwn(eligible.options())
                        && eligible.limits().equals(eligibility.limits())
                        && eligible.priority() == priority
                        && eligible.cores() == cores
                        && eligible.shortestLimit() == shortestLimit
                : now.equals(eligibility);
        eligibility = isSameForItsJobs ? now : eligibility;
        return isSameForItsJobs;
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
