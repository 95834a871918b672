package org.placewright.views.tags;

import java.util.List;
import java.util.stream.Stream;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.Tag;
import org.placewright.model.cluster.TagGroup;
import org.placewright.model.edit.Edit;
import org.placewright.model.edit.TagEdits;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.GroupList;
import org.placewright.views.common.MembersInput;

/** The dialogs that create, rename, merge and delete tags. Each shows what is affected before it acts. */
public record TagSheets(Context context) {
    public GroupList list() {
        return new GroupList(
                context.model(),
                "tags",
                "Tags",
                "Select nodes and type a tag in the inspector, or press +.",
                cluster -> cluster.tags().stream()
                        .map(tag -> new GroupList.Item(
                                tag.name(),
                                remark(tag),
                                Words.of(tag.status()),
                                cluster.members(tag).size(),
                                new Focus.OfTag(tag.name())))
                        .toList(),
                Controls.iconButton("new-tag", Feather.PLUS, "New tag", this::create));
    }

    private static String remark(Tag tag) {
        return switch (tag.status()) {
            case DISCOURAGED, DEPRECATED -> Words.of(tag.status());
            case RECOMMENDED, UNRATED -> tag.members() instanceof Members.Rule ? "rule" : "";
        };
    }

    public void create() {
        Form form = Form.forSheet();
        Field<String> name = form.text("tag-name", "Name", "", "", text -> Names.checked("tag", text.strip()));
        MembersInput members =
                MembersInput.addTo(form, "tag-members", context::cluster, MembersInput.of(context.model()));
        Field<String> description = form.text("tag-description", "Description", "", "what users should know");
        Field<Tag.Status> status = form.choice("tag-status", "Status", Tag.Status.UNRATED);
        Field<String> replacement = form.text(
                "tag-replacement",
                "Use instead",
                "",
                "a tag, if there is one",
                text -> text.isBlank()
                        ? ""
                        : context.cluster().requireTag(text.strip()).name());
        Field<List<String>> aliases = form.text("tag-aliases", "Aliases", "", "old names that still work", Words::list);
        form.showWhen(replacement, () -> status.get() == Tag.Status.DEPRECATED);
        new EditSheet(context, "New tag", "Create", form)
                .show(
                        () -> TagEdits.create(new Tag(
                                name.get(),
                                members.members().get(),
                                description.get(),
                                status.get(),
                                status.get() == Tag.Status.DEPRECATED ? replacement.get() : "",
                                aliases.get())),
                        () -> new Focus.OfTag(name.get()));
    }

    public void tagSelection() {
        List<String> nodes = context.model().highlightedNames();
        Form form = Form.forSheet();
        Field<String> name = form.text("tag-name", "Tag", "", "one or several, as icelake, nvme");
        new EditSheet(context, "Tag " + Words.count(nodes.size(), "node"), "Tag", form)
                .show(() -> TagEdits.addEach(name.get(), nodes), context.model()::focus);
    }

    public void rename(String tag) {
        Form form = Form.forSheet();
        Field<String> name = form.text("new-name", "New name", tag, "");
        Field<Boolean> keep =
                form.check("keep-alias", "Keep the old name as an alias, so that scripts still work", false);
        new EditSheet(context, "Rename tag " + tag, "Rename", form)
                .show(
                        () -> {
                            Edit rename = TagEdits.rename(tag, name.get());
                            Edit alias = TagEdits.change(
                                    name.get(),
                                    renamed -> renamed.withAliases(
                                            Stream.concat(renamed.aliases().stream(), Stream.of(tag))
                                                    .toList()));
                            return keep.get() && !name.get().equals(tag)
                                    ? Edit.all(rename.description(), List.of(rename, alias))
                                    : rename;
                        },
                        () -> new Focus.OfTag(name.get()));
    }

    public void merge(String tag) {
        Form form = Form.forSheet();
        Field<String> into = form.text(
                "merge-into", "Into", context.cluster().requireTag(tag).replacement(), "the tag that stays");
        form.with(Controls.muted("That tag gains these nodes, and " + tag + " becomes an alias of it."));
        new EditSheet(context, "Merge tag " + tag, "Merge", form)
                .show(() -> TagEdits.merge(tag, into.get()), () -> new Focus.OfTag(into.get()));
    }

    public void delete(String tag) {
        EditSheet.confirm(context, "Delete tag " + tag + "?", TagEdits.delete(tag));
    }

    public void editGroup(TagGroup group) {
        group(new GroupDraft(group.name(), group.tags(), group.scope()));
    }

    /** A group as the dialog starts with it; a new one has no name yet. */
    private record GroupDraft(String name, List<String> tags, Selection scope) {}

    private void group(GroupDraft start) {
        Form form = Form.forSheet();
        Field<String> name = form.text(
                "group-name", "Name", start.name(), "as memory-mode", text -> Names.checked("tag group", text.strip()));
        Field<List<String>> tags =
                form.text("group-tags", "Tags", String.join(", ", start.tags()), "with commas", Words::list);
        Field<Selection> scope =
                form.text("group-scope", "Required on", start.scope().toString(), "* or a selection", text -> {
                    context.cluster().select(text);
                    return Selection.parse(text);
                });
        form.with(Controls.muted(
                "Each of those nodes must have exactly one of the tags. Giving a node one takes the others off."));
        form.showOtherErrorsAt(tags);
        new EditSheet(context, "Tag group", "Apply", form)
                .show(
                        () -> {
                            Edit put = TagEdits.putGroup(new TagGroup(name.get(), tags.get(), scope.get()));
                            return start.name().isEmpty()
                                    ? put
                                    : Edit.all(put.description(), List.of(TagEdits.deleteGroup(start.name()), put));
                        },
                        context.model()::focus);
    }

    public void newGroup() {
        List<String> first = context.model().focus() instanceof Focus.OfTag tag ? List.of(tag.name()) : List.of();
        group(new GroupDraft("", first, new Selection.All()));
    }
}
