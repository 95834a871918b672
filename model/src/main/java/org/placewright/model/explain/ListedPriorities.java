package org.placewright.model.explain;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.placewright.model.job.Job;
import org.placewright.model.scheduler.Engine;
import org.placewright.model.scheduler.WaitingLine;

/**
 * The engine goes by the priority that a real scheduler has listed for a job. To try a change, that priority is moved by as much
 * as the change moves our own figure, so that what we cannot see, such as a site's own factor, still counts.
 */
final class ListedPriorities {
    private ListedPriorities() {}

    /** Our figure for each of the engine's jobs that has a listed priority, by id. */
    static Map<Long, Double> ours(Engine engine) {
        WaitingLine line = engine.line();
        Map<Long, Double> sums = new HashMap<>();
        for (Job job : engine.jobs()) {
            if (job.site().priority().isPresent()) {
                line.nextPriorityOf(job).ifPresent(parts -> sums.put(job.id(), parts.sum()));
            }
        }
        return sums;
    }

    /** Where only one of the two has a figure, the listed priority says nothing any more. */
    static Job moved(Job job, Map<Long, Double> before, Map<Long, Double> after) {
        Double was = before.get(job.id());
        Double now = after.get(job.id());
        if (Objects.equals(was, now)) {
            return job;
        }
        return job.with(job.site()
                .withPriority(
                        was == null || now == null
                                ? OptionalLong.empty()
                                : OptionalLong.of(
                                        Math.max(1, job.site().priority().orElseThrow() + Math.round(now - was)))));
    }
}
