package org.placewright.model.format.csv;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.placewright.model.wiring.Attachment;
import org.placewright.model.wiring.Link;
import org.placewright.model.wiring.Switch;
import org.placewright.model.wiring.Wiring;

/**
 * The pairs of ends whose row has a corrupt port, speed or count. The cables that joined them before stay as they were.
 */
final class IncompleteCables {
    private final Set<List<String>> pairs = new HashSet<>();

    void add(String one, String other) {
        pairs.add(List.of(one, other));
        pairs.add(List.of(other, one));
    }

    Wiring restored(Wiring read, Wiring before) {
        if (pairs.isEmpty()) {
            return read;
        }
        List<Link> earlier = before.links().stream()
                .filter(link -> pairs.contains(ends(link)))
                .toList();
        Set<List<String>> joined = earlier.stream()
                .flatMap(link -> Stream.of(ends(link), List.of(link.to(), link.from())))
                .collect(Collectors.toSet());
        return Wiring.of(
                read.switches().stream()
                        .map(sw -> before.has(sw.name()) ? restored(sw, before.require(sw.name())) : sw)
                        .toList(),
                Stream.concat(read.links().stream().filter(link -> !joined.contains(ends(link))), earlier.stream())
                        .toList());
    }

    private Switch restored(Switch read, Switch before) {
        List<Attachment> earlier = before.attachments().stream()
                .filter(cable -> pairs.contains(List.of(read.name(), cable.node())))
                .toList();
        Set<String> joined = earlier.stream().map(Attachment::node).collect(Collectors.toSet());
        return read.withAttachments(Stream.concat(
                        read.attachments().stream().filter(cable -> !joined.contains(cable.node())), earlier.stream())
                .toList());
    }

    private static List<String> ends(Link link) {
        return List.of(link.from(), link.to());
    }
}
