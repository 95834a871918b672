package org.placewright.model.cluster;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.placewright.model.node.Attribute;
import org.placewright.model.node.NodeSet;
import org.placewright.model.node.NodeSpec;
import org.placewright.model.node.NodeTable;
import org.placewright.model.rack.Mount;
import org.placewright.model.rack.Rack;
import org.placewright.model.rack.Racks;
import org.placewright.model.text.Names;

/** A node that no rack lists is in the one that its attribute {@code rack} names, as an inventory often has it. */
public final class RackAttributes {
    private RackAttributes() {}

    static Racks addTo(Racks stated, NodeTable nodes) {
        NodeSet named = nodes.having(spec -> !text(spec, "rack").isEmpty());
        if (named.isEmpty()) {
            return stated;
        }
        Map<String, Rack> racks = new HashMap<>();
        Map<String, Mount> mounts = new HashMap<>();
        nodes.stream(named)
                .filter(node -> stated.mountOf(node.name()).isEmpty())
                .forEach(node -> {
                    NodeSpec spec = node.spec();
                    Rack rack = racks.computeIfAbsent(
                            text(spec, "rack"),
                            name -> Rack.named(name).in(text(spec, "site"), text(spec, "room"), text(spec, "row")));
                    mounts.put(node.name(), Mount.somewhereIn(rack.name()));
                });
        return new Racks(List.copyOf(racks.values()), mounts).overlaidWith(stated);
    }

    /** For a node whose place is now stated otherwise. */
    public static NodeSpec without(NodeSpec spec) {
        return spec.attributes().containsKey("rack")
                ? Racks.PROPERTIES.stream()
                        .reduce(spec, (rest, name) -> rest.withAttribute(name, null), (one, other) -> one)
                : spec;
    }

    private static String text(NodeSpec spec, String name) {
        Attribute value = spec.attributes().get(name);
        return value == null || value.text().length() > Names.MAX_LENGTH
                ? ""
                : value.text().replaceAll("\\p{Cc}", " ").strip();
    }
}
