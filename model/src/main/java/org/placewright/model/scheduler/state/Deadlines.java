package org.placewright.model.scheduler.state;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.IntPredicate;
import org.placewright.model.job.Run;
import org.placewright.model.scheduler.nodes.FreeResources;

/**
 * The running jobs in the order of their limits, in plain arrays, since each booking of the backfill scheduler walks past thousands.
 * A start or an end costs a search and a copy within the arrays.
 */
public final class Deadlines {
    private final FreeResources free;
    private RunningJob[] jobs;
    private long[] times;

    /** With these, most jobs can be passed over without a look at them. */
    private int[] onlyNode;

    private int[] cores;
    private int[] gpus;
    private int size;

    Deadlines(Collection<RunningJob> inOrder, FreeResources free) {
        this.free = free;
        jobs = inOrder.toArray(RunningJob[]::new);
        times = inOrder.stream().mapToLong(RunningJob::deadline).toArray();
        onlyNode = inOrder.stream().mapToInt(Deadlines::onlyNodeOf).toArray();
        cores = inOrder.stream().mapToInt(Deadlines::firstCoresOf).toArray();
        gpus = inOrder.stream().mapToInt(this::firstGpusOf).toArray();
        size = jobs.length;
    }

    public int size() {
        return size;
    }

    public RunningJob job(int at) {
        return jobs[at];
    }

    /** Past the last job it is {@link Run#FOREVER}. */
    public long time(int at) {
        return at < size ? times[at] : Run.FOREVER;
    }

    public int countUpTo(long time) {
        return SortedTimes.countUpTo(times, size, time);
    }

    /** It is -1 for a job on several. */
    public int onlyNode(int at) {
        return onlyNode[at];
    }

    /** What it holds on its first node. */
    public int cores(int at) {
        return cores[at];
    }

    /** The same. */
    public int gpus(int at) {
        return gpus[at];
    }

    public boolean isOnAny(int at, IntPredicate nodes) {
        if (onlyNode[at] >= 0) {
            return nodes.test(onlyNode[at]);
        }
        for (int node : jobs[at].allocation().nodes()) {
            if (nodes.test(node)) {
                return true;
            }
        }
        return false;
    }

    void add(RunningJob running) {
        if (size == jobs.length) {
            jobs = Arrays.copyOf(jobs, 2 * size + 1);
            times = Arrays.copyOf(times, jobs.length);
            onlyNode = Arrays.copyOf(onlyNode, jobs.length);
            cores = Arrays.copyOf(cores, jobs.length);
            gpus = Arrays.copyOf(gpus, jobs.length);
        }
        int at = -placeOf(running) - 1;
        shift(at, at + 1);
        jobs[at] = running;
        times[at] = running.deadline();
        onlyNode[at] = onlyNodeOf(running);
        cores[at] = firstCoresOf(running);
        gpus[at] = firstGpusOf(running);
    }

    void remove(RunningJob running) {
        int at = placeOf(running);
        shift(at + 1, at);
    }

    private int placeOf(RunningJob running) {
        return Arrays.binarySearch(jobs, 0, size, running, RunningJob.BY_DEADLINE);
    }

    private void shift(int from, int to) {
        System.arraycopy(jobs, from, jobs, to, size - from);
        System.arraycopy(times, from, times, to, size - from);
        System.arraycopy(onlyNode, from, onlyNode, to, size - from);
        System.arraycopy(cores, from, cores, to, size - from);
        System.arraycopy(gpus, from, gpus, to, size - from);
        size += to - from;
    }

    private static int onlyNodeOf(RunningJob running) {
        return running.allocation().nodes().length == 1 ? running.allocation().nodes()[0] : -1;
    }

    private static int firstCoresOf(RunningJob running) {
        return running.allocation().cores().length == 0
                ? 0
                : running.allocation().cores()[0];
    }

    private int firstGpusOf(RunningJob running) {
        return running.allocation().nodes().length == 0 ? 0 : free.gpusOf(running.allocation(), 0);
    }
}
