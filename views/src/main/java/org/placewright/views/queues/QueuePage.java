package org.placewright.views.queues;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.settings.Limits;
import org.placewright.model.settings.Placement;
import org.placewright.model.settings.Policy;
import org.placewright.model.settings.Scheduling;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.MembersInput;
import org.placewright.views.common.WorkspaceModel;

/** A queue in the inspector. */
public final class QueuePage {
    private QueuePage() {}

    public static Form of(Context context, Queue queue) {
        WorkspaceModel model = context.model();
        QueueSheets sheets = new QueueSheets(context);
        Function<UnaryOperator<Queue>, Edit> change = how -> QueueEdits.change(queue.name(), how);
        Function<UnaryOperator<Limits>, Edit> limit =
                how -> change.apply(old -> old.withLimits(how.apply(old.limits())));
        Limits limits = queue.limits();
        Form form = Form.forInspector();
        form.text("description", "Description", queue.description(), "for users")
                .edits(model, text -> change.apply(old -> old.withDescription(text)));
        MembersInput.addTo(form, "members", context::cluster, queue.members())
                .edits(model, members -> change.apply(old -> old.withMembers(members)));
        form.text(
                        "priority",
                        "Priority",
                        Integer.toString(queue.priority()),
                        "higher goes first",
                        text -> Words.integer(text, 0, Queue.MAX_PRIORITY))
                .edits(model, priority -> change.apply(old -> old.withPriority(priority)));
        for (Queue.Flag flag : Queue.Flag.values()) {
            form.check("flag-" + Words.of(flag), meaning(flag), queue.is(flag))
                    .edits(model, on -> change.apply(old -> old.with(flag, on)));
        }
        form.heading("Limits");
        form.text("max-time", "Time", text(limits.maxSeconds()), "no limit", Limits::parseTime)
                .edits(model, value -> limit.apply(old -> old.withMaxSeconds(value)));
        form.text("default-time", "Default time", text(limits.defaultSeconds()), "the limit", Limits::parseTime)
                .edits(model, value -> limit.apply(old -> old.withDefaultSeconds(value)));
        for (Limits.Count count : Limits.Count.values()) {
            form.text(Words.of(count), caption(count), text(limits.of(count)), "no limit", count::parse)
                    .edits(model, value -> limit.apply(old -> old.with(count, value)));
        }
        scheduling(
                form,
                model,
                queue.scheduling(),
                "As the cluster",
                "As the cluster",
                value -> change.apply(old -> old.withScheduling(value)));
        return form.buttons(
                Controls.button("rename", "Rename\u2026", () -> sheets.rename(queue.name())),
                Controls.button("delete", "Delete\u2026", () -> sheets.delete(queue.name())));
    }

    /** The rows that a queue and the cluster share. */
    public static void scheduling(
            Form form,
            WorkspaceModel model,
            Scheduling now,
            String noPolicy,
            String noPlacement,
            Function<Scheduling, Edit> edit) {
        form.heading("Scheduling");
        form.choice(
                        "policy",
                        "Policy",
                        choices(Policy.values()),
                        policy -> policy.map(Words::of).orElse(noPolicy),
                        now.policy())
                .edits(model, policy -> edit.apply(now.withPolicy(policy)));
        form.choice(
                        "placement",
                        "Placement",
                        choices(Placement.values()),
                        placement -> placement.map(Words::of).orElse(noPlacement),
                        now.placement())
                .edits(model, placement -> edit.apply(now.withPlacement(placement)));
        form.text("place-wait", "Place wait", text(now.placeWaitSeconds()), "for few hops: 10m", Scheduling::parseWait)
                .edits(model, wait -> edit.apply(now.withPlaceWait(wait)));
        form.check("whole-nodes", "Jobs never share a node", now.wholeNodes())
                .edits(model, whole -> edit.apply(now.withWholeNodes(whole)));
        if (now.placement().equals(Optional.of(Placement.SETS))
                || !now.grouping().keys().isEmpty()) {
            form.text("set-keys", "Set keys", String.join(", ", now.grouping().keys()), "all", Words::list)
                    .edits(
                            model,
                            keys -> edit.apply(now.withGrouping(now.grouping().withKeys(keys))));
        }
    }

    private static <E> List<Optional<E>> choices(E[] values) {
        return Stream.concat(Stream.of(Optional.<E>empty()), Stream.of(values).map(Optional::of))
                .toList();
    }

    private static String caption(Limits.Count count) {
        return switch (count) {
            case MIN_NODES -> "Fewest nodes";
            case MAX_NODES -> "Most nodes";
            case MAX_GPUS -> "Most GPUs";
            case MAX_RUNNING -> "Running jobs";
            case MAX_RUNNING_PER_USER -> "Each user's";
        };
    }

    private static String meaning(Queue.Flag flag) {
        return switch (flag) {
            case DEFAULT -> "Default: takes jobs that name none";
            case SCARCE -> "Scarce: its nodes are in demand";
            case ENABLED -> "Enabled: accepts jobs";
            case STARTED -> "Started: runs jobs";
        };
    }

    private static String text(OptionalLong seconds) {
        return seconds.isPresent() ? Durations.format(seconds.getAsLong()) : "";
    }

    private static String text(OptionalInt count) {
        return count.isPresent() ? Integer.toString(count.getAsInt()) : "";
    }
}
