package org.placewright.views.common;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.event.Event;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.placewright.model.text.Refusal;

/** Labelled fields in a column, each with room beside it for a refusal. */
public final class Form extends VBox {
    private final double labelWidth;
    private final List<Field<?>> fields = new ArrayList<>();
    private final List<Runnable> conditionalRows = new ArrayList<>();
    private final List<Runnable> listeners = new ArrayList<>();
    private @Nullable Field<?> fieldForOtherErrors;

    private Form(double labelWidth) {
        super(7);
        this.labelWidth = labelWidth;
    }

    public static Form forSheet() {
        return new Form(128);
    }

    public static Form withLabelsOf(double width) {
        return new Form(width);
    }

    public static Form forInspector() {
        return new Form(88);
    }

    public <T> Field<T> text(String id, String label, String initial, String prompt, Function<String, T> parser) {
        return text(Controls.withId(new TextField(initial), id), label, prompt, parser);
    }

    public Field<String> text(String id, String label, String initial, String prompt) {
        return text(id, label, initial, prompt, String::strip);
    }

    /** With buttons after the input. */
    public <T> Field<T> text(
            TextInputControl input, String label, String prompt, Function<String, T> parser, Node... after) {
        input.setPromptText(prompt);
        if (label.isEmpty()) {
            input.setAccessibleText(prompt);
        }
        if (input instanceof TextArea) {
            input.addEventFilter(KeyEvent.KEY_PRESSED, Form::leaveOnTab);
        }
        return add(label, new Field<>(input, input.textProperty(), () -> parser.apply(input.getText())), after);
    }

    /** A text area would take Tab as text, and hold the keyboard. With Control it moves on. */
    private static void leaveOnTab(KeyEvent event) {
        if (event.getCode() == KeyCode.TAB && !event.isControlDown()) {
            event.consume();
            Event.fireEvent(
                    event.getTarget(),
                    new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, event.isShiftDown(), true, false, false));
        }
    }

    /** Several lines of text, across the whole form. */
    public Field<String> wideText(TextArea input, String prompt, Node... after) {
        Field<String> field = text(input, "", prompt, text -> text, after);
        ((HBox) getChildren().get(getChildren().size() - 1)).getChildren().removeIf(Label.class::isInstance);
        return field;
    }

    public <T> Field<T> choice(String id, String label, List<T> values, Function<T, String> name, T initial) {
        ComboBox<T> box = Controls.choice(id, values, name, initial);
        if (label.isEmpty()) {
            box.setAccessibleText(name.apply(initial));
        }
        return add(label, new Field<>(box, box.valueProperty(), box::getValue));
    }

    /** For a box whose items change. */
    public <T> Field<T> choice(ComboBox<T> box, String label) {
        return add(label, new Field<>(box, box.valueProperty(), box::getValue));
    }

    public <E extends Enum<E>> Field<E> choice(String id, String label, E initial) {
        return choice(id, label, List.of(initial.getDeclaringClass().getEnumConstants()), Controls::title, initial);
    }

    /** Its value is the selected item, or empty. */
    public Field<String> list(ListView<String> list, String label) {
        ObservableValue<String> chosen =
                list.getSelectionModel().selectedItemProperty().orElse("");
        return add(label, new Field<>(list, chosen, chosen::getValue));
    }

    public Field<Boolean> check(String id, String text, boolean initial) {
        CheckBox box = Controls.withId(new CheckBox(text), id);
        box.setSelected(initial);
        // JavaFX would tick the box, where Enter in any other field confirms the dialog.
        box.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER) {
                event.consume();
                Event.fireEvent(box.getParent(), event.copyFor(box.getParent(), box.getParent()));
            }
        });
        box.setWrapText(true);
        box.setMinHeight(USE_PREF_SIZE);
        return add("", new Field<>(box, box.selectedProperty(), box::isSelected));
    }

    /** A fact that is shown and not edited. */
    public Label fact(String label, String value) {
        Label text = Controls.paragraph(value);
        getChildren().add(new HBox(6, caption(label), Controls.growing(text)));
        return text;
    }

    /** A fact that leads somewhere. */
    public Form link(String label, Hyperlink link) {
        link.setWrapText(true);
        link.setMinHeight(USE_PREF_SIZE);
        return with(new HBox(6, caption(label), Controls.styled(link, "fact-link")));
    }

    /** Turns each field into a plain fact, and takes away the buttons that edit and the headings that are left with nothing. */
    public void makeReadOnly() {
        for (Field<?> field : fields) {
            HBox row = (HBox) field.errorLabel().getParent().getParent();
            String value = field.shownText();
            if (field.control() instanceof CheckBox && !value.isEmpty()) {
                row.getChildren().setAll(Controls.paragraph("\u2713 " + value));
            } else if (row.getChildren().get(0) instanceof Label caption && !value.isEmpty()) {
                row.getChildren()
                        .setAll(
                                caption(caption.getText()),
                                Controls.growing(Controls.withId(
                                        Controls.paragraph(value),
                                        field.control().getId())));
            } else {
                getChildren().remove(row);
            }
        }
        fields.clear();
        removeEditButtons(this);
        for (int at = getChildren().size() - 1; at >= 0; at--) {
            if (isHeading(at) && (at == getChildren().size() - 1 || isHeading(at + 1))) {
                getChildren().remove(at);
            }
        }
    }

    private boolean isHeading(int at) {
        return getChildren().get(at).getStyleClass().contains("section-heading");
    }

    private static void removeEditButtons(Pane pane) {
        pane.getChildren().stream().filter(Pane.class::isInstance).forEach(inner -> removeEditButtons((Pane) inner));
        pane.getChildren()
                .removeIf(child -> (child instanceof Button button && Controls.isAnEdit(button))
                        || (child instanceof FlowPane flow && flow.getChildren().isEmpty()));
    }

    public Form heading(String text) {
        return with(Controls.heading(text));
    }

    public Form with(Node node) {
        getChildren().add(node);
        return this;
    }

    public Form buttons(Button... buttons) {
        Stream.of(buttons).forEach(button -> Styles.addStyleClass(button, Styles.SMALL));
        return with(Controls.flow(List.of(buttons)));
    }

    /** Shows a field's row only while a condition holds, which is looked at on each change. */
    public void showWhen(Field<?> field, BooleanSupplier condition) {
        Node row = field.errorLabel().getParent().getParent();
        Runnable update = () -> {
            row.setVisible(condition.getAsBoolean());
            row.setManaged(row.isVisible());
        };
        conditionalRows.add(update);
        onChange(update);
        update.run();
    }

    /** For a condition of {@link #showWhen} that has changed by itself. */
    public void updateRows() {
        conditionalRows.forEach(Runnable::run);
    }

    /** Where a refusal goes that names no field. Until this is called, it is the first. */
    public void showOtherErrorsAt(Field<?> field) {
        fieldForOtherErrors = field;
    }

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    public void clearErrors() {
        fields.forEach(Field::clear);
    }

    /** Puts a refusal beside its field; false if the form has none. */
    public boolean show(Refusal refusal) {
        Field<?> field = refusal instanceof Field.Invalid invalid ? invalid.field : fieldForOtherErrors;
        clearErrors();
        if (field != null) {
            field.show(refusal);
        }
        return field != null;
    }

    Optional<Control> firstControl() {
        return fields.stream()
                .map(Field::control)
                .filter(control -> control.getParent().getParent().getParent().isVisible())
                .findFirst();
    }

    private <T> Field<T> add(String label, Field<T> field, Node... after) {
        Control control = Controls.growing(field.control());
        control.setMaxWidth(Double.MAX_VALUE);
        control.setMinWidth(40);
        control.setPrefWidth(control instanceof CheckBox ? USE_COMPUTED_SIZE : 60);
        HBox input = new HBox(6, control);
        input.getChildren().addAll(after);
        VBox withError = Controls.growing(new VBox(3, input, field.errorLabel(), field.questionLabel()));
        withError.setPrefWidth(60);
        HBox row = new HBox(6, withError);
        if (!label.isEmpty() || labelWidth > 100) {
            Label caption = caption(label);
            caption.setLabelFor(control);
            caption.setPadding(new Insets(5, 0, 0, 0));
            row.getChildren().add(0, caption);
        }
        getChildren().add(row);
        fields.add(field);
        fieldForOtherErrors = fieldForOtherErrors == null ? field : fieldForOtherErrors;
        field.onChange(() -> List.copyOf(listeners).forEach(Runnable::run));
        return field;
    }

    private Label caption(String text) {
        Label caption = Controls.styled(new Label(text), Styles.TEXT_MUTED);
        caption.setWrapText(true);
        caption.setMinHeight(USE_PREF_SIZE);
        caption.setMinWidth(labelWidth);
        caption.setMaxWidth(labelWidth);
        return caption;
    }
}
