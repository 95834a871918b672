package org.placewright.views.common;

import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Shows one dialog at a time over the window's content. A separate window is easily lost on a remote desktop. */
public final class Sheets extends StackPane {
    private final Node content;
    private final StackPane veil = Controls.styled(new StackPane(), "veil");
    private @Nullable Node hadKeyboard;

    public Sheets(Node content) {
        this.content = content;
        veil.setVisible(false);
        getChildren().addAll(content, veil);
    }

    public boolean isOpen() {
        return veil.isVisible();
    }

    /** Whether a dialog, here or further out, stands between the user and the content. */
    public boolean isCovered() {
        return content.isDisabled();
    }

    void open(Node sheet) {
        hadKeyboard = isOpen() ? hadKeyboard : getScene().getFocusOwner();
        veil.getChildren().setAll(sheet);
        veil.setVisible(true);
        content.setDisable(true);
    }

    void close(Node sheet) {
        if (veil.getChildren().remove(sheet)) {
            veil.setVisible(false);
            content.setDisable(false);
            if (hadKeyboard != null) {
                hadKeyboard.requestFocus();
            }
        }
    }
}
