package org.placewright.model.scheduler;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Job;
import org.placewright.model.job.Packing;

/** A job that may start once there is room, and what the last pass that looked at it found. */
final class Waiting {
    enum Cause {
        RESOURCES,
        RESERVED,
        BEHIND
    }

    /** One for each queue that it could start in now. */
    final List<Demand> demands;

    final long id;
    final String user;
    final int priority;
    final long cores;
    final long shortestLimit;

    /** Whether anything but room can keep it from starting. */
    final boolean gated;

    Cause cause = Cause.BEHIND;
    long pass = -1;

    /** When the job that it may not delay is to start. */
    long reservedAt;

    Timeline.@Nullable Booking promise;

    Waiting(Job job, List<Demand> demands) {
        this.demands = demands;
        id = job.id();
        user = job.request().user();
        priority = demands.get(0).lane().queue().priority();
        long fewest = Long.MAX_VALUE;
        long shortest = Long.MAX_VALUE;
        boolean limited = job.element()
                        .filter(element -> element.mostRunning() < Packing.ANY)
                        .isPresent()
                || !job.request().wishes().isEmpty();
        for (Demand demand : demands) {
            fewest = Math.min(fewest, demand.footprint().cores());
            shortest = Math.min(shortest, demand.limitSeconds());
            limited |= !demand.lane().queue().limits().counts().isEmpty();
        }
        cores = fewest;
        shortestLimit = shortest;
        gated = limited;
    }

    boolean goesBefore(Waiting other) {
        return priority != other.priority ? priority > other.priority : id < other.id;
    }
}
