package org.placewright.model.workspace;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.JobState;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.EngineState;
import org.placewright.model.selection.Selection;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.text.Refusal;

/** A script that our placer has given nodes on the real cluster, and the command that hands it to sbatch. */
public record SlurmSubmission(Explanation explanation, Optional<SiteCommand> command, Request pinned) {
    private static final Pattern SEVERAL_PARTS = Pattern.compile("(?m)^#SBATCH\\s+(?:hetjob|packjob)\\b");
    private static final Pattern NO_PLAIN_SUBMISSION = Pattern.compile("-W|--wait|--test-only|--wrap(=.*)?|:");
    private static final String LAST_NAME = "the-last-option";

    /** Slurm decides when the job starts, so of the jobs that wait there only those with nodes of their own are in the way. */
    public static SlurmSubmission plan(
            Snapshot live, Reading reading, SiteCommands commands, Path path, String options) {
        Cluster cluster = live.cluster();
        SourceFile script = SourceFile.read(path);
        Submission submission = placeable(new JobScripts(cluster, System.getProperty("user.name")), script, options);
        Request request = submission
                .request()
                .without(JobOption.Dependencies.class)
                .without(JobOption.Delay.class)
                .with(Request.Flag.HELD, false);
        List<String> reserved = reading.reserved().stream()
                .map(new HostNames(cluster.nodes().names())::resolve)
                .toList();
        Request outside = reserved.isEmpty()
                ? request
                : request.requiring(Selection.allOf(
                        Stream.of(request.constraint(), new Selection.Not(Selection.ofNodes(reserved)))));
        EngineState inTheWay = live.engineState()
                .withJobs(live.jobs().stream()
                        .filter(job -> job.state().holdsNodes()
                                || (job.state() == JobState.QUEUED
                                        && job.request()
                                                .option(JobOption.RequiredNodes.class)
                                                .isPresent()))
                        .toList());
        Explanation explanation = new Explainer(
                        new SchedulingContext(cluster, live.design().fabric()), inTheWay)
                .explain(submission.with(outside));
        return new SlurmSubmission(
                explanation,
                Optional.of(explanation.nodes())
                        .filter(nodes -> !nodes.isEmpty())
                        .map(nodes -> commands.submit(verbatim(path), ShellWords.of(options), request.name(), nodes)),
                explanation.nodes().isEmpty()
                        ? request
                        : request.with(new JobOption.RequiredNodes(explanation.nodes())));
    }

    private static Submission placeable(JobScripts scripts, SourceFile script, String options) {
        if (!script.text().startsWith("#!")) {
            throw script.place(1).error("sbatch takes only a script that starts with #!");
        }
        Submission submission = scripts.read(Optional.of(script), Submission.Syntax.SLURM, options);
        if (!submission.indexes().isEmpty()
                || submission.request().chunks().size() > 1
                || script.shows(SEVERAL_PARTS)
                || submission.request().option(JobOption.InReservation.class).isPresent()) {
            throw script.place(0)
                    .error(
                            "nodes cannot be chosen for an array, a job of several parts, or one in a reservation; use sbatch itself");
        }
        if (JobScripts.choosesCluster(script, options)) {
            throw script.place(0)
                    .error("the job goes to the workspace's cluster, so leave out --clusters and --cluster-constraint");
        }
        // After a word that is no option, sbatch would take our node list for a script's arguments.
        List<String> words = ShellWords.of(options);
        String withOneMore = Shell.quoted(words) + " --job-name=" + LAST_NAME;
        if (words.stream().anyMatch(NO_PLAIN_SUBMISSION.asMatchPredicate())
                || !scripts.read(Optional.empty(), Submission.Syntax.SLURM, withOneMore)
                        .request()
                        .name()
                        .equals(LAST_NAME)) {
            throw new Refusal(
                    "give only options for sbatch: no script or command, and none of --wait, --wrap and --test-only");
        }
        return submission;
    }

    /** A character for each byte, as it was saved but for the byte order mark and the DOS line ends that sbatch refuses. */
    private static String verbatim(Path path) {
        try {
            return Files.readString(path, StandardCharsets.ISO_8859_1)
                    .replaceFirst("^\\xEF\\xBB\\xBF", "")
                    .replace("\r\n", "\n");
        } catch (IOException e) {
            throw InputError.of(path, e);
        }
    }
}
