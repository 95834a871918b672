package org.placewright.model.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The parts of a fabric that are out of use now, and those that its design has out of use. */
record Outages(List<Outage> current, List<Outage> designed) {
    static final Outages NONE = new Outages(List.of(), List.of());

    Outages map(UnaryOperator<Outage> change) {
        return new Outages(
                current.stream().map(change).toList(),
                designed.stream().map(change).toList());
    }

    /** A later outage of a part replaces an earlier one, and one of a part that does not exist is dropped. */
    Outages in(Cluster cluster) {
        return new Outages(valid(current, cluster), valid(designed, cluster));
    }

    private static List<Outage> valid(List<Outage> outages, Cluster cluster) {
        Map<Outage.Part, Outage> latest = new HashMap<>();
        outages.forEach(outage -> latest.put(outage.part(), outage));
        return latest.values().stream()
                .filter(outage -> outage.part().existsIn(cluster))
                .sorted(Outage.ORDER)
                .toList();
    }
}
