package org.placewright.model.replay;

import java.util.DoubleSummaryStatistics;
import org.placewright.model.job.Job;
import org.placewright.model.job.Run;

/** The means over some finished jobs. Hops count only for the jobs on two nodes or more. */
public final class JobStatistics {
    private static final double SHORTEST_RUN_FOR_SLOWDOWN = 10;

    private final DoubleSummaryStatistics waits = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics slowdowns = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics hops = new DoubleSummaryStatistics();
    private double coreSeconds;

    public void add(Job job, int cores) {
        Run run = job.run().orElseThrow();
        double wait = (double) job.firstWait();
        double length = (double) (job.ended().orElseThrow() - run.started());
        waits.accept(wait);
        slowdowns.accept(Math.max(1, (wait + length) / Math.max(length, SHORTEST_RUN_FOR_SLOWDOWN)));
        coreSeconds += length * cores;
        if (run.shares().size() > 1) {
            hops.accept(run.hops());
        }
    }

    public long jobs() {
        return waits.getCount();
    }

    public double meanWaitSeconds() {
        return waits.getAverage();
    }

    public double meanBoundedSlowdown() {
        return slowdowns.getAverage();
    }

    public double meanHops() {
        return hops.getAverage();
    }

    double coreSeconds() {
        return coreSeconds;
    }
}
