package org.placewright.model.wiring;

import java.util.Comparator;
import org.placewright.model.text.Names;
import org.placewright.model.text.NaturalOrder;

/** The cable from one adapter of a node to a switch. An empty adapter name is unknown. */
public record Attachment(String node, Port port, Speed speed, String adapter) {
    static final Comparator<Attachment> ORDER = NaturalOrder.by(Attachment::node)
            .thenComparing(Attachment::port)
            .thenComparing(Attachment::adapter)
            .thenComparing(cable -> cable.speed().label());

    public Attachment {
        Names.checked("node", node);
    }

    /** Port 0 is unknown. */
    public Attachment(String node, int port, Speed speed, String adapter) {
        this(node, Port.of(port), speed, adapter);
    }

    public static Attachment of(String node) {
        return new Attachment(node, 0, Speed.UNKNOWN, "");
    }

    public Attachment withNode(String name) {
        return new Attachment(name, port, speed, adapter);
    }
}
