package org.placewright.app.cli.replay;

import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.WorkloadOptions;
import org.placewright.model.format.workload.SwfWriter;
import org.placewright.model.workspace.Location;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "workload",
        description = "Print a seeded, made-up workload for a cluster, as SWF.",
        footer = {"Example:", "  placewright workload site.yaml --jobs 5000 --load 0.9 > jobs.swf"})
public final class WorkloadCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "CLUSTER", description = CLUSTER_HELP)
    String reference;

    @Mixin
    WorkloadOptions options;

    @Override
    public Integer call() {
        print(SwfWriter.write(options.on(Location.of(reference).load()), "made up, by placewright workload " + options)
                .stripTrailing());
        return ExitCode.DONE;
    }
}
