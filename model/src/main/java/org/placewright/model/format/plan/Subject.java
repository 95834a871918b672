package org.placewright.model.format.plan;

import java.util.Comparator;
import org.placewright.model.text.NaturalOrder;

/** Something that a scheduler's configuration defines. The name is empty where there is only one. */
public record Subject(Subject.Kind kind, String name) implements Comparable<Subject> {
    private static final Comparator<Subject> ORDER =
            Comparator.comparing(Subject::kind).thenComparing(Subject::name, NaturalOrder.NAMES);

    public enum Kind {
        RESOURCE("resource"),
        NODE("node"),
        GRES("gres.conf for"),
        NODE_SET("node set"),
        QUEUE("queue"),
        SWITCH("switch"),
        BLOCK("block"),
        TOPOLOGY("the topology"),
        CONTROLLER("the controller"),
        SERVER("the server"),
        SCHED("the scheduler"),
        SCHED_CONFIG("sched_config"),
        QOS("QOS"),
        ASSOCIATION("association");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public Subject named(String name) {
            return new Subject(this, name);
        }

        public Subject only() {
            return named("");
        }
    }

    @Override
    public int compareTo(Subject other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return (kind.label + " " + name).strip();
    }
}
