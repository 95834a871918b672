package org.placewright.views.common;

import javafx.scene.Node;
import javafx.scene.control.ListCell;

/** A cell of a list whose graphic has the list's width, and is as high as its wrapped text needs. */
public class WrappingCell<T> extends ListCell<T> {
    private static final double SCROLL_BAR = 14;

    public WrappingCell() {
        getStyleClass().add("wrapping");
        setPrefWidth(0);
    }

    @Override
    protected double computePrefHeight(double width) {
        Node graphic = getGraphic();
        return graphic == null ? 28 : graphic.prefHeight(innerWidth()) + snappedTopInset() + snappedBottomInset();
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (getGraphic() != null) {
            getGraphic()
                    .resizeRelocate(
                            snappedLeftInset(),
                            snappedTopInset(),
                            innerWidth(),
                            getHeight() - snappedTopInset() - snappedBottomInset());
        }
    }

    private double innerWidth() {
        return getListView().getWidth() - SCROLL_BAR - snappedLeftInset() - snappedRightInset();
    }
}
