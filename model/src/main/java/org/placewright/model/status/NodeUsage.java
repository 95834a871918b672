package org.placewright.model.status;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Share;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeTable;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;

/** What the running jobs hold on each node, at one moment. */
public final class NodeUsage {
    private final int[] cores;
    private final Map<ResourceKind, long[]> held = new HashMap<>();
    private final long[] job;
    private final Map<Long, String> labels = new HashMap<>();
    private final NodeSet busy;
    private final NodeSet full;
    private final List<Job> running;
    private final long unfinished;

    public NodeUsage(NodeTable nodes, List<Job> jobs) {
        cores = new int[nodes.size()];

        job = new long[nodes.size()];
        int[] largestShare = new int[nodes.size()];
        running = jobs.stream().filter(one -> one.state() == JobState.RUNNING).toList();
        unfinished = jobs.stream().filter(one -> !one.state().isFinished()).count();
        for (Job holder : running) {
            for (Share share : holder.run().orElseThrow().shares()) {
                int node = nodes.indexOf(share.node());
                cores[node] += share.cores();
                for (Amount amount : share.held().amounts()) {
                    held.computeIfAbsent(amount.kind(), any -> new long[nodes.size()])[node] += amount.count();
                }
                if (share.cores() > largestShare[node]) {
                    largestShare[node] = share.cores();
                    job[node] = holder.id();
                }
            }
            labels.put(holder.id(), holder.label());
        }
        busy = running.isEmpty() ? NodeSet.EMPTY : nodes.all().filter(node -> cores[node] > 0);
        full = busy.filter(node -> cores[node] >= nodes.get(node).hardware().cores());
    }

    public List<Job> running() {
        return running;
    }

    /** How many jobs run or wait. */
    public long unfinished() {
        return unfinished;
    }

    public int cores(int node) {
        return cores[node];
    }

    public long amount(ResourceKind kind, int node) {
        long[] amounts = held.get(kind);
        return amounts == null ? 0 : amounts[node];
    }

    /** The id of the job that holds most of a node, or 0. */
    public long mainJob(int node) {
        return job[node];
    }

    /** Of a job that runs. */
    public String labelOf(long id) {
        return labels.getOrDefault(id, "");
    }

    /** Those with no core left. */
    public NodeSet full() {
        return full;
    }

    public NodeSet busy() {
        return busy;
    }
}
