package org.placewright.model.status;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Run;

/** Utilisation, queue depth, wait and hops in equal slices of a period. Adding a job costs the slices that it spans. */
public final class Activity {
    private final long from;
    private final long to;
    private final long cores;
    private final double[] coreSeconds;
    private final double[] waitingSeconds;
    private final DoubleSummaryStatistics[] waits;
    private final DoubleSummaryStatistics[] hops;

    public Activity(long from, long to, int slices, long cores) {
        this.from = from;
        this.to = Math.max(to, from + 1);
        this.cores = Math.max(1, cores);
        coreSeconds = new double[slices];
        waitingSeconds = new double[slices];
        waits = Stream.generate(DoubleSummaryStatistics::new).limit(slices).toArray(DoubleSummaryStatistics[]::new);
        hops = Stream.generate(DoubleSummaryStatistics::new).limit(slices).toArray(DoubleSummaryStatistics[]::new);
    }

    /** One that has not ended counts to the end of the period. A blocked job is not in the queue. */
    public void add(Job job) {
        long waitingSince = job.submitted();
        for (Job.RunInterval stay : job.runIntervals(to)) {
            Run run = stay.run();
            spread(waitingSeconds, waitingSince, run.started(), 1);
            spread(coreSeconds, run.started(), stay.until(), run.cores());
            if (run.started() >= from && run.started() <= to) {
                waits[sliceOf(run.started())].accept((double) (run.started() - waitingSince));
                if (run.shares().size() > 1) {
                    hops[sliceOf(run.started())].accept(run.hops());
                }
            }
            waitingSince = stay.until();
        }
        if (job.state() != JobState.BLOCKED) {
            spread(waitingSeconds, waitingSince, job.ended().orElse(to), job.tasksInArray());
        }
    }

    private void spread(double[] totals, long start, long end, long amount) {
        for (int slice = sliceOf(start); slice <= sliceOf(end); slice++) {
            totals[slice] += amount
                    * Math.max(0, Math.min((double) end, edge(slice + 1)) - Math.max((double) start, edge(slice)));
        }
    }

    private int sliceOf(long time) {
        return (int) Math.max(0, Math.min(waits.length - 1, (double) (time - from) / length()));
    }

    private double length() {
        return (double) (to - from) / waits.length;
    }

    private double edge(int slice) {
        return from + slice * length();
    }

    /** When each slice ends. */
    public long[] times() {
        return IntStream.rangeClosed(1, waits.length)
                .mapToLong(slice -> Math.round(edge(slice)))
                .toArray();
    }

    public double[] utilisation() {
        return DoubleStream.of(coreSeconds).map(used -> used / length() / cores).toArray();
    }

    public double[] queueDepth() {
        return DoubleStream.of(waitingSeconds).map(waited -> waited / length()).toArray();
    }

    /** Of the jobs that started in each slice; NaN where none did. */
    public double[] meanWaitSeconds() {
        return means(waits);
    }

    public double[] meanHops() {
        return means(hops);
    }

    private static double[] means(DoubleSummaryStatistics[] slices) {
        return Stream.of(slices)
                .mapToDouble(slice -> slice.getCount() == 0 ? Double.NaN : slice.getAverage())
                .toArray();
    }
}
