package org.placewright.views.queues;

import java.util.List;
import java.util.OptionalLong;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Queue;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.QueueEdits;
import org.placewright.model.settings.Settings;
import org.placewright.model.text.Durations;
import org.placewright.model.text.Names;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.GroupList;
import org.placewright.views.common.MembersInput;

/** The list of queues, and the dialogs that create, rename and delete them. */
public record QueueSheets(Context context) {
    public GroupList list() {
        return new GroupList(
                context.model(),
                "queues",
                "Queues",
                "With no queue, jobs may use every node. Press + to define one.",
                cluster -> cluster.queues().stream()
                        .map(queue -> new GroupList.Item(
                                queue.name(),
                                remark(queue),
                                "",
                                cluster.members(queue).size(),
                                new Focus.OfQueue(queue.name())))
                        .toList(),
                Controls.iconButton("new-queue", Feather.PLUS, "New queue", this::create));
    }

    private static String remark(Queue queue) {
        if (!queue.is(Settings.ENABLED)) {
            return "disabled";
        }
        if (!queue.is(Settings.STARTED)) {
            return "stopped";
        }
        return queue.is(Settings.DEFAULT) ? "default" : queue.is(Settings.SCARCE) ? "scarce" : "";
    }

    public void create() {
        Form form = Form.forSheet();
        Field<String> name = form.text("queue-name", "Name", "", "", text -> Names.checked("queue", text.strip()));
        MembersInput members = MembersInput.addTo(
                form,
                "queue-members",
                context::cluster,
                context.model().highlighted().isEmpty() ? Members.ALL : MembersInput.of(context.model()));
        Field<OptionalLong> maxTime =
                form.text("queue-max-time", "Longest job", "", "no limit, or as 24h", Durations::parseLimit);
        Field<Boolean> isDefault = form.check(
                "queue-default", "The default queue", context.cluster().queues().isEmpty());
        new EditSheet(context, "New queue", "Create", form)
                .show(
                        () -> {
                            Queue queue = Queue.of(name.get(), members.members().get())
                                    .with(Settings.MAX_TIME, maxTime.get());
                            boolean wanted = isDefault.get();
                            Edit create = QueueEdits.create(queue);
                            return Edit.all(
                                    create.description(),
                                    List.of(
                                            create,
                                            QueueEdits.change(
                                                    queue.name(), made -> made.with(Settings.DEFAULT, wanted))));
                        },
                        () -> new Focus.OfQueue(name.get()));
    }

    public void rename(String queue) {
        Form form = Form.forSheet();
        Field<String> name = form.text("new-name", "New name", queue, "");
        new EditSheet(context, "Rename queue " + queue, "Rename", form)
                .show(() -> QueueEdits.rename(queue, name.get()), () -> new Focus.OfQueue(name.get()));
    }

    public void delete(String queue) {
        EditSheet.confirm(context, "Delete queue " + queue + "?", QueueEdits.delete(queue));
    }
}
