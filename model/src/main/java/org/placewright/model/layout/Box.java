package org.placewright.model.layout;

/** A switch, or a group of nodes on no switch: a header, and below it a grid with a cell for each node. */
public record Box(String name, boolean isSwitch, Rect bounds, double header, int[] nodes, int columns) {
    public static final double CELL_WIDTH = 14;
    public static final double CELL_HEIGHT = 11;
    static final double PADDING = 1.5;

    public double gridX() {
        return bounds.centreX() - columns * CELL_WIDTH / 2;
    }

    public double gridY() {
        return bounds.y() + header;
    }

    public Rect cell(int index) {
        int row = index / columns;
        return new Rect(gridX() + index % columns * CELL_WIDTH, gridY() + row * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT);
    }

    /** The node at a point, or -1. */
    public int nodeAt(double x, double y) {
        int column = (int) Math.floor((x - gridX()) / CELL_WIDTH);
        int row = (int) Math.floor((y - gridY()) / CELL_HEIGHT);
        return column < 0 || column >= columns || row < 0 || row * columns + column >= nodes.length
                ? -1
                : nodes[row * columns + column];
    }

    Box at(double x, double y) {
        return new Box(name, isSwitch, new Rect(x, y, bounds.width(), bounds.height()), header, nodes, columns);
    }
}
