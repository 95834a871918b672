package org.placewright.model.format.workload;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.exchange.JobTimes;
import org.placewright.model.format.io.Encoding;
import org.placewright.model.format.io.Place;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LogDetail;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.PackedJobs;
import org.placewright.model.replay.RunLog;
import org.placewright.model.replay.SkippedLines;
import org.placewright.model.replay.Trace;

/** Reads one format of workload, a line at a time, since a log may be too large to hold. */
abstract class LogReader {
    private static final long WITHOUT_LIMIT = 365 * 86_400;

    final List<Job> jobs = new PackedJobs();
    final SkippedLines skips;
    final Set<LogDetail> details = EnumSet.noneOf(LogDetail.class);

    /** If it is there, it gets every run, and no job is kept for a replay. */
    @Nullable
    RunLog runs;

    LogReader(SkippedLines skips) {
        this.skips = skips;
    }

    abstract void read(String line, Place place);

    /** After the last line. */
    void finish() {}

    Trace trace() {
        return new Trace(jobs, skips, details, Optional.empty());
    }

    /** Keeps a run as it was, however short. One without an end is taken to last until its limit. */
    final void addRun(
            RunLog log,
            String id,
            Place place,
            JobTimes times,
            int cores,
            List<String> nodes,
            Request unsized,
            boolean wasBrokenOff) {
        if (times.started() <= 0) {
            skips.job(place.line(), "it never started");
        } else if (times.ended() <= 0) {
            long ended = times.started() + (times.limit() > 0 ? times.limit() : WITHOUT_LIMIT);
            log.addUnfinished(
                    run(
                            id,
                            place.line(),
                            new JobTimes(times.submitted(), times.started(), ended, times.limit()),
                            cores,
                            nodes,
                            unsized),
                    nodes);
            skips.job(place.line(), "it had not ended");
        } else {
            log.add(run(id, place.line(), times, cores, nodes, unsized), nodes, times.limit() > 0 && !wasBrokenOff);
        }
    }

    private static Job run(String id, int line, JobTimes times, int cores, List<String> nodes, Request unsized) {
        Encoding.checkedName(unsized.user());
        unsized.queues().forEach(Encoding::checkedName);
        nodes.forEach(Encoding::checkedName);
        long run = Math.max(1, times.ended() - times.started());
        Request request = unsized.withChunks(LoggedJobs.size(Math.max(Math.max(1, cores), nodes.size()), nodes.size()))
                .timed(times.limit() > 0 ? times.limit() : run, run);
        return LoggedJobs.startedAt(
                LoggedJobs.of(line, id, request, Math.min(times.submitted(), times.started())), times.started());
    }

    /** For a log with real times. The request has all but the size and the times. Returns whether the job was taken. */
    final boolean add(String id, Place place, JobTimes times, int cores, int nodes, Request unsized) {
        if (times.submitted() <= 0) {
            skips.job(place.line(), "it has no submit time");
        } else if (times.started() <= 0) {
            skips.job(place.line(), "it never started");
        } else if (times.ended() <= 0) {
            skips.job(place.line(), "it had not ended");
        } else if (times.ended() < times.started()) {
            skips.job(place.line(), "it ends before it starts, as when the clocks go back");
        } else if (times.ended() == times.started() || cores <= 0) {
            skips.job(place.line(), "it has no size or no run time");
        } else {
            Encoding.checkedName(unsized.user());
            unsized.queues().forEach(Encoding::checkedName);
            long run = times.ended() - times.started();
            Request request = unsized.withChunks(LoggedJobs.size(cores, Math.min(nodes, cores)))
                    .timed(times.limit() > 0 ? times.limit() : run, run);
            Job job = LoggedJobs.of(place.line(), id, request, times.submitted());
            return jobs.add(
                    details.contains(LogDetail.START)
                            ? LoggedJobs.startedAt(job, Math.max(times.submitted(), times.started()))
                            : job);
        }
        return false;
    }
}
