package org.placewright.views.common;

import java.util.HashMap;
import java.util.Map;
import javafx.application.Platform;
import javafx.scene.control.TableColumn;
import javafx.scene.control.cell.TextFieldTableCell;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.util.converter.DefaultStringConverter;
import org.jspecify.annotations.Nullable;

/** A cell that widens its column until its text fits, unless the user has given the column a width. */
public class FittingCell<S> extends TextFieldTableCell<S, String> {
    private static final String WANTED = "placewright.wanted-width";
    private static final String USERS = "placewright.users-width";
    private static final double PADDING = 20;
    /** Bold letters are this much wider. */
    private static final double BOLD = 1.14;

    private static final Map<Integer, Double> LETTERS = new HashMap<>();

    public FittingCell() {
        super(new DefaultStringConverter());
    }

    @Override
    public void updateItem(@Nullable String text, boolean empty) {
        super.updateItem(text, empty);
        TableColumn<S, String> column = getTableColumn();
        if (text != null && !empty && column != null && want(column, widthOf(text, isBold()) + besideText())) {
            // Not during the layout pass that fills this cell.
            Platform.runLater(() -> widen(column));
        }
    }

    protected boolean isBold() {
        return false;
    }

    /** The room that its graphic takes. */
    protected double besideText() {
        return 0;
    }

    /** In the console's font, with a cell's padding. */
    public static double widthOf(String text, boolean bold) {
        return PADDING
                + (bold ? BOLD : 1)
                        * text.codePoints()
                                .mapToDouble(letter -> LETTERS.computeIfAbsent(letter, FittingCell::measure))
                                .sum();
    }

    /** Makes a column at least so wide now. */
    public static void fit(TableColumn<?, ?> column, double width) {
        want(column, width);
        widen(column);
    }

    /** Whether the column has another width than the one that it was last fitted to. */
    public static boolean wasResized(TableColumn<?, ?> column) {
        return column.getWidth() != column.getPrefWidth();
    }

    /** From now on the column keeps this width. */
    public static void keep(TableColumn<?, ?> column, double width) {
        column.getProperties().put(USERS, true);
        column.setPrefWidth(width);
    }

    private static boolean want(TableColumn<?, ?> column, double width) {
        boolean isMore = width > wanted(column);
        if (isMore) {
            column.getProperties().put(WANTED, Math.ceil(width));
        }
        return isMore;
    }

    private static double wanted(TableColumn<?, ?> column) {
        return column.getProperties().get(WANTED) instanceof Double width ? width : 0;
    }

    private static void widen(TableColumn<?, ?> column) {
        if (wanted(column) > column.getWidth()
                && !wasResized(column)
                && !column.getProperties().containsKey(USERS)) {
            column.setPrefWidth(wanted(column));
        }
    }

    private static double measure(int letter) {
        Text text = new Text(Character.toString(letter));
        text.setFont(Font.font(12.5));
        return text.getLayoutBounds().getWidth();
    }
}
