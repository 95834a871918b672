package org.placewright.views.policy;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.placewright.model.edit.Edit;
import org.placewright.model.explain.PolicyEffect;
import org.placewright.model.text.Refusal;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Field;
import org.placewright.views.common.Form;
import org.placewright.views.common.LatestTask;
import org.placewright.views.common.Sheet;
import org.placewright.views.common.WorkspaceModel;

/** A dialog that shows, as its form is typed in, what an edit does to the waiting jobs. In Live it is tried on the real queue, and kept only in the design. */
final class TrialSheet {
    private static final double WIDTH = 500;

    private final WorkspaceModel model;
    private final Form form;
    private final Sheet sheet;
    private final PolicyTrial trial;
    private final LatestTask trying;
    private final Label summary = Controls.withId(Controls.paragraph("", Styles.TEXT_BOLD), "policy-effect");
    private final TableView<PolicyEffect.Move> moves = Controls.table("policy-moves", "");
    private final TextArea changes = Controls.styled(Controls.report("policy-changes", 5), "code");

    TrialSheet(Context context, String title, Form form) {
        this.form = form;
        model = context.model();
        trial = new PolicyTrial(model.snapshot());
        Controls.column(moves, "Job", 60, move -> move.job().label());
        Controls.column(moves, "User", 60, move -> move.job().request().user());
        Controls.column(moves, "Effect", 90, move -> move.kind().words());
        Controls.column(moves, "How", 200, PolicyEffect.Move::detail);
        moves.setPrefHeight(230);
        moves.getStyleClass().remove(Tweaks.EDGE_TO_EDGE);

        boolean isReal = model.snapshot().isReal();
        VBox side = new VBox(
                8,
                Controls.heading(isReal ? "What it would do to the real queue" : "What it does to the waiting jobs"),
                summary,
                moves,
                Controls.heading("What to run on the real cluster"),
                changes);
        if (isReal) {
            side.getChildren().add(Controls.muted("Nothing is run on the real cluster."));
        }
        side.setMinWidth(WIDTH);
        side.setMaxWidth(WIDTH);
        sheet = new Sheet(context.sheets(), title, isReal ? "Save, for export only" : "Keep", form)
                .width(1160)
                .beside(side)
                .with(Controls.button(
                        "policy-copy", "Copy the commands", () -> Controls.copy(changes.getText() + "\n")));
        trying = model.task("Trying the change on the waiting jobs");
        sheet.cancelOnClose(trying);
    }

    TrialSheet startingAt(Field<?> field) {
        sheet.startingAt(field);
        return this;
    }

    /** The supplier reads the form. No error is shown until the user has touched that. */
    void show(Supplier<Edit> edit) {
        form.onChange(() -> update(edit, true));
        update(edit, false);
        sheet.show(() -> {
            Edit chosen = edit.get();
            boolean isReal = model.snapshot().isReal();
            model.call(
                    workspace -> workspace.apply(chosen),
                    changed -> {
                        sheet.close();
                        model.statusProperty()
                                .set(
                                        !changed
                                                ? "Nothing to change"
                                                : chosen.description()
                                                        + (isReal
                                                                ? ": kept in the design. The real cluster is as it was until you change it on the Apply page."
                                                                : ""));
                    },
                    sheet::refuse);
        });
    }

    private void update(Supplier<Edit> edit, boolean isTouched) {
        Consumer<Refusal> refused = refusal -> {
            summary.setText("");
            if (isTouched) {
                sheet.refuse(refusal);
            }
        };
        summary.setText("Trying\u2026");
        moves.getItems().clear();
        changes.clear();
        try {
            Edit planned = edit.get();
            trying.compute(
                    () -> trial.of(planned),
                    result -> {
                        sheet.clearErrors();
                        summary.setText(result.effect().summary()
                                + (result.effect().waiting() == 0
                                                && !model.snapshot().isReal()
                                        ? " In Live, a change is tried on the real queue."
                                        : ""));
                        moves.getItems().setAll(result.effect().moves());
                        changes.setText(result.changes());
                    },
                    refused);
        } catch (Refusal refusal) {
            trying.cancel();
            refused.accept(refusal);
        }
    }
}
