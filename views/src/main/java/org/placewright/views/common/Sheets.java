package org.placewright.views.common;

import atlantafx.base.controls.ModalPane;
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
 * disabled meanwhile, which would restyle every control in it: the modal pane blocks the mouse, and the keyboard focus is sent back to the dialog.
 */
public final class Sheets extends StackPane {
    private final ModalPane modal = new ModalPane();
    private final StackPane overlay = Controls.styled(new StackPane(), "veil");
    private final Node lastStop = new Region();
    private final Node firstStop = new Region();
    private @Nullable Node previousFocusOwner;

    public Sheets(Node content) {
        modal.setVisible(false);
        modal.setFocusTraversable(false);
        modal.setPersistent(true);
        modal.setInTransitionFactory(null);
        modal.setOutTransitionFactory(null);
        getChildren().addAll(content, modal);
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
        return modal.isVisible();
    }

    /** Whether a dialog stands between the user and a node. */
    public static boolean covers(Node node) {
        Parent parent = node.getParent();
        return parent != null
                && ((parent instanceof Sheets sheets && sheets.isOpen() && !node.equals(sheets.modal))
                        || covers(parent));
    }

    /** Whether a dialog, here or further out, stands between the user and the content. */
    public boolean isCovered() {
        return isOpen() || covers(this);
    }

    void open(Node sheet) {
        previousFocusOwner = isOpen() ? previousFocusOwner : getScene().getFocusOwner();
        overlay.getChildren().setAll(firstStop, sheet, lastStop);
        modal.setVisible(true);
        // Its skin must be there to see the change.
        modal.applyCss();
        modal.show(overlay);
    }

    void close(Node sheet) {
        if (overlay.getChildren().remove(sheet)) {
            modal.hide(true);
            modal.setVisible(false);
            if (previousFocusOwner != null) {
                previousFocusOwner.requestFocus();
            }
        }
    }
}
