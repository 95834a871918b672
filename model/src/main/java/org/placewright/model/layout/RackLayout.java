package org.placewright.model.layout;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.fabric.Fabric;
import org.placewright.model.node.NodeSet;
import org.placewright.model.rack.FloorPlan;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;

/** The rooms, with each rack from the front or as it stands on the floor, and beside them what is in no rack. */
final class RackLayout {
    private static final double FRONT_TEXT = 28;
    private static final double FLOOR_TEXT = 22;

    /** A wider gap between racks is drawn as this one, since empty floor would leave the racks too small to read. */
    private static final int WIDEST_AISLE_MM = 1300;

    private final Cluster cluster;
    private final Racks racks;
    private final MapSubject.OfRacks subject;
    private final Style style;
    private final Chassis chassis;
    private final Map<String, List<String>> contents;
    private final RackFront front;

    RackLayout(Cluster cluster, Fabric fabric, MapSubject.OfRacks subject) {
        this.cluster = cluster;
        this.subject = subject;
        chassis = Chassis.of(cluster.wiring());
        racks = withOneMountForEachChassis(cluster.racks());
        contents = racks.contents();
        style = new Style(
                subject == MapSubject.OfRacks.FRONTS ? FRONT_TEXT : FLOOR_TEXT, 0, new HostCells(cluster, fabric));
        front = new RackFront(cluster, racks);
    }

    /** A rack may list a director by its own name, or by any of its chips. */
    private Racks withOneMountForEachChassis(Racks stated) {
        Map<String, String> boxes = chassis.boxes();
        chassis.names().forEach((box, name) -> boxes.put(name, box));
        return stated.renamed(thing -> List.of(cluster.nodes().has(thing) ? thing : boxes.getOrDefault(thing, thing)));
    }

    MapLayout build() {
        List<Block> parts = new ArrayList<>();
        for (FloorPlan room : FloorPlan.of(racks)) {
            Block inside = subject == MapSubject.OfRacks.FRONTS ? fronts(room) : floor(room);
            if (!inside.parts.isEmpty()) {
                parts.add(room.room().isEmpty() ? inside : style.framed(inside, room.room()));
            }
        }
        inNoRack().ifPresent(parts::add);
        Map<String, Box> switches = new HashMap<>();
        Frame content = new FrameBuilder(Map.of(), switches, new ArrayList<>())
                .frame(Style.wrapped(parts, 2 * style.unit(), Style.ASPECT), 0, 0);
        if (subject == MapSubject.OfRacks.FLOOR) {
            content.boxesIn(content.bounds()).stream()
                    .filter(box -> !box.isSwitch())
                    .forEach(rack -> contents.getOrDefault(rack.name(), List.of()).stream()
                            .filter(cluster.wiring()::has)
                            .forEach(name -> switches.put(name, rack)));
        }
        return new MapLayout(
                new Frame(
                        content.bounds(), "", cluster.nodes().all(), List.of(content), List.of(), List.of(), List.of()),
                switches,
                new Edges(List.of(), switches, Set.of(), style.unit()),
                style.unit(),
                new MapLayout.Details(subject, Map.of(), chassis, Lanes.NONE, List.of()));
    }

    /** A room's plan may have many racks that are empty, and only the floor shows those. */
    private Block fronts(FloorPlan room) {
        List<Block> rows = new ArrayList<>();
        room.rows().forEach((name, all) -> {
            List<Block> shown = all.stream()
                    .filter(rack -> rack.spot().isEmpty() || !thingsIn(rack).isEmpty())
                    .map(rack -> front.of(rack, thingsIn(rack)))
                    .toList();
            if (!shown.isEmpty()) {
                rows.add(
                        name.isEmpty()
                                ? Style.wrapped(shown, style.gap(), Style.ASPECT)
                                : style.framed(Style.stacked(List.of(shown), style.gap() / 2, 0), "Row " + name));
            }
        });
        return Style.wrapped(rows, style.unit(), Style.ASPECT);
    }

    /** Each rack is an upright square, however its row is turned. */
    private Block floor(FloorPlan room) {
        int most = room.spots().keySet().stream()
                .mapToInt(rack -> cluster.nodes().named(thingsIn(rack)).size())
                .max()
                .orElse(0);
        int columns = 6;
        while (style.unit() + Math.ceil((double) most / columns) * Box.CELL_HEIGHT > columns * Box.CELL_WIDTH) {
            columns++;
        }
        double side = columns * Box.CELL_WIDTH + 2 * Box.PADDING;
        double pitch = side + 4;
        double scale = pitch
                / Rack.WIDTH_MM
                / room.spots().values().stream()
                        .mapToDouble(spot -> Math.max(
                                Math.abs(Math.cos(Math.toRadians(spot.turn()))),
                                Math.abs(Math.sin(Math.toRadians(spot.turn())))))
                        .min()
                        .orElse(1);
        Map<Integer, Integer> xs = closedUp(room.spots().values().stream().mapToInt(Rack.Spot::x));
        Map<Integer, Integer> ys = closedUp(room.spots().values().stream().mapToInt(Rack.Spot::y));
        Block floor = new Block();
        for (Map.Entry<Rack, Rack.Spot> rack : room.spots().entrySet()) {
            int[] nodes = cluster.nodes().named(thingsIn(rack.getKey())).toArray();
            floor.add(
                    new Block(new Box(
                            rack.getKey().name(),
                            false,
                            new Rect(0, 0, side, side),
                            style.unit(),
                            nodes,
                            columns,
                            List.of(),
                            List.of())),
                    scale * xs.getOrDefault(rack.getValue().x(), 0),
                    scale * ys.getOrDefault(rack.getValue().y(), 0));
        }
        return floor;
    }

    /** From 0, and with no gap wider than an aisle. */
    private static Map<Integer, Integer> closedUp(IntStream places) {
        int[] sorted = places.sorted().distinct().toArray();
        Map<Integer, Integer> closed = new HashMap<>();
        for (int at = 0, place = 0; at < sorted.length; at++) {
            place += at == 0 ? 0 : Math.min(WIDEST_AISLE_MM, sorted[at] - sorted[at - 1]);
            closed.put(sorted[at], place);
        }
        return closed;
    }

    private Optional<Block> inNoRack() {
        NodeSet nodes = cluster.nodes().where(node -> racks.mountOf(node.name()).isEmpty());
        Map<String, String> boxes = chassis.boxes();
        List<Block> switches = cluster.wiring().names().stream()
                .filter(name -> subject == MapSubject.OfRacks.FRONTS
                        && boxes.getOrDefault(name, name).equals(name)
                        && racks.mountOf(name).isEmpty())
                .map(name -> style.box(name, true, new int[0], 12, 1))
                .toList();
        List<Block> parts = Stream.concat(
                        Stream.of(nodes)
                                .filter(any -> !nodes.isEmpty())
                                .map(any -> style.cellsOnly("In no rack", nodes.toArray(), 0)),
                        Stream.of(switches)
                                .filter(any -> !switches.isEmpty())
                                .map(any -> Style.wrapped(switches, 3, Style.ASPECT)))
                .toList();
        return Optional.of(parts)
                .filter(any -> !parts.isEmpty() && !racks.isEmpty())
                .map(any -> style.framed(
                        Style.stacked(parts.stream().map(List::of).toList(), 0, style.gap()), "In no rack"));
    }

    private List<String> thingsIn(Rack rack) {
        return contents.getOrDefault(rack.name(), List.of());
    }
}
