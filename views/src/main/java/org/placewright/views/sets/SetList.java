package org.placewright.views.sets;

import org.placewright.model.edit.SetEdits;
import org.placewright.views.common.Context;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Focus;
import org.placewright.views.common.GroupList;
import org.placewright.views.common.WorkspaceModel;

/** The placement sets in the side bar. */
public final class SetList {
    private SetList() {}

    public static void askToDelete(Context context, String set) {
        EditSheet.confirm(context, "Delete set " + set + "?", SetEdits.delete(set));
    }

    public static GroupList of(WorkspaceModel model) {
        return new GroupList(
                model,
                "sets",
                "Placement sets",
                "None. The Fabric menu makes them from the cabling or from names.",
                cluster -> cluster.sets().stream()
                        .map(set -> new GroupList.Item(
                                set.name(), "", "", cluster.members(set).size(), new Focus.OfSet(set.name())))
                        .toList());
    }
}
