package org.placewright.model.format.scan;

import java.util.LinkedHashMap;
import java.util.Map;
import org.placewright.model.format.exchange.ImportBuilder;
import org.placewright.model.format.io.Place;
import org.placewright.model.text.Words;

/** The cables of a scan that carry no data, since the subnet manager has not brought their ports up. They stay in the design. */
final class InactivePorts {
    private static final int MOST_NAMED = 50;
    private static final String CAUSE =
            "a physical link, but the subnet manager has not made it active, so it carries no data";

    private final ImportBuilder builder;
    private final Map<String, Place> ports = new LinkedHashMap<>();

    InactivePorts(ImportBuilder builder) {
        this.builder = builder;
    }

    void addAdapter(String node, String adapter, String leaf, int port, Place place) {
        ports.putIfAbsent(
                (adapter.isEmpty() ? "a port" : "adapter " + adapter) + " of " + node + ", on port " + port + " of "
                        + leaf + ",",
                place);
    }

    void addLink(String ends, Place place) {
        ports.putIfAbsent("the cable " + ends, place);
    }

    /** Where the subnet manager is down, every port is so. */
    void report() {
        ports.entrySet().stream()
                .limit(MOST_NAMED)
                .forEach(port -> builder.mistake(port.getValue(), port.getKey() + " has " + CAUSE));
        ports.values().stream()
                .skip(MOST_NAMED)
                .findFirst()
                .ifPresent(place -> builder.mistake(
                        place, "each of " + Words.count(ports.size() - MOST_NAMED, "more port") + " has " + CAUSE));
    }
}
