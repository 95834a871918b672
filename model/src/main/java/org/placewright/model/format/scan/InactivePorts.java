package org.placewright.model.format.scan;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.HostList;
import org.placewright.model.text.Words;

/** The cables of a scan that carry no data, since the subnet manager has not brought their ports up. They stay in the design. */
final class InactivePorts {
    private static final String CAUSE =
            "a physical link, but the subnet manager has not made it active, so it carries no data";

    private final ImportBuilder builder;
    private final Map<String, Place> nodes = new LinkedHashMap<>();
    private final Map<String, Place> links = new LinkedHashMap<>();

    InactivePorts(ImportBuilder builder) {
        this.builder = builder;
    }

    void addAdapter(String node, Place place) {
        nodes.putIfAbsent(node, place);
    }

    void addLink(String ends, Place place) {
        links.putIfAbsent(ends, place);
    }

    void report() {
        nodes.values().stream()
                .findFirst()
                .ifPresent(place -> builder.mistake(
                        place,
                        "a port of " + (nodes.size() > 1 ? "each of " : "") + HostList.brief(nodes.keySet()) + " has "
                                + CAUSE));
        links.values().stream()
                .findFirst()
                .ifPresent(place -> builder.mistake(
                        place,
                        (links.size() > 1 ? "each of the cables " : "the cable ")
                                + Words.some(List.copyOf(links.keySet()), 3) + " has " + CAUSE));
    }
}
