package org.placewright.views.common;

import java.util.List;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Pane;

/** Brings a page into the window unseen, a control at a time. Styling a page's controls in one go takes several frames' time. */
public final class Staging {
    private Staging() {}

    /** The first action puts the page into the scene. The second follows when the page is whole and visible. */
    public static void enter(Node page, Runnable attach, Runnable whenShown) {
        takeOutControls(page);
        page.setVisible(false);
        // JavaFX repaints what lies behind a node that changes, even an unseen one.
        page.setScaleY(0.001);
        attach.run();
        Turns.add(() -> {
            page.setScaleY(1);
            page.setVisible(true);
            whenShown.run();
        });
    }

    private static void takeOutControls(Node node) {
        if (node instanceof ScrollPane scroll) {
            takeOutControls(scroll.getContent());
        } else if (node instanceof Pane pane && !(pane instanceof BorderPane)) {
            for (Node child : List.copyOf(pane.getChildren())) {
                if (child instanceof Control) {
                    Node standIn = new Group();
                    pane.getChildren().set(pane.getChildren().indexOf(child), standIn);
                    Turns.add(() -> putBack(child, standIn, pane));
                }
                takeOutControls(child);
            }
        }
    }

    /** A result that has arrived meanwhile may have given the pane other contents. */
    private static void putBack(Node control, Node standIn, Pane pane) {
        int at = pane.getChildren().indexOf(standIn);
        if (at >= 0) {
            pane.getChildren().set(at, control);
            // JavaFX forgets the styles of a window that has closed.
            if (pane.getScene() != null && pane.getScene().getWindow().isShowing()) {
                control.applyCss();
            }
        }
    }
}
