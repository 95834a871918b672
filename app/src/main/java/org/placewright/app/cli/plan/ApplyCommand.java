package org.placewright.app.cli.plan;

import org.jspecify.annotations.Nullable;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.plan.Planner;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "apply",
        description = "Change the scheduler's own files to mean the design, have it take them, and read it back.",
        footer = {
            "If that fails, everything is put back and the exit is 2. An apply that was cut off is finished first.",
            "It is for Slurm and PBS. For Torque and HTCondor, take the commands and lines from plan.",
            "",
            "Examples:",
            "  placewright apply site.db --config /etc/slurm --from slurm --ssh root@head",
            "  placewright apply site.db --config /etc/slurm --copy-with 'clush -a --copy *.conf' --yes"
        })
public final class ApplyCommand extends ChangeCommand {
    @Option(
            names = "--config",
            required = true,
            paramLabel = "DIR",
            description = "The folder of slurm.conf or sched_config, on the host where the scheduler's commands run.")
    private String config;

    @Option(
            names = "--from",
            paramLabel = "SCHEDULER",
            description = "slurm or pbs. A workspace that was captured knows it.")
    private @Nullable Scheduler scheduler;

    @Option(
            names = "--overwrite",
            description = "Also undo what others have changed at the site since the workspace read it.")
    private boolean overwrites;

    @Override
    public Integer call() {
        return showAndRun(changes ->
                changes.reviewApply(site.named(scheduler), config, new Planner.Options(ownCommands(), overwrites)));
    }
}
