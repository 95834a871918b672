package org.placewright.views.policy;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.placewright.model.rules.Association;
import org.placewright.model.rules.PolicyKeys;
import org.placewright.model.rules.Qos;
import org.placewright.model.rules.RuleTable;
import org.placewright.model.rules.SiteRules;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.navigation.Panel;
import org.placewright.views.table.DataTable;
import org.placewright.views.table.RowKind;

/** One tab of the Policy page. No cell is edited in place, since each change is first tried on the waiting jobs. */
public final class PolicyView extends StackPane {
    private final Context context;
    private final WorkspaceModel model;
    private final Panel panel;
    private final DataTable<PolicyRows.Row> table;

    public PolicyView(Context context, Panel panel, ObservableValue<Boolean> showing) {
        this.context = context;
        this.panel = panel;
        model = context.model();
        table = new DataTable<>(
                context,
                "policy-" + Words.of(panel),
                RowKind.<PolicyRows.Row>of("row", row -> List.of(row.name(), row.title()))
                        .nested(PolicyRows.Row::depth),
                showing,
                snapshot -> () -> PolicyRows.of(panel, snapshot));
        Label note = Controls.muted("");
        note.textProperty().bind(model.designValue().map(design -> PolicyRows.note(panel, design.cluster())));
        table.explain(note);
        table.whenEmpty(() -> "None was read or defined. A capture or an import of the site's accounting brings them"
                + (model.snapshot().allowsEdits() ? ", and Add makes one." : "."));
        table.onActivate(this::edit);
        table.onPick(this::select);

        table.lead(Controls.named(
                Controls.tool(
                        "policy-commands", Feather.TERMINAL, "Commands\u2026", () -> PolicySheets.commands(context)),
                "The lines and commands that make the design's changes at the site"));
        switch (panel) {
            case ACCOUNTS ->
                table.lead(
                        add("account", "Add an account", RuleTable.ASSOCIATIONS, false),
                        add("user", "Add a user", RuleTable.ASSOCIATIONS, true),
                        delete());
            case QOS -> table.lead(add("qos", "Add", RuleTable.QOS, false), delete());
            case LICENCES -> table.lead(add("licence", "Add", RuleTable.LICENCES, false), delete());
            default -> {}
        }
        table.lead(PolicySheets.editButton(model, "policy-edit", () -> {
            if (table.selectedRows().isEmpty() && (panel == Panel.PRIORITY || panel == Panel.PREEMPTION)) {
                edit(new PolicyRows.Row(RuleTable.CONFIG, SiteRules.CONFIG_ENTRY, "", 0));
            } else {
                onSelected(this::edit);
            }
        }));
        table.reload();
        getChildren().add(table);
    }

    private Button add(String id, String text, RuleTable kind, boolean isUser) {
        return Controls.shownWhen(
                Controls.tool(
                        "policy-add-" + id,
                        Feather.PLUS,
                        text + "\u2026",
                        () -> PolicySheets.add(
                                context,
                                kind,
                                isUser,
                                table.selectedRows().stream()
                                        .findFirst()
                                        .map(row -> row.name().split("/", -1)[0])
                                        .orElse(Association.ROOT))),
                model.editableValue());
    }

    private Button delete() {
        return Controls.shownWhen(
                Controls.tool(
                        "policy-delete",
                        Feather.TRASH_2,
                        "Delete\u2026",
                        () -> onSelected(row -> PolicySheets.delete(context, row.table(), row.name()))),
                model.editableValue());
    }

    private void onSelected(Consumer<PolicyRows.Row> action) {
        table.selectedRows().stream()
                .findFirst()
                .ifPresentOrElse(action, () -> model.report(new Refusal("select a row first")));
    }

    private void edit(PolicyRows.Row row) {
        List<PolicyKeys.Key> keys = PolicyKeys.of(row.table(), row.name()).stream()
                .filter(key -> row.table() == RuleTable.CONFIG
                        ? PolicyKeys.PREEMPTION.contains(key) == (panel == Panel.PREEMPTION)
                        : panel != Panel.PREEMPTION
                                || key.rule().name().startsWith("Preempt")
                                || key.rule().equals(Qos.GRACE_TIME))
                .toList();
        PolicySheets.change(context, row.table(), row.name(), keys, row.title());
    }

    private void select(List<PolicyRows.Row> rows) {
        if (panel == Panel.ACCOUNTS) {
            List<Association.Id> ids =
                    rows.stream().map(row -> Association.Id.parse(row.name())).toList();
            model.select(
                    ids.stream().allMatch(Association.Id::isUser)
                            ? new Focus.Users(ids.stream()
                                    .map(Association.Id::user)
                                    .distinct()
                                    .toList())
                            : new Focus.Accounts(ids.stream()
                                    .filter(id -> !id.isUser())
                                    .map(Association.Id::account)
                                    .toList()));
        }
    }
}
