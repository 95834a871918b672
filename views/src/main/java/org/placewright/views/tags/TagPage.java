package org.placewright.views.tags;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import javafx.scene.control.Button;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.NodeGroup;
import org.placewright.model.cluster.Rules;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.MembersInput;
import org.placewright.views.common.WorkspaceModel;

/** A tag in the inspector. */
public final class TagPage {
    private TagPage() {}

    public static Form of(Context context, Tag tag, Consumer<String> paint) {
        WorkspaceModel model = context.model();
        Cluster cluster = context.cluster();
        TagSheets sheets = new TagSheets(context);
        Function<UnaryOperator<Tag>, Edit> change = how -> TagEdits.change(tag.name(), how);
        Form form = Form.forInspector();
        form.text("description", "Description", tag.description(), "for users")
                .edits(model, text -> change.apply(old -> old.withDescription(text)));
        form.choice("status", "Status", tag.status())
                .edits(
                        model,
                        status -> change.apply(old ->
                                old.withStatus(status, status == Tag.Status.DEPRECATED ? old.replacement() : "")));
        if (tag.status() == Tag.Status.DEPRECATED) {
            form.text("replacement", "Use instead", tag.replacement(), "a tag")
                    .edits(model, name -> change.apply(old -> old.withStatus(old.status(), name)));
        }
        form.text("aliases", "Aliases", String.join(", ", tag.aliases()), "old names", Words::list)
                .edits(model, names -> change.apply(old -> old.withAliases(names)));
        MembersInput.addTo(form, "members", context::cluster, tag.members())
                .edits(model, members -> change.apply(old -> old.withMembers(members)));
        Button brush = Controls.button("paint", "Paint", () -> paint.accept(tag.name()));
        brush.setDisable(tag.members() instanceof Members.Rule);
        form.buttons(
                brush,
                Controls.button("rename", "Rename\u2026", () -> sheets.rename(tag.name())),
                Controls.button("merge", "Merge\u2026", () -> sheets.merge(tag.name())),
                Controls.button("delete", "Delete\u2026", () -> sheets.delete(tag.name())));
        form.heading("Nodes by queue");
        cluster.effectiveQueues().stream()
                .filter(queue -> cluster.members(queue).intersects(cluster.members(tag)))
                .forEach(queue -> form.fact(
                        queue.name(),
                        Words.number(cluster.members(queue).shared(cluster.members(tag))) + " of "
                                + Words.number(cluster.members(queue).size())));
        form.heading("Group");
        List<TagGroup> groups = cluster.tagGroups().stream()
                .filter(group -> group.tags().contains(tag.name()))
                .toList();
        for (TagGroup group : groups) {
            form.with(Controls.paragraph(group.name() + ": one of " + String.join(", ", group.tags())))
                    .buttons(
                            Controls.button("edit-group", "Edit\u2026", () -> sheets.editGroup(group)),
                            Controls.button(
                                    "ungroup", "Ungroup", () -> model.apply(TagEdits.deleteGroup(group.name()))));
        }
        if (groups.isEmpty()) {
            form.buttons(Controls.button("new-group", "Make it one of several\u2026", sheets::newGroup));
        }
        List<String> users =
                Rules.usersOf(cluster, tag).stream().map(NodeGroup::label).toList();
        return users.isEmpty()
                ? form
                : form.heading("Used in the rule of").with(Controls.paragraph(Words.some(users, 10)));
    }
}
