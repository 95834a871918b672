package org.placewright.model.whatif;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.job.Job;
import org.placewright.model.node.NodeTable;
import org.placewright.model.routing.Hop;
import org.placewright.model.routing.Routes;

/** Tracks which links the routes of running jobs share. Each start costs the job's all-to-all routes. */
final class LinkSharing {
    /** One direction of a link: how many jobs use it, and the latest start that found or made it shared. */
    private static final class Use {
        int jobs;
        long lastShared;
    }

    private record JobLinks(long start, List<Use> links) {}

    private final NodeTable nodes;
    private final Routes routes;
    private final Map<Hop, Use> uses = new HashMap<>();
    private final Map<Long, JobLinks> running = new HashMap<>();
    private long starts;

    LinkSharing(NodeTable nodes, Routes routes) {
        this.nodes = nodes;
        this.routes = routes;
    }

    void started(Job job) {
        // A job that was preempted starts again.
        ended(job);
        if (job.run().orElseThrow().hops() > 0) {
            List<Use> links = routes.allToAll(nodes.named(job.nodes()).toArray()).keySet().stream()
                    .map(hop -> uses.computeIfAbsent(hop, any -> new Use()))
                    .toList();
            starts++;
            links.forEach(use -> use.lastShared = ++use.jobs > 1 ? starts : use.lastShared);
            running.put(job.id(), new JobLinks(starts, links));
        }
    }

    /** The share of the job's links that another job used at some time in its run. One on a single switch shares none. */
    double ended(Job job) {
        JobLinks held = running.remove(job.id());
        if (held == null || held.links().isEmpty()) {
            return 0;
        }
        held.links().forEach(use -> use.jobs--);
        return (double) held.links().stream()
                        .filter(use -> use.lastShared >= held.start())
                        .count()
                / held.links().size();
    }
}
