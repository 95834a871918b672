package org.placewright.app.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Submission;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "submit",
        description = "Hand a job to the embedded scheduler, and print its id. Exits 1 if it can never run.",
        footer = {
            "Examples:",
            "  placewright submit site.db job.sh",
            "  placewright submit site.db --sbatch '-N4 -t 30 -C ib' --user ann --run-time 10m"
        })
final class SubmitCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "WORKSPACE", description = WORKSPACE_HELP)
    String reference;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SCRIPT",
            description = "With #SBATCH or #PBS lines, or an HTCondor submit file. It is not run.")
    @Nullable
    Path script;

    @Mixin
    JobOptions job;

    @Override
    public Integer call() {
        try (Workspace workspace = openWorkspace(reference)) {
            Submission submission = job.read(script, workspace.cluster());
            workspace.jobs().ask(explainer -> explainer.warnings(submission)).forEach(this::warn);
            List<Job> jobs = workspace.jobs().submit(submission);
            Job first = jobs.get(0);
            print(Long.toString(first.id()));
            if (first.element().isPresent()) {
                note("the array is jobs " + first.id() + " to "
                        + jobs.get(jobs.size() - 1).id());
            }
            if (first.state() == JobState.BLOCKED) {
                tell("job " + first.id() + " is blocked: " + first.reason());
            }
            return first.state() == JobState.BLOCKED ? Cli.NO : Cli.DONE;
        }
    }
}
