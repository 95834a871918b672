package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;

/** A rack from the front, with the numbers of its units at the left. What has no position, or is at the rear, lies below the units. */
public final class RackFront {
    private static final double UNIT = Box.CELL_HEIGHT;
    private static final double WIDTH = 132;
    private static final double RAIL = 3;
    private static final double HEADER = 32;
    private static final double NUMBERS = 36;
    private static final int LOOSE_IN_A_ROW = 2;

    /** A unit of a rack, and how far across it something is, as a share of its width. */
    public record Slot(int position, double across) {}

    private final Cluster cluster;
    private final Racks racks;

    RackFront(Cluster cluster, Racks racks) {
        this.cluster = cluster;
        this.racks = racks;
    }

    /** What lies under a point of a rack's box. Below the units, and in a rack that is drawn without any, the position is 0. */
    public static Slot slotAt(Racks racks, Box rack, double x, double y) {
        int units = unitsOf(racks, racks.require(rack.name()), racks.contents().getOrDefault(rack.name(), List.of()));
        return new Slot(
                Math.max(
                        0,
                        Math.min(
                                units,
                                units - (int) Math.floor((y - rack.bounds().y() - HEADER) / UNIT))),
                (x - rack.bounds().x() - RAIL) / WIDTH);
    }

    private static int unitsOf(Racks racks, Rack rack, List<String> things) {
        int top = things.stream()
                .flatMap(thing -> racks.mountOf(thing).stream())
                .filter(RackFront::isInFront)
                .mapToInt(Mount::top)
                .max()
                .orElse(0);
        return top == 0 && rack.units() == 0 && !things.isEmpty()
                ? 0
                : Math.max(top, rack.units() > 0 ? rack.units() : Rack.USUAL_UNITS);
    }

    private static boolean isInFront(Mount mount) {
        return mount.hasPosition() && !mount.isAtTheRear();
    }

    Block of(Rack rack, List<String> things) {
        int units = unitsOf(racks, rack, things);
        double bottom = HEADER + units * UNIT;
        SortedMap<Integer, Rect> nodes = new TreeMap<>();
        List<Box> others = new ArrayList<>();
        int loose = 0;
        for (String thing : things) {
            Mount mount = racks.mountOf(thing).orElseThrow();
            Rect place = isInFront(mount)
                    ? new Rect(
                            RAIL + WIDTH * mount.column() / mount.columns(),
                            bottom - mount.top() * UNIT,
                            WIDTH / mount.columns(),
                            mount.height() * UNIT)
                    : new Rect(
                            RAIL + WIDTH * (loose % LOOSE_IN_A_ROW) / LOOSE_IN_A_ROW,
                            bottom + (Math.signum(units) + Math.floorDiv(loose++, LOOSE_IN_A_ROW)) * UNIT,
                            WIDTH / LOOSE_IN_A_ROW,
                            UNIT);
            if (cluster.nodes().has(thing)) {
                nodes.put(cluster.nodes().indexOf(thing), place);
            } else {
                others.add(Box.plain(thing, cluster.wiring().has(thing), place.grown(-0.4)));
            }
        }
        double height = bottom
                + RAIL
                + (loose == 0 ? 0 : (Math.signum(units) + Math.ceil((double) loose / LOOSE_IN_A_ROW)) * UNIT);
        double left = units > 0 ? NUMBERS : 0;
        Block block = new Block()
                .add(
                        new Block(new Box(
                                rack.name(),
                                false,
                                new Rect(0, 0, WIDTH + 2 * RAIL, height),
                                HEADER,
                                nodes.keySet().stream()
                                        .mapToInt(Integer::intValue)
                                        .toArray(),
                                1,
                                List.of(),
                                List.copyOf(nodes.values()))),
                        left,
                        0);
        others.forEach(box ->
                block.add(new Block(box), left + box.bounds().x(), box.bounds().y()));
        IntStream.rangeClosed(1, units)
                .filter(unit -> unit == 1 || unit % 5 == 0)
                .forEach(unit ->
                        block.captions.add(new Frame.Caption(Integer.toString(unit), 0, bottom - (unit - 0.5) * UNIT)));
        return block;
    }
}
