package org.placewright.app.cli;

import java.util.List;
import java.util.stream.Stream;
import org.placewright.model.cluster.Durations;
import org.placewright.model.cluster.HostList;
import org.placewright.model.cluster.Words;
import org.placewright.model.format.document.Doc;
import org.placewright.model.job.Job;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands on the embedded engine's jobs and clock. */
final class JobCommands {
    private JobCommands() {}

    @Command(name = "jobs", description = "List a workspace's jobs.")
    static final class Jobs extends WorkspaceCommand {
        @Option(names = "--all", description = "Add the finished ones.")
        boolean all;

        @Option(names = "--json", description = "Print one JSON value.")
        boolean json;

        @Override
        void run(Workspace workspace) {
            List<Job> jobs = all
                    ? workspace.allJobs()
                    : workspace.jobsInView().stream()
                            .filter(job -> !job.state().isFinished())
                            .toList();
            if (json) {
                printJson(Doc.list(jobs.stream()
                        .map(job -> Doc.mapping()
                                .put("id", job.id())
                                .put("externalId", Doc.none())
                                .put("name", job.request().name())
                                .put("state", Words.of(job.state()))
                                .put("nodes", Doc.texts(job.nodes()))
                                .put("reason", job.reason().isEmpty() ? Doc.none() : Doc.of(job.reason())))));
            } else {
                printTable(Stream.concat(
                                Stream.of(List.of("ID", "NAME", "QUEUE", "STATE", "REQUEST", "NODES OR REASON")),
                                jobs.stream()
                                        .map(job -> List.of(
                                                Long.toString(job.id()),
                                                job.request().name(),
                                                job.request().queue(),
                                                Words.of(job.state()),
                                                job.request().summary(),
                                                (HostList.brief(job.nodes()) + " " + job.reason()).strip())))
                        .toList());
            }
        }
    }

    @Command(name = "cancel", description = "End a waiting or running job.")
    static final class Cancel extends WorkspaceCommand {
        @Parameters(index = "1", paramLabel = "ID")
        long id;

        @Override
        void run(Workspace workspace) {
            print("Cancelled job " + workspace.cancel(id));
        }
    }

    @Command(name = "advance", description = "Move the engine's clock.")
    static final class Advance extends WorkspaceCommand {
        @Parameters(index = "1", paramLabel = "DURATION", description = "As 90s, 2h or 1d.")
        String duration;

        @Override
        void run(Workspace workspace) {
            print("The clock is at " + Durations.clock(workspace.advance(Durations.parse(duration))));
        }
    }
}
