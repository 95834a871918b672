package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.settings.Limits;
import org.placewright.model.text.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "queue",
        description = "Edit queues.",
        customSynopsis = {
            "placewright queue CLUSTER add QUEUE [SELECTION] [OPTIONS]    create it, or add nodes to it",
            "       placewright queue CLUSTER remove QUEUE [SELECTION]          take nodes out, or delete it",
            "       placewright queue CLUSTER set QUEUE [OPTIONS]",
            "       placewright queue CLUSTER rename QUEUE NEW-NAME",
            "       placewright queue CLUSTER delete QUEUE"
        },
        footer = {
            "Examples:",
            "  placewright queue site.yaml add gpu --rule 'gpus>0' --max-time 2d",
            "  placewright queue site.yaml set workq --default --max-gpus 0"
        })
public final class QueueCommand extends EditCommand {
    private static final Set<String> SETTINGS = Set.of(
            "--nodes",
            "--rule",
            "--description",
            "--default",
            "--scarce",
            "--enabled",
            "--started",
            "--whole-nodes",
            "--priority",
            "--max-time",
            "--default-time",
            "--min-nodes",
            "--max-nodes",
            "--max-gpus",
            "--max-running",
            "--max-running-per-user",
            "--set-keys",
            "--place-wait",
            "--policy",
            "--placement");

    @Mixin
    MembersOptions members;

    @Option(names = "--description", paramLabel = "TEXT")
    @Nullable
    String description;

    @Option(names = "--default", negatable = true, description = "It takes the jobs that name no queue.")
    @Nullable
    Boolean isDefault;

    @Option(names = "--scarce", negatable = true, description = "Its nodes are few and in demand.")
    @Nullable
    Boolean scarce;

    @Option(names = "--enabled", negatable = true, description = "It accepts new jobs.")
    @Nullable
    Boolean enabled;

    @Option(names = "--started", negatable = true, description = "It starts the jobs that it holds.")
    @Nullable
    Boolean started;

    @Option(names = "--priority", paramLabel = "N", description = "Higher goes first (default 1).")
    @Nullable
    Integer priority;

    @Option(names = "--max-time", paramLabel = "TIME", description = "As 12h, or none.")
    @Nullable
    String maxTime;

    @Option(names = "--default-time", paramLabel = "TIME", description = "For a job that states none.")
    @Nullable
    String defaultTime;

    @Option(names = "--min-nodes", paramLabel = "N", description = "For one job, or none.")
    @Nullable
    String minNodes;

    @Option(names = "--max-nodes", paramLabel = "N", description = "For one job, or none.")
    @Nullable
    String maxNodes;

    @Option(names = "--max-gpus", paramLabel = "N", description = "For one job, or none; 0 hands out no GPUs.")
    @Nullable
    String maxGpus;

    @Option(names = "--max-running", paramLabel = "N", description = "Jobs that run at once, or none.")
    @Nullable
    String maxRunning;

    @Option(names = "--max-running-per-user", paramLabel = "N", description = "The same for each user.")
    @Nullable
    String maxRunningPerUser;

    @Mixin
    SchedulingOptions scheduling;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add QUEUE [SELECTION]", SETTINGS, this::add),
                new Verb(
                        "remove QUEUE [SELECTION]",
                        cluster -> operands.size() == 1
                                ? QueueEdits.delete(operand(0))
                                : QueueEdits.removeNodes(operand(0), selected(cluster, 1))),
                new Verb(
                        "set QUEUE",
                        SETTINGS,
                        cluster -> QueueEdits.change(operand(0), queue -> configured(cluster, queue))),
                new Verb("rename QUEUE NEW-NAME", cluster -> QueueEdits.rename(operand(0), operand(1))),
                new Verb("delete QUEUE", cluster -> QueueEdits.delete(operand(0))));
    }

    private Edit add(Cluster cluster) {
        if (operands.size() > 1 && members.areGiven()) {
            throw new Refusal("give the nodes once: as a selection, with --nodes, or with --rule");
        }
        if (operands.size() > 1
                && cluster.queues().stream().anyMatch(queue -> queue.name().equals(operand(0)))) {
            Edit grow = QueueEdits.addNodes(operand(0), selected(cluster, 1));
            return Edit.all(
                    grow.description(),
                    List.of(grow, QueueEdits.change(operand(0), queue -> configured(cluster, queue))));
        }
        return QueueEdits.create(configured(
                cluster,
                Queue.of(operand(0), operands.size() > 1 ? new Members.Listed(selected(cluster, 1)) : Members.NONE)));
    }

    private Queue configured(Cluster cluster, Queue old) {
        Limits limits = old.limits();
        for (Limits.Count count : Limits.Count.values()) {
            String typed = switch (count) {
                case MIN_NODES -> minNodes;
                case MAX_NODES -> maxNodes;
                case MAX_GPUS -> maxGpus;
                case MAX_RUNNING -> maxRunning;
                case MAX_RUNNING_PER_USER -> maxRunningPerUser;
            };
            limits = typed == null ? limits : limits.with(count, count.parse(typed));
        }

        return old.withMembers(members.in(cluster, old.members()))
                .withDescription(Objects.requireNonNullElse(description, old.description()))
                .with(Queue.Flag.DEFAULT, Objects.requireNonNullElse(isDefault, old.is(Queue.Flag.DEFAULT)))
                .with(Queue.Flag.SCARCE, Objects.requireNonNullElse(scarce, old.is(Queue.Flag.SCARCE)))
                .with(Queue.Flag.ENABLED, Objects.requireNonNullElse(enabled, old.is(Queue.Flag.ENABLED)))
                .with(Queue.Flag.STARTED, Objects.requireNonNullElse(started, old.is(Queue.Flag.STARTED)))
                .withPriority(Objects.requireNonNullElse(priority, old.priority()))
                .withLimits(new Limits(
                        maxTime == null ? limits.maxSeconds() : Limits.parseTime(maxTime),
                        defaultTime == null ? limits.defaultSeconds() : Limits.parseTime(defaultTime),
                        limits.counts()))
                .withScheduling(scheduling.applyTo(old.scheduling()));
    }
}
