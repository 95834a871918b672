package org.placewright.model.cluster;

import java.util.Comparator;

/** The cable from one adapter of a node to a switch. Port 0 and an empty adapter name are unknown. */
public record Attachment(String node, int port, Speed speed, String adapter) {
    static final Comparator<Attachment> ORDER = NaturalOrder.by(Attachment::node)
            .thenComparingInt(Attachment::port)
            .thenComparing(Attachment::adapter)
            .thenComparing(cable -> cable.speed().label());

    public Attachment {
        Names.checked("node", node);
    }

    public static Attachment of(String node) {
        return new Attachment(node, 0, Speed.UNKNOWN, "");
    }

    public Attachment withNode(String name) {
        return new Attachment(name, port, speed, adapter);
    }
}
