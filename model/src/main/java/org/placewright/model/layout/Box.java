package org.placewright.model.layout;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A switch, or a group of nodes on no switch: a header, and below it a grid with a cell for each node.
 *
 * @param hosts one for each cell if some hold several vnodes, and otherwise none
 * @param places in the front of a rack, where each node lies from the corner of the box, in place of a grid; otherwise none
 */
public record Box(
        String name,
        boolean isSwitch,
        Rect bounds,
        double header,
        int[] nodes,
        int columns,
        List<HostCell> hosts,
        List<Rect> places) {
    public static final double CELL_WIDTH = 14;
    public static final double CELL_HEIGHT = 11;
    static final double PADDING = 1.5;

    public double gridX() {
        return bounds.centreX() - columns * CELL_WIDTH / 2;
    }

    public double gridY() {
        return bounds.y() + header;
    }

    public int cellCount() {
        return hosts.isEmpty() ? nodes.length : hosts.size();
    }

    /** Where the node at an index lies: in a cell, or in a part of its host's. */
    public Rect cell(int index) {
        if (!places.isEmpty()) {
            return places.get(index).moved(bounds.x(), bounds.y());
        }
        if (hosts.isEmpty()) {
            return gridCell(index);
        }
        int found = Collections.binarySearch(
                hosts, new HostCell("", index, index, false), Comparator.comparingInt(HostCell::from));
        int at = found >= 0 ? found : -found - 2;
        return hosts.get(at).part(gridCell(at), index);
    }

    public Rect gridCell(int index) {
        int row = index / columns;
        return new Rect(gridX() + index % columns * CELL_WIDTH, gridY() + row * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT);
    }

    /** The node at a point, or -1. */
    public int nodeAt(double x, double y) {
        if (!places.isEmpty()) {
            return IntStream.range(0, nodes.length)
                    .filter(index -> cell(index).contains(x, y))
                    .map(index -> nodes[index])
                    .reduce(-1, (under, over) -> over);
        }
        int column = (int) Math.floor((x - gridX()) / CELL_WIDTH);
        int row = (int) Math.floor((y - gridY()) / CELL_HEIGHT);
        int at = row * columns + column;
        if (column < 0 || column >= columns || row < 0 || at >= cellCount()) {
            return -1;
        }
        return hosts.isEmpty()
                ? nodes[at]
                : nodes[
                        IntStream.range(hosts.get(at).from(), hosts.get(at).to())
                                .filter(index -> cell(index).contains(x, y))
                                .findFirst()
                                .orElse(hosts.get(at).from())];
    }

    Box at(double x, double y) {
        return new Box(
                name, isSwitch, new Rect(x, y, bounds.width(), bounds.height()), header, nodes, columns, hosts, places);
    }

    /** One without nodes. */
    static Box plain(String name, boolean isSwitch, Rect bounds) {
        return new Box(name, isSwitch, bounds, bounds.height(), new int[0], 1, List.of(), List.of());
    }
}
