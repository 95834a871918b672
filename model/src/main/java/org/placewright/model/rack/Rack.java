package org.placewright.model.rack;

import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.Names;

/**
 * A rack, without what is in it. An empty name of a site, room or row is not known.
 *
 * @param units its height, or 0 if that is not known
 */
public record Rack(String name, String site, String room, String row, int units, Optional<Rack.Spot> spot) {
    public static final int MAX_UNITS = 200;
    public static final int USUAL_UNITS = 42;
    public static final int WIDTH_MM = 600;
    public static final int DEPTH_MM = 1000;

    /**
     * Where its middle stands on the floor, in millimetres from the room's corner.
     *
     * @param turn clockwise in degrees; at 0 its row runs to the right
     */
    public record Spot(int x, int y, int turn) {
        public static final int FARTHEST = 10_000_000;

        public Spot {
            turn = Math.floorMod(turn, 360);
        }

        /** So far along its row, and so far towards its front. */
        public Spot moved(double along, double across) {
            double angle = Math.toRadians(turn);
            return new Spot(
                    x + (int) Math.round(along * Math.cos(angle) - across * Math.sin(angle)),
                    y + (int) Math.round(along * Math.sin(angle) + across * Math.cos(angle)),
                    turn);
        }
    }

    public Rack {
        Names.checked("rack", name);
        Stream.of(site, room, row)
                .filter(text -> !text.isEmpty())
                .forEach(text -> Names.checked("site, room or row", text));
    }

    public static Rack named(String name) {
        return new Rack(name, "", "", "", 0, Optional.empty());
    }

    /** With its site, as "paris, hall 2". */
    public String fullRoom() {
        return Stream.of(site, room).filter(text -> !text.isEmpty()).collect(Collectors.joining(", "));
    }

    public Rack withName(String value) {
        return new Rack(value, site, room, row, units, spot);
    }

    public Rack in(String newSite, String newRoom, String newRow) {
        return new Rack(name, newSite, newRoom, newRow, units, spot);
    }

    public Rack withUnits(int value) {
        return new Rack(name, site, room, row, value, spot);
    }

    public Rack at(Spot value) {
        return new Rack(name, site, room, row, units, Optional.of(value));
    }

    /** With what the later description states. */
    Rack overlaidWith(Rack later) {
        return new Rack(
                name,
                later.site.isEmpty() ? site : later.site,
                later.room.isEmpty() ? room : later.room,
                later.row.isEmpty() ? row : later.row,
                later.units == 0 ? units : later.units,
                later.spot.or(() -> spot));
    }

    @Override
    public String toString() {
        return "rack " + name + (row.isEmpty() ? "" : ", row " + row)
                + (fullRoom().isEmpty() ? "" : ", " + fullRoom());
    }
}
