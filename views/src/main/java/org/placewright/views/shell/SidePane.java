package org.placewright.views.shell;

import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.placewright.views.common.Controls;
import org.placewright.views.common.Remembered;

/** A main part, and beside or below it a pane that can be hidden. The pane keeps the size that the user gave it, from one run to the next too. */
final class SidePane extends SplitPane {
    private final Region pane;
    private final Side side;
    private double size;
    /** The length for which the divider was last placed. */
    private double placedFor;

    private boolean isLayingOut;

    SidePane(
            Node main,
            Region pane,
            Side side,
            ObservableValue<Boolean> shown,
            Remembered remembered,
            String key,
            int usualSize) {
        super(main);
        this.pane = pane;
        this.side = side;
        size = remembered.number("pane." + key).orElse(usualSize);
        setOrientation(side.isHorizontal() ? Orientation.VERTICAL : Orientation.HORIZONTAL);
        setResizableWithParent(pane, false);
        Controls.follow(shown, isShown -> {
            getItems().remove(pane);
            if (isShown) {
                getItems().add(side == Side.LEFT ? 0 : 1, pane);
                placedFor = 0;
                Controls.onChange(getDividers().get(0).positionProperty(), () -> {
                    if (!isLayingOut && placedFor > 0) {
                        size = flipped(getDividerPositions()[0]) * placedFor;
                        remembered.put("pane." + key, Long.toString(Math.round(size)));
                    }
                });
            }
        });
    }

    @Override
    protected void layoutChildren() {
        isLayingOut = true;
        super.layoutChildren();
        double length = side.isHorizontal() ? getHeight() : getWidth();
        if (getItems().contains(pane) && length != placedFor && length > 0) {
            placedFor = length;
            setDividerPosition(0, flipped(Math.min(0.6, size / length)));
            super.layoutChildren();
        }
        isLayingOut = false;
    }

    private double flipped(double share) {
        return side == Side.LEFT ? share : 1 - share;
    }
}
