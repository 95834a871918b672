package org.placewright.views.common;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** A dialog: a title, a form, whatever stands below or beside it, and the buttons. */
public final class Sheet {
    private final Sheets host;
    private final Form form;
    private final VBox root = Controls.styled(new VBox(12), "dialog-sheet");
    private final VBox column = Controls.growing(new VBox(10));
    private final HBox body = new HBox(16, column);
    private final Label error = Controls.withId(Controls.paragraph("", "field-error"), "sheet-error");
    private final HBox buttons = Controls.row();
    private final Button confirm;
    private final Button cancel;
    private final BooleanProperty busy = new SimpleBooleanProperty();
    private Runnable action = this::close;
    private Optional<Control> start = Optional.empty();

    public Sheet(Sheets host, String title, String confirmText, Form form) {
        this.host = host;
        this.form = form;
        confirm = Controls.styled(Controls.button("sheet-confirm", confirmText, this::confirm), Styles.ACCENT);
        confirm.setDefaultButton(true);
        cancel = Controls.button("sheet-cancel", "Cancel", this::close);
        cancel.setCancelButton(true);
        Label progress = Controls.shownWhen(Controls.muted("Working\u2026"), busy);
        column.getChildren()
                .addAll(form, Controls.shownWhen(error, error.textProperty().isNotEmpty()));
        ScrollPane scroll = Controls.styled(new ScrollPane(body), "sheet-body");
        scroll.setFitToWidth(true);
        root.getChildren().addAll(Controls.paragraph(title, Styles.TITLE_4), scroll, buttons);
        buttons.getChildren().addAll(progress, Controls.spacer(), cancel, confirm);
        root.setMaxSize(560, Region.USE_PREF_SIZE);
        root.setId("sheet");
        // Later, since a size that changes during a layout pass asks for no other.
        Controls.onChange(
                body.heightProperty(), () -> Platform.runLater(() -> scroll.setPrefViewportHeight(body.getHeight())));
    }

    public Sheet width(double width) {
        root.setMaxWidth(width);
        return this;
    }

    public Sheet below(Node... nodes) {
        column.getChildren().addAll(nodes);
        return this;
    }

    public Sheet beside(Node node) {
        body.getChildren().add(node);
        return this;
    }

    /** The keyboard goes here, and not to the form's first field. */
    public Sheet startingAt(Field<?> field) {
        start = Optional.of(field.control());
        return this;
    }

    public Sheet dangerous() {
        confirm.getStyleClass().setAll("button", Styles.DANGER);
        return this;
    }

    public Sheet withoutCancel() {
        Controls.shownWhen(cancel, new SimpleBooleanProperty(false));
        confirm.setCancelButton(true);
        return this;
    }

    /** For background work of this dialog, which is cancelled when the dialog goes away. */
    public LatestTask work(Threads threads) {
        LatestTask work = new LatestTask(threads);
        cancelOnClose(work);
        return work;
    }

    public void cancelOnClose(LatestTask work) {
        Controls.onChange(root.parentProperty(), () -> {
            if (!isShowing()) {
                work.cancel();
            }
        });
    }

    /** For a button that is neither the confirming one nor Cancel. */
    public Sheet with(Button button) {
        buttons.getChildren().add(0, button);
        return this;
    }

    public void setConfirmText(String text) {
        confirm.setText(text);
    }

    /** The action ends by closing the sheet or by refusing. A refusal that it throws is shown too. */
    public void show(Runnable onConfirm) {
        action = onConfirm;
        host.open(root);
        // The form is not in the scene, and cannot take the keyboard, until its scroll pane has a skin.
        root.applyCss();
        start.or(form::firstControl).orElse(confirm).requestFocus();
    }

    public boolean isShowing() {
        return root.getParent() != null;
    }

    public void close() {
        host.close(root);
    }

    public void refuse(Refusal refusal) {
        busy.set(false);
        error.setText(form.show(refusal) ? "" : Words.sentence(refusal.reason()));
    }

    public void clearErrors() {
        form.clearErrors();
        error.setText("");
    }

    /** Runs a step, and shows its refusal if there is one. */
    public void attempt(Runnable step) {
        try {
            step.run();
        } catch (Refusal refusal) {
            refuse(refusal);
        }
    }

    /** As its button does. */
    public void confirm() {
        if (!busy.get()) {
            clearErrors();
            busy.set(true);
            attempt(action);
        }
    }
}
