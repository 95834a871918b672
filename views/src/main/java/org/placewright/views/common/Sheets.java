package org.placewright.views.common;

import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * Shows one dialog at a time over the window's content. A separate window is easily lost on a remote desktop. The content is not
 * disabled meanwhile, which would restyle every control in it: an overlay blocks the mouse, and the keyboard focus is sent back to the dialog.
 */
public final class Sheets extends StackPane {
    private final StackPane overlay = Controls.styled(new StackPane(), "veil");
    private final Node lastStop = new Region();
    private final Node firstStop = new Region();
    private @Nullable Node previousFocusOwner;

    public Sheets(Node content) {
        overlay.setVisible(false);
        getChildren().addAll(content, overlay);
        content.addEventFilter(KeyEvent.ANY, event -> {
            if (isOpen()) {
                event.consume();
                Controls.keyboardStops(overlay).skip(1).findFirst().ifPresent(Node::requestFocus);
            }
        });
        wrapFocusAt(lastStop, stops -> stops.get(1));
        wrapFocusAt(firstStop, stops -> stops.get(stops.size() - 2));
    }

    /** Tab comes to one of two unseen stops before it could leave the dialog. */
    private void wrapFocusAt(Node stop, Function<List<Node>, Node> next) {
        stop.setFocusTraversable(true);
        stop.setManaged(false);
        stop.setAccessibleText("Edge of the dialog");
        stop.focusedProperty().addListener((source, had, has) -> {
            if (has && isOpen()) {
                next.apply(Controls.keyboardStops(overlay).toList()).requestFocus();
            }
        });
    }

    public boolean isOpen() {
        return overlay.isVisible();
    }

    /** Whether a dialog stands between the user and a node. */
    public static boolean covers(Node node) {
        Parent parent = node.getParent();
        return parent != null
                && ((parent instanceof Sheets sheets && sheets.isOpen() && !node.equals(sheets.overlay))
                        || covers(parent));
    }

    /** Whether a dialog, here or further out, stands between the user and the content. */
    public boolean isCovered() {
        return isOpen() || covers(this);
    }

    void open(Node sheet) {
        previousFocusOwner = isOpen() ? previousFocusOwner : getScene().getFocusOwner();
        overlay.getChildren().setAll(firstStop, sheet, lastStop);
        overlay.setVisible(true);
    }

    void close(Node sheet) {
        if (overlay.getChildren().remove(sheet)) {
            overlay.setVisible(false);
            if (previousFocusOwner != null) {
                previousFocusOwner.requestFocus();
            }
        }
    }
}
