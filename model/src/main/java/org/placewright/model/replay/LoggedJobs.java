package org.placewright.model.replay;

import java.util.List;
import java.util.OptionalLong;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Packing;
import org.placewright.model.job.Request;
import org.placewright.model.job.Run;

/**
 * Builds the jobs of a workload. Such a job has the line of its file as its id, and the log's own id as its external one. Its
 * request has one chunk of single cores, and both a time limit and a run time. It has started if the log says when. Its size for sbatch, if it has one, has only what the
 * log adds: the cores that it asked for, its memory on each node or else in all, and its generic resources in all.
 */
public final class LoggedJobs {
    private static final Request ONE_CORE = Request.of(Chunk.cores(1)).with(Request.Flag.ACCEPTED, true);

    private LoggedJobs() {}

    /** A request that has yet to get its size and times. An empty queue is none. */
    public static Request by(String user, String queue) {
        return ONE_CORE.named("", user).inQueues(queue.isEmpty() ? List.of() : List.of(queue));
    }

    /** So many cores in all, on exactly so many nodes, or on any number if that is 0. */
    public static List<Chunk> size(int cores, int nodes) {
        return List.of(nodes == 0 ? Chunk.cores(cores) : Chunk.cores(cores).packed(Packing.FREE.onNodes(nodes, nodes)));
    }

    public static Job of(long line, String externalId, Request request, long submitted) {
        return Job.queued(line, request, submitted).knownAs(externalId);
    }

    /** With the time at which the real cluster started it. */
    public static Job startedAt(Job logged, long time) {
        return logged.running(new Run(logged.queue(), time, Run.FOREVER, List.of(), List.of(), 0));
    }

    public static int cores(Job logged) {
        return logged.request().chunks().get(0).count();
    }

    /** The least power of two that is not below a size. */
    public static int sizeClass(int size) {
        return size <= 1 ? 1 : (int) Math.min(Integer.MAX_VALUE, 2L * Integer.highestOneBit(size - 1));
    }

    /** As {@code 9-16}. */
    public static String sizesOfClass(int sizeClass) {
        return sizeClass <= 2 ? Integer.toString(sizeClass) : (sizeClass / 2 + 1) + "-" + sizeClass;
    }

    /** It is 0 for a job that may have any number. */
    public static int nodes(Job logged) {
        Packing packing = logged.request().chunks().get(0).packing();
        return packing.leastNodes() == packing.mostNodes() ? packing.leastNodes() : 0;
    }

    public static long limitSeconds(Job logged) {
        return logged.request().limitSeconds().orElseThrow();
    }

    public static long runSeconds(Job logged) {
        return logged.request().runSeconds().orElseThrow();
    }

    /** How long it waited on the real cluster, if the log says. */
    public static OptionalLong realWait(Job logged) {
        return logged.started().stream()
                .map(start -> start - logged.submitted())
                .findFirst();
    }
}
