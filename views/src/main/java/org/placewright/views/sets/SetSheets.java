package org.placewright.views.sets;

import java.util.List;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Names;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Field;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.GroupList;
import org.placewright.views.common.Inputs;
import org.placewright.views.common.MembersInput;

/** The list of placement sets, and the dialogs that create, nest, rename and delete them. */
public record SetSheets(Context context) {
    public GroupList list() {
        return new GroupList(
                context.model(),
                "sets",
                "Placement sets",
                "None. Select nodes and press +, or generate them from the Fabric menu.",
                cluster -> cluster.sets().stream()
                        .map(set -> new GroupList.Item(
                                set.name(),
                                set.key().equals(PlacementSet.DEFAULT_KEY) ? "" : set.key(),
                                "",
                                cluster.members(set).size(),
                                new Focus.OfSet(set.name())))
                        .toList(),
                Controls.iconButton("new-set", Feather.PLUS, "New placement set", this::create));
    }

    public void create() {
        Form form = Form.forSheet();
        Field<String> name =
                form.text("set-name", "Name", "", "", text -> Names.checked("placement set", text.strip()));
        MembersInput members =
                MembersInput.addTo(form, "set-members", context::cluster, MembersInput.of(context.model()));
        Field<String> key = form.text(
                "set-key",
                "Key",
                PlacementSet.DEFAULT_KEY,
                "switch, block, or a PBS resource",
                text -> Names.checked("set key", text.strip()));
        new EditSheet(context, "New placement set", "Create", form)
                .show(
                        () -> SetEdits.create(
                                new PlacementSet(name.get(), members.members().get(), key.get())),
                        () -> new Focus.OfSet(name.get()));
    }

    public void nest(String set) {
        Form form = Form.forSheet();
        Field<String> outer = form.text(
                "set-outer",
                "Within",
                "",
                "a new or an existing set",
                text -> Names.checked("placement set", text.strip()));
        Field<List<String>> inner = form.text(
                "set-inner", "Sets", HostList.fold(List.of(set)), "as rack[1-4]", text -> Inputs.names("set", text));
        form.with(Controls.muted("The outer set then follows every change of these."));
        new EditSheet(context, "Nest placement sets", "Nest", form)
                .show(() -> SetEdits.nest(outer.get(), inner.get()), () -> new Focus.OfSet(outer.get()));
    }

    public void rename(String set) {
        Form form = Form.forSheet();
        Field<String> name = form.text("new-name", "New name", set, "");
        new EditSheet(context, "Rename set " + set, "Rename", form)
                .show(() -> SetEdits.rename(set, name.get()), () -> new Focus.OfSet(name.get()));
    }

    public void delete(String set) {
        EditSheet.confirm(context, "Delete set " + set + "?", SetEdits.delete(set));
    }
}
