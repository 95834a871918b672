package org.placewright.model.format.clusterfile;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.placewright.model.cluster.Cluster;
import org.placewright.model.cluster.Outage;
import org.placewright.model.format.document.Doc;
import org.placewright.model.format.io.Place;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.text.Words;

/** The {@code outages} section of a cluster file. */
final class OutageCodec {
    private OutageCodec() {}

    static Doc encode(List<Outage> outages) {
        return Doc.list(outages.stream().map(outage -> {
            Doc.Fields fields = Doc.mapping();
            if (outage.part() instanceof Outage.OfSwitch owner) {
                fields.put("switch", owner.name());
            } else if (outage.part() instanceof Outage.OfLink link) {
                fields.put("link", Doc.texts(List.of(link.from(), link.to())));
            } else if (outage.part() instanceof Outage.OfAdapter adapter) {
                fields.put("adapter", adapter.node());
            }
            return fields.put("state", Words.of(outage.condition().health()))
                    .putIfAny("reason", outage.condition().reason());
        }));
    }

    static List<Outage> decode(Doc.Fields root, Cluster cluster) {
        Map<Outage.Part, Map.Entry<Condition, Place>> first = new HashMap<>();
        return root.items("outages").stream()
                .map(entry -> {
                    Doc.Fields fields = entry.asFields().only("switch", "link", "adapter", "state", "reason");
                    List<String> ends =
                            fields.items("link").stream().map(Doc::text).toList();
                    if (Stream.of("switch", "link", "adapter")
                                            .filter(key -> fields.get(key).isPresent())
                                            .count()
                                    != 1
                            || (fields.get("link").isPresent() && ends.size() != 2)) {
                        throw entry.place()
                                .error("an outage names one switch, one node's adapter, or a link as its two switches");
                    }
                    Outage.Part part = !ends.isEmpty()
                            ? Outage.OfLink.between(ends.get(0), ends.get(1))
                            : fields.get("switch").isPresent()
                                    ? new Outage.OfSwitch(fields.text("switch"))
                                    : new Outage.OfAdapter(fields.text("adapter"));
                    if (!part.existsIn(cluster)) {
                        throw entry.place().error(part + " does not exist");
                    }
                    Health state = fields.get("state")
                            .map(word -> word.asConstant(Health.class))
                            .orElse(Health.DOWN);
                    Condition condition = new Condition(state, fields.text("reason"));
                    Map.Entry<Condition, Place> earlier = first.putIfAbsent(part, Map.entry(condition, entry.place()));
                    if (earlier != null && !earlier.getKey().equals(condition)) {
                        throw entry.place()
                                .error(part + " already has another outage on line "
                                        + earlier.getValue().line());
                    }
                    return entry.place().locate(() -> new Outage(part, condition));
                })
                .toList();
    }
}
