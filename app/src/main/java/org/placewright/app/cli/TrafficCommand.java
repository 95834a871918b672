package org.placewright.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Words;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.routing.Routes;
import org.placewright.model.routing.Routing;
import org.placewright.model.routing.Traffic;
import org.placewright.model.scheduler.JobTraffic;
import org.placewright.model.workspace.Location;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "traffic",
        description = "Show the load on the links if each running job sent all to all, and which jobs share them.")
final class TrafficCommand extends ReportCommand {
    private static final int BUSIEST_SHOWN = 10;

    @Option(names = "--all-pairs", description = "Between all nodes instead. This is the default where no job runs.")
    boolean allPairs;

    @Mixin
    RoutingOptions options;

    @Override
    public Integer call() {
        Cluster cluster = load();
        Fabric fabric = Fabric.of(cluster);
        Routing routing = options.on(cluster, fabric);
        Routes routes = new Routes(fabric, routing);
        List<Job> running = allPairs
                ? List.of()
                : Location.of(reference)
                        .workspace()
                        .map(TrafficCommand::running)
                        .orElse(List.of());
        Traffic traffic =
                running.isEmpty() ? Traffic.ofAllPairs(routes, fabric) : JobTraffic.trafficOf(cluster, routes, running);
        List<JobTraffic> jobs = JobTraffic.of(cluster, fabric, traffic, running);
        List<Traffic.Load> loads = traffic.loads();
        if (json) {
            printJson(Doc.mapping()
                    .put("routing", routing.label())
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
            return Cli.DONE;
        }
        print("All-to-all traffic " + (running.isEmpty() ? "between all nodes" : "within each running job") + ", by "
                + routing.label() + ".");
        printLoads(loads, !running.isEmpty());
        printJobs(jobs);
        return Cli.DONE;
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

    private static List<Job> running(Path path) {
        try (Workspace workspace = Workspace.open(path)) {
            return workspace.jobs().inView().stream()
                    .filter(job -> job.state() == JobState.RUNNING)
                    .toList();
        }
    }
}
