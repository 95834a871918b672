package org.placewright.views.common;

import java.nio.file.InvalidPathException;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.placewright.model.edit.Edit;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** An input, the way to read it, and the place beside it where a refusal stands. */
public final class Field<T> {
    private static final PseudoClass DANGER = PseudoClass.getPseudoClass("danger");
    private static final String REPLACED = "placewright.replaced";

    /** A refusal that knows its field. */
    static final class Invalid extends Refusal {
        final transient Field<?> field;

        Invalid(Field<?> field, Refusal cause) {
            super(cause.reason(), cause);
            this.field = field;
        }
    }

    private final Control control;
    private final ObservableValue<?> input;
    private final Supplier<T> reader;
    private final Label error = Controls.paragraph("", "field-error");

    /** Unlike a refusal, it does not stop the edit. */
    private final Label question = Controls.paragraph("", "field-question");

    Field(Control control, ObservableValue<?> input, Supplier<T> reader) {
        this.control = control;
        this.input = input;
        this.reader = reader;
        error.setId(control.getId() + "-error");
        question.setId(control.getId() + "-question");
        Stream.of(error, question)
                .forEach(label -> Controls.shownWhen(label, label.textProperty().isNotEmpty()));
    }

    /** Tells a field that is about to be rebuilt that losing the keyboard is not the user leaving it. */
    public static void markReplaced(Control control) {
        control.getProperties().put(REPLACED, true);
    }

    public T get() {
        return showingErrors(reader);
    }

    /** Runs a step whose refusal belongs beside this field. */
    public <R> R showingErrors(Supplier<R> step) {
        try {
            return step.get();
        } catch (Invalid known) {
            throw known;
        } catch (Refusal refusal) {
            throw new Invalid(this, refusal);
        } catch (InvalidPathException notAPath) {
            throw new Invalid(this, new Refusal("that is not a file name", notAPath));
        }
    }

    public Control control() {
        return control;
    }

    public void setText(String text) {
        ((TextInputControl) control).setText(text);
    }

    public String text() {
        return ((TextInputControl) control).getText();
    }

    /** What it shows, as plain text. A box that is not ticked shows nothing. */
    String shownText() {
        if (control instanceof CheckBox box) {
            return box.isSelected() ? box.getText() : "";
        }
        return control instanceof ComboBox<?> box
                ? chosenText(box)
                : text().isEmpty()
                                && ((TextInputControl) control).getPromptText().equals("varies")
                        ? "varies"
                        : text();
    }

    private static <V> String chosenText(ComboBox<V> box) {
        return box.getConverter().toString(box.getValue());
    }

    public void onChange(Runnable listener) {
        Controls.onChange(input, listener);
    }

    /** Makes the field an editor: Enter, leaving it, or a new choice applies an edit. A refused one changes nothing. */
    public Field<T> edits(WorkspaceModel model, Function<T, Edit> edit) {
        Runnable commit = () -> {
            try {
                model.apply(edit.apply(get()), this::clear, this::show);
            } catch (Refusal refusal) {
                show(refusal);
            }
        };
        if (!(control instanceof TextField text)) {
            onChange(commit);
            return this;
        }
        String initial = text.getText();
        text.setUserData(initial);
        Runnable commitIfChanged = () -> {
            if (!text.getText().equals(text.getUserData())
                    && !text.getProperties().containsKey(REPLACED)) {
                text.setUserData(text.getText());
                commit.run();
            }
        };
        text.setOnAction(event -> commitIfChanged.run());
        text.focusedProperty().addListener((source, had, has) -> {
            if (!has && text.getScene() != null && !text.equals(text.getScene().getFocusOwner())) {
                commitIfChanged.run();
            }
        });
        text.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && !text.getText().equals(initial)) {
                text.setText(initial);
                text.setUserData(initial);
                clear();
                event.consume();
            } else if (event.getCode() == KeyCode.Z
                    && event.isShortcutDown()
                    && text.getText().equals(initial)) {
                // With no typing to take back, the keys mean the last edit, which a text field would swallow.
                if (event.isShiftDown()) {
                    model.redo();
                } else {
                    model.undo();
                }
                event.consume();
            }
        });
        return this;
    }

    public void show(Refusal refusal) {
        error.setText(Words.sentence(refusal.reason()));
        control.pseudoClassStateChanged(DANGER, true);
    }

    /** Asks beside the field whether its value is meant. An empty text takes the question away. */
    public void question(String text) {
        question.setText(text.isEmpty() || text.endsWith("?") ? Words.capitalised(text) : Words.sentence(text));
    }

    Label questionLabel() {
        return question;
    }

    void clear() {
        error.setText("");
        control.pseudoClassStateChanged(DANGER, false);
    }

    Label errorLabel() {
        return error;
    }
}
