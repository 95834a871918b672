package org.placewright.views.common;

import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.HPos;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/** Its children in columns of one width, as many as have room. Those of a row are equally high, and share any height that is over. */
public class EvenGrid extends Pane {
    private static final double GAP = 10;

    private final double leastWidth;
    private final int mostColumns;

    public EvenGrid(double leastWidth, int mostColumns) {
        this.leastWidth = leastWidth;
        this.mostColumns = mostColumns;
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computeMinWidth(double height) {
        return 0;
    }

    @Override
    protected double computePrefWidth(double height) {
        return leastWidth;
    }

    @Override
    protected double computeMinHeight(double width) {
        return computePrefHeight(width);
    }

    @Override
    protected double computePrefHeight(double width) {
        return Math.max(
                0,
                rows(width).stream()
                                .mapToDouble(row -> heightOf(row, cellWidth(width)) + GAP)
                                .sum()
                        - GAP);
    }

    @Override
    protected void layoutChildren() {
        List<List<Node>> rows = rows(getWidth());
        double width = cellWidth(getWidth());
        double spare = Math.max(0, getHeight() - computePrefHeight(getWidth())) / Math.max(1, rows.size());
        double y = 0;
        for (List<Node> row : rows) {
            double height = heightOf(row, width) + spare;
            for (int at = 0; at < row.size(); at++) {
                layoutInArea(row.get(at), at * (width + GAP), y, width, height, 0, HPos.LEFT, VPos.TOP);
            }
            y += height + GAP;
        }
    }

    private static double heightOf(List<Node> row, double width) {
        return Math.ceil(
                row.stream().mapToDouble(child -> child.prefHeight(width)).max().orElse(0));
    }

    /** The rows are made equally long, so that the last is not left with one. */
    private int columns(double width) {
        int count = Math.max(1, getManagedChildren().size());
        double least = getManagedChildren().stream()
                .mapToDouble(child -> child.minWidth(-1))
                .reduce(leastWidth, Math::max);
        int most = (int) Math.max(1, Math.min(mostColumns, (width + GAP) / (least + GAP)));
        int rows = (count + most - 1) / most;
        return (count + rows - 1) / rows;
    }

    private double cellWidth(double width) {
        return Math.floor((Math.max(width, 1) + GAP) / columns(width) - GAP);
    }

    private List<List<Node>> rows(double width) {
        List<Node> children = getManagedChildren();
        int columns = columns(width);
        return IntStream.iterate(0, at -> at < children.size(), at -> at + columns)
                .mapToObj(at -> children.subList(at, Math.min(children.size(), at + columns)))
                .toList();
    }
}
