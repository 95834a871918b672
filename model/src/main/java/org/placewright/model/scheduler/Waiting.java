package org.placewright.model.scheduler;

import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Job;

/** A job in the queue, and what the last pass that looked at it found. */
final class Waiting {
    enum Cause {
        RESOURCES,
        RESERVED,
        BEHIND
    }

    final Demand demand;
    final long cores;
    final long limitSeconds;
    Job job;
    Cause cause = Cause.BEHIND;
    long pass = -1;

    Waiting(Job job, Demand demand) {
        this.job = job;
        this.demand = demand;
        cores = demand.cores();
        limitSeconds = demand.limitSeconds();
    }

    /** A job that waits for an administrator holds nobody back. */
    boolean isParked() {
        return demand.needsRepair() || !demand.lane().queue().is(Queue.Flag.STARTED);
    }

    boolean goesBefore(Waiting other) {
        int order = Integer.compare(
                other.demand.lane().queue().priority(), demand.lane().queue().priority());
        return order != 0 ? order < 0 : job.id() < other.job.id();
    }

    String reason(long latestPass) {
        if (!demand.lane().queue().is(Queue.Flag.STARTED)) {
            return demand.lane().queue().label() + " is stopped";
        }
        if (demand.needsRepair()) {
            return "it needs nodes that are down, drained or cut off from the fabric";
        }
        return switch (pass == latestPass ? cause : Cause.BEHIND) {
            case RESOURCES -> "running jobs hold the resources that it needs";
            case RESERVED -> "starting it now would delay the first waiting job";
            case BEHIND -> "earlier jobs go first";
        };
    }
}
