package org.placewright.model.job;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A job at one moment. Times are seconds on the engine's clock. The reason says why it waits, or why it ended badly. */
public record Job(
        long id,
        Request request,
        long submitted,
        JobState state,
        Optional<Run> run,
        OptionalLong ended,
        String reason) {
    public static Job queued(long id, Request request, long now) {
        return new Job(id, request, now, JobState.QUEUED, Optional.empty(), OptionalLong.empty(), "");
    }

    public Job waiting(JobState value, String why) {
        return new Job(id, request, submitted, value, run, ended, why);
    }

    public Job running(Run value) {
        return new Job(id, request, submitted, JobState.RUNNING, Optional.of(value), ended, "");
    }

    public Job finished(JobState value, long now, String why) {
        return new Job(id, request, submitted, value, run, OptionalLong.of(now), why);
    }

    public List<String> nodes() {
        return run.map(Run::nodes).orElse(List.of());
    }
}
