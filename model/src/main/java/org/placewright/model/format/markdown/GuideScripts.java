package org.placewright.model.format.markdown;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Queue;
import org.placewright.model.cluster.Tag;
import org.placewright.model.explain.Explainer;
import org.placewright.model.explain.Explanation;
import org.placewright.model.format.exchange.ExportNotes;
import org.placewright.model.format.io.SourceFile;
import org.placewright.model.format.script.JobScripts;
import org.placewright.model.resource.Amount;
import org.placewright.model.resource.ResourceKind;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The guide's script for each kind of job. Each is tried as {@code explain} tries it, on the idle cluster, and is given only if it would start. */
final class GuideScripts {
    private static final int MOST_QUEUES = 20;
    private static final int USERS_TRIED = 8;

    private final Cluster cluster;
    private final JobSyntax syntax;
    private final ExportNotes notes;
    private final Explainer explainer;
    private final List<Queue> queues;
    private final Set<String> shown = new HashSet<>();
    private final StringBuilder page = new StringBuilder();

    GuideScripts(Cluster cluster, List<Queue> queues, JobSyntax syntax, ExportNotes notes) {
        this.cluster = cluster;
        this.syntax = syntax;
        this.notes = notes;
        this.queues = queues.stream()
                .filter(queue -> queue.is(Settings.ENABLED)
                        && queue.is(Settings.STARTED)
                        && !cluster.members(queue).isEmpty())
                .limit(MOST_QUEUES)
                .toList();
        explainer = Explainer.ofIdle(
                cluster.withRules(cluster.rules().withoutUsage().with(RuleTable.RESERVATIONS, Map.of())));
    }

    String text() {
        List<Queue> general = queues.stream()
                .sorted(Comparator.comparing(queue -> !cluster.defaultQueue().equals(Optional.of(queue))
                        && (queue.is(Settings.SCARCE) || !gpuTypes(queue).isEmpty())))
                .toList();
        first(
                "One core",
                general.stream()
                        .map(this::least)
                        .filter(job -> job.nodes() == 1)
                        .map(this::withScript));
        first(
                "Threads on one node",
                general.stream()
                        .map(queue -> least(queue).sized(1, usualCores(queue)))
                        .filter(job -> job.nodes() == 1 && job.cores() > 1)
                        .map(this::withScript));
        first(
                "MPI on several nodes",
                general.stream()
                        .filter(queue -> cluster.members(queue).size() > 1)
                        .map(queue -> least(queue).sized(2, usualCores(queue)))
                        .map(this::withScript));
        first(
                "Many like tasks, as an array",
                general.stream()
                        .map(queue -> least(queue).asArray())
                        .filter(job -> job.nodes() == 1)
                        .map(this::withScript));
        for (Queue queue : queues) {
            List<String> types = gpuTypes(queue);
            for (String type : syntax == JobSyntax.SLURM ? types : types.size() > 1 ? List.of("") : types) {
                first(
                        "One " + (type.isEmpty() ? "" : TagTable.text(type) + " ") + "GPU" + inQueue(queue),
                        Stream.of(least(queue).withGpu(type)).map(this::withScript));
            }
        }
        first(
                "Nodes with a tag",
                cluster.tags().stream()
                        .filter(tag -> tag.status() == Tag.Status.RECOMMENDED || tag.status() == Tag.Status.UNRATED)
                        .sorted(Comparator.comparing(tag -> tag.status() != Tag.Status.RECOMMENDED))
                        .flatMap(tag -> general.stream()
                                .filter(queue -> cluster.members(queue).intersects(cluster.members(tag)))
                                .map(queue -> least(queue).tagged(tag.name())))
                        .limit(MOST_QUEUES)
                        .map(this::withScript));
        queues.stream()
                .filter(queue -> !shown.contains(least(queue).queue()))
                .toList()
                .forEach(queue -> first(
                        "A job" + inQueue(queue),
                        Stream.of(least(queue), least(queue).sized(1, usualCores(queue)))
                                .map(this::withScript)));
        first(
                "A shell on a node",
                general.stream()
                        .map(this::least)
                        .flatMap(job -> syntax.interactive(job).map(command -> Map.entry(job, command)).stream()));
        return page.toString();
    }

    private Map.Entry<ExampleJob, String> withScript(ExampleJob job) {
        return Map.entry(job, syntax.script(job));
    }

    private ExampleJob least(Queue queue) {
        return ExampleJob.in(cluster, queue);
    }

    private String inQueue(Queue queue) {
        return cluster.queues().isEmpty() ? "" : " in " + TagTable.code(queue.name());
    }

    private List<String> gpuTypes(Queue queue) {
        return !queue.handsOut(ResourceKind.GPUS)
                ? List.of()
                : cluster.nodes().stream(cluster.nodes().examplesOf(cluster.members(queue)))
                        .flatMap(node -> node.hardware().amounts(ResourceKind.GPUS).stream())
                        .map(Amount::type)
                        .distinct()
                        .toList();
    }

    /** Those of the queue's commonest node. */
    private int usualCores(Queue queue) {
        return Collections.max(
                        cluster.nodes().stream(cluster.members(queue))
                                .collect(Collectors.groupingBy(
                                        node -> node.hardware().cores(), TreeMap::new, Collectors.counting()))
                                .entrySet(),
                        Map.Entry.comparingByValue())
                .getKey();
    }

    /** Adds the first of these that would start, if there are any to try. */
    private void first(String title, Stream<Map.Entry<ExampleJob, String>> candidates) {
        Optional<String> cause = Optional.empty();
        for (Map.Entry<ExampleJob, String> candidate : candidates.toList()) {
            Optional<String> obstacle = candidate.getKey().hasPlainNames()
                    ? obstacle(candidate.getKey(), candidate.getValue())
                    : Optional.of("a name in it would need quotes");
            if (obstacle.isEmpty()) {
                shown.add(candidate.getKey().queue());
                page.append("\n### ")
                        .append(title)
                        .append("\n\n```")
                        .append(syntax == JobSyntax.HTCONDOR ? "" : "bash")
                        .append("\n")
                        .append(candidate.getValue())
                        .append("```\n");
                return;
            }
            cause = cause.or(() -> obstacle);
        }
        cause.ifPresent(why ->
                notes.add("the script for " + Words.quote(title.replace("`", "")) + " is left out, since " + why));
    }

    /** Where accounts are enforced it is enough that one of the site's users could run it. */
    private Optional<String> obstacle(ExampleJob job, String script) {
        List<String> users = Stream.concat(
                        cluster.rules().associations().stream()
                                .map(Association::id)
                                .filter(id -> id.isUser()
                                        && (job.account().isEmpty()
                                                || id.account().equals(job.account())))
                                .map(Association.Id::user)
                                .filter(user -> !user.equals("root"))
                                .distinct()
                                .limit(USERS_TRIED),
                        Stream.of("user"))
                .toList();
        Optional<String> cause = Optional.empty();
        for (String user : users) {
            try {
                Explanation answer =
                        explainer.explain(new JobScripts(cluster, user).read(new SourceFile(Path.of("job"), script)));
                if (answer.verdict() == Explanation.Verdict.NOW) {
                    answer.caveats()
                            .forEach(caveat -> notes.add(
                                    "these settings are not modelled or not known, and could keep a script from running",
                                    caveat.setting()));
                    return Optional.empty();
                }
                cause = cause.or(() -> Optional.of(answer.reasons().get(0).message()));
            } catch (Refusal refused) {
                return Optional.of(refused.reason());
            }
        }
        return cause;
    }
}
