package org.placewright.views.apply;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.placewright.model.format.plan.FileEdit;
import org.placewright.model.site.plan.JournalEntry;
import org.placewright.model.site.plan.OwnCommands;
import org.placewright.model.site.plan.Planner;
import org.placewright.model.text.Dates;
import org.placewright.model.workspace.SiteChanges;
import org.placewright.views.common.Context;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Form;
import org.placewright.views.common.Sheet;

/** Review and apply: the plan with its diff and its effects, the progress of an apply, and the journal. */
public final class ApplyView extends VBox {
    private final Context context;
    private final ApplyModel model;
    private final TextField folder = input("apply-folder", "The folder of slurm.conf or sched_config", "/etc/slurm");
    private final TextField copy = input(
            "apply-copy", "Your command that copies the files to the nodes", "if the nodes do not share the folder");
    private final TextField restart =
            input("apply-restart", "Your command that restarts the daemons", "only run if that is needed");
    private final CheckBox overwrite =
            Controls.withId(new CheckBox("Undo what others have changed"), "apply-overwrite");
    private final TextArea words = Controls.report("apply-plan", 8);
    private final ListView<String> diff =
            Controls.styled(Controls.withId(new ListView<>(), "apply-diff"), Styles.DENSE, "diff");
    private final TableView<JournalEntry> history =
            Controls.table("apply-history", "Nothing has been applied from this workspace.");
    private final TextArea steps = Controls.report("apply-steps", 5);

    public ApplyView(Context context, ObservableValue<Boolean> showing) {
        super(8);
        this.context = context;
        model = new ApplyModel(context.model());
        setPadding(new Insets(10));
        Label message = Controls.withId(Controls.paragraph(""), "apply-message");
        message.textProperty()
                .bind(model.message.map(text -> text.isEmpty()
                        ? "Review shows the least change that makes the site's own files mean the design. It changes nothing."
                        : text));
        Controls.follow(
                model.hasFailed,
                failed -> message.getStyleClass().setAll("label", failed ? "field-error" : "apply-message"));
        getChildren()
                .addAll(
                        settings(),
                        buttons(),
                        message,
                        Controls.growing(halves(titled("The plan", words), titled("The files", diff))),
                        journal());
        diff.setPlaceholder(Controls.muted("The lines that a plan changes appear here."));
        diff.setAccessibleText("The diff");
        diff.setFixedCellSize(20);
        diff.setCellFactory(any -> new DiffCell());
        Controls.follow(model.shown, this::show);
        Controls.follow(showing, isOn -> {
            if (isOn) {
                model.loadJournal(this::offerLastSettings);
            }
        });
    }

    private static TextField input(String id, String name, String prompt) {
        TextField field = Controls.named(Controls.withId(new TextField(), id), name);
        field.setPromptText(prompt);
        return field;
    }

    private Node settings() {
        Stream.of(folder.textProperty(), copy.textProperty(), restart.textProperty(), overwrite.selectedProperty())
                .forEach(source -> Controls.onChange(source, model::forget));
        folder.setOnAction(event -> review());
        HBox row = halves(
                titled("Folder at the site", folder), titled("Copy with", copy), titled("Restart with", restart));
        row.disableProperty().bind(model.isRunning);
        row.setMinHeight(USE_PREF_SIZE);
        return row;
    }

    private Node buttons() {
        Button run = Controls.styled(Controls.button("apply-run", "Apply\u2026", this::ask), Styles.ACCENT);
        run.disableProperty()
                .bind(model.shown.map(now -> now.flatMap(ApplyModel.Shown::review)
                        .filter(SiteChanges.Review::mayRun)
                        .isEmpty()));
        run.textProperty()
                .bind(model.shown.map(now -> now.flatMap(ApplyModel.Shown::review)
                                .map(ApplyView::verb)
                                .orElse("Apply") + "\u2026"));
        Button copyDiff = Controls.button(
                "apply-copy-diff",
                "Copy the diff",
                () -> model.shown
                        .get()
                        .ifPresent(
                                now -> Controls.copy(FileEdit.textOf(now.plan().diff()))));
        copyDiff.disableProperty().bind(Bindings.isEmpty(diff.getItems()));
        Button back = Controls.button("apply-back", "Review a rollback", () -> model.reviewRollback(ownCommands()));
        back.disableProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> model.journal.stream()
                                .noneMatch(entry -> entry.state() == JournalEntry.State.APPLIED
                                        || entry.state().isUnfinished()),
                        model.journal));
        Button leave = Controls.shownWhen(
                Controls.button("apply-leave", "Leave it as it stands\u2026", this::askToLeave),
                Bindings.createBooleanBinding(
                        () -> !model.isRunning.get()
                                && model.journal.stream()
                                        .anyMatch(entry -> entry.state().isUnfinished()),
                        model.journal,
                        model.isRunning));
        FlowPane row = Controls.flow(List.of(
                Controls.button("apply-review", "Review", this::review), back, run, copyDiff, leave, overwrite));
        row.disableProperty().bind(model.isRunning);
        return row;
    }

    private Node journal() {
        history.setItems(model.journal);
        Controls.column(history, "When", 160, entry -> Dates.local(entry.time()));
        Controls.column(history, "Who", 70, JournalEntry::author);
        Controls.column(
                history,
                "State",
                130,
                entry -> model.isRunning.get() && entry.state().isUnfinished()
                        ? "under way"
                        : entry.state().text());
        Controls.column(history, "Change", 300, entry -> entry.change().summary());
        model.journal.addListener((ListChangeListener<JournalEntry>)
                change -> history.getSelectionModel().selectFirst());
        steps.textProperty()
                .bind(history.getSelectionModel()
                        .selectedItemProperty()
                        .map(entry -> entry.steps().stream()
                                .map(step ->
                                        model.isRunning.get() && step.outcome().isEmpty()
                                                ? step.title() + "\u2026"
                                                : step.text())
                                .collect(Collectors.joining("\n")))
                        .orElse(""));
        VBox list = titled("History", history);
        HBox row = halves(list, titled("Its steps", steps));
        list.setPrefWidth(420);
        row.setMinHeight(160);
        row.setPrefHeight(160);
        return row;
    }

    private static VBox titled(String title, Control control) {
        return new VBox(3, Controls.heading(title), Controls.growing(control));
    }

    private static HBox halves(VBox... parts) {
        Stream.of(parts).forEach(part -> {
            Controls.growing(part).setPrefWidth(100);
            part.setMinWidth(0);
        });
        return new HBox(10, parts);
    }

    private void offerLastSettings() {
        model.journal.stream()
                .findFirst()
                .filter(any -> folder.getText().isEmpty())
                .map(JournalEntry::change)
                .ifPresent(last -> {
                    folder.setText(last.folder());
                    copy.setText(last.own().copy());
                    restart.setText(last.own().restart());
                });
    }

    private OwnCommands ownCommands() {
        return new OwnCommands(copy.getText().strip(), restart.getText().strip());
    }

    private void review() {
        model.reviewApply(
                folder.getText().isBlank()
                        ? folder.getPromptText()
                        : folder.getText().strip(),
                new Planner.Options(ownCommands(), overwrite.isSelected()));
    }

    private void show(Optional<ApplyModel.Shown> shown) {
        words.setText(shown.stream()
                .flatMap(now -> now.plan().text().stream())
                .map(line -> line.startsWith(" ") ? "\u2022 " + line.strip() : "\n" + line)
                .collect(Collectors.joining("\n"))
                .strip());
        diff.getItems()
                .setAll(shown.stream()
                        .flatMap(now -> now.plan().patch().stream())
                        .flatMap(edit -> FileEdit.textOf(edit.diff()).lines())
                        .toList());
    }

    private static String verb(SiteChanges.Review review) {
        return switch (review.action()) {
            case APPLY -> "Apply";
            case FINISH -> "Finish it";
            case ROLL_BACK -> "Roll back";
        };
    }

    private void ask() {
        ApplyModel.Shown shown = model.shown.get().orElseThrow();
        TextArea commands = Controls.styled(Controls.report("apply-commands", 6), "code");
        commands.setText(String.join("\n", shown.plan().steps()));
        Sheet sheet = new Sheet(
                        context.sheets(),
                        "Change the real cluster?",
                        verb(shown.review().orElseThrow()),
                        Form.forSheet())
                .dangerous()
                .width(760)
                .below(Controls.paragraph(shown.headline()), commands);
        sheet.show(() -> {
            sheet.close();
            model.run(shown);
        });
    }

    private void askToLeave() {
        Sheet sheet = new Sheet(
                        context.sheets(),
                        "Give up the unfinished change?",
                        "Give it up",
                        Form.forSheet()
                                .with(
                                        Controls.muted(
                                                "Do this once you have mended the site by hand. It can then be neither finished nor taken back.")))
                .dangerous();
        sheet.show(() -> {
            sheet.close();
            model.leave();
        });
    }

    /** The sign at the start of a line says what its colour says. */
    private static final class DiffCell extends ListCell<String> {
        @Override
        protected void updateItem(@Nullable String line, boolean empty) {
            super.updateItem(line, empty);
            String text = empty || line == null ? "" : line;
            setText(text);
            pseudoClassStateChanged(PseudoClass.getPseudoClass("added"), text.matches("\\+(?!\\+\\+ ).*"));
            pseudoClassStateChanged(PseudoClass.getPseudoClass("removed"), text.matches("-(?!-- ).*"));
        }
    }
}
