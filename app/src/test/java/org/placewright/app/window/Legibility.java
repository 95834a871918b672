package org.placewright.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.text.Text;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.javafx.FontIcon;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Sheets;

/** What is wrong with the words on a screen: text that is cut off or overlaps other text, and controls without a name. */
final class Legibility {
    private record Shown(String text, Bounds place) {}

    private final List<String> faults = new ArrayList<>();
    private final List<Shown> texts = new ArrayList<>();

    private Legibility() {}

    static List<String> faults(Scene scene) {
        Legibility check = new Legibility();
        check.visit(scene.getRoot(), new BoundingBox(0, 0, scene.getWidth(), scene.getHeight()), false);
        for (int at = 0; at < check.texts.size(); at++) {
            for (Shown other : check.texts.subList(0, at)) {
                Bounds shared = common(check.texts.get(at).place, other.place);
                if (shared.getWidth() > 1.5 && shared.getHeight() > 3) {
                    check.faults.add("overlap: " + check.texts.get(at).text + " and " + other.text);
                }
            }
        }
        Controls.keyboardStops(scene.getRoot())
                .filter(node -> !hasAName(node))
                .forEach(node -> check.faults.add("no name: " + node));
        return check.faults;
    }

    /** A table and a field of text scroll sideways, and nothing else does. The status bar has paths of any length. */
    private void visit(Node node, Bounds visible, boolean scrollsSideways) {
        if (!node.isVisible()
                || node instanceof StatusBar
                || Sheets.covers(node)
                || "hover-card".equals(node.getId())) {
            return;
        }
        if (node instanceof Text text
                && !(node instanceof FontIcon)
                && !text.getText().isBlank()) {
            Bounds place = text.localToScene(text.getLayoutBounds());
            Bounds seen = common(place, visible);
            if (seen.getHeight() > 0 && seen.getWidth() > 0) {
                texts.add(new Shown(text.getText(), seen));
                if (node.getParent() instanceof Labeled label
                        && label.getText() != null
                        && !text.getText()
                                .replace("_", "")
                                .equals(label.getText().replace("_", ""))) {
                    faults.add("cut short: " + label.getText());
                } else if (!scrollsSideways && seen.getWidth() < place.getWidth() - 2) {
                    faults.add("over the edge: " + text.getText());
                }
            }
        }
        if (node instanceof Parent parent) {
            Bounds within = node.getClip() == null
                    ? visible
                    : common(visible, node.localToScene(node.getClip().getBoundsInParent()));
            parent.getChildrenUnmodifiable()
                    .forEach(child -> visit(
                            child,
                            within,
                            scrollsSideways || node instanceof TableView || node instanceof TextInputControl));
        }
    }

    private static Bounds common(Bounds one, Bounds other) {
        double x = Math.max(one.getMinX(), other.getMinX());
        double y = Math.max(one.getMinY(), other.getMinY());
        return new BoundingBox(
                x, y, Math.min(one.getMaxX(), other.getMaxX()) - x, Math.min(one.getMaxY(), other.getMaxY()) - y);
    }

    /** Whether a screen reader would have words for it. */
    private static boolean hasAName(Node node) {
        return Stream.of(
                        node.getAccessibleText(),
                        node instanceof Labeled label ? label.getText() : null,
                        node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) instanceof Label label
                                ? label.getText()
                                : null)
                .anyMatch(text -> text != null && !text.isBlank());
    }
}
