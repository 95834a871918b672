package org.placewright.model.recording;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.placewright.model.past.JobIdentity;
import org.placewright.model.past.JobReport;
import org.placewright.model.past.JobStep;
import org.placewright.model.past.JobSteps;
import org.placewright.model.past.RecordedJob;
import org.placewright.model.site.Reading;
import org.placewright.model.store.PastJobStore;
import org.placewright.model.text.NaturalOrder;

/** Brings the recorded jobs up to what listings and logs say. It holds the unfinished ones, and is of use until another writes the past. */
final class JobRecorder {

    private final Map<String, RecordedJob> unfinished = new HashMap<>();
    private long written;

    JobRecorder(PastJobStore store) {
        store.unfinished().forEach(job -> unfinished.put(job.identity().id(), job));
    }

    /** The ids of the unfinished jobs that a reading would list, and does not. */
    List<String> goneFrom(Reading reading, List<JobReport> listed) {
        Set<String> ids = listed.stream().map(report -> report.identity().id()).collect(Collectors.toSet());
        return unfinished.keySet().stream()
                .filter(id -> !ids.contains(id) && reading.output().wouldList(id))
                .sorted(NaturalOrder.NAMES)
                .toList();
    }

    /** A log's word on an end goes before the listing's, but a job that is listed as unfinished stays so. */
    void takeReading(PastJobStore store, List<JobReport> listed, List<JobReport> logged, List<String> gone, long now) {
        Map<Boolean, List<JobReport>> byEnd = listed.stream()
                .collect(Collectors.partitioningBy(report -> report.state().isEnd()));
        Set<Long> stillListed = new HashSet<>();
        // An array's rest comes first, so that its tasks find it.
        byEnd.getOrDefault(false, List.of()).stream()
                .sorted(Comparator.comparing(report -> !report.identity().isRestOfArray()))
                .forEach(report ->
                        take(store, report, now, true, job -> true).ifPresent(job -> stillListed.add(job.row())));
        inOrder(logged).forEach(report -> take(store, report, now, false, job -> !stillListed.contains(job.row())));
        byEnd.getOrDefault(true, List.of())
                .forEach(report -> take(store, report, now, true, job -> !stillListed.contains(job.row())));
        gone.stream()
                .map(unfinished::get)
                .filter(Objects::nonNull)
                .toList()
                .forEach(job -> append(store, job, List.of(JobSteps.unlisted(job, now))));
    }

    /** Returns how many of the reports told something new. A job that a reading has seen unfinished since its logged end stays so. */
    int takeLog(PastJobStore store, List<JobReport> logged, long lastReading) {
        int news = 0;
        for (JobReport report : inOrder(logged)) {
            long before = written;
            take(store, report, report.ended(), false, job -> job.hasEnded() || report.ended() > lastReading);
            news += written > before ? 1 : 0;
        }
        return news;
    }

    private static List<JobReport> inOrder(List<JobReport> logged) {
        return logged.stream()
                .sorted(Comparator.comparing(
                                (JobReport report) -> !report.identity().isRestOfArray())
                        .thenComparingLong(JobReport::ended))
                .toList();
    }

    /** Returns the job that the report is about, unless that may not be changed. */
    private Optional<RecordedJob> take(
            PastJobStore store, JobReport report, long now, boolean isListed, Predicate<RecordedJob> mayChange) {
        JobIdentity identity = report.identity();
        RecordedJob open = unfinished.get(identity.id());
        List<RecordedJob> sameId =
                open != null && open.identity().submitted() == identity.submitted() && identity.submitted() > 0
                        ? List.of(open)
                        : store.withId(identity.id());
        Optional<RecordedJob> known = RecordedJob.matching(sameId, report, now);
        // A scheduler lists one job for an id, so that of another is over.
        if (isListed
                && open != null
                && known.filter(job -> job.row() == open.row()).isEmpty()
                && mayChange.test(open)) {
            append(
                    store,
                    open,
                    List.of(
                            open.isEarlierAttemptOf(identity)
                                    ? JobSteps.resubmitted(report)
                                    : JobSteps.unlisted(open, now)));
        }
        if (known.isPresent()) {
            return known.filter(mayChange)
                    .map(job -> append(store, completed(store, job, identity), JobSteps.next(job, report, now)));
        }
        JobSteps.Arrival arrival = sameId.stream().anyMatch(job -> job.isEarlierAttemptOf(identity))
                ? JobSteps.Arrival.AGAIN
                : isFromArray(store, identity) ? JobSteps.Arrival.FROM_ARRAY : JobSteps.Arrival.NEW;
        return Optional.of(noted(store.add(identity, JobSteps.first(report, arrival, now))));
    }

    private boolean isFromArray(PastJobStore store, JobIdentity task) {
        return task.restOfItsArray()
                .filter(id ->
                        unfinished.containsKey(id) || store.submissionsOf(id).contains(task.submitted()))
                .isPresent();
    }

    private RecordedJob completed(PastJobStore store, RecordedJob job, JobIdentity reported) {
        JobIdentity identity = job.identity().completedBy(reported, !job.hasEnded());
        return identity.equals(job.identity()) ? job : noted(store.update(job, identity));
    }

    private RecordedJob append(PastJobStore store, RecordedJob job, List<JobStep> steps) {
        return steps.isEmpty() ? job : noted(store.append(job, steps));
    }

    private RecordedJob noted(RecordedJob job) {
        written++;
        unfinished.compute(
                job.identity().id(),
                (id, open) -> !job.hasEnded() ? job : open == null || open.row() == job.row() ? null : open);
        return job;
    }
}
