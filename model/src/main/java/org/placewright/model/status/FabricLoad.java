package org.placewright.model.status;

import java.util.List;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.job.Job;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.Routing;
import org.placewright.model.routing.Traffic;

/** The traffic of the running jobs or, where none runs, between all nodes, under one routing. */
public record FabricLoad(String routing, Traffic traffic, List<JobTraffic> jobs) {
    public static FabricLoad of(Cluster cluster, Fabric fabric, Routing routing, List<Job> running) {
        Routes routes = new Routes(fabric, routing);
        Traffic traffic =
                running.isEmpty() ? Traffic.ofAllPairs(routes, fabric) : JobTraffic.trafficOf(cluster, routes, running);
        return new FabricLoad(routing.label(), traffic, JobTraffic.of(cluster, fabric, traffic, running));
    }

    /** What the figures assume. */
    public String basis() {
        return "all to all " + (jobs.isEmpty() ? "between all nodes" : "within each running job") + ", by " + routing;
    }
}
