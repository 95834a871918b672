package org.placewright.model.cluster;

import java.util.Comparator;
import java.util.function.UnaryOperator;
import org.placewright.model.node.Condition;
import org.placewright.model.node.Health;
import org.placewright.model.text.NaturalOrder;
import org.placewright.model.text.Refusal;

/** A part of the fabric that is out of use. While it is only drained, running jobs still use it. */
public record Outage(Outage.Part part, Condition condition) {
    static final Comparator<Outage> ORDER =
            NaturalOrder.by(outage -> outage.part().toString());

    public sealed interface Part {
        boolean existsIn(Cluster cluster);
    }

    public record OfSwitch(String name) implements Part {
        @Override
        public boolean existsIn(Cluster cluster) {
            return cluster.wiring().has(name);
        }

        @Override
        public String toString() {
            return "switch " + name;
        }
    }

    /** Every cable between two switches. */
    public record OfLink(String from, String to) implements Part {
        public static OfLink between(String one, String other) {
            return NaturalOrder.compare(one, other) <= 0 ? new OfLink(one, other) : new OfLink(other, one);
        }

        @Override
        public boolean existsIn(Cluster cluster) {
            return cluster.wiring().links().stream().anyMatch(link -> link.joins(from, to));
        }

        @Override
        public String toString() {
            return "link " + from + " - " + to;
        }
    }

    /**
     * For a node that is also drained or down. On a node that is otherwise up, a dead adapter is the node's state
     * instead.
     */
    public record OfAdapter(String node) implements Part {
        @Override
        public boolean existsIn(Cluster cluster) {
            return cluster.nodes().has(node);
        }

        @Override
        public String toString() {
            return "the adapter of " + node;
        }
    }

    public Outage {
        if (condition.health().takesJobs()) {
            throw new Refusal("a part of the fabric is out of use as drained or down");
        }
    }

    public boolean isDown() {
        return condition.health() == Health.DOWN;
    }

    /** The same outage after switches and nodes have been renamed. */
    public Outage renamed(UnaryOperator<String> switches, UnaryOperator<String> nodes) {
        if (part instanceof OfLink link) {
            return new Outage(OfLink.between(switches.apply(link.from()), switches.apply(link.to())), condition);
        }
        return new Outage(
                part instanceof OfSwitch owner
                        ? new OfSwitch(switches.apply(owner.name()))
                        : new OfAdapter(nodes.apply(((OfAdapter) part).node())),
                condition);
    }

    @Override
    public String toString() {
        return part + " is " + condition;
    }
}
