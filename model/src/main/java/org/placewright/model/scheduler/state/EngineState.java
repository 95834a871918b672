package org.placewright.model.scheduler.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobRenaming;
import org.placewright.model.job.UnlistedUse;
import org.placewright.model.selection.Renaming;
import org.placewright.model.text.TimeBase;

/**
 * All that an engine's future depends on, beside the cluster.
 *
 * @param jobs the unfinished ones, by id
 * @param finished gives the finished job of an id, or the finished jobs of the array of that id
 */
public record EngineState(
        TimeBase timeBase,
        long now,
        List<Job> jobs,
        List<Reservation> reservations,
        List<UnlistedUse> unlisted,
        PastUsage usage,
        LongFunction<List<Job>> finished) {
    public static final EngineState IDLE =
            new EngineState(TimeBase.SIMULATED, 0, List.of(), List.of(), List.of(), PastUsage.EMPTY, id -> List.of());

    public EngineState withJobs(List<Job> value) {
        return new EngineState(timeBase, now, value, reservations, unlisted, usage, finished);
    }

    public EngineState withFinished(LongFunction<List<Job>> value) {
        return new EngineState(timeBase, now, jobs, reservations, unlisted, usage, value);
    }

    /** For {@link #finished}, where all the jobs are at hand. */
    public static LongFunction<List<Job>> finishedAmong(List<Job> all) {
        Map<Long, List<Job>> byId = new HashMap<>();
        all.stream()
                .filter(job -> job.state().isFinished())
                .forEach(job -> Stream.concat(Stream.of(job.id()), job.element().map(Job.ArrayElement::array).stream())
                        .distinct()
                        .forEach(id -> byId.computeIfAbsent(id, any -> new ArrayList<>())
                                .add(job)));
        return id -> byId.getOrDefault(id, List.of());
    }

    public EngineState withReservations(List<Reservation> value) {
        return new EngineState(timeBase, now, jobs, value, unlisted, usage, finished);
    }

    public EngineState withUnlisted(List<UnlistedUse> value) {
        return new EngineState(timeBase, now, jobs, reservations, value, usage, finished);
    }

    /** Finished jobs are a record, and keep the names that they ran under. */
    public EngineState renamed(List<Renaming> renamings) {
        return withJobs(jobs.stream()
                        .map(job -> JobRenaming.applyAll(renamings, job))
                        .toList())
                .withReservations(reservations.stream()
                        .map(reservation -> reservation.renamed(renamings))
                        .toList())
                .withUnlisted(JobRenaming.applyAll(renamings, unlisted));
    }

    /** For after a change of the cluster or the reservations, when the promised starts must be worked out again. */
    public EngineState withoutPromises() {
        return new EngineState(
                timeBase,
                now,
                jobs.stream()
                        .map(job -> job.promise().isEmpty()
                                ? job
                                : job.waitingFor(job.reason(), job.cause(), Optional.empty()))
                        .toList(),
                reservations,
                unlisted,
                usage,
                finished);
    }
}
