package org.placewright.model.past;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.placewright.model.job.JobState;
import org.placewright.model.past.JobStep.Kind;

/** Works out the steps that bring a recorded job to what a report says. The same report never adds a step twice. */
public final class JobSteps {

    private final JobReport report;
    private final long now;
    private final List<JobStep> added = new ArrayList<>();
    private RecordedJob job;

    private JobSteps(RecordedJob job, JobReport report, long now) {
        this.job = job;
        this.report = report;
        this.now = now;
    }

    /** How the submission of a job that is seen for the first time is recorded. */
    public enum Arrival {
        NEW,
        /** It is a further attempt at a job that was requeued. */
        AGAIN,
        /** It is a task whose wait is recorded with the rest of its array. */
        FROM_ARRAY
    }

    /** For a job that has not been recorded. */
    public static List<JobStep> first(JobReport report, Arrival arrival, long now) {
        JobSteps steps = new JobSteps(new RecordedJob(0, report.identity(), List.of()), report, now);
        long submitted = report.identity().submitted();
        JobShape waiting = report.shape().withShares(List.of());
        if (submitted > 0 && (arrival != Arrival.FROM_ARRAY)) {
            steps.add(new JobStep(
                    submitted,
                    arrival == Arrival.NEW ? Kind.SUBMITTED : Kind.WAITS,
                    report.source(),
                    "",
                    Optional.of(waiting)));
        } else if (!report.hasRun()) {
            steps.add(JobStep.noticed(report.ended() > 0 ? report.ended() : now, Kind.WAITS)
                    .with(waiting));
        }
        return steps.follow();
    }

    public static List<JobStep> next(RecordedJob job, JobReport report, long now) {
        return job.hasEnded() && !overturnsEnd(job, report) ? List.of() : new JobSteps(job, report, now).follow();
    }

    /** For a job that is no longer listed. */
    public static JobStep unlisted(RecordedJob job, long now) {
        return JobStep.noticed(now, job.identity().isRestOfArray() ? Kind.USED_UP : Kind.UNKNOWN_END);
    }

    /** For a job that is listed with a later time of submission. */
    public static JobStep resubmitted(JobReport again) {
        return new JobStep(again.identity().submitted(), Kind.RESUBMITTED, again.source(), "", Optional.empty());
    }

    private static boolean overturnsEnd(RecordedJob job, JobReport report) {
        JobStep end = job.last();
        if (!report.state().isEnd()) {
            // A job may be listed as running while its nodes clean up after it.
            return end.kind().isInferred() || !report.hasRun() || report.started() > end.time();
        }
        if (report.state() == Kind.UNKNOWN_END) {
            return false;
        }
        if (report.source() == JobStep.Source.LOGGED && report.ended() == end.time() && addsNodes(job, report)) {
            return true;
        }
        if (end.source() == JobStep.Source.LOGGED) {
            // Torque may log an end for each of a job's runs.
            return report.source() == JobStep.Source.LOGGED && report.ended() > end.time();
        }
        return (end.kind().isInferred() && end.kind() != report.state())
                || (report.source() == JobStep.Source.LOGGED
                        && (end.kind() != report.state()
                                || !end.isExact()
                                || (report.hasRun() && job.lastStart().isEmpty())
                                || (end.kind() == Kind.FAILED
                                        && !report.detail().isEmpty())));
    }

    private static boolean addsNodes(RecordedJob job, JobReport report) {
        return !report.shape().shares().isEmpty() && job.shape().shares().isEmpty();
    }

    private List<JobStep> follow() {
        if (report.hasRun()) {
            start();
        }
        JobState state = job.unfinishedState();
        if (report.state().isEnd()) {
            JobStep end = step(report.ended(), report.state(), report.detail());
            add(addsNodes(job, report) ? end.with(report.shape()) : end);
            return added;
        }
        if (!report.hasRun() && state.holdsNodes()) {
            add(JobStep.noticed(now, Kind.REQUEUED).with(report.shape()));
        }
        if (report.state() == Kind.HELD && state != JobState.HELD) {
            add(step(0, Kind.HELD, report.detail()));
        } else if (report.state() == Kind.SUBMITTED && state == JobState.HELD) {
            add(JobStep.noticed(now, Kind.RELEASED));
        } else if (report.hasRun() && (report.state() == Kind.SUSPENDED) != (state == JobState.SUSPENDED)) {
            add(JobStep.noticed(now, state == JobState.SUSPENDED ? Kind.RESUMED : Kind.SUSPENDED));
        }
        JobShape shape = job.shape();
        boolean gotNodes = addsNodes(job, report);
        if (gotNodes || job.hasEnded() || !shape.hasTermsOf(report.shape())) {
            add(JobStep.noticed(now, Kind.UPDATED).with(gotNodes ? report.shape() : shape.withTermsOf(report.shape())));
        }
        return added;
    }

    private void start() {
        JobState state = job.unfinishedState();
        Optional<JobStep> last = job.lastStart();
        boolean isLater = last.isEmpty() || report.started() > last.get().time();
        // Slurm moves a start once the nodes have booted, so a later start on the same nodes is no new run.
        if (state.holdsNodes() ? !isLater || sharesNodes() : report.state().isEnd() && !isLater) {
            return;
        }
        JobStep start = step(report.started(), Kind.STARTED, "").with(report.shape());
        if (state != JobState.QUEUED) {
            add(JobStep.noticed(start.time(), state == JobState.HELD ? Kind.RELEASED : Kind.REQUEUED));
        }
        add(start);
    }

    private boolean sharesNodes() {
        Set<String> known = new HashSet<>(job.shape().nodes());
        return known.isEmpty() || known.containsAll(report.shape().nodes());
    }

    /** A time of 0 is not known. */
    private JobStep step(long time, Kind kind, String detail) {
        return new JobStep(
                time > 0 ? time : now,
                kind,
                time > 0 ? report.source() : JobStep.Source.NOTICED,
                detail,
                Optional.empty());
    }

    private void add(JobStep step) {
        added.add(step);
        job = job.followedBy(List.of(step));
    }
}
