package org.placewright.model.format.clusterfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.format.document.Doc;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Refusal;
import org.placewright.model.text.Words;

/** The {@code racks} section. The names of an entry under {@code holds} fill the rack side by side, and then upwards. */
final class RackCodec {
    static final String KEY = "racks";

    private RackCodec() {}

    static Doc encode(Racks racks) {
        Doc.Fields all = Doc.mapping();
        racks.contents().forEach((name, things) -> {
            Rack rack = racks.require(name);
            Doc.Fields fields = Doc.mapping()
                    .putIfAny("site", rack.site())
                    .putIfAny("room", rack.room())
                    .putIfAny("row", rack.row())
                    .putIfAny("units", unless(0, rack.units()));
            rack.spot()
                    .ifPresent(spot -> fields.put("at", Doc.list(Stream.of(Doc.of(spot.x()), Doc.of(spot.y()))))
                            .putIfAny("turn", unless(0, spot.turn())));
            all.put(
                    name,
                    fields.putIfAny(
                            "holds",
                            Doc.list(racks.runs(things, (one, other) -> true).stream()
                                    .map(RackCodec::encode))));
        });
        return all;
    }

    private static Doc encode(Racks.Run run) {
        Mount first = run.first();
        return Doc.mapping()
                .put("names", HostList.foldInOrder(run.names()))
                .putIfAny("position", unless(0, first.position()))
                .putIfAny("height", unless(1, first.height()))
                .putIfAny("width", first.columns() == 1 ? "" : first.width())
                .putIfAny("column", unless(1, first.column() + 1))
                .putIfAny("rear", first.isAtTheRear() ? Doc.of(true) : Doc.none());
    }

    private static Doc unless(int usual, int value) {
        return value == usual ? Doc.none() : Doc.of(value);
    }

    static Racks decode(Doc.Fields root) {
        List<Rack> racks = new ArrayList<>();
        Map<String, Mount> mounts = new HashMap<>();
        root.entries(KEY)
                .forEach((name, value) -> value.place().check(() -> {
                    Doc.Fields fields = value.asFields().only("site", "room", "row", "units", "at", "turn", "holds");
                    racks.add(new Rack(
                            name,
                            fields.text("site"),
                            fields.text("room"),
                            fields.text("row"),
                            number(fields, "units", 0, Rack.MAX_UNITS),
                            fields.get("at").map(at -> spot(at, number(fields, "turn", 0, 360)))));
                    fields.items("holds").forEach(entry -> entry.place().check(() -> addMounts(name, entry, mounts)));
                }));
        return new Racks(racks, mounts);
    }

    private static Rack.Spot spot(Doc at, int turn) {
        if (at.asList().size() != 2) {
            throw at.place().error("a rack stands at two whole numbers of millimetres, as [1200, 4000]");
        }
        return new Rack.Spot(
                at.asList().get(0).asInt(-Rack.Spot.FARTHEST, Rack.Spot.FARTHEST),
                at.asList().get(1).asInt(-Rack.Spot.FARTHEST, Rack.Spot.FARTHEST),
                turn);
    }

    private static void addMounts(String rack, Doc entry, Map<String, Mount> mounts) {
        Doc.Fields fields =
                ClusterDecoder.expanded(entry, "names").only("names", "position", "height", "width", "column", "rear");
        Mount mount = null;
        for (String thing : ClusterDecoder.hosts(fields.require("names"))) {
            mount = mount != null
                    ? mount.next()
                    : new Mount(
                            rack,
                            number(fields, "position", 0, Rack.MAX_UNITS),
                            number(fields, "height", 1, Rack.MAX_UNITS),
                            fields.get("width")
                                    .map(width -> width.as(Mount::columnsOf))
                                    .orElse(1),
                            number(fields, "column", 1, Mount.MAX_COLUMNS) - 1,
                            fields.get("rear").map(Doc::asFlag).orElse(false));
            Mount earlier = mounts.put(thing, mount);
            if (earlier != null) {
                throw new Refusal(Words.quote(thing) + " is already in rack " + Words.quote(earlier.rack()));
            }
            NodeTable.checkSize(mounts.size());
        }
    }

    /** The least is also the default. */
    private static int number(Doc.Fields fields, String key, int least, int most) {
        return fields.get(key).map(value -> value.asInt(least, most)).orElse(least);
    }
}
