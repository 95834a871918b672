package org.placewright.model.audit;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.job.Chunk;
import org.placewright.model.job.Job;
import org.placewright.model.job.Request;
import org.placewright.model.replay.LoggedJobs;
import org.placewright.model.replay.LoggedRequests;
import org.placewright.model.replay.RunLog;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.admission.NodeFilter;
import org.placewright.model.selection.Selection;
import org.placewright.model.settings.Settings;

/** Works out the {@link Need} of each run of a log. Like runs share one, so the nodes are looked at once for each kind of run. */
final class Needs {
    private record Kind(List<Long> amounts, boolean takesWholeNodes, String queue, Selection constraint) {}

    private final Cluster cluster;
    private final Leaves leaves;
    private final LoggedRequests requests;
    private final long[][] sizes;
    private final Cache<Kind, Need> known =
            Caffeine.newBuilder().maximumSize(20_000).executor(Runnable::run).build();

    /** The nodes of each run are those that are known. */
    Needs(SchedulingContext context, Leaves leaves, RunLog log, int[][] nodesOfRuns) {
        this.leaves = leaves;
        cluster = context.cluster();
        requests = new LoggedRequests(context);
        sizes = cluster.nodes().list().stream()
                .map(node ->
                        Need.KINDS.stream().mapToLong(node.hardware()::amount).toArray())
                .toArray(long[][]::new);
        // A node whose cores the cluster leaves out has the most that one run had of it.
        for (int run = 0; run < nodesOfRuns.length; run++) {
            int cores = LoggedJobs.cores(log.get(run));
            for (int node : nodesOfRuns[run]) {
                if (cluster.nodes().get(node).hardware().cores() <= 1) {
                    sizes[node][0] =
                            Math.max(sizes[node][0], cores / log.nodesOf(run).size());
                }
            }
        }
    }

    /** What each node has, of each of the {@link Need#KINDS}. Callers must not change it. */
    long[][] sizes() {
        return sizes;
    }

    /** It is never more than the run's own nodes have, since those evidently did. */
    Need of(Job run, int[] nodes) {
        Request request = requests.of(run);
        Chunk chunk = request.chunks().get(0);
        Optional<Queue> queue = cluster.queue(run.queue());
        List<Long> amounts = IntStream.range(0, Need.KINDS.size())
                .mapToObj(kind -> Math.min(
                        kind == 0
                                ? (LoggedJobs.cores(run) + nodes.length - 1L) / nodes.length
                                : chunk.each().amount(Need.KINDS.get(kind)),
                        IntStream.of(nodes)
                                .mapToLong(node -> sizes[node][kind])
                                .min()
                                .orElseThrow()))
                .toList();
        boolean isWhole = request.needsWholeNodes()
                || queue.orElse(Queue.IMPLICIT).inheriting(cluster.settings()).is(Settings.WHOLE_NODES);
        return known.get(
                new Kind(amounts, isWhole, queue.isPresent() ? run.queue() : "", chunk.constraint()), this::need);
    }

    private Need need(Kind kind) {
        long[] amounts = kind.amounts.stream().mapToLong(Long::longValue).toArray();
        BitSet suitable = NodeFilter.select(cluster, kind.constraint)
                .and(cluster.queue(kind.queue)
                        .map(cluster::members)
                        .orElse(cluster.nodes().all()))
                .filter(node -> leaves.has(node)
                        && cluster.nodes().get(node).health().takesJobs()
                        && IntStream.range(0, amounts.length).allMatch(at -> sizes[node][at] >= amounts[at]))
                .toBitSet();
        return new Need(amounts, kind.takesWholeNodes, suitable, leaves.capacities(suitable));
    }
}
