package org.placewright.app.cli.edit;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.text.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "queue",
        modelTransformer = SettingOptions.OfQueue.class,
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
    @Mixin
    MembersOptions members;

    @Option(names = "--description", paramLabel = "TEXT")
    @Nullable
    String description;

    @Mixin
    SchedulerSettingOptions settings;

    @Override
    List<Verb> verbs() {
        return List.of(
                new Verb("add QUEUE [SELECTION]", allOptions(), cluster -> withSettings(add(cluster))),
                new Verb(
                        "remove QUEUE [SELECTION]",
                        cluster -> operands.size() == 1
                                ? QueueEdits.delete(operand(0))
                                : QueueEdits.removeNodes(operand(0), selected(cluster, 1))),
                new Verb(
                        "set QUEUE",
                        allOptions(),
                        cluster -> withSettings(QueueEdits.change(operand(0), queue -> configured(cluster, queue)))),
                new Verb("rename QUEUE NEW-NAME", cluster -> QueueEdits.rename(operand(0), operand(1))),
                new Verb("delete QUEUE", cluster -> QueueEdits.delete(operand(0))));
    }

    private Edit withSettings(Edit edit) {
        return settings.after(edit, setting -> setting.onQueue(operand(0)));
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
        return old.withMembers(members.in(cluster, old.members()))
                .withDescription(Objects.requireNonNullElse(description, old.description()))
                .withSettings(SettingOptions.applied(spec, old.settings()));
    }
}
