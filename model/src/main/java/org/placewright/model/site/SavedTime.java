package org.placewright.model.site;

import java.util.Collection;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobEvent;
import org.placewright.model.job.JobState;
import org.placewright.model.rules.SiteRules;

/** When saved output was made. A file's date says so, unless the file was copied later; then its jobs tell. */
final class SavedTime {
    /** A scheduler may be this late in starting or ending a job. */
    private static final long GRACE_SECONDS = 600;

    private SavedTime() {}

    static long lastEvent(Collection<Job> jobs) {
        return jobs.stream()
                .flatMap(job -> job.events().stream())
                .mapToLong(JobEvent::time)
                .max()
                .orElse(0);
    }

    /** Whether a job would be waiting for a begin time that has passed, or most running jobs would be past their limits. */
    static boolean isTooLate(long time, List<Job> jobs) {
        long past = time - GRACE_SECONDS;
        long[] ends = jobs.stream()
                .filter(job -> job.state() == JobState.RUNNING
                        && job.started().orElse(0) > 0
                        && job.request().limitSeconds().isPresent())
                .mapToLong(job ->
                        job.started().orElse(0) + job.request().limitSeconds().orElse(0))
                .toArray();
        return lastEvent(jobs) > 0
                && (2 * LongStream.of(ends).filter(end -> end < past).count() > ends.length
                        || jobs.stream().anyMatch(job -> job.begin() > job.submitted() && job.begin() < past));
    }

    /** The time, unless a reservation was listed as running or to come and would be over, or under way, by then. */
    static long withReservations(long time, SiteRules rules) {
        long readAt = rules.readAt().orElse(time);
        boolean hasMovedOn = rules.reservations().stream()
                .flatMap(one -> Stream.of(one.start(), one.end()))
                .anyMatch(edge -> readAt < edge && edge <= time);
        return hasMovedOn ? readAt : time;
    }
}
