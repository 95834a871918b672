package org.placewright.model.format.racksdb;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.placewright.model.format.document.Doc;
import org.placewright.model.rack.Rack;
import org.placewright.model.text.Names;
import org.placewright.model.text.Words;

/** The racks of a RacksDB's datacenters, and where they stand. */
final class RacksDbRooms {
    private static final int MOST_IN_A_ROW = 1000;

    private final Map<String, Rack> racks = new LinkedHashMap<>();
    private final Map<String, Integer> firstSlots = new HashMap<>();
    private final Map<String, Doc.Fields> types;

    RacksDbRooms(Doc.Fields root) {
        types = RacksDbReader.keyed(root.require("types").asFields(), "racks", "id");
        RacksDbReader.keyed(root, "datacenters", "name")
                .forEach((site, datacenter) -> RacksDbReader.keyed(datacenter, "rooms", "name")
                        .forEach((name, room) -> RacksDbReader.keyed(room, "rows", "name")
                                .forEach((rowName, row) -> row.place()
                                        .check(() -> addRow(
                                                Rack.named("any").in(known(site), known(name), known(rowName)),
                                                row)))));
    }

    private void addRow(Rack like, Doc.Fields row) {
        Doc.Fields position = row.require("position").asFields();
        Rack.Spot corner = new Rack.Spot(
                position.require("width").as(RacksDbReader::millimetres),
                position.require("depth").as(RacksDbReader::millimetres),
                position.get("rotation").map(angle -> angle.asInt(0, 360)).orElse(0));
        int reversal = row.get("reversed").map(Doc::asFlag).orElse(false) ? 180 : 0;
        for (Doc item : RacksDbReader.entries(row, "racks")) {
            Doc.Fields entry = item.asFields();
            Doc.Fields type = entry.require("type")
                    .as(id -> Optional.ofNullable(types.get(id))
                            .orElseThrow(() -> Names.unknown("type of rack", id, types.keySet())));
            int slot = entry.get("slot")
                    .map(first -> first.asInt(0, MOST_IN_A_ROW))
                    .orElse(0);
            for (String name : RacksDbReader.names(entry)) {
                if (slot > MOST_IN_A_ROW || racks.containsKey(name)) {
                    throw entry.place()
                            .error(
                                    slot > MOST_IN_A_ROW
                                            ? "a row holds at most " + Words.number(MOST_IN_A_ROW) + " racks"
                                            : "there is already a rack named " + Words.quote(name));
                }
                Rack.Spot middle = corner.moved(
                        (slot++ + 0.5) * type.require("width").as(RacksDbReader::millimetres),
                        type.require("depth").as(RacksDbReader::millimetres) / 2.0);
                racks.put(
                        name,
                        like.withName(name)
                                .withUnits(type.require("slots").as(RacksDbReader::units))
                                .at(new Rack.Spot(middle.x(), middle.y(), middle.turn() + reversal)));
                firstSlots.put(
                        name,
                        type.get("initial")
                                .map(first -> first.asInt(0, Rack.MAX_UNITS))
                                .orElse(1));
            }
        }
    }

    Collection<Rack> racks() {
        return racks.values();
    }

    Rack require(String name) {
        return Optional.ofNullable(racks.get(name)).orElseThrow(() -> Names.unknown("rack", name, racks.keySet()));
    }

    /** The number of its lowest unit. */
    int firstSlotOf(Rack rack) {
        return firstSlots.getOrDefault(rack.name(), 1);
    }

    /** RacksDB needs a name for each, so our export makes one up. */
    private static String known(String name) {
        return name.equals(RacksDbWriter.UNKNOWN) ? "" : name;
    }
}
