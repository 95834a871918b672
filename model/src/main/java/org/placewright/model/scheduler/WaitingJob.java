package org.placewright.model.scheduler;

import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.backfill.Backfill;
import org.placewright.model.scheduler.state.Reason;

/** A job that is neither running nor held, and what the last pass that looked at it decided. */
final class WaitingJob {
    /** The order of a pass. */
    static final Comparator<WaitingJob> ORDER = (one, other) -> one.jobClass.priority != other.jobClass.priority
            ? Integer.compare(other.jobClass.priority, one.jobClass.priority)
            : one.rank != other.rank ? Double.compare(one.rank, other.rank) : Long.compare(one.id, other.id);

    final long id;
    final JobClass jobClass;

    /** Its array's id, or 0. */
    final long array;

    /** When it became eligible. */
    final long since;

    /** What a real scheduler gave it, or 0. */
    final long listedPriority;

    /** Its place in the {@link JobOrder}. */
    double rank;

    Backfill.Wait decision = Backfill.Wait.BEHIND;

    /** What one of Slurm's passes found, in place of a decision. */
    Supplier<Optional<Reason>> reason = Optional::empty;

    long pass = -1;
    boolean hasStarted;

    WaitingJob(Job job, JobClass jobClass) {
        id = job.id();
        this.jobClass = jobClass;
        array = job.element().map(Job.ArrayElement::array).orElse(0L);
        since = job.eligibleSince();
        listedPriority = Math.max(0, job.site().priority().orElse(0));
    }
}
