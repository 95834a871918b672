package org.placewright.app.cli.jobs;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.placewright.app.cli.common.BaseCommand;
import org.placewright.app.cli.common.ExitCode;
import org.placewright.app.cli.common.SiteOptions;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Submission;
import org.placewright.model.settings.Placement;
import org.placewright.model.site.ChangeResult;
import org.placewright.model.site.Origin;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Scheduler;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.text.Refusal;
import org.placewright.model.workspace.Design;
import org.placewright.model.workspace.RealSite;
import org.placewright.model.workspace.SlurmSubmission;
import org.placewright.model.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "submit",
        description = "Hand a job to the embedded scheduler, and print its id. Exits 1 if it can never run.",
        footer = {
            "Examples:",
            "  placewright submit site.db job.sh",
            "  placewright submit site.db --sbatch '-N4 -t 30 -C ib' --user ann --run-time 10m"
        })
public final class SubmitCommand extends BaseCommand {
    @Parameters(index = "0", paramLabel = "WORKSPACE", description = WORKSPACE_HELP)
    String reference;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SCRIPT",
            description = "With #SBATCH or #PBS lines, or an HTCondor submit file. Only --to runs it.")
    @Nullable
    Path script;

    @Mixin
    RequestOptions job;

    @Option(
            names = "--to",
            paramLabel = "slurm",
            description = "Choose its nodes on the real cluster, hand it to sbatch, and print Slurm's id.")
    @Nullable
    Scheduler target;

    @Mixin
    SiteOptions site;

    @Option(names = "--dry-run", description = "With --to: show the command, and do not run it.")
    boolean dryRun;

    @Option(names = "--placement", paramLabel = "P", description = "With --to: compact, sets, isolated or first-fit.")
    @Nullable
    Placement placement;

    private int submitTo(Scheduler scheduler, Workspace workspace) {
        if (!scheduler.takesPlacedJobs() || script == null || job.qsub != null) {
            throw new Refusal("--to takes only slurm, and needs a script with #SBATCH lines");
        }

        Origin origin = workspace.origin();
        Shell shell = site.shell(origin.toChange(site.named(scheduler)));
        tell("On " + shell.connection().fullLabel() + ":");
        Reading reading = Reading.take(shell);
        SiteCommands commands = origin.commands(shell.connection(), reading);
        SlurmSubmission plan = SlurmSubmission.plan(
                Design.of(workspace.cluster()),
                new SlurmSubmission.Site(shell, reading, commands),
                script,
                Objects.requireNonNullElse(job.sbatch, ""),
                Optional.ofNullable(placement));
        plan.warnings().forEach(this::warn);
        tell(plan.verdict());
        if (plan.command().isEmpty()) {
            tell("Nothing was submitted.");
            return ExitCode.NO;
        }
        tell(plan.command().get().text());
        if (dryRun) {
            return ExitCode.DONE;
        }
        ChangeResult result = RealSite.run(plan.command().get(), shell, work -> work.applyAsLong(workspace.site()));
        tell((result.isDone() ? "" : "error: ") + plan.command().get().title() + ": " + result.text());
        scheduler.submittedId(result).ifPresent(id -> {
            print(id);
            note("in the workspace it is job "
                    + workspace.jobs().record(plan.request(), id).id());
        });
        return ExitCode.of(result);
    }

    @Override
    public Integer call() {
        if (dryRun && target == null) {
            throw new Refusal("--dry-run goes with --to; for the embedded scheduler, use explain");
        }
        if (placement != null && target == null) {
            throw new Refusal("--placement goes with --to; for the embedded scheduler, set it on the queue");
        }
        try (Workspace workspace = openWorkspace(reference)) {
            if (target != null) {
                return submitTo(target, workspace);
            }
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
            return first.state() == JobState.BLOCKED ? ExitCode.NO : ExitCode.DONE;
        }
    }
}
