package org.placewright.app.cli.common;

import org.placewright.model.cluster.Cluster;
import org.placewright.model.replay.GeneratedWorkload;
import org.placewright.model.replay.Trace;
import picocli.CommandLine.Option;

/** The options of a generated workload. */
public final class WorkloadOptions {
    @Option(names = "--jobs", paramLabel = "N", description = "How many jobs to generate (default 1000).")
    int jobs = GeneratedWorkload.DEFAULT.jobs();

    @Option(
            names = "--load",
            paramLabel = "SHARE",
            description = "The share of the cores that they would keep busy (default 0.85).")
    double load = GeneratedWorkload.DEFAULT.load();

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same jobs (default 1).")
    long seed = GeneratedWorkload.DEFAULT.seed();

    public Trace on(Cluster cluster) {
        return new GeneratedWorkload(jobs, load, seed).on(cluster);
    }

    @Override
    public String toString() {
        return "--jobs " + jobs + " --load " + load + " --seed " + seed;
    }
}
