package org.placewright.views.problems;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.placewright.model.check.Problem;
import org.placewright.model.edit.Edit;
import org.placewright.model.text.Words;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.EditSheet;
import org.placewright.views.common.Effects;
import org.placewright.views.common.Focus;
import org.placewright.views.common.Form;
import org.placewright.views.common.WorkspaceModel;
import org.placewright.views.common.WrappingCell;

/** The problems, kept up to date as the cluster is edited. A row selects its nodes; its button offers the fix. */
public final class ProblemsView extends StackPane {
    private final ListView<Problem> list =
            Controls.styled(Controls.withId(new ListView<>(), "problems"), Styles.DENSE, Tweaks.EDGE_TO_EDGE);

    public ProblemsView(Context context) {
        WorkspaceModel model = context.model();
        list.setPlaceholder(
                Controls.muted(
                        "No problems found in the configuration. Nodes that are out of use and jobs that wait are on the Overview."));
        list.setAccessibleText("Problems");
        list.setCellFactory(view -> new ProblemCell(context));
        getChildren().add(list);
        Controls.follow(model.designValue(), design -> {
            list.getSelectionModel().clearSelection();
            list.getItems().setAll(design.problems());
        });
        Controls.follow(model.focusValue(), focus -> {
            if (!(focus instanceof Focus.OfProblem)) {
                list.getSelectionModel().clearSelection();
            }
        });
        list.getSelectionModel().selectedItemProperty().addListener((source, before, problem) -> {
            if (problem != null) {
                model.select(new Focus.OfProblem(problem));
            }
        });
    }

    public static Form page(Context context, Problem problem) {
        WorkspaceModel model = context.model();
        Form form = Form.forInspector().with(Controls.paragraph(Words.sentence(problem.message())));
        problem.fix()
                .ifPresent(fix -> form.heading("Fix")
                        .with(Controls.paragraph(fix.description()))
                        .buttons(Controls.styled(
                                Controls.button("apply-fix", "Fix\u2026", () -> offer(context, problem, fix)),
                                Styles.ACCENT)));
        return model.highlighted().isEmpty()
                ? form
                : form.heading("By hand")
                        .buttons(Controls.notAnEdit(Controls.button(
                                "select-nodes", "Work on these nodes", () -> model.selectNodes(model.highlighted()))));
    }

    /** A fix may replace a set or merge tags, so it shows first what it will change. */
    private static void offer(Context context, Problem problem, Edit fix) {
        new EditSheet(
                        context,
                        fix.description(),
                        "Apply the fix",
                        Form.forSheet().with(Controls.paragraph(Words.sentence(problem.message()))))
                .describing(Effects::of)
                .show(() -> fix, Focus.Nothing::new);
    }

    private static final class ProblemCell extends WrappingCell<Problem> {
        private final Context context;

        ProblemCell(Context context) {
            this.context = context;
        }

        @Override
        protected void updateItem(@Nullable Problem problem, boolean empty) {
            super.updateItem(problem, empty);
            if (problem == null || empty) {
                setGraphic(null);
                return;
            }
            HBox row = Controls.row(
                    Controls.fixed(Words.of(problem.severity()), "badge", Words.of(problem.severity())),
                    Controls.paragraph(Words.sentence(problem.message())),
                    Controls.spacer());
            problem.fix()
                    .filter(any -> context.model().snapshot().allowsEdits())
                    .ifPresent(fix -> {
                        String text = fix.description().length() > 48
                                ? fix.description().substring(0, 47) + "\u2026"
                                : fix.description();
                        row.getChildren()
                                .add(Controls.named(
                                        Controls.styled(
                                                Controls.button(
                                                        "fix-" + Words.of(problem.code()),
                                                        text,
                                                        () -> offer(context, problem, fix)),
                                                Styles.SMALL,
                                                "row-button"),
                                        fix.description()));
                    });
            setAccessibleText(problem.message());
            setGraphic(row);
        }
    }
}
