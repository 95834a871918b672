package org.placewright.model.wiring;

import java.util.Comparator;
import java.util.function.UnaryOperator;
import org.placewright.model.text.NaturalOrder;

/** One link between two switches; parallel cables are a link each. */
public record Link(Kind kind, String from, Port fromPort, String to, Port toPort, Speed speed) {

    public static final int MAX_PARALLEL = 1024;

    static final Comparator<Link> ORDER = NaturalOrder.by(Link::from)
            .thenComparing(Link::to, NaturalOrder.NAMES)
            .thenComparing(Link::kind)
            .thenComparing(Link::fromPort)
            .thenComparing(Link::toPort)
            .thenComparing(link -> link.speed().label());

    public enum Kind {
        CABLE,
        /** A scheduler's topology says that the first switch is the parent of the second. */
        PARENT
    }

    /** Port 0 is unknown. */
    public Link(Kind kind, String from, int fromPort, String to, int toPort, Speed speed) {
        this(kind, from, Port.of(fromPort), to, Port.of(toPort), speed);
    }

    public static Link cable(String from, String to, Speed speed) {
        return new Link(Kind.CABLE, from, 0, to, 0, speed);
    }

    public static Link parent(String parent, String child) {
        return new Link(Kind.PARENT, parent, 0, child, 0, Speed.UNKNOWN);
    }

    public boolean touches(String name) {
        return from.equals(name) || to.equals(name);
    }

    public boolean joins(String one, String other) {
        return (from.equals(one) && to.equals(other)) || (from.equals(other) && to.equals(one));
    }

    public Link renamed(UnaryOperator<String> name) {
        return new Link(kind, name.apply(from), fromPort, name.apply(to), toPort, speed);
    }

    /** A cable has no direction, so it is held with its lesser end first. */
    Link canonical() {
        int order = NaturalOrder.compare(from, to);
        boolean reversed = order > 0 || (order == 0 && fromPort.compareTo(toPort) > 0);
        return kind == Kind.CABLE && reversed ? new Link(kind, to, toPort, from, fromPort, speed) : this;
    }
}
