package org.placewright.views.sets;

import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Members;
import org.placewright.model.cluster.PlacementSet;
import org.placewright.model.edit.SetEdits;
import org.placewright.model.node.NodeSet;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.MembersInput;
import org.placewright.views.common.WorkspaceModel;

/** A placement set in the inspector, with the sets just around it and just inside it. */
public final class SetPage {
    private static final int MAX_LINKS = 12;

    private SetPage() {}

    public static Form of(Context context, PlacementSet set, Consumer<String> paint) {
        WorkspaceModel model = context.model();
        Cluster cluster = context.cluster();
        SetSheets sheets = new SetSheets(context);
        Form form = Form.forInspector();
        MembersInput.addTo(form, "members", context::cluster, set.members())
                .edits(model, members -> SetEdits.change(set.name(), old -> old.withMembers(members)));
        form.text("set-key", "Key", set.key(), "")
                .edits(model, key -> SetEdits.change(set.name(), old -> old.withKey(key)));
        Button brush = Controls.button("paint", "Paint", () -> paint.accept(set.name()));
        brush.setDisable(set.members() instanceof Members.Rule);
        form.buttons(
                brush,
                Controls.button("nest", "Nest in\u2026", () -> sheets.nest(set.name())),
                Controls.notAnEdit(Controls.button(
                        "select-nodes", "Select its nodes", () -> model.selectNodes(model.highlighted()))),
                Controls.button("rename", "Rename\u2026", () -> sheets.rename(set.name())),
                Controls.button("delete", "Delete\u2026", () -> sheets.delete(set.name())));
        NodeSet own = cluster.members(set);
        List<PlacementSet> touching = cluster.sets().stream()
                .filter(other -> cluster.members(other).size() != own.size()
                        && cluster.members(other).intersects(own))
                .sorted(Comparator.comparingInt(
                        other -> Math.abs(cluster.members(other).size() - own.size())))
                .toList();
        links(
                form,
                model,
                "Lies within",
                touching.stream()
                        .filter(other -> cluster.members(other).containsAll(own))
                        .toList());
        links(
                form,
                model,
                "Holds",
                touching.stream()
                        .filter(other -> own.containsAll(cluster.members(other)))
                        .toList());
        return form;
    }

    /** The nearest in size stand first. */
    public static void links(Form form, WorkspaceModel model, String heading, List<PlacementSet> sets) {
        if (!sets.isEmpty()) {
            form.heading(heading)
                    .with(Controls.flow(sets.stream()
                            .limit(MAX_LINKS)
                            .map(set -> Controls.styled(
                                    Controls.row(
                                            Controls.link(set.name(), () -> model.select(new Focus.OfSet(set.name())))),
                                    "chip"))
                            .toList()));
        }
        if (sets.size() > MAX_LINKS) {
            form.with(Controls.muted("and " + Words.number(sets.size() - MAX_LINKS) + " more"));
        }
    }
}
