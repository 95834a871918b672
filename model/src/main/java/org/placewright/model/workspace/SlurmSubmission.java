package org.placewright.model.workspace;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.explain.Explainer;
import org.placewright.model.format.exchange.HostNames;
import org.placewright.model.format.io.InputError;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.format.script.ShellWords;
import org.placewright.model.job.Job;
import org.placewright.model.job.JobOption;
import org.placewright.model.job.Request;
import org.placewright.model.job.Submission;
import org.placewright.model.scheduler.SchedulingContext;
import org.placewright.model.scheduler.state.ResolvedRequest;
import org.placewright.model.scheduler.state.UnsatisfiableRequest;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.SettingValues;
import org.placewright.model.settings.Settings;
import org.placewright.model.site.BatchScript;
import org.placewright.model.site.Reading;
import org.placewright.model.site.Shell;
import org.placewright.model.site.SiteCommand;
import org.placewright.model.site.SiteCommands;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;

/**
 * A script for a real Slurm, and the command that hands it to sbatch. It is tied to nodes of our choice only if it can start on
 * them now, since a job that waits would otherwise miss the first nodes to come free.
 *
 * @param verdict a sentence that says where it goes, and why
 * @param command none if it can never run
 * @param request with the nodes that it is tied to
 */
public record SlurmSubmission(String verdict, List<String> warnings, Optional<SiteCommand> command, Request request) {
    private static final Pattern SEVERAL_PARTS = Pattern.compile("(?m)^#SBATCH\\s+(?:hetjob|packjob)\\b");
    private static final Set<String> NO_PLAIN_SUBMISSION = Set.of("wait", "test-only", "wrap", "quiet");
    private static final Set<String> STARTS_LATER = Set.of("begin", "dependency", "hold");
    private static final Set<String> MEMORY = Set.of("mem", "mem-per-cpu", "mem-per-gpu");
    private static final String LAST_NAME = "the-last-option";

    /** A real Slurm as it was just read, and how it is reached. */
    public record Site(Shell shell, Reading reading, SiteCommands commands) {}

    /** The nodes that it is tied to, if any, and a sentence that says why. */
    private record Decision(List<String> nodes, String verdict) {
        static Decision untied(String cause) {
            return new Decision(List.of(), "Slurm chooses its nodes, since " + cause + ".");
        }
    }

    /** Asks Slurm about the nodes, and changes nothing. Without a placement, the design's applies, or compact in place of Slurm's own. */
    public static SlurmSubmission plan(
            Design design, Site site, Path path, String options, Optional<Placement> placement) {
        Snapshot live = new LiveView().show(design, 0, site.reading(), List.of());
        SchedulingContext context = new SchedulingContext(
                placing(live.cluster(), placement), live.design().fabric());
        SourceFile file = SourceFile.read(path);
        JobScripts scripts = new JobScripts(context.cluster(), System.getProperty("user.name"));
        Submission submission = placeable(scripts, file, options);
        Request request =
                submission.request().without(JobOption.Dependencies.class).without(JobOption.Delay.class);
        List<String> warnings = new Explainer(context, live.engineState()).warnings(submission.with(request));
        BatchScript script = new BatchScript(request.name(), verbatim(path), ShellWords.of(options));
        Set<String> given = JobScripts.sbatchOptionsIn(file, options);
        Request needs = DefaultMemory.of(context.cluster(), request)
                .filter(any -> Collections.disjoint(given, MEMORY))
                .map(memory -> scripts.read(
                                Optional.of(file),
                                Submission.Syntax.SLURM,
                                Shell.quoted(script.options()) + " " + memory)
                        .request())
                .orElse(request)
                .without(JobOption.Dependencies.class);
        NodeChoices choices = new NodeChoices(live, site.reading(), context);
        Decision decision;
        try {
            List<ResolvedRequest> inQueues = choices.resolve(needs);
            decision = Collections.disjoint(given, STARTS_LATER)
                    ? choose(site, script, choices, inQueues)
                    : Decision.untied("it is not to start now");
        } catch (UnsatisfiableRequest never) {
            Optional<String> refusal =
                    site.commands().tryOut(site.shell(), script, List.of()).refusal();
            if (refusal.isPresent()) {
                return new SlurmSubmission(
                        "It can never run: " + never.reason() + " (" + refusal.get() + ").",
                        warnings,
                        Optional.empty(),
                        request);
            }
            decision = Decision.untied("it takes the job, though as far as we can see " + never.reason());
        }
        return new SlurmSubmission(
                decision.verdict(),
                warnings,
                Optional.of(site.commands().submit(script, decision.nodes(), decision.verdict())),
                decision.nodes().isEmpty() ? request : request.with(new JobOption.RequiredNodes(decision.nodes())));
    }

    private static Decision choose(Site site, BatchScript script, NodeChoices choices, List<ResolvedRequest> inQueues) {
        List<List<String>> best = choices.of(inQueues);
        if (best.isEmpty()) {
            return Decision.untied("too few suitable nodes are free for all of its time");
        }
        Optional<Job> unplanned = choices.unplannedJobFor(best.get(0));
        if (unplanned.isPresent()) {
            return Decision.untied("it has yet to say which nodes it keeps for job "
                    + unplanned.get().externalId());
        }
        HostNames names = new HostNames(best.stream().flatMap(List::stream).toList());
        return site.commands()
                .tryOut(site.shell(), script, best)
                .accepted()
                .map(nodes -> nodes.stream().map(names::resolve).toList())
                .map(nodes -> new Decision(nodes, "It has room now, on " + HostList.brief(nodes) + "."))
                .orElseGet(() -> Decision.untied("it would not start the job now on " + HostList.brief(best.get(0))));
    }

    /** We cannot hold a job back for a better place, so it gets the best that there is. */
    private static Cluster placing(Cluster cluster, Optional<Placement> placement) {
        return cluster.withSettings(cluster.settings()
                .withValues(SettingValues.DEFAULTS
                        .with(Settings.PLACEMENT, placement)
                        .orElse(cluster.settings().values().withoutSlurms())
                        .without(Settings.PLACE_WAIT)));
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
        Set<String> given = JobScripts.sbatchOptionsIn(script, options);
        if (given.contains("clusters") || given.contains("cluster-constraint")) {
            throw script.place(0)
                    .error("the job goes to the workspace's cluster, so leave out --clusters and --cluster-constraint");
        }
        // After a word that is no option, sbatch would take our node list for a script's arguments.
        List<String> words = ShellWords.of(options);
        String withOneMore = Shell.quoted(words) + " --job-name=" + LAST_NAME;
        if (words.contains(":")
                || !Collections.disjoint(given, NO_PLAIN_SUBMISSION)
                || !scripts.read(Optional.empty(), Submission.Syntax.SLURM, withOneMore)
                        .request()
                        .name()
                        .equals(LAST_NAME)) {
            throw new Refusal(
                    "give only options for sbatch: no script or command, and none of --wait, --wrap, --quiet and --test-only, in the script either");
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
