package org.placewright.app.cli.inspect;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.ReportCommand;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.routing.Traffic;
import org.placewright.model.status.FabricLoad;
import org.placewright.model.status.JobTraffic;
import org.placewright.model.text.Words;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "traffic",
        description = "Show the load on the links if each running job sent all to all, and which jobs share them.",
        footer = {"Examples:", "  placewright traffic site.db", "  placewright traffic cube-16 --all-pairs"})
public final class TrafficCommand extends ReportCommand {
    private static final int BUSIEST_SHOWN = 10;

    @Option(names = "--all-pairs", description = "Between all nodes instead. This is the default where no job runs.")
    boolean allPairs;

    @Mixin
    RoutingOptions options;

    @Override
    public Integer call() {
        Optional<Path> stored = Location.of(reference).workspace();
        if (stored.isEmpty() || allPairs) {
            Cluster cluster = load();
            return report(cluster, Fabric.of(cluster), List.of());
        }
        try (Workspace workspace = Workspace.open(stored.get())) {
            return report(
                    workspace.cluster(),
                    workspace.fabric(),
                    workspace.jobs().unfinished().stream()
                            .filter(job -> job.state() == JobState.RUNNING)
                            .toList());
        }
    }

    private int report(Cluster cluster, Fabric fabric, List<Job> running) {
        FabricLoad found = FabricLoad.of(cluster, fabric, options.on(cluster, fabric), running);
        List<JobTraffic> jobs = found.jobs();
        List<Traffic.Load> loads = found.traffic().loads();
        if (json) {
            printJson(Doc.mapping()
                    .put("routing", found.routing())
                    .put(
                            "links",
                            Doc.list(loads.stream()
                                    .map(load -> Doc.mapping()
                                            .put("from", load.hop().from())
                                            .put("to", load.hop().to())
                                            .put("cables", load.hop().cables())
                                            .put("routes", load.routes())
                                            .put("jobs", ids(running.isEmpty() ? List.of() : load.users())))))
                    .put(
                            "jobs",
                            Doc.list(jobs.stream()
                                    .map(job -> Doc.mapping()
                                            .put("id", job.id())
                                            .put("hops", Doc.measured(job.hops()))
                                            .put("bestHops", Doc.measured(job.bestHops()))
                                            .put(
                                                    "outsideShare",
                                                    Doc.measured(job.exposure().outsideShare()))
                                            .put(
                                                    "sharesLinksWith",
                                                    ids(job.exposure().sharers()))))));
            return ExitCode.DONE;
        }
        print("Traffic " + found.basis() + ".");
        printLoads(loads, !running.isEmpty());
        printJobs(jobs);
        return ExitCode.DONE;
    }

    private void printLoads(List<Traffic.Load> loads, boolean ofJobs) {
        if (loads.isEmpty()) {
            print("No route leaves its switch.");
            return;
        }
        print(Words.count(loads.size(), "link direction") + " in use, with "
                + Words.decimal(loads.get(loads.size() - 1).routesPerCable(), 1) + " to "
                + Words.decimal(loads.get(0).routesPerCable(), 1) + " routes a cable. The busiest:\n");
        printTable(Stream.concat(
                        Stream.of(List.of("From", "To", "Routes a cable", ofJobs ? "Jobs" : "")),
                        loads.stream()
                                .limit(BUSIEST_SHOWN)
                                .map(load -> List.of(
                                        load.hop().from(),
                                        load.hop().to(),
                                        Words.decimal(load.routesPerCable(), 1),
                                        ofJobs ? Words.some(load.users(), 8) : "")))
                .toList());
    }

    private void printJobs(List<JobTraffic> jobs) {
        if (!jobs.isEmpty()) {
            print("");
            printTable(Stream.concat(
                            Stream.of(
                                    List.of("Job", "Nodes", "Hops", "At best", "Outside traffic", "Shares links with")),
                            jobs.stream()
                                    .map(job -> List.of(
                                            Long.toString(job.id()),
                                            Words.number(job.nodes()),
                                            Words.decimal(job.hops(), 2),
                                            Words.decimal(job.bestHops(), 2),
                                            Words.decimal(100 * job.exposure().outsideShare(), 1) + "%",
                                            Words.some(job.exposure().sharers(), 8))))
                    .toList());
        }
    }

    private static Doc ids(List<String> jobs) {
        return Doc.list(jobs.stream().map(id -> Doc.of(Long.parseLong(id))));
    }
}
