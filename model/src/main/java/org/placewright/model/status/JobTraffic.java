package org.placewright.model.status;

import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.placement.PlacementRequest;
import org.placewright.model.placement.Placer;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.Traffic;
import org.placewright.model.settings.Placement;

/** How a running job fares on the fabric, beside the others. Its best hops are those of as many nodes placed on the empty cluster. */
public record JobTraffic(long id, int nodes, double hops, double bestHops, Traffic.Exposure exposure) {
    static Traffic trafficOf(Cluster cluster, Routes routes, List<Job> running) {
        Map<String, int[]> groups = new LinkedHashMap<>();
        running.forEach(job -> groups.put(
                Long.toString(job.id()), cluster.nodes().named(job.nodes()).toArray()));
        return new Traffic(routes, groups);
    }

    static List<JobTraffic> of(Cluster cluster, Fabric fabric, Traffic traffic, List<Job> running) {
        Placer placer = Placer.of(Placement.COMPACT, fabric);
        Map<Integer, OptionalDouble> best = new HashMap<>();
        return running.stream()
                .map(job -> {
                    double hops = job.run().orElseThrow().hops();
                    OptionalDouble empty = best.computeIfAbsent(
                            job.nodes().size(),
                            count -> placer.place(PlacementRequest.ofWholeNodes(
                                            cluster.nodes().all().toBitSet(), new BitSet(), count))
                                    .map(fabric::meanHops)
                                    .orElse(OptionalDouble.empty()));
                    return new JobTraffic(
                            job.id(),
                            job.nodes().size(),
                            hops,
                            Math.min(hops, empty.orElse(hops)),
                            traffic.exposureOf(Long.toString(job.id())));
                })
                .toList();
    }
}
