package org.placewright.model.layout;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.placewright.model.fabric.Directors;
import org.placewright.model.wiring.SwitchPorts;
import org.placewright.model.wiring.Wiring;

/**
 * The directors that a map shows as one box each. Such a box goes by the name of its first chip.
 *
 * @param names the name of the chassis, by its box
 * @param chips the same for its chips
 */
record Chassis(Map<String, String> names, Map<String, List<String>> chips) {
    static final Chassis NONE = new Chassis(Map.of(), Map.of());

    static Chassis of(Wiring wiring) {
        Chassis all = new Chassis(new HashMap<>(), new HashMap<>());
        Directors.of(wiring).forEach((name, own) -> {
            all.names.put(own.get(0), name);
            all.chips.put(own.get(0), own);
        });
        return all;
    }

    /** The box of each chip. */
    Map<String, String> boxes() {
        Map<String, String> boxes = new HashMap<>();
        chips.forEach((box, own) -> own.forEach(chip -> boxes.put(chip, box)));
        return boxes;
    }

    /** With one switch for each chassis, and without the links within it. */
    Wiring folded(Wiring wiring) {
        Map<String, String> boxes = boxes();
        UnaryOperator<String> box = name -> boxes.getOrDefault(name, name);
        return Wiring.of(
                wiring.switches().stream()
                        .filter(sw -> box.apply(sw.name()).equals(sw.name()))
                        .map(sw -> !chips.containsKey(sw.name())
                                ? sw
                                : sw.withPorts(SwitchPorts.UNKNOWN)
                                        .withAttachments(chips.get(sw.name()).stream()
                                                .flatMap(chip -> wiring.require(chip).attachments().stream())
                                                .toList()))
                        .toList(),
                wiring.links().stream()
                        .map(link -> link.renamed(box))
                        .filter(link -> !link.from().equals(link.to()))
                        .toList());
    }
}
