package org.placewright.model.rack;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.text.NaturalOrder;

/** One room, and where each of its racks stands. Those that do not say stand in their rows, behind the others. */
public record FloorPlan(String room, Map<Rack, Rack.Spot> spots) {
    private static final int ROW_TO_ROW_MM = 2200;

    /** Of racks that name no row. */
    private static final int LONGEST_ROW = 20;

    public static List<FloorPlan> of(Racks racks) {
        return racks.racks().stream()
                .collect(Collectors.groupingBy(
                        Rack::fullRoom, () -> new TreeMap<>(NaturalOrder.NAMES), Collectors.toList()))
                .entrySet()
                .stream()
                .map(room -> new FloorPlan(room.getKey(), spots(room.getValue())))
                .toList();
    }

    /** In the order of their names. */
    public Map<String, List<Rack>> rows() {
        return byRow(spots.keySet().stream());
    }

    private static Map<String, List<Rack>> byRow(Stream<Rack> racks) {
        return racks.collect(
                Collectors.groupingBy(Rack::row, () -> new TreeMap<>(NaturalOrder.NAMES), Collectors.toList()));
    }

    private static Map<Rack, Rack.Spot> spots(List<Rack> racks) {
        Map<Rack, Rack.Spot> spots = new TreeMap<>(NaturalOrder.by(Rack::name));
        racks.forEach(rack -> rack.spot().ifPresent(spot -> spots.put(rack, spot)));
        int y = spots.values().stream().mapToInt(Rack.Spot::y).max().orElse(-Rack.DEPTH_MM);
        for (List<Rack> row :
                byRow(racks.stream().filter(rack -> rack.spot().isEmpty())).values()) {
            int length = row.get(0).row().isEmpty() ? LONGEST_ROW : row.size();
            for (int at = 0; at < row.size(); at++) {
                y += at % length == 0 ? ROW_TO_ROW_MM : 0;
                spots.put(row.get(at), new Rack.Spot((2 + at % length) * Rack.WIDTH_MM, y, 0));
            }
        }
        return spots;
    }
}
