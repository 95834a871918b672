package org.placewright.views.shell;

import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.TextField;
import org.controlsfx.control.textfield.AutoCompletionBinding;
import org.controlsfx.control.textfield.TextFields;
import org.placewright.model.selection.Selection;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Focus;
import org.placewright.views.common.WorkspaceModel;

/** Selects nodes by an expression as it is typed, and completes the names in it. */
final class SelectionField extends TextField {
    private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");

    private final WorkspaceModel model;
    private final StringProperty error = new SimpleStringProperty("");
    private boolean selecting;

    SelectionField(WorkspaceModel model) {
        this.model = model;
        setId("select");
        setPromptText("Select, as gpu & !state:down");
        setAccessibleText("Selection");
        AutoCompletionBinding<String> completion = TextFields.bindAutoCompletion(
                this, request -> Completions.of(model.session().latest().cluster(), request.getUserText()));
        completion.setDelay(0);
        // The pop-up is styled once before it has the window's stylesheets, and so needs these colours of its own.
        completion
                .getAutoCompletionPopup()
                .setStyle("-fx-color: gray; -fx-control-inner-background: white; -fx-text-inner-color: black;");
        completion.prefWidthProperty().bind(widthProperty());
        Controls.onChange(textProperty(), () -> evaluate(false));
        setOnAction(event -> evaluate(true));
        Controls.follow(error, text -> pseudoClassStateChanged(DANGER, !text.isEmpty()));
        Controls.onChange(model.focusValue(), () -> {
            if (!selecting && !isFocused()) {
                selecting = true;
                clear();
                error.set("");
                selecting = false;
            }
        });
    }

    ObservableValue<String> errorValue() {
        return error;
    }

    /** An unfinished expression shows no error until Enter is pressed. */
    private void evaluate(boolean finished) {
        if (selecting) {
            return;
        }
        selecting = true;
        try {
            if (!getText().isBlank()) {
                model.cluster().select(getText());
            }
            model.select(getText().isBlank() ? new Focus.Nothing() : new Focus.Query(Selection.parse(getText())));
            error.set("");
        } catch (Refusal refusal) {
            error.set(finished ? Words.sentence(refusal.reason()) : "");
        } finally {
            selecting = false;
        }
    }
}
